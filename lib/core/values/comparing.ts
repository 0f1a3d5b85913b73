import { literal } from '../engine/sql';
import {
  athenaType,
  type DataType,
  DECIMAL_DIGITS,
  DOUBLE_DIGITS,
  isInteger,
  isNumeric,
  isTemporal,
} from '../table/data-type';
import {
  booleanOf,
  DOUBLE,
  isExact,
  numberLiteral,
  numberOf,
  numberText,
  scaleOf,
  textOf,
  typed,
  type Value,
  wideDecimal,
} from './sql';

const BIGINT_DIGITS = 19;
/** The decimal places of text that is compared with an exact number, where there is room. */
const TEXT_SCALE = 12;

const wholeDigitsOf = (type: DataType) => (type.kind === 'decimal' ? type.precision - type.scale : BIGINT_DIGITS);

/** A written number, in a type that loses nothing beside values of `type`. */
export function numberLike(text: string, type: DataType): Value {
  const as = (own: DataType) => typed(literal(text.trim()), own);
  if (isNumeric(type) && !isExact(type)) return as(type);
  const [, whole, decimals = ''] = /^[+-]?(\d*)(?:\.(\d*))?$/.exec(text.trim()) ?? [];
  if (whole === undefined) return as(DOUBLE);
  const [before, after] = [whole.replace(/^0+/, '').length, decimals.replace(/0+$/, '').length];
  const plain = isInteger(type) ? numberLiteral(text) : as(DOUBLE);
  if (type.kind !== 'decimal' && (isInteger(plain.type) || before + after <= DOUBLE_DIGITS)) return plain;
  const scale = Math.max(after, scaleOf(type));
  const precision = Math.max(before, wholeDigitsOf(type)) + scale;
  return precision <= DECIMAL_DIGITS ? as({ kind: 'decimal', precision, scale }) : plain;
}

/** Two values in a form in which they compare: beside a date, a number or a boolean, the other is read as one. */
export function comparable(a: Value, b: Value, timeOf: (value: Value) => string): [string, string] {
  if (athenaType(a.type) === athenaType(b.type)) return [a.sql, b.sql];
  const types = [a.type, b.type];
  const exact = types.find(isExact);
  const read = (value: Value) => {
    if (types.some(isTemporal)) return timeOf(value);
    if (exact && value.type.kind === 'string') {
      // Long identifiers would lose digits as doubles.
      const scale = Math.max(scaleOf(exact), Math.min(TEXT_SCALE, DECIMAL_DIGITS - wholeDigitsOf(exact)));
      return typed(numberText(value), wideDecimal(scale)).sql;
    }
    if (types.some(isNumeric)) return numberOf(value).sql;
    return types.some(({ kind }) => kind === 'boolean') ? booleanOf(value).sql : textOf(value);
  };
  return [read(a), read(b)];
}
