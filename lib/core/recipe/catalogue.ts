import { CONDITIONS, type ConditionDeclaration, declarationOf } from './conditions';
import type { Recipe, Scope, Step } from './model';
import { compactName } from './names';
import { everyOperation, operationOf, valuesOf } from './operations';
import type { Parameter, ParameterKind, Shape } from './parameters';

export interface ParameterEntry {
  readonly name: string;
  readonly kind: ParameterKind;
  readonly required: boolean;
  readonly help?: string;
  readonly default?: unknown;
  readonly choices?: readonly string[];
  /** What a `record`, or each of `records`, holds. */
  readonly fields?: readonly ParameterEntry[];
  /** For a new column: a name to offer, in which `{column}` stands for the first column that the step reads. */
  readonly suggestion?: string;
}

export interface OperationEntry {
  /** DataBrew's name. */
  readonly name: string;
  /** The key of the compact form. */
  readonly key: string;
  readonly category: string;
  readonly help: string;
  readonly parameters: readonly ParameterEntry[];
  /** Groups of parameters, of which one each must be given. */
  readonly oneOf: readonly (readonly string[])[];
  readonly needsConditions: boolean;
}

interface ConditionEntry extends Pick<ConditionDeclaration, 'help' | 'takes'> {
  readonly name: string;
  readonly key: string;
}

export interface Catalogue {
  readonly operations: readonly OperationEntry[];
  readonly conditions: readonly ConditionEntry[];
}

function entriesOf(shape: Shape, operation: string): ParameterEntry[] {
  const readsColumn = Object.values(shape).some(({ kind }) => kind === 'column' || kind === 'columns');
  return Object.entries(shape).map(([name, { read: _read, aliases: _aliases, fields, ...parameter }]) => ({
    name,
    ...parameter,
    fields: fields && entriesOf(fields, operation),
    suggestion:
      name === 'targetColumn' && parameter.kind === 'newColumn'
        ? `${readsColumn ? '{column}_' : ''}${operation}`
        : undefined,
  }));
}

/** Every operation and condition, as plain JSON for forms and documentation. */
export function catalogue(): Catalogue {
  return {
    operations: everyOperation().map(({ name, category, declaration }) => ({
      name,
      key: compactName(name),
      category,
      help: declaration.help,
      parameters: entriesOf(declaration.parameters, name),
      oneOf: declaration.oneOf ?? [],
      needsConditions: declaration.needsConditions ?? false,
    })),
    conditions: Object.entries(CONDITIONS).map(([name, { help, takes }]) => ({
      name,
      key: compactName(name),
      help,
      takes,
    })),
  };
}

export function scopeOf(step: Step): Scope {
  return (!step.disabled && operationOf(step).scope?.(valuesOf(step))) || { kind: 'row' };
}

/** The names of the other datasets that a recipe reads. */
export function datasetsOf({ steps }: Recipe): string[] {
  const names = steps.flatMap((step) => (!step.disabled && operationOf(step).datasets?.(valuesOf(step))) || []);
  return [...new Set(names)];
}

type Entry = readonly [name: string, value: unknown];

const inWords = (name: string) => name.replace(/(?<=[a-z])(?=[A-Z\d])|_/g, ' ').toLowerCase();

function valueText(parameter: Parameter, value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => valueText(parameter, item)).join(', ');
  if (parameter.fields) return recordText(parameter.fields, Object.entries(value as object));
  if (parameter.kind === 'mapping')
    return Object.entries(value as object)
      .map((pair) => pair.join(' → '))
      .join(', ');
  if (parameter.kind === 'text' || parameter.kind === 'pattern') return `"${value}"`;
  return parameter.choices ? inWords(String(value)) : String(value);
}

/** A switch speaks by its name, and a choice by its value. */
function detailsText(shape: Shape, entries: readonly Entry[]): string {
  const details = entries.flatMap(([name, value]) => {
    const parameter = shape[name]!;
    if (typeof value === 'boolean') return value ? inWords(name) : [];
    const isSoleText = entries.length === 1 && parameter.required && parameter.kind === 'text';
    const speaksAlone =
      isSoleText || parameter.kind === 'choice' || parameter.kind === 'records' || parameter.kind === 'expression';
    return speaksAlone ? valueText(parameter, value) : `${inWords(name)} ${valueText(parameter, value)}`;
  });
  return details.join('; ');
}

const bracketed = (details: string) => details && ` (${details})`;

function recordText(shape: Shape, entries: readonly Entry[]): string {
  const [first, ...others] = entries;
  if (!first || shape[first[0]]!.kind !== 'column') return detailsText(shape, entries);
  return `${first[1]}${bracketed(detailsText(shape, others))}`;
}

/** One line, such as `Right: Zip into Zip_RIGHT (position 5)`. */
export function describeStep(step: Step): string {
  const { parameters: shape, needsConditions } = operationOf(step);
  const given = Object.entries(step.parameters);
  const sources = given.filter(([name]) => name.startsWith('sourceColumn') || name === 'expressions');
  const target = given.find(
    ([name]) =>
      (name === 'targetColumn' && shape[name]!.kind === 'newColumn') ||
      (name === 'columnDataType' && shape[name]!.required),
  );
  const others = given.filter((entry) => !sources.includes(entry) && entry !== target);
  const tests = step.conditions?.map((condition) => {
    const { help, takes } = declarationOf(condition);
    return `${condition.column} ${help} ${condition.values.join(takes === 'bounds' ? ' and ' : ', ')}`.trim();
  });
  const subject = needsConditions ? '' : sources.map(([name, value]) => valueText(shape[name]!, value)).join(', ');
  return [
    inWords(step.operation).replace(/./, (letter) => letter.toUpperCase()),
    subject && `: ${subject}`,
    target && ` ${target[0] === 'targetColumn' ? 'into' : 'to'} ${target[1]}`,
    bracketed(detailsText(shape, others)),
    tests && ` where ${tests.join(' and ')}`,
  ].join('');
}
