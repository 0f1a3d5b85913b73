import { at, didYouMean, nearestName, UserError } from '../errors';
import { compilePattern } from '../pattern';

export type ParameterKind =
  | 'column'
  | 'columns'
  | 'newColumn'
  | 'text'
  | 'texts'
  | 'pattern'
  | 'expression'
  | 'number'
  | 'integer'
  | 'boolean'
  | 'choice'
  | 'choices'
  | 'mapping'
  | 'record'
  | 'records'
  | 'lists';

export interface Parameter<Value = unknown, Required extends boolean = boolean> {
  readonly kind: ParameterKind;
  readonly required: Required;
  readonly help?: string;
  readonly default?: Value;
  readonly choices?: readonly string[];
  /** Other keys under which it is found. */
  readonly aliases?: readonly string[];
  /** What a `record`, or each of `records`, holds. */
  readonly fields?: Shape;
  /** Takes the value itself or DataBrew's text for it. A fault's message reads on from the parameter's name. */
  read(written: unknown): Value;
}

export type Shape = Readonly<Record<string, Parameter>>;

/** Parameters as an operation gets them, with defaults filled in. */
export type Values<S extends Shape> = { readonly [Key in keyof S]: ReturnType<S[Key]['read']> };

/** Parameters as they are written. */
export type Written<S extends Shape> = {
  readonly [Key in keyof S as S[Key]['required'] extends true ? Key : never]: Values<S>[Key];
} & { readonly [Key in keyof S as S[Key]['required'] extends true ? never : Key]?: Values<S>[Key] };

const LONGEST_TEXT = 32_768;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Names are matched whatever their case and separators. */
export const folded = (name: string): string => name.replace(/[\s_-]/g, '').toLowerCase();

export function readText(written: unknown): string {
  if (typeof written === 'object' || written === undefined) throw new UserError('must be text; put it in quotes.');
  if (typeof written === 'number' && Math.abs(written) > Number.MAX_SAFE_INTEGER && Number.isFinite(written)) {
    throw new UserError('has more digits than a bare number keeps; put it in quotes.');
  }
  if (String(written).length > LONGEST_TEXT) throw new UserError(`is longer than ${LONGEST_TEXT} characters.`);
  return String(written);
}

function readName(written: unknown): string {
  const name = readText(written);
  if (name.trim() === '' || name.includes('\0')) throw new UserError('must be a column name.');
  return name;
}

