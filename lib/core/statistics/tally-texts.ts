import type { Engine } from '../engine/engine';
import { literalList } from '../engine/sql';
import type { Column } from '../table/relation';
import { DOUBTFUL_PLACEHOLDERS, foldedShortText, PLACEHOLDERS } from './definitions';
import { Histogram, Leaders } from './frequencies';
import type { ValueCount } from './model';
import { ShapeTally } from './shapes';
import { EMPTY_TALLY, type Tally } from './tally';
import { TEXT_LENGTH } from './value-counts';
import { visitTexts } from './visit-texts';

/** SQL for which placeholder a text is, from 1 and the certain ones first, or 0 if none. */
const PLACEHOLDER_NUMBER = `coalesce(list_position(${literalList([...PLACEHOLDERS, ...DOUBTFUL_PLACEHOLDERS])}, ${foldedShortText('txt')}), 0)`;

class TextTally {
  private readonly occurrences = new Histogram();
  private readonly lengths = new Histogram();
  private readonly leaders = new Leaders<Buffer>(Buffer.compare);
  private readonly placeholders: ValueCount[] = [];
  private readonly shapes?: ShapeTally;
  private invalid = 0;
  private bytes = 0;

  constructor({ type, personal }: Column) {
    if (type.kind === 'string' && !personal) this.shapes = new ShapeTally();
  }

  add(bytes: Buffer, start: number, end: number, count: number, length: number): void {
    this.occurrences.add(count, 1);
    this.lengths.add(length, count);
    this.shapes?.add(bytes, start, end, count);
    this.bytes += end - start;
    const { last } = this.leaders;
    if (!last || count > last.count || (count === last.count && sortsBefore(bytes, start, end, last.value)))
      this.leaders.add(Buffer.from(bytes.subarray(start, end)), count);
  }

  addPlaceholder(value: string, count: number, isCertain: boolean): void {
    this.placeholders.push({ value, count });
    if (isCertain) this.invalid += count;
  }

  finish(): Tally {
    const { invalid, placeholders, bytes } = this;
    return {
      ...EMPTY_TALLY,
      occurrences: this.occurrences.entries(),
      leaders: this.leaders.entries.map(({ value, count }) => ({ value: value.toString(), count })),
      lengths: this.lengths.entries(),
      shapes: this.shapes?.shapes() ?? EMPTY_TALLY.shapes,
      invalid,
      placeholders,
      bytes,
    };
  }
}

/** Like `Buffer.compare`, without a native call for each value. */
function sortsBefore(bytes: Buffer, start: number, end: number, other: Buffer): boolean {
  for (let at = 0, shared = Math.min(end - start, other.length); at < shared; at++) {
    if (bytes[start + at] !== other[at]) return bytes[start + at]! < other[at]!;
  }
  return end - start < other.length;
}

/** Tallies the columns that are not numbers or dates, by their places. */
export async function tallyTexts(
  engine: Engine,
  table: string,
  columns: readonly Column[],
): Promise<Map<number, Tally>> {
  const tallies: TextTally[] = [];
  const numbers = ['col', 'n', TEXT_LENGTH, PLACEHOLDER_NUMBER];
  await visitTexts(engine, `${table} WHERE num IS NULL AND txt IS NOT NULL`, numbers, (read, bytes, start, end) => {
    const place = read[0]!;
    tallies[place] ??= new TextTally(columns[place]!);
    tallies[place].add(bytes, start, end, read[1]!, read[2]!);
    if (read[3]! > 0)
      tallies[place].addPlaceholder(bytes.toString('utf8', start, end), read[1]!, read[3]! <= PLACEHOLDERS.length);
  });
  return new Map(tallies.flatMap((tally, place) => [[place, tally.finish()] as const]));
}
