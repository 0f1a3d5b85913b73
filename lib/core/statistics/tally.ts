import type { DataType } from '../table/data-type';
import { type HistogramEntries, Leaders, mergeHistograms } from './frequencies';
import type { Value, ValueCount } from './model';
import { type Moments, mergeMoments } from './moments';
import { mergeShapes, type Shapes } from './shapes';
import type { Page } from './sorted-numbers';
import { isCountedAsNumber } from './value-counts';

/** What some of a column's distinct values come to, each with its full count. Plain data. */
export interface Tally {
  /** How many values occur once, twice and so on. */
  readonly occurrences: HistogramEntries;
  /** The most common values, most common first. */
  readonly leaders: readonly ValueCount[];
  /** Cells that are a certain placeholder, NaN or infinite. */
  readonly invalid: number;
  /** Of finite numbers and dates. */
  readonly pages: readonly Page[];
  readonly moments?: Moments;
  /** Of text: cells by their length, the placeholders in no order, and the size of the distinct values together. */
  readonly lengths: HistogramEntries;
  readonly shapes: Shapes;
  readonly placeholders: readonly ValueCount[];
  readonly bytes: number;
}

export const EMPTY_TALLY: Tally = {
  occurrences: [],
  leaders: [],
  invalid: 0,
  pages: [],
  lengths: [],
  shapes: { totals: [], overflowed: false, isPlain: true },
  placeholders: [],
  bytes: 0,
};

/** Orders texts as the engine does. */
export const compareTexts = (a: Value, b: Value): number =>
  Buffer.compare(Buffer.from(String(a)), Buffer.from(String(b)));

/** The two share no value, and the numbers of `a` are below those of `b`. */
export function mergeTallies(type: DataType, a: Tally, b: Tally): Tally {
  if (a.occurrences.length === 0) return b;
  if (b.occurrences.length === 0) return a;
  const leaders = new Leaders<Value>(isCountedAsNumber(type) ? undefined : compareTexts);
  for (const { value, count } of [...a.leaders, ...b.leaders]) leaders.add(value, count);
  return {
    occurrences: mergeHistograms(a.occurrences, b.occurrences),
    leaders: leaders.entries,
    invalid: a.invalid + b.invalid,
    pages: a.pages.concat(b.pages),
    moments: mergeMoments(a.moments, b.moments),
    lengths: mergeHistograms(a.lengths, b.lengths),
    shapes: mergeShapes(a.shapes, b.shapes),
    placeholders: a.placeholders.concat(b.placeholders),
    bytes: a.bytes + b.bytes,
  };
}
