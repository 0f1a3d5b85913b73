import type { Counts } from './model';

const VALUES_LISTED = 50;

/** In the order of the keys. */
export type HistogramEntries = readonly (readonly [key: number, count: number])[];

/** Sums counts by a small whole number, such as a length. */
export class Histogram {
  private readonly small = new Float64Array(256);
  private readonly large = new Map<number, number>();

  add(key: number, count: number): void {
    if (key < this.small.length) this.small[key]! += count;
    else this.large.set(key, (this.large.get(key) ?? 0) + count);
  }

  entries(): HistogramEntries {
    return [...this.small.entries(), ...[...this.large].sort(([a], [b]) => a - b)].filter(([, count]) => count > 0);
  }
}

export function mergeHistograms(a: HistogramEntries, b: HistogramEntries): HistogramEntries {
  const merged = new Histogram();
  for (const [key, count] of [...a, ...b]) merged.add(key, count);
  return merged.entries();
}

/** What follows from how many values occur once, twice and so on. */
export function countsFrom(occurrences: HistogramEntries, rows: number, invalid: number): Counts {
  const sum = (term: (times: number) => number) =>
    occurrences.reduce((total, [times, values]) => total + values * term(times), 0);
  const [filled, distinct] = [sum((times) => times), sum(() => 1)];
  return {
    missingValuesCount: rows - filled,
    validValuesCount: filled - invalid,
    distinctValuesCount: distinct,
    uniqueValuesCount: sum((times) => Number(times === 1)),
    duplicateValuesCount: filled - distinct,
    ...(filled > 0 && { entropy: sum((times) => (times / filled) * Math.log(filled / times)) }),
  };
}

/** The most common values so far, most common first. */
export class Leaders<Value> {
  readonly entries: { value: Value; count: number }[] = [];
  /** The entry that a newcomer has to beat, once the list is full. */
  last?: { value: Value; count: number };

  /** Without `compare`, the earlier of two equally common values leads. */
  constructor(private readonly compare?: (a: Value, b: Value) => number) {}

  add(value: Value, count: number): void {
    const { entries, compare } = this;
    const ahead = entries.findLastIndex(
      (entry) => entry.count > count || (entry.count === count && !(compare && compare(entry.value, value) > 0)),
    );
    entries.splice(ahead + 1, 0, { value, count });
    if (entries.length > VALUES_LISTED) entries.pop();
    this.last = entries[VALUES_LISTED - 1];
  }
}
