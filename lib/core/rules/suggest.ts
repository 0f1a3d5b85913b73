import { createDetector, findInText } from '../detect';
import { identifier } from '../engine/sql';
import { escaped } from '../pattern';
import type { Session } from '../session';
import type { Pipeline } from '../spec/pipeline';
import { countDuplicateRows, hasKey } from '../statistics/duplicate-rows';
import { measure } from '../statistics/measure';
import type { ColumnStatistics } from '../statistics/model';
import type { Shapes } from '../statistics/shapes';
import { isInteger, isNested } from '../table/data-type';
import type { Column, Relation } from '../table/relation';
import { counted, grouped } from '../wording';
import type { Check, Operand, Operator, Rule } from './model';
import { personalWording } from './personal-wording';
import { cellOf, isPrivate } from './types/cells';

export interface Suggestion {
  readonly rule: Rule;
  /** What was seen in the data. It holds no personal value. */
  readonly reason: string;
}

/** Fewer values than this are too few to call a column unique, or of one length or shape. */
const ENOUGH_VALUES = 20;
const MOST_CATEGORIES = 20;
const LONGEST_CATEGORY = 40;
const VALUES_PER_CATEGORY = 5;
const SHARE_SLACK = 0.05;
const RANGE_SLACK = 0.25;
const KEY_NAME = /(^|[\s_-])(id|key|sk|uuid|guid)$|[a-z]I[dD]$/;

const number = (value: number): Operand => ({ kind: 'number', value: String(value) });
const text = (value: string): Operand => ({ kind: 'text', value });

function suggestion(
  reason: string,
  type: string,
  column?: string,
  operator?: Operator,
  ...operands: Operand[]
): Suggestion {
  const test: Check = {
    type,
    parameters: column === undefined ? [] : [column],
    condition: operator && { operator, operands },
  };
  return { rule: { test }, reason };
}

/** Rules that the rows' exact statistics prove to hold, with room for later data. */
export async function suggestRules({ engine }: Session, relation: Relation, pipeline: Pipeline): Promise<Suggestion[]> {
  const { rows, columns, tallies } = await measure(engine, relation);
  // Rules take empty text for null.
  const cells = relation.columns.map((column) => `${cellOf(column).sql} AS ${identifier(column.name)}`);
  const repeats = hasKey(columns)
    ? 0
    : await countDuplicateRows(engine, { ...relation, sql: `SELECT ${cells} FROM (${relation.sql})` });
  const detector = createDetector(pipeline.privacy);
  const holdsFinding = (value: string, { name, header = name }: Column) =>
    findInText(detector, value, { header }).length > 0;

  const candidates = [
    ...(rows > 0 ? [suggestion(`There are ${counted(rows, 'row')}.`, 'RowCount', undefined, '>', number(0))] : []),
    suggestion(
      `There are ${counted(columns.length, 'column')}.`,
      'ColumnCount',
      undefined,
      '=',
      number(columns.length),
    ),
    ...(rows > 0 ? [duplicates(repeats, rows)] : []),
    ...relation.columns.flatMap((column, at) =>
      forColumn(column, columns[at]!, tallies[at]!.shapes, rows, holdsFinding),
    ),
  ];
  return candidates.filter(({ rule }) => personalWording(rule, relation.columns, pipeline).length === 0);
}

function duplicates(count: number, rows: number): Suggestion {
  if (count === 0) return suggestion('No row repeats another.', 'DuplicateRowCount', undefined, '=', number(0));
  const limit = number(Math.min(100, Math.ceil((200 * count) / rows)));
  return suggestion(
    `${counted(count, 'row repeats', 'rows repeat')} another.`,
    'DuplicateRowPercentage',
    undefined,
    '<=',
    limit,
  );
}

function forColumn(
  column: Column,
  statistics: ColumnStatistics,
  shapes: Shapes,
  rows: number,
  holdsFinding: (value: string, column: Column) => boolean,
): Suggestion[] {
  const { name, type } = column;
  const filled = rows - statistics.missingValuesCount;
  const found = [completeness(name, filled, rows)];
  if (filled === 0 || isNested(type)) return found;

  const couldBeKey = isInteger(type) || (type.kind === 'string' && (statistics.max as number) <= LONGEST_CATEGORY * 2);
  const isNamedAsKey = KEY_NAME.test(name) || KEY_NAME.test(name.toLowerCase());
  const isKey =
    couldBeKey &&
    statistics.distinctValuesCount === filled &&
    (isNamedAsKey || (filled >= ENOUGH_VALUES && (type.kind === 'string' || filled >= ENOUGH_VALUES ** 2)));
  if (isKey) found.push(suggestion(`All ${grouped(filled)} values differ.`, 'IsUnique', name));

  // Of a column that is masked whole, only lengths may be told.
  const isPersonal = isPrivate(column);
  if (type.kind === 'string') {
    const shown = isPersonal
      ? undefined
      : (categories(name, statistics, filled, (value) => holdsFinding(value, column)) ?? shape(name, shapes, filled));
    return [...found, shown ?? length(name, statistics, filled)];
  }
  // No limit holds for NaN or infinity.
  return isPersonal || statistics.validValuesCount < filled
    ? found
    : [...found, ...range(name, statistics, isKey || isNamedAsKey)];
}

