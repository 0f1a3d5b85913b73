import { literal } from '../../engine/sql';
import { compilePattern } from '../../pattern';
import { isNumeric, isTemporal } from '../../table/data-type';
import { amountOf, secondsOf } from '../condition';
import { type Condition, isNumberText, type Operand } from '../model';
import { asNumber, asText, asTime, type Cell, cellOf, comparable } from './cells';
import type { Measuring } from './declaration';

const TEXT_FUNCTIONS = { startsWith: 'starts_with', endsWith: 'ends_with', contains: 'contains' } as const;
const EXACT_DOUBLE_DIGITS = 15;
const MOST_DECIMAL_DIGITS = 38;

const meansMissing = ({ kind, value }: Operand) =>
  kind === 'keyword' ? value !== 'WHITESPACES_ONLY' : kind === 'text' && value === '';

/**
 * SQL that holds a cell to a condition. A missing value gives NULL, unless the condition names missing values.
 * A value of the wrong kind, such as a word compared with a number, is neither less, equal nor more.
 */
export function cellTest(cell: Cell, condition: Condition, measuring: Measuring): string {
  const { operator, negated = false, operands } = condition;
  const isList = operator === '=' || operator === 'in';
  const whenMissing = isList && operands.some(meansMissing) ? String(!negated) : 'NULL';
  const others = operands.flatMap((operand) =>
    operand.kind === 'column' ? cellOf(measuring.column(operand.value)) : [],
  );
  const absent = [cell, ...others].map(({ sql }) => `${sql} IS NULL`).join(' OR ');
  const test = isList ? isAmong(cell, operands, measuring) : affirmed(cell, condition, measuring);
  return `CASE WHEN ${absent} THEN ${whenMissing} ELSE coalesce(${negated ? 'NOT ' : ''}(${test}), ${negated && isList}) END`;
}

function affirmed(cell: Cell, { operator, operands }: Condition, measuring: Measuring): string {
  const compare = (sign: string, at: number) => sides(cell, operands[at]!, measuring).join(` ${sign} `);
  const { kind, value } = operands[0]!;
  switch (operator) {
    case 'between':
      return `${compare('>', 0)} AND ${compare('<', 1)}`;
    case 'within':
      return `${compare('>=', 0)} AND ${compare('<=', 1)}`;
    case 'matches':
      return matches(asText(cell), value, measuring);
    case 'startsWith':
    case 'endsWith':
    case 'contains':
      return `${TEXT_FUNCTIONS[operator]}(${asText(cell)}, ${kind === 'column' ? asText(cellOf(measuring.column(value))) : literal(value)})`;
    default:
      return compare(operator, 0);
  }
}

function matches(text: string, source: string, { engine }: Measuring): string {
  const pattern = compilePattern(source);
  if (pattern.re2 !== undefined) return `regexp_full_match(${text}, ${literal(pattern.re2)})`;
  return `${engine.textFunction((value) => (pattern.matches(value) ? '1' : '0'))(text)} = '1'`;
}

function isAmong(cell: Cell, operands: readonly Operand[], measuring: Measuring): string {
  const lists = new Map<string, string[]>();
  for (const operand of operands) {
    if (meansMissing(operand)) continue;
    const [left, right] = sides(cell, operand, measuring, true);
    if (!lists.has(left)) lists.set(left, []);
    lists.get(left)!.push(right);
  }
  return [...lists].map(([left, rights]) => `(${left}) IN (${rights})`).join(' OR ') || 'false';
}

/** The cell and an operand, as the same kind of value. */
function sides(cell: Cell, operand: Operand, measuring: Measuring, isEquality = false): [string, string] {
  const { kind, value } = operand;
  if (kind === 'column') return comparable(cell, cellOf(measuring.column(value)));
  if (kind === 'keyword') return [`regexp_full_match(${asText(cell)}, '[\\s\\pZ]+')`, 'true'];
  const isTime = kind === 'now' || (!Number.isNaN(secondsOf(value)) && (isTemporal(cell.type) || !isEquality));
  if (isTime)
    return [asTime(cell), `make_timestamp(${literal(BigInt(Math.round(amountOf(operand, measuring.now) * 1e6)))})`];
  const isLongCode = isEquality && value.length > EXACT_DOUBLE_DIGITS;
  if (isNumeric(cell.type) ? isNumberText(value) : kind === 'number' && !isLongCode) return numbers(cell, value);
  if (cell.type.kind === 'boolean') return [cell.sql, `TRY_CAST(${literal(value)} AS BOOLEAN)`];
  return [asText(cell), literal(value)];
}

function numbers(cell: Cell, number: string): [string, string] {
  const { type } = cell;
  // The engine compares decimals at the wider scale, and stops if that does not fit.
  const overflows = type.kind === 'decimal' && type.precision + number.length > MOST_DECIMAL_DIGITS;
  const fraction = number.split('.')[1] ?? '';
  const isInexact =
    overflows && (fraction.length > type.scale || Math.abs(Number(number)) >= 10 ** (MOST_DECIMAL_DIGITS - type.scale));
  return [isInexact ? `CAST(${cell.sql} AS DOUBLE)` : asNumber(cell), `(${number})`];
}
