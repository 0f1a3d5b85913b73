import { identifier } from '../engine/sql';
import { didYouMean, UserError } from '../errors';

/** Athena's simple types, with DuckDB's name for each. */
const SIMPLE_TYPES = {
  string: 'VARCHAR',
  boolean: 'BOOLEAN',
  tinyint: 'TINYINT',
  smallint: 'SMALLINT',
  int: 'INTEGER',
  bigint: 'BIGINT',
  float: 'FLOAT',
  double: 'DOUBLE',
  date: 'DATE',
  timestamp: 'TIMESTAMP',
  binary: 'BLOB',
} as const;

type SimpleKind = keyof typeof SIMPLE_TYPES;

/** A column's type: always one that Athena can read. */
export type DataType =
  | { readonly kind: SimpleKind }
  | { readonly kind: 'decimal'; readonly precision: number; readonly scale: number }
  | { readonly kind: 'array'; readonly element: DataType }
  | { readonly kind: 'map'; readonly key: DataType; readonly value: DataType }
  | { readonly kind: 'struct'; readonly fields: readonly Field[] };

export interface Field {
  readonly name: string;
  readonly type: DataType;
}

export const STRING: DataType = { kind: 'string' };
export const DECIMAL_DIGITS = 38;
/** A double holds any number of this many digits. */
export const DOUBLE_DIGITS = 15;

export const isInteger = ({ kind }: DataType): boolean => ['tinyint', 'smallint', 'int', 'bigint'].includes(kind);
export const isNumeric = (type: DataType): boolean =>
  isInteger(type) || ['float', 'double', 'decimal'].includes(type.kind);
export const isTemporal = ({ kind }: DataType): boolean => kind === 'date' || kind === 'timestamp';
export const isNested = ({ kind }: DataType): boolean => kind === 'array' || kind === 'map' || kind === 'struct';

/** The type as reports and the catalog spell it. */
export function athenaType(type: DataType): string {
  switch (type.kind) {
    case 'decimal':
      return `decimal(${type.precision},${type.scale})`;
    case 'array':
      return `array<${athenaType(type.element)}>`;
    case 'map':
      return `map<${athenaType(type.key)},${athenaType(type.value)}>`;
    case 'struct':
      return `struct<${type.fields.map((field) => `${field.name}:${athenaType(field.type)}`).join(',')}>`;
    default:
      return type.kind;
  }
}

export function sqlType(type: DataType): string {
  switch (type.kind) {
    case 'decimal':
      return `DECIMAL(${type.precision},${type.scale})`;
    case 'array':
      return `${sqlType(type.element)}[]`;
    case 'map':
      return `MAP(${sqlType(type.key)}, ${sqlType(type.value)})`;
    case 'struct':
      return `STRUCT(${type.fields.map((field) => `${identifier(field.name)} ${sqlType(field.type)}`).join(', ')})`;
    default:
      return SIMPLE_TYPES[type.kind];
  }
}

const SPELLINGS: Readonly<Record<string, SimpleKind>> = {
  text: 'string',
  varchar: 'string',
  char: 'string',
  bool: 'boolean',
  byte: 'tinyint',
  short: 'smallint',
  integer: 'int',
  long: 'bigint',
  real: 'float',
  datetime: 'timestamp',
};

/** Reads a type as users and the catalog write it, such as `bigint` or `array<struct<a:string>>`. */
export function parseAthenaType(text: string): DataType {
  const [, word = '', inner = ''] = /^\s*(\w+)\s*(?:[<(](.*)[>)])?\s*$/s.exec(text) ?? [];
  const name = word.toLowerCase();
  const parts = splitOutsideBrackets(inner);
  if (name === 'decimal') {
    const [precision = 10, scale = 0] = parts.map(Number);
    if (precision >= 1 && precision <= DECIMAL_DIGITS && scale >= 0 && scale <= precision)
      return { kind: name, precision, scale };
    throw new UserError(`"${text}" is not a valid type. Write decimal(p,s), with p from 1 to 38 and s from 0 to p.`);
  }
  if (name === 'array' && parts.length === 1) return { kind: name, element: parseAthenaType(inner) };
  if (name === 'map' && parts.length === 2) {
    return { kind: name, key: parseAthenaType(parts[0]!), value: parseAthenaType(parts[1]!) };
  }
  if (name === 'struct' && parts.length > 0) {
    const fields = parts.map((part) => {
      const colon = part.indexOf(':');
      return { name: part.slice(0, colon).trim(), type: parseAthenaType(part.slice(colon + 1)) };
    });
    return { kind: name, fields };
  }
  if (Object.hasOwn(SIMPLE_TYPES, name)) return { kind: name as SimpleKind };
  if (Object.hasOwn(SPELLINGS, name)) return { kind: SPELLINGS[name]! };
  throw new UserError(`"${text}" is not a type.${didYouMean(text, [...Object.keys(SIMPLE_TYPES), 'decimal(p,s)'])}`);
}

/** DuckDB's types that Athena lacks, and what holds them. Any other is held as text. */
const NEAREST_TYPES: Readonly<Record<string, string>> = {
  UTINYINT: 'smallint',
  USMALLINT: 'int',
  UINTEGER: 'bigint',
  UBIGINT: 'decimal(20,0)',
  HUGEINT: 'decimal(38,0)',
  UHUGEINT: 'decimal(38,0)',
  TIMESTAMP_S: 'timestamp',
  TIMESTAMP_MS: 'timestamp',
  TIMESTAMP_NS: 'timestamp',
  'TIMESTAMP WITH TIME ZONE': 'timestamp',
};

/** The Athena type that holds a DuckDB type. Where the two differ, the caller casts to `sqlType` of the result. */
export function parseEngineType(text: string): DataType {
  const list = /^(.*)\[\d*\]$/s.exec(text);
  if (list) return { kind: 'array', element: parseEngineType(list[1]!) };
  const [, name, inner = ''] = /^(STRUCT|MAP)\((.*)\)$/s.exec(text) ?? [];
  const parts = splitOutsideBrackets(inner);
  if (name === 'MAP') return { kind: 'map', key: parseEngineType(parts[0]!), value: parseEngineType(parts[1]!) };
  if (name === 'STRUCT') {
    const fields = parts.map((part) => {
      const [, quoted, bare, type] = /^(?:"((?:[^"]|"")*)"|(\S+)) (.*)$/s.exec(part)!;
      return { name: quoted?.replaceAll('""', '"') ?? bare!, type: parseEngineType(type!) };
    });
    return { kind: 'struct', fields };
  }
  if (text.startsWith('DECIMAL(')) return parseAthenaType(text);
  const simple = Object.entries(SIMPLE_TYPES).find(([, engineName]) => engineName === text)?.[0];
  return parseAthenaType(simple ?? NEAREST_TYPES[text] ?? 'string');
}

function splitOutsideBrackets(text: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"]*"|./gs)) {
    if (token === '(' || token === '<') depth++;
    if (token === ')' || token === '>') depth--;
    if (token === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return text.trim() ? parts.map((part) => part.trim()) : [];
}
