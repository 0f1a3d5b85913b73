import { literal } from '../engine/sql';
import {
  athenaType,
  type DataType,
  DECIMAL_DIGITS,
  isInteger,
  isNested,
  isNumeric,
  isTemporal,
  STRING,
  sqlType,
} from '../table/data-type';

// How recipes, rules and statistics read a cell as text, as a number or as missing.

/** An SQL expression and its type. */
export interface Value {
  readonly sql: string;
  readonly type: DataType;
}

export const BOOLEAN: DataType = { kind: 'boolean' };
export const INT: DataType = { kind: 'int' };
export const BIGINT: DataType = { kind: 'bigint' };
export const DOUBLE: DataType = { kind: 'double' };
export const DATE: DataType = { kind: 'date' };
export const TIMESTAMP: DataType = { kind: 'timestamp' };

const NUMBER = String.raw`\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*`;
const WHOLE_NUMBER = String.raw`\s*[+-]?\d+\s*`;

export const isNumberText = (text: string): boolean => new RegExp(`^${NUMBER}$`).test(text);

/** Whether text is a number that would be written the same way, unlike `007`. */
export const isPlainNumber = (text: string): boolean => isNumberText(text) && String(Number(text)) === text;

/** The expression as that type. What does not fit is null. */
export const typed = (sql: string, type: DataType): Value => ({ sql: `TRY_CAST(${sql} AS ${sqlType(type)})`, type });
export const string = (sql: string): Value => ({ sql, type: STRING });
export const truth = (sql: string): Value => ({ sql: `(${sql})`, type: BOOLEAN });
export const nothing = (type: DataType): Value => typed('NULL', type);

/** A double, or null where the result is no finite number. */
export const real = (sql: string): Value => ({
  sql: `CASE WHEN isfinite(try(CAST(${sql} AS DOUBLE))) THEN try(CAST(${sql} AS DOUBLE)) END`,
  type: DOUBLE,
});

/** SQL: the value is null or empty text. Never null itself. */
export function isMissing({ sql, type }: Value): string {
  return type.kind === 'string' ? `(${sql} IS NULL OR ${sql} = '')` : `(${sql} IS NULL)`;
}

/** The value, with empty text as null. */
export const present = (value: Value): Value =>
  value.type.kind === 'string' ? { ...value, sql: `nullif(${value.sql}, '')` } : value;

export function textOf({ sql, type }: Value): string {
  if (type.kind === 'string') return sql;
  if (type.kind === 'binary') return `coalesce(try(decode(${sql})), base64(${sql}))`;
  return `CAST(${isNested(type) ? `to_json(${sql})` : sql} AS VARCHAR)`;
}

/** Text that spells a number. The engine alone would also take `0x1F`, `1_000` and `nan`. */
export const numberText = (value: Value): string =>
  `CASE WHEN regexp_full_match(${textOf(value)}, ${literal(NUMBER)}) THEN ${textOf(value)} END`;

export const spellsWholeNumber = (value: Value): string =>
  `regexp_full_match(${textOf(value)}, ${literal(WHOLE_NUMBER)})`;

/** A number stays as it is. Anything else becomes a double, or null. */
export function numberOf(value: Value): Value {
  if (isNumeric(value.type)) return value;
  return value.type.kind === 'boolean' ? typed(value.sql, INT) : typed(numberText(value), DOUBLE);
}

export const booleanOf = (value: Value): Value =>
  typed(isNumeric(value.type) || value.type.kind === 'boolean' ? value.sql : `trim(${textOf(value)})`, BOOLEAN);

export const doubleOf = (value: Value): string => `CAST(${numberOf(value).sql} AS DOUBLE)`;

/** A written number: exact when it is whole and fits 64 bits. */
export function numberLiteral(text: string): Value {
  const isWhole = /^\s*[+-]?\d+\s*$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);
  return typed(literal(text.trim()), isWhole ? BIGINT : DOUBLE);
}

export const scaleOf = (type: DataType): number => (type.kind === 'decimal' ? type.scale : 0);
export const wideDecimal = (scale: number): DataType => ({ kind: 'decimal', precision: DECIMAL_DIGITS, scale });
export const isExact = (type: DataType): boolean => isInteger(type) || type.kind === 'decimal';

/** The type that holds values of all these types. */
function commonType(types: readonly DataType[]): DataType {
  if (new Set(types.map(athenaType)).size === 1) return types[0]!;
  if (types.every(isInteger)) return BIGINT;
  if (types.every(isExact)) return wideDecimal(Math.max(...types.map(scaleOf)));
  if (types.every(isNumeric)) return DOUBLE;
  return types.every(isTemporal) ? TIMESTAMP : STRING;
}

/** The values, in their common type. */
export function alike(values: readonly Value[]): Value[] {
  const type = commonType(values.map((value) => value.type));
  return values.map((value) => {
    if (athenaType(value.type) === athenaType(type)) return value;
    return type.kind === 'string' ? string(textOf(value)) : { sql: `CAST(${value.sql} AS ${sqlType(type)})`, type };
  });
}

export function firstPresent(...values: Value[]): Value {
  const all = alike(values);
  return { ...all[0]!, sql: `coalesce(${all.map((value) => value.sql)})` };
}

/** Missing values are skipped. With none left, the result is null. */
export function joined(values: readonly Value[], delimiter: string): Value {
  return string(`nullif(concat_ws(${literal(delimiter)}, ${values.map((value) => textOf(present(value)))}), '')`);
}
