import { athenaType, type DataType, isInteger, isTemporal } from '../table/data-type';
import type { Column } from '../table/relation';
import { distributionOf } from './distribution';
import { countsFrom } from './frequencies';
import type { ColumnStatistics, Distribution, Value } from './model';
import { momentsOf } from './moments';
import { type PageReader, SortedNumbers } from './sorted-numbers';
import type { Tally } from './tally';
import { isCountedAsNumber } from './value-counts';

const DAY_MICROSECONDS = 86_400e6;
const SHAPES_LISTED = 10;

type Details = Partial<ColumnStatistics>;

/** A column's statistics, from the tally of all its values. */
export async function summarise(
  { name, type }: Column,
  tally: Tally,
  rows: number,
  readPage: PageReader,
): Promise<ColumnStatistics> {
  const counts = { name, type: athenaType(type), ...countsFrom(tally.occurrences, rows, tally.invalid) };
  if (isCountedAsNumber(type)) return { ...counts, ...(await ofNumbers(type, tally, readPage)) };
  if (type.kind === 'string') return { ...counts, ...(await ofText(tally)) };
  if (type.kind !== 'boolean') return counts;
  return { ...counts, mostCommonValues: tally.leaders.map(({ value, count }) => ({ value: value === 'true', count })) };
}

async function ofNumbers(type: DataType, { pages, moments, leaders }: Tally, readPage: PageReader): Promise<Details> {
  const step = type.kind === 'date' ? DAY_MICROSECONDS : isInteger(type) || isTemporal(type) ? 1 : undefined;
  const distribution = moments ? await distributionOf(SortedNumbers.inPages(pages, readPage), moments, step) : {};
  const shown = (value: Value): Value => {
    if (!Number.isFinite(value)) return String(value);
    return isTemporal(type) ? dateText(value as number, type) : value;
  };
  return {
    measured: isTemporal(type) ? 'date' : 'value',
    ...(isTemporal(type) ? asDates(distribution, type) : distribution),
    mostCommonValues: leaders.map(({ value, count }) => ({ value: shown(value), count })),
  };
}

async function ofText({ lengths, leaders, shapes }: Tally): Promise<Details> {
  const entries = Float64Array.from(lengths.flat());
  return {
    measured: 'length',
    ...(entries.length > 0 && (await distributionOf(SortedNumbers.inMemory(entries), momentsOf(entries), 1))),
    mostCommonValues: leaders,
    mostCommonShapes: shapes.totals.slice(0, SHAPES_LISTED).map(({ shape, count }) => ({ shape, count })),
    ...(shapes.overflowed && { approximate: ['mostCommonShapes'] }),
  };
}

/** As the engine spells dates and times. */
function dateText(microseconds: number, { kind }: DataType): string {
  const fraction = ((Math.round(microseconds) % 1e6) + 1e6) % 1e6;
  const [day, time] = new Date(Math.round((microseconds - fraction) / 1e6) * 1000).toJSON()?.split('T') ?? [];
  if (!day || !time) return String(microseconds);
  const decimals = `.${String(fraction).padStart(6, '0')}`.replace(/\.?0+$/, '');
  return kind === 'date' ? day : `${day} ${time.slice(0, 8)}${decimals}`;
}

/** The statistics that mean something for dates. */
function asDates(numbers: Distribution<number>, type: DataType): Distribution {
  if (!numbers.quantiles) return {};
  const text = (microseconds: number) => dateText(microseconds, type);
  const points = [
    'min',
    'max',
    'median',
    'mode',
    'percentile5',
    'percentile25',
    'percentile75',
    'percentile95',
  ] as const;
  return {
    ...Object.fromEntries(points.map((name) => [name, text(numbers[name]!)])),
    quantiles: numbers.quantiles.map(text),
    valueDistribution: numbers.valueDistribution?.map(({ bucket: [low, high], count }) => ({
      bucket: [text(low), text(high)],
      count,
    })),
  };
}
