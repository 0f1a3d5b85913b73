import type { DuckDBDataChunk } from '@duckdb/node-api';
import duck from '@duckdb/node-bindings';
import type { Engine } from '../engine/engine';
import { Histogram, Leaders } from './frequencies';
import { type Moments, mergeMoments, momentsOf } from './moments';
import type { Page, PageFile } from './sorted-numbers';
import { EMPTY_TALLY, type Tally } from './tally';

const PAGE_ENTRIES = 4096;

/** A copy of a chunk's column that has no nulls and `width` bytes in each row. */
function bytesOf({ chunk, rowCount }: DuckDBDataChunk, column: number, width: number): ArrayBuffer {
  return new Uint8Array(duck.vector_get_data(duck.data_chunk_get_vector(chunk, column), rowCount * width)).buffer;
}

class NumberTally {
  readonly occurrences = new Histogram();
  readonly leaders = new Leaders<number | string>();
  private readonly pages: Page[] = [];
  private moments?: Moments;
  private invalid = 0;
  private used = 0;

  /** `entries` is room for one page. */
  constructor(
    private readonly file: PageFile,
    private readonly entries: Float64Array,
  ) {}

  add(value: number, count: number): void {
    this.occurrences.add(count, 1);
    if (!Number.isFinite(value)) {
      this.invalid += count;
      return;
    }
    this.entries[this.used++] = value;
    this.entries[this.used++] = count;
    if (this.used === this.entries.length) this.turnPage();
  }

  finish(): Tally {
    if (this.used > 0) this.turnPage();
    const { invalid, pages, moments } = this;
    return {
      ...EMPTY_TALLY,
      occurrences: this.occurrences.entries(),
      leaders: this.leaders.entries,
      invalid,
      pages,
      moments,
    };
  }

  private turnPage(): void {
    const entries = this.entries.subarray(0, this.used);
    const moments = momentsOf(entries);
    this.pages.push(this.file.append(entries, moments.count));
    this.moments = mergeMoments(this.moments, moments);
    this.used = 0;
  }
}

/** Tallies the number and date columns, by their places, in one pass over their counts in ascending order. */
export async function tallyNumbers(engine: Engine, table: string, file: PageFile): Promise<Map<number, Tally>> {
  const tallies = new Map<number, Tally>();
  const page = new Float64Array(2 * PAGE_ENTRIES);
  let place = -1;
  let tally: NumberTally | undefined;
  // Sorting is much faster without text, which only numbers too long for a double have.
  const numbers = `${table} WHERE num IS NOT NULL`;
  const hasText = (await engine.count(`SELECT count(txt) FROM ${numbers}`)) > 0;
  const text = hasText ? ', txt' : '';
  const ascending = `SELECT col, num, n::DOUBLE${text} FROM ${numbers} ORDER BY col, num${text}`;
  for await (const chunk of engine.chunks(ascending)) {
    const places = new Int32Array(bytesOf(chunk, 0, 4));
    const values = new Float64Array(bytesOf(chunk, 1, 8));
    const counts = new Float64Array(bytesOf(chunk, 2, 8));
    for (let row = 0; row < places.length; row++) {
      if (!tally || place !== places[row]) {
        if (tally) tallies.set(place, tally.finish());
        place = places[row]!;
        tally = new NumberTally(file, page);
      }
      const value = values[row]!;
      const count = counts[row]!;
      tally.add(value, count);
      if (count > (tally.leaders.last?.count ?? 0))
        tally.leaders.add((hasText && (chunk.getColumnVector(3).getItem(row) as string | null)) || value, count);
    }
  }
  return tally ? tallies.set(place, tally.finish()) : tallies;
}