function completeness(name: string, filled: number, rows: number): Suggestion {
  if (rows > 0 && filled === rows) return suggestion('No value is missing.', 'IsComplete', name);
  const floor = Math.floor(100 * (filled / rows - Math.max(SHARE_SLACK, 1 / Math.sqrt(rows)))) / 100;
  const reason = `${grouped(filled)} of ${counted(rows, 'row')} have a value.`;
  return floor > 0
    ? suggestion(reason, 'Completeness', name, '>=', number(floor))
    : suggestion(reason, 'ColumnExists', name);
}

function categories(
  name: string,
  statistics: ColumnStatistics,
  filled: number,
  isSecret: (value: string) => boolean,
): Suggestion | undefined {
  const { distinctValuesCount: count, uniqueValuesCount, mostCommonValues = [] } = statistics;
  // A value seen only once means that others have not been seen yet.
  if (count > MOST_CATEGORIES || filled < count * VALUES_PER_CATEGORY || uniqueValuesCount > 0) return undefined;
  const values = mostCommonValues.map(({ value }) => String(value)).sort();
  if (values.some((value) => value.length > LONGEST_CATEGORY || /\p{Cc}/u.test(value) || isSecret(value)))
    return undefined;
  return suggestion(`It has only ${counted(count, 'value')}.`, 'ColumnValues', name, 'in', ...values.map(text));
}

const SHAPE_PATTERNS: Readonly<Record<string, string>> = { A: '[A-Z]', a: '[a-z]', 9: '[0-9]' };

function shape(name: string, { totals: [common], isPlain }: Shapes, filled: number): Suggestion | undefined {
  if (filled < ENOUGH_VALUES || !isPlain || common?.count !== filled || !common.shape.includes('9')) return undefined;
  const pattern = common.shape.replace(/(.)\1*/g, (run, symbol: string) => {
    const one = SHAPE_PATTERNS[symbol] ?? escaped(symbol);
    return run.length > 1 ? `${one}{${run.length}}` : one;
  });
  return suggestion('Every value has one shape.', 'ColumnValues', name, 'matches', text(pattern));
}

function length(name: string, { min, max }: ColumnStatistics, filled: number): Suggestion {
  const longest = max as number;
  return min === max && filled >= ENOUGH_VALUES
    ? suggestion(`Every value has ${counted(longest, 'character')}.`, 'ColumnLength', name, '=', number(longest))
    : suggestion(
        `The longest value has ${counted(longest, 'character')}.`,
        'ColumnLength',
        name,
        '<=',
        number(roundedUp(longest * 2)),
      );
}

/** Keys and dates grow, so they get no upper limit. */
function range(name: string, { measured, min, max }: ColumnStatistics, grows: boolean): Suggestion[] {
  if (measured === 'date') {
    const [year, lastYear] = [min, max].map((date) => Number(/^\d{4}(?=-)/.exec(String(date))?.[0]));
    const reason = `The earliest is in ${year}.`;
    return year && year > 1000 && lastYear
      ? [suggestion(reason, 'ColumnValues', name, '>=', text(`${year - 1}-01-01`))]
      : [];
  }
  if (measured !== 'value' || min === undefined) return [];
  const [low, high] = [Number(min), Number(max)];
  const slack = RANGE_SLACK * Math.max(high - low, Math.abs(low), Math.abs(high));
  const limits = [
    low >= 0
      ? suggestion('No value is negative.', 'ColumnValues', name, '>=', number(0))
      : suggestion(
          'The smallest value, with room to spare.',
          'ColumnValues',
          name,
          '>=',
          number(-roundedUp(slack - low)),
        ),
    suggestion(
      'The largest value, with room to spare.',
      'ColumnValues',
      name,
      '<=',
      number(roundedUp(Math.max(0, high + slack))),
    ),
  ];
  return Number.isFinite(slack * 100) ? limits.slice(0, grows || slack === 0 ? 1 : 2) : [];
}

/** Up to a number of one significant digit. */
function roundedUp(value: number): number {
  const [digits, exponent] = value.toExponential().split('e');
  return Number(`${Math.ceil(Number(digits))}e${exponent}`);
}
