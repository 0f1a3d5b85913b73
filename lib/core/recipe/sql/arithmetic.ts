import { literal } from '../../engine/sql';
import { type DataType, isInteger, sqlType } from '../../table/data-type';
import { BIGINT, DOUBLE, doubleOf, isExact, numberOf, real, scaleOf, typed, wideDecimal } from '../../values/sql';
import type { Value } from '../run/field';

const FINEST_SCALE = 18;

/** A result too large for its type is null. */
export const guarded = (sql: string, type: DataType): Value =>
  type === DOUBLE ? real(sql) : typed(`try(${sql})`, type);

/** The largest type of the same kind. */
export const widened = (type: DataType): DataType =>
  isInteger(type) ? BIGINT : isExact(type) ? wideDecimal(scaleOf(type)) : DOUBLE;

/** A sum of values of `type`. One too large for its own type stops the run, since no cell could be counted as lost. */
export const exactSum = (sum: string, type: DataType): Value => ({
  sql: `CAST(${sum} AS ${sqlType(widened(type))})`,
  type: widened(type),
});

/** Adds, subtracts, multiplies or takes a remainder. Whole numbers and decimals stay exact. */
export function arithmetic(operator: string): (operands: readonly Value[]) => Value {
  return (operands) => {
    const numbers = operands.map(numberOf);
    const scales = numbers.map(({ type }) => scaleOf(type));
    const places = operator === '*' ? scales[0]! + scales[1]! : Math.max(...scales);
    const isAll = (test: (type: DataType) => boolean) => numbers.every(({ type }) => test(type));
    const type = isAll(isInteger) ? BIGINT : isAll(isExact) && places <= FINEST_SCALE ? wideDecimal(places) : DOUBLE;
    const [a, b] = numbers.map(
      (value) => `CAST(${value.sql} AS ${sqlType(type === DOUBLE ? type : widened(value.type))})`,
    );
    return guarded(`${a} ${operator} ${operator === '%' ? `nullif(${b}, 0)` : b}`, type);
  };
}

export const quotient = (operands: readonly Value[]): Value => real(operands.map(doubleOf).join(' / '));

export const logarithm = (x: string, base: number): string =>
  base === 10 || base === 2 ? `log${base}(${x})` : `ln(${x}) / ln(${literal(base)})`;
