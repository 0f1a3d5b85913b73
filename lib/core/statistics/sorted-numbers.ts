import { appendFileSync, closeSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';

/** Where some neighbouring entries are stored. An entry is two doubles: a number and its count. */
export interface Page {
  /** Its lowest number, and the sum of its counts. */
  readonly first: number;
  readonly total: number;
  /** The number of its `PageFile`, and its bytes there. */
  readonly file: number;
  readonly start: number;
  readonly end: number;
}

export type PageReader = (page: Page) => Promise<Uint8Array>;

/** Pages, end to end. */
export class PageFile {
  private size = 0;

  constructor(
    readonly path: string,
    private readonly number = 0,
  ) {
    writeFileSync(path, '');
  }

  append(entries: Float64Array, total: number): Page {
    appendFileSync(this.path, new Uint8Array(entries.buffer, entries.byteOffset, entries.byteLength));
    const start = this.size;
    this.size += entries.byteLength;
    return { first: entries[0]!, total, file: this.number, start, end: this.size };
  }

  readonly read: PageReader = async ({ start, end }) => {
    const bytes = new Uint8Array(end - start);
    const file = openSync(this.path, 'r');
    try {
      readSync(file, bytes, { position: start });
      return bytes;
    } finally {
      closeSync(file);
    }
  };

  remove(): void {
    rmSync(this.path);
  }
}

/** The first index below `size` that passes a test which, once passed, stays passed; or `size`. */
function firstWhere(size: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, size];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

interface Entry {
  readonly value: number;
  readonly count: number;
}

/** A page in memory. Entry `i` fills the ranks from `ranks[i]` up to `ranks[i + 1]`. */
interface OpenPage {
  readonly values: Float64Array;
  readonly ranks: Float64Array;
}

/** Ascending numbers, each with a count. It reads only the pages that it is asked about, so any size will do. */
export class SortedNumbers {
  /** The sum of the counts. */
  readonly total: number;
  /** The rank that each page starts at. */
  private readonly starts = [0];
  private readonly opened: Promise<OpenPage>[] = [];

  static inPages(pages: readonly Page[], read: PageReader): SortedNumbers {
    // The copy is aligned for doubles.
    return new SortedNumbers(pages, async (at) => new Float64Array(new Uint8Array(await read(pages[at]!)).buffer));
  }

  static inMemory(entries: Float64Array): SortedNumbers {
    const total = entries.reduce((sum, count, at) => (at % 2 ? sum + count : sum), 0);
    return new SortedNumbers([{ first: entries[0]!, total }], async () => entries);
  }

  private constructor(
    private readonly pages: readonly Pick<Page, 'first' | 'total'>[],
    private readonly entriesOf: (page: number) => Promise<Float64Array>,
  ) {
    for (const { total } of pages) this.starts.push(this.starts.at(-1)! + total);
    this.total = this.starts.at(-1)!;
  }

  /** The value that stands at `rank`, from 0, when each is repeated by its count. */
  async valueOfRank(rank: number): Promise<number> {
    return (await this.entryOfRank(rank)).value;
  }

  /** How many values come before the first that passes a test which, once passed, stays passed. */
  async countUntil(passes: (value: number) => boolean): Promise<number> {
    const next = firstWhere(this.pages.length, (at) => passes(this.pages[at]!.first));
    if (next === 0) return 0;
    const { values, ranks } = await this.open(next - 1);
    return ranks[firstWhere(values.length, (at) => passes(values[at]!))]!;
  }

  /** Up to `most` entries from the low end, of those that hold the lowest `within` values. */
  lowest(most: number, within = this.total): Promise<Entry[]> {
    return this.fromEnd(most, within, (passed) => passed);
  }

  highest(most: number, within = this.total): Promise<Entry[]> {
    return this.fromEnd(most, within, (passed) => this.total - 1 - passed);
  }

  private async fromEnd(most: number, within: number, rankAfter: (passed: number) => number): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (let passed = 0; passed < within && entries.length < most; passed += entries.at(-1)!.count)
      entries.push(await this.entryOfRank(rankAfter(passed)));
    return entries;
  }

  private async entryOfRank(rank: number): Promise<Entry> {
    const { values, ranks } = await this.open(firstWhere(this.pages.length, (at) => this.starts[at + 1]! > rank));
    const index = firstWhere(values.length, (at) => ranks[at + 1]! > rank);
    return { value: values[index]!, count: ranks[index + 1]! - ranks[index]! };
  }

  private open(page: number): Promise<OpenPage> {
    this.opened[page] ??= this.entriesOf(page).then((entries) => {
      const values = new Float64Array(entries.length / 2);
      const ranks = new Float64Array(values.length + 1);
      ranks[0] = this.starts[page]!;
      for (let at = 0; at < values.length; at++) {
        values[at] = entries[2 * at]!;
        ranks[at + 1] = ranks[at]! + entries[2 * at + 1]!;
      }
      return { values, ranks };
    });
    return this.opened[page];
  }
}
