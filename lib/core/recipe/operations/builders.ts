import { literal } from '../../engine/sql';
import { isNumberText, numberLiteral, string, textOf } from '../../values/sql';
import { type Operation, operation } from '../declaration';
import { alias, column, columns, newColumn, optional, type Shape, text, type Values } from '../parameters';
import type { Field, Flow, Value } from '../run/field';
import type { Frame } from '../run/frame';

// The shapes that most operations share.

export const SOURCE = { sourceColumn: column() };
export const SOURCES = { sourceColumns: alias(columns(), 'sourceColumn') };
export const TARGET = { targetColumn: newColumn() };
export const FLAG_TEXTS = { trueString: optional(text(), 'True'), falseString: optional(text(), 'False') };

const INPUT = {
  sourceColumn: alias(optional(column()), 'sourceColumn1'),
  value: alias(optional(text('A constant, in place of the column.')), 'value1'),
};
const OPERANDS = {
  sourceColumn1: optional(column()),
  value1: optional(text('A constant, in place of the first column.')),
  sourceColumn2: optional(column()),
  value2: optional(text('A constant, in place of the second column.')),
};

interface Extras<S extends Shape> {
  readonly parameters?: S;
  readonly flow?: Flow;
  /** Constants that spell a number are numbers. */
  readonly isNumeric?: boolean;
}

/** No parameters beyond the shared ones. */
export type None = Record<never, never>;
type Formula<S extends Shape, Input> = (input: Input, parameters: Values<S>, frame: Frame) => Value;

/** TypeScript cannot see through a spread of a generic shape, so the shared parameters are passed apart. */
export function withShared<Shared extends Shape, S extends Shape>(
  shared: Shared,
  own: S | undefined,
  declaration: Omit<Operation<Shared>, 'parameters' | 'apply'>,
  apply: (frame: Frame, shared: Values<Shared>, own: Values<S>) => void | Promise<void>,
): Operation<Shared & S> {
  return operation({
    ...(declaration as Omit<Operation<Shared & S>, 'parameters' | 'apply'>),
    parameters: { ...shared, ...own } as Shared & S,
    apply: (frame, values) => apply(frame, values as Values<Shared>, values as Values<S>),
  });
}

/** Changes a column where it stands. */
export function inPlace<S extends Shape = None>(
  help: string,
  formula: Formula<NoInfer<S>, Value>,
  extras: Extras<S> = {},
) {
  return withShared(SOURCE, extras.parameters, { help }, (frame, { sourceColumn }, own) => {
    const source = frame.field(sourceColumn);
    frame.replace(
      source,
      frame.derive([source], (value) => formula(value, own, frame), extras.flow),
    );
  });
}

/** A formula from text to text, with no parameters. */
export const ofText = (edit: (text: string) => string) => (value: Value) => string(edit(textOf(value)));

function operand(frame: Frame, name: string | undefined, constant: string | undefined, isNumeric = false): Field {
  if (name !== undefined) return frame.field(name);
  return frame.constant(isNumeric && isNumberText(constant!) ? numberLiteral(constant!) : string(literal(constant!)));
}

/** Adds a column made from one column, or from a constant. */
export function unary<S extends Shape = None>(
  help: string,
  formula: Formula<NoInfer<S>, Value>,
  extras: Extras<S> = {},
) {
  const oneOf = [['sourceColumn', 'value']];
  return withShared({ ...INPUT, ...TARGET }, extras.parameters, { help, oneOf }, (frame, shared, own) => {
    const source = operand(frame, shared.sourceColumn, shared.value, extras.isNumeric);
    frame.add(
      shared.targetColumn,
      frame.derive([source], (value) => formula(value, own, frame), extras.flow),
      source,
    );
  });
}

/** Adds a column made from one column. */
export function fromColumn<S extends Shape = None>(
  help: string,
  formula: Formula<NoInfer<S>, Value>,
  extras: Extras<S> = {},
) {
  return withShared({ ...SOURCE, ...TARGET }, extras.parameters, { help }, (frame, shared, own) => {
    const source = frame.field(shared.sourceColumn);
    frame.add(
      shared.targetColumn,
      frame.derive([source], (value) => formula(value, own, frame), extras.flow),
      source,
    );
  });
}

/** Adds a column made from two operands, each a column or a constant. */
export function binary<S extends Shape = None>(
  help: string,
  formula: Formula<NoInfer<S>, [Value, Value]>,
  extras: Extras<S> = {},
) {
  const oneOf = [
    ['sourceColumn1', 'value1'],
    ['sourceColumn2', 'value2'],
  ];
  return withShared({ ...OPERANDS, ...TARGET }, extras.parameters, { help, oneOf }, (frame, shared, own) => {
    const first = operand(frame, shared.sourceColumn1, shared.value1, extras.isNumeric);
    const second = operand(frame, shared.sourceColumn2, shared.value2, extras.isNumeric);
    const result = frame.derive([first, second], (a, b) => formula([a!, b!], own, frame), extras.flow);
    frame.add(shared.targetColumn, result, rightmost(frame, [first, second]));
  });
}

/** Adds a column made from several columns of each row. */
export function fromColumns<S extends Shape = None>(
  help: string,
  formula: Formula<NoInfer<S>, Value[]>,
  extras: Extras<S> = {},
) {
  return withShared({ ...SOURCES, ...TARGET }, extras.parameters, { help }, (frame, shared, own) => {
    const sources = shared.sourceColumns.map((name) => frame.field(name));
    const result = frame.derive(sources, (...values) => formula(values, own, frame), extras.flow);
    frame.add(shared.targetColumn, result, rightmost(frame, sources));
  });
}

export function rightmost(frame: Frame, fields: readonly Field[]): Field | undefined {
  return frame.fields.findLast((field) => fields.includes(field));
}

/** Adds columns to the right of `source`. */
export function spreadInto(frame: Frame, source: Field, parts: readonly (readonly [string, Field])[]): void {
  let last = source;
  for (const [name, part] of parts) last = frame.add(freeName(frame, name), part, last);
}

/** A name that the recipe did not choose must not replace a column. */
export function freeName(frame: Frame, name: string): string {
  const taken = new Set(frame.fields.map((field) => field.name.toLowerCase()));
  let free = name;
  for (let copy = 2; taken.has(free.toLowerCase()); copy++) free = `${name}_${copy}`;
  return free;
}

/** One of two texts. A condition that is null gives the second. */
export function flag(condition: string, { trueString, falseString }: Values<typeof FLAG_TEXTS>): Value {
  return string(`CASE WHEN ${condition} THEN ${literal(trueString)} ELSE ${literal(falseString)} END`);
}
