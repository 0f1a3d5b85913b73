import { literal } from '../../engine/sql';
import { compilePattern } from '../../pattern';
import { DOUBLE_DIGITS, isNumeric, isTemporal } from '../../table/data-type';
import { comparable, numberLike } from '../../values/comparing';
import { booleanOf, isExact, string, TIMESTAMP, textOf, typed, type Value } from '../../values/sql';
import { readDate } from '../../values/times';
import { amountOf, secondsOf } from '../condition';
import { type Condition, isNumberText, type Operand } from '../model';
import { cellOf } from './cells';
import type { Measuring } from './declaration';

const TEXT_FUNCTIONS = { startsWith: 'starts_with', endsWith: 'ends_with', contains: 'contains' } as const;

const meansMissing = ({ kind, value }: Operand) =>
  kind === 'keyword' ? value !== 'WHITESPACES_ONLY' : kind === 'text' && value === '';

/**
 * SQL that holds a cell to a condition. A missing value gives NULL, unless the condition names missing values.
 * A value of the wrong kind, such as a word compared with a number, is neither less, equal nor more.
 */
export function cellTest(cell: Value, condition: Condition, measuring: Measuring): string {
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

function affirmed(cell: Value, { operator, operands }: Condition, measuring: Measuring): string {
  const compare = (sign: string, at: number) => sides(cell, operands[at]!, measuring).join(` ${sign} `);
  const { kind, value } = operands[0]!;
  switch (operator) {
    case 'between':
      return `${compare('>', 0)} AND ${compare('<', 1)}`;
    case 'within':
      return `${compare('>=', 0)} AND ${compare('<=', 1)}`;
    case 'matches':
      return matches(textOf(cell), value, measuring);
    case 'startsWith':
    case 'endsWith':
    case 'contains':
      return `${TEXT_FUNCTIONS[operator]}(${textOf(cell)}, ${kind === 'column' ? textOf(cellOf(measuring.column(value))) : literal(value)})`;
    default:
      return compare(operator, 0);
  }
}

function matches(text: string, source: string, { engine }: Measuring): string {
  const pattern = compilePattern(source);
  if (pattern.re2 !== undefined) return `regexp_full_match(${text}, ${literal(pattern.re2)})`;
  return `${engine.textFunction((value) => (pattern.matches(value) ? '1' : '0'))(text)} = '1'`;
}

function isAmong(cell: Value, operands: readonly Operand[], measuring: Measuring): string {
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
function sides(cell: Value, operand: Operand, measuring: Measuring, isEquality = false): [string, string] {
  const { kind, value } = operand;
  const { timeOf } = measuring;
  if (kind === 'column') return comparable(withoutNaN(cell), withoutNaN(cellOf(measuring.column(value))), timeOf);
  if (kind === 'keyword') return [`regexp_full_match(${textOf(cell)}, '[\\s\\pZ]+')`, 'true'];
  if (kind === 'now')
    return [timeOf(cell), `try(to_timestamp(${literal(amountOf(operand, measuring.now))})::TIMESTAMP)`];
  const isTime = isTemporal(cell.type) ? kind === 'text' : !isEquality && !Number.isNaN(secondsOf(value));
  if (isTime) return [timeOf(cell), typed(literal(readDate(value, measuring.dateOrder)?.iso ?? null), TIMESTAMP).sql];
  const isLongCode = isEquality && value.length > DOUBLE_DIGITS;
  if (isNumeric(cell.type) ? isNumberText(value) : kind === 'number' && !isLongCode)
    return comparable(withoutNaN(cell), numberLike(value, cell.type), timeOf);
  const text = string(literal(value));
  return cell.type.kind === 'boolean' ? [cell.sql, booleanOf(text).sql] : [textOf(cell), text.sql];
}

/** The engine would rank NaN above every number. */
const withoutNaN = ({ sql, type }: Value): Value => ({
  sql: isNumeric(type) && !isExact(type) ? `CASE WHEN NOT isnan(${sql}) THEN ${sql} END` : sql,
  type,
});
