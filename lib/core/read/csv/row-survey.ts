import { columnNames } from '../column-names';
import { LIMITS } from '../limits';
import type { Window } from '../text/window';
import type { Evidence } from '../types/evidence';
import type { MissingValues } from '../types/missing-values';
import { observe } from '../types/observe';
import type { Layout } from './model';
import { holdsFalseRow, nextSeam } from './seams';
import { Skimmer } from './skimmer';
import { INCOMPLETE, Tokenizer } from './tokenizer';

/** Judges the record that its tokenizer has just read, and gathers the evidence of its cells. */
export class RowSurvey {
  readonly tokenizer: Tokenizer;
  /** In bytes. */
  longestRow = 0;
  private readonly skimmer: Skimmer;
  private readonly firstName: Buffer;

  /** `onText` is told of the row, by its offset, that rules out a column's last reading. */
  constructor(
    private readonly layout: Layout,
    readonly evidence: Evidence[],
    private readonly missing: MissingValues,
    private readonly onText: (cell: number, offset: number) => void,
  ) {
    this.tokenizer = new Tokenizer(layout.dialect);
    this.skimmer = new Skimmer(layout, evidence);
    this.firstName = Buffer.from(layout.headerIsUnlikeRows ? layout.names[0]! : '');
  }

  use(bytes: Buffer, atEnd: boolean): void {
    this.tokenizer.use(bytes, atEnd);
    this.skimmer.use(bytes);
  }

  /** Surveys the rows that start in the window from `from` and before `to`, up to one that the engine may misread. */
  passPlainRows({ bytes, offset }: Window, from: number, to: number, lineEnd: string): { end: number; rows: number } {
    const { tokenizer, skimmer } = this;
    const seam = nextSeam(offset) - offset;
    let rows = 0;
    let at = from;
    for (let end = at; at < to; at = end, rows++) {
      end = skimmer.skim(at, seam);
      if (end === 0) {
        end = tokenizer.next(at);
        if (end === INCOMPLETE || end - at > LIMITS.rowBytes || !this.isPlain(bytes, lineEnd)) break;
        if (at <= seam && end > seam && holdsFalseRow(bytes.subarray(at, end), this.layout)) break;
        this.observe(bytes, offset + at);
        skimmer.learn(end - at, lineEnd);
      }
      if (end - at > this.longestRow) this.longestRow = end - at;
    }
    return { end: at, rows };
  }

  /** A full row of data that any parser reads alike. */
  isPlain(bytes: Buffer, expectedEnd: string | undefined): boolean {
    const { count, irregular, lineEnd } = this.tokenizer;
    return (
      count === this.evidence.length &&
      !irregular &&
      lineEnd === expectedEnd &&
      !this.isEmpty() &&
      !this.isHeader(bytes)
    );
  }

  /** In a file of one column, `""` is how a row with a missing value is written. */
  isEmpty(): boolean {
    const { count, quoted, openQuote } = this.tokenizer;
    return !openQuote && this.isEmptyFrom(0) && !(quoted && count === 1 && this.evidence.length === 1);
  }

  isEmptyFrom(first: number): boolean {
    const { count, starts, ends } = this.tokenizer;
    for (let cell = first; cell < count; cell++) if (starts[cell] !== ends[cell]) return false;
    return count <= LIMITS.columns;
  }

  /** As where files were joined end to end. */
  isHeader(bytes: Buffer): boolean {
    const { firstName, tokenizer } = this;
    const start = tokenizer.starts[0]!;
    if (firstName.length === 0 || tokenizer.ends[0]! - start !== firstName.length) return false;
    for (let at = 0; at < firstName.length; at++) if (bytes[start + at] !== firstName[at]) return false;
    const cells = columnNames(tokenizer.texts());
    return cells.length === this.evidence.length && cells.every((cell, at) => cell === this.layout.names[at]);
  }

  observe(bytes: Buffer, offset: number): void {
    const { evidence, missing } = this;
    const { starts, ends, count } = this.tokenizer;
    for (let cell = 0, cells = Math.min(count, evidence.length); cell < cells; cell++) {
      const start = starts[cell]!;
      const end = ends[cell]!;
      if (start === end || missing.includes(bytes, start, end)) continue;
      const gathered = evidence[cell]!;
      const { fits } = gathered;
      observe(gathered, bytes, start, end);
      if (fits !== 0 && gathered.fits === 0) this.onText(cell, offset);
    }
  }
}