function decoded(written: unknown): unknown {
  if (typeof written !== 'string' || !/^\s*[[{]/.test(written)) return written;
  try {
    return JSON.parse(written);
  } catch {
    if (/^\s*[[{]\s*["[{]/.test(written)) throw new UserError('is not valid JSON.');
    return written;
  }
}

/** One value stands for a list of one. */
export const readList = (written: unknown): unknown[] => [decoded(written)].flat();

function readNumber(written: unknown): number {
  const value = readText(written).trim() === '' || typeof written === 'boolean' ? Number.NaN : Number(written);
  if (!Number.isFinite(value)) throw new UserError('must be a number.');
  return value;
}

function readRecord(written: unknown): Record<string, unknown> {
  const value = decoded(written);
  if (!isRecord(value)) throw new UserError('must be a set of keys and values.');
  return value;
}

function readChoice<Choice extends string>(written: unknown, choices: readonly Choice[], spellings: Spellings<Choice>) {
  const name = readText(written);
  const spelt = Object.entries(spellings).find(([spelling]) => folded(spelling) === folded(name));
  const found = choices.find((choice) => folded(choice) === folded(name)) ?? spelt?.[1];
  if (found === undefined) throw new UserError(`"${name}" is not allowed.${didYouMean(name, choices)}`);
  return found;
}

export function filled<T>(list: readonly T[]): readonly T[] {
  if (list.length === 0) throw new UserError('must list at least one.');
  return list;
}

/** Reads the declared keys, and lists the others. */
export function readShape(shape: Shape, written: Readonly<Record<string, unknown>>) {
  const unread = new Map(Object.keys(written).map((key) => [folded(key), key]));
  const values: Record<string, unknown> = {};
  const missing: string[] = [];
  for (const [name, parameter] of Object.entries(shape)) {
    const keys = [name, ...(parameter.aliases ?? [])].flatMap((spelling) => unread.get(folded(spelling)) ?? []);
    for (const key of keys) unread.delete(folded(key));
    const given = keys
      .map((key) => written[key])
      .find((value) => value !== undefined && value !== null && (value !== '' || parameter.kind === 'text'));
    if (given !== undefined) values[name] = at(name, () => parameter.read(given));
    else if (parameter.required) missing.push(name);
  }
  const unknown = [...unread.values()];
  if (missing.length > 0) {
    const found = unknown.length > 0 ? ` It does not take ${unknown.map((key) => `"${key}"`).join(', ')}.` : '';
    throw new UserError(`${missing.join(' and ')} ${missing.length > 1 ? 'are' : 'is'} required.${found}`);
  }
  return { values, unknown };
}

export function withDefaults(shape: Shape, values: Readonly<Record<string, unknown>>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(shape).map(([name, parameter]) => [name, values[name] ?? parameter.default]),
  );
}

const kind =
  <Value>(name: ParameterKind, read: (written: unknown) => Value) =>
  (help?: string): Parameter<Value, true> => ({ kind: name, required: true, help, read });

export const column = kind('column', readName);
export const columns = kind('columns', (written) => filled(readList(written).map(readName)));
/** A list of columns that may be empty. */
export const anyColumns = kind('columns', (written): readonly string[] => readList(written).map(readName));
export const newColumn = kind('newColumn', (written) => readName(written).trim());
export const text = kind('text', readText);
export const texts = kind('texts', (written): readonly string[] => readList(written).map(readText));
export const expression = kind('expression', readText);
export const number = kind('number', readNumber);

/** A regular expression or, where it is not a valid one, plain text. */
export const textOrPattern = kind('pattern', readText);

export const pattern = (help?: string) => checked(textOrPattern(help), (source) => compilePattern(source));

export const boolean = kind('boolean', (written) => {
  const spellings = { yes: 'true', no: 'false', enabled: 'true', disabled: 'false' } as const;
  return readChoice(written, ['true', 'false'], spellings) === 'true';
});

export const mapping = kind(
  'mapping',
  (written): Readonly<Record<string, string | number>> =>
    Object.fromEntries(Object.entries(readRecord(written)).map(([key, value]) => [key, readText(value ?? '')])),
);

/** Lists of column names, in which null is a gap. */
export const lists = kind('lists', (written): readonly (readonly (string | null)[])[] =>
  filled(readList(written).map((list) => readList(list).map((name) => (name === null ? null : readName(name))))),
);

const LARGEST_COUNT = 2 ** 31 - 1;

export function integer(help?: string, least = 0, most = LARGEST_COUNT): Parameter<number, true> {
  return kind('integer', (written) => {
    const value = readNumber(written);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new UserError(`must be a whole number from ${least} to ${most}.`);
  })(help);
}

export const signedInteger = (help?: string) => integer(help, -LARGEST_COUNT);

type Spellings<Choice> = Readonly<Record<string, Choice>>;

export function choice<const Choice extends string>(
  choices: readonly Choice[],
  help?: string,
  spellings: Spellings<NoInfer<Choice>> = {},
): Parameter<Choice, true> {
  return { ...kind('choice', (written) => readChoice(written, choices, spellings))(help), choices };
}

export function choices<const Choice extends string>(
  allowed: readonly Choice[],
  help?: string,
): Parameter<readonly Choice[], true> {
  const read = (written: unknown) => readList(written).map((item) => readChoice(item, allowed, {}));
  return { ...kind('choices', read)(help), choices: allowed };
}

export const keysOf = <Table extends object>(table: Table) => Object.keys(table) as (keyof Table & string)[];

export function record<S extends Shape>(fields: S, help?: string): Parameter<Written<S>, true> {
  const read = (written: unknown) => {
    const { values, unknown } = readShape(fields, readRecord(written));
    // Only a near miss is a fault: the console leaves keys of its own here too.
    const absent = Object.keys(fields).filter((name) => !(name in values));
    const misspelt = unknown.find((key) => nearestName(key, absent));
    if (misspelt) throw new UserError(`unknown key "${misspelt}".${didYouMean(misspelt, absent)}`);
    return values as Written<S>;
  };
  return { ...kind('record', read)(help), fields };
}

export function records<S extends Shape>(fields: S, help?: string): Parameter<readonly Written<S>[], true> {
  const read = (written: unknown) => readList(written).map(record(fields).read);
  return { ...kind('records', read)(help), fields };
}

export function optional<Value>(parameter: Parameter<Value>): Parameter<Value | undefined, false>;
export function optional<Value>(parameter: Parameter<Value>, fallback: NoInfer<Value>): Parameter<Value, false>;
export function optional(parameter: Parameter, fallback?: unknown): Parameter {
  return { ...parameter, required: false, default: fallback };
}

/** `check` throws a `UserError` for a value that is not allowed. */
export function checked<Value>(
  parameter: Parameter<Value, true>,
  check: (value: Value) => unknown,
): Parameter<Value, true> {
  const read = (written: unknown) => {
    const value = parameter.read(written);
    check(value);
    return value;
  };
  return { ...parameter, read };
}

export const alias = <P extends Parameter>(parameter: P, ...aliases: string[]): P => ({ ...parameter, aliases });

/** A switch that is off unless given. */
export const toggle = (help?: string) => optional(boolean(help), false);
