import { literal } from '../../engine/sql';
import { type DataType, isInteger, isNested, isNumeric, isTemporal, parseAthenaType } from '../../table/data-type';
import { comparable, numberLike } from '../../values/comparing';
import {
  BOOLEAN,
  booleanOf,
  isMissing,
  isNumberText,
  numberOf,
  numberText,
  spellsWholeNumber,
  string,
  TIMESTAMP,
  textOf,
  typed,
} from '../../values/sql';
import { checked, type Parameter, text } from '../parameters';
import type { Value } from '../run/field';
import type { Frame } from '../run/frame';
import { readLooseDate, timestampOf } from './dates';

const DATABREW_TYPES: Readonly<Record<string, string>> = {
  decimal: 'decimal(38,18)',
  number: 'double',
  numeric: 'double',
  unsupported: 'string',
};

/** Reads a type by DataBrew's name or Athena's. */
export function typeNamed(name: string): DataType {
  const key = name.trim().toLowerCase();
  return parseAthenaType(Object.hasOwn(DATABREW_TYPES, key) ? DATABREW_TYPES[key]! : name);
}

export function dataType(help?: string): Parameter<string, true> {
  const choices = [
    'string',
    'int',
    'long',
    'double',
    'decimal',
    'boolean',
    'date',
    'timestamp',
    'byte',
    'short',
    'float',
  ];
  return { ...checked(text(help), typeNamed), kind: 'choice', choices };
}

/** The value as another type, or null where it cannot be one. As in Spark, a fraction is cut off, not rounded. */
export function cast(frame: Frame, value: Value, type: DataType): Value {
  if (type.kind === 'string') return { ...string(textOf(value)), dateOrder: value.dateOrder };
  if (isTemporal(type)) return typed(timestampOf(frame, value), type);
  if (isNested(type)) return typed(isNested(value.type) ? value.sql : `TRY_CAST(${textOf(value)} AS JSON)`, type);
  if (type.kind === 'binary') return { sql: `encode(${textOf(value)})`, type };
  if (type.kind === 'boolean') return booleanOf(value);
  const isText = !isNumeric(value.type) && value.type.kind !== 'boolean';
  // Through its digits, so that the double 0.1 does not become 0.100000000000000006.
  if (!isInteger(type))
    return typed(isText || (type.kind === 'decimal' && isNumeric(value.type)) ? numberText(value) : value.sql, type);
  if (isInteger(value.type)) return typed(value.sql, type);
  const cut = typed(`trunc(${numberOf(value).sql})`, type);
  if (!isText) return cut;
  return {
    sql: `CASE WHEN ${spellsWholeNumber(value)} THEN ${typed(textOf(value), type).sql} ELSE ${cut.sql} END`,
    type,
  };
}

/** Whether a cell holds a value that does not fit the type. A missing cell is not invalid. */
export function isInvalid(frame: Frame, value: Value, type: DataType): string {
  const converted = cast(frame, value, type).sql;
  const fits = isInteger(type) ? `coalesce(${converted} = ${numberOf(value).sql}, false)` : `${converted} IS NOT NULL`;
  return `(NOT ${isMissing(value)} AND NOT ${fits})`;
}

/** Text typed in a recipe, as a value of a column's kind where it can be one. */
export function literalLike(frame: Frame, text: string, type: DataType): Value {
  if (isNumeric(type) && isNumberText(text)) return numberLike(text, type);
  if (type.kind === 'boolean' && /^(true|false|yes|no|[01])$/i.test(text)) return typed(literal(text), BOOLEAN);
  const iso = isTemporal(type) && readLooseDate(text, frame.around.pipeline.source.dateOrder)?.iso;
  if (iso) return typed(literal(iso), iso.endsWith('T00:00:00.000000') ? type : TIMESTAMP);
  return string(literal(text));
}

/** SQL that compares two values, whatever their types. */
export const comparison = (frame: Frame, a: Value, operator: string, b: Value): string =>
  comparable(a, b, (value) => timestampOf(frame, value)).join(` ${operator} `);
