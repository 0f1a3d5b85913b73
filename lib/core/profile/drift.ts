import type { Value } from '../statistics/model';
import { figure, percent } from './figures';
import type { ColumnProfile } from './model';

/** How differently one column's values are spread in two sets of rows. */
export interface Drift {
  /** From 0, alike, to 1, nothing in common. */
  readonly distance: number;
  /** The plainest difference: what it is, and how it stands in each. */
  readonly subject: string;
  readonly before: string;
  readonly after: string;
}

const filled = (column: ColumnProfile) => column.distinctValuesCount + column.duplicateValuesCount;

export function driftBetween(before: ColumnProfile, after: ColumnProfile): Drift | undefined {
  if (before.measured !== after.measured || filled(before) === 0 || filled(after) === 0) return undefined;
  return before.measured === 'value' || before.measured === 'date'
    ? driftOfQuantiles(before.quantiles, after.quantiles)
    : driftOfShares(before, after);
}

/** The Kolmogorov-Smirnov distance, as near as the quantiles give it. */
function driftOfQuantiles(before?: readonly Value[], after?: readonly Value[]): Drift | undefined {
  if (!before || !after) return undefined;
  const shareUpTo = (quantiles: readonly Value[], limit: Value) =>
    quantiles.filter((quantile) => quantile <= limit).length / quantiles.length;
  const distance = Math.max(
    ...[...before, ...after].map((limit) => Math.abs(shareUpTo(before, limit) - shareUpTo(after, limit))),
  );
  const last = before.length - 1;
  const points = [
    ['the median', last / 2],
    ['the upper quartile', (3 * last) / 4],
    ['the lower quartile', last / 4],
    ['the maximum', last],
    ['the minimum', 0],
  ] as const;
  const [subject, at] = points.find(([, place]) => before[place] !== after[place]) ?? points[0];
  return { distance, subject, before: figure(before[at]!), after: figure(after[at]!) };
}

/** The share of rows that would have to change value, as far as the most common values prove it. */
function driftOfShares(before: ColumnProfile, after: ColumnProfile): Drift | undefined {
  if (!before.mostCommonValues || !after.mostCommonValues) return undefined;
  const [a, b] = [sharesOf(before), sharesOf(after)];
  const gains = [...new Set([...a.listed.keys(), ...b.listed.keys()])].map((value) => ({
    value,
    gain:
      Math.max(0, (b.listed.get(value) ?? 0) - a.atMost(value)) -
      Math.max(0, (a.listed.get(value) ?? 0) - b.atMost(value)),
  }));
  const [plainest] = gains.sort((x, y) => Math.abs(y.gain) - Math.abs(x.gain));
  if (!plainest) return undefined;
  const moved = (sign: number) => gains.reduce((sum, { gain }) => sum + Math.max(0, sign * gain), 0);
  return {
    distance: Math.max(moved(1), moved(-1)),
    subject: `the share of "${plainest.value}"`,
    before: a.text(plainest.value),
    after: b.text(plainest.value),
  };
}

function sharesOf(column: ColumnProfile) {
  const common = column.mostCommonValues ?? [];
  const listed = new Map<Value, number>();
  for (const { value, count } of common) listed.set(value, (listed.get(value) ?? 0) + count / filled(column));
  const unlisted = common.length < column.distinctValuesCount ? (common.at(-1)?.count ?? 0) / filled(column) : 0;
  const atMost = (value: Value) => listed.get(value) ?? unlisted;
  const text = (value: Value) => `${listed.has(value) || unlisted < 0.001 ? '' : 'at most '}${percent(atMost(value))}`;
  return { listed, atMost, text };
}
