import { figure, percent } from '../../profile/figures';
import type { ColumnProfile } from '../../profile/model';
import type { Counts, ValueCount } from '../../statistics/model';
import { counted, grouped } from '../../wording';
import { ValueText } from './value-text';

// Drawn in a 100 by 100 box that is stretched to fit. Sizes are attributes, since the content policy allows no inline style.
const STRETCHED = { viewBox: '0 0 100 100', preserveAspectRatio: 'none' } as const;
const SPARK_BARS = 20;

const short = (size: number) => Number(size.toFixed(2));

/** Bars from left to right. One that is not empty is at least `least` high, so that a long tail shows. */
function layOut(counts: readonly number[], least: number, slots = counts.length) {
  const [most, slot] = [Math.max(...counts), 100 / slots];
  return counts.map((count, at) => {
    const height = count === 0 ? 0 : Math.max(least, (100 * count) / most);
    return { x: short((at + 0.08) * slot), y: short(100 - height), width: short(0.84 * slot), height: short(height) };
  });
}

/** Whether the column's own values have a histogram, rather than their lengths. */
export const isOrdered = ({ measured }: ColumnProfile): boolean => measured === 'value' || measured === 'date';

/** A column's histogram, or the counts of its most common values, at the size of a word. */
export function Sparkline({ column }: { column: ColumnProfile }) {
  const entries = (isOrdered(column) ? column.valueDistribution : column.mostCommonValues) ?? [];
  const counts = entries.slice(0, SPARK_BARS).map(({ count }) => count);
  const bars = layOut(counts, 6, isOrdered(column) && counts.length > 1 ? counts.length : SPARK_BARS);
  return (
    <svg class="chart chart-spark" {...STRETCHED} aria-hidden="true">
      <path d={bars.map(({ x, width, height }) => `M${x} 100v-${height}h${width}v${height}z`).join('')} />
    </svg>
  );
}

export function Histogram({ column }: { column: ColumnProfile }) {
  const { valueDistribution: buckets = [], min, max } = column;
  if (min === undefined || max === undefined) return null;
  const bars = layOut(
    buckets.map(({ count }) => count),
    1.5,
    Math.max(buckets.length, 1),
  );
  return (
    <div>
      <svg
        class="chart chart-histogram"
        {...STRETCHED}
        role="img"
        aria-label={`Histogram from ${figure(min)} to ${figure(max)}`}
      >
        {buckets.map(({ bucket: [low, high], count }, at) => (
          <g key={low}>
            <title>{`From ${figure(low)} ${at === buckets.length - 1 ? 'to' : 'to below'} ${figure(high)}: ${counted(count, 'row')}`}</title>
            <rect class="chart-hover" x={bars[at]!.x} width={bars[at]!.width} height="100" />
            <rect {...bars[at]} />
          </g>
        ))}
      </svg>
      <Quartiles column={column} />
      <div class="chart-axis">
        <span>{figure(min)}</span>
        <span>{figure(max)}</span>
      </div>
    </div>
  );
}

/** A box from the lower to the upper quartile, with whiskers to the 5th and 95th percentiles. */
function Quartiles({ column }: { column: ColumnProfile }) {
  const { measured, min, range, percentile5, percentile25, median, percentile75, percentile95 } = column;
  if (measured !== 'value' || !range) return null;
  const [start, low, middle, high, end] = [percentile5, percentile25, median, percentile75, percentile95].map((point) =>
    short((100 * (Number(point) - Number(min))) / range),
  );
  return (
    <svg class="chart chart-box" {...STRETCHED} role="img">
      <title>{`The middle half lies from ${figure(percentile25!)} to ${figure(percentile75!)}`}</title>
      <path d={`M${start} 50H${low}M${high} 50H${end}M${low} 0H${high}V100H${low}zM${middle} 0V100`} />
    </svg>
  );
}

/** Values with their counts, each over a bar. */
export function ValueBars({ values, rows }: { values: readonly ValueCount[]; rows: number }) {
  return (
    <ol class="chart-values">
      {values.map(({ value, count }) => (
        <li key={value}>
          <svg class="chart" aria-hidden="true">
            <rect width={`${short(Math.max(1, (100 * count) / values[0]!.count))}%`} height="100%" rx="3" />
          </svg>
          <ValueText value={value} />
          <span>{grouped(count)}</span>
          <span class="share">{percent(count, rows)}</span>
        </li>
      ))}
    </ol>
  );
}

/** The shares of valid values, of placeholders and of missing ones. */
export function QualityBar({ column, rows }: { column: Counts; rows: number }) {
  const { validValuesCount: valid, missingValuesCount: missing } = column;
  const invalid = rows - valid - missing;
  const width = (count: number) => short(count && Math.max(1, (100 * count) / rows));
  return (
    <svg class="chart chart-quality" {...STRETCHED} role="img">
      <title>{`${percent(valid, rows)} valid, ${percent(invalid, rows)} not valid, ${percent(missing, rows)} missing`}</title>
      <rect width={width(valid)} height="100" />
      {invalid > 0 && <rect class="chart-invalid" x={Math.min(99, width(valid))} width={width(invalid)} height="100" />}
    </svg>
  );
}
