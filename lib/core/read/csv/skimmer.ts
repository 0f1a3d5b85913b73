import { COUNTED_CELLS, type Evidence } from '../types/evidence';
import { familiarSpellings } from '../types/familiar';
import type { Layout } from './model';

/** Small enough for a string of this length to be cheap to make and to drop. */
const PIECE_BYTES = 64_000;
/** The tokenizer is as quick over longer cells. */
const LONGEST_AVERAGE_CELL = 32;
/** A longer pattern takes too long to compile. */
const CELLS_IN_PATTERN = 20;
const LONGEST_REST = 1000;

const byteClass = (bytes: Uint8Array) => [...bytes].map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');

/**
 * Passes over plain rows whose values are all spelt like earlier ones. A compiled pattern does that three times as fast
 * as the tokenizer, which gets every other row.
 */
export class Skimmer {
  private patterns: RegExp[] = [];
  private bytes: Buffer = Buffer.alloc(0);
  private piece = '';
  private pieceStart = 0;
  private rowBytes = 0;
  /** Rows left to the tokenizer. The patterns are remade each time that this has grown by half. */
  private missed = 0;
  private missedBytes = 0;
  private nextLesson = COUNTED_CELLS;
  /** After misses in a row, so many rows are not tried. */
  private rest = 0;
  private resting = 0;

  constructor(
    private readonly layout: Layout,
    private readonly evidence: readonly Evidence[],
  ) {}

  use(bytes: Buffer): void {
    this.bytes = bytes;
    this.piece = '';
    this.pieceStart = 0;
  }

  /** Where the row at `from` ends, or 0 if the tokenizer must read it, as it must the row that holds `seam`. */
  skim(from: number, seam: number): number {
    const { patterns } = this;
    if (patterns.length === 0 || this.resting-- > 0) return 0;
    if (from + 2 * this.rowBytes > this.pieceStart + this.piece.length) {
      this.piece = this.bytes.toString('latin1', from, from + Math.max(PIECE_BYTES, 8 * this.rowBytes));
      this.pieceStart = from;
    }
    let at = from - this.pieceStart;
    for (const pattern of patterns) {
      pattern.lastIndex = at;
      if (!pattern.test(this.piece)) {
        this.resting = this.rest;
        this.rest = Math.min(LONGEST_REST, 2 * this.rest + 1);
        return 0;
      }
      at = pattern.lastIndex;
    }
    this.rest = 0;
    const end = this.pieceStart + at;
    return from <= seam && end > seam ? 0 : end;
  }

  /** Tells of a row that the tokenizer read, after its evidence was gathered. */
  learn(rowBytes: number, lineEnd: string): void {
    this.missedBytes += rowBytes;
    if (++this.missed < this.nextLesson) return;
    this.rowBytes = Math.ceil(this.missedBytes / this.missed);
    this.nextLesson *= 1.5;
    this.rest = this.resting = 0;
    const { delimiter, quote } = this.layout.dialect;
    const isWorthIt = this.rowBytes <= LONGEST_AVERAGE_CELL * this.evidence.length;
    const isCommon = /^[,;|\t]$/.test(delimiter) && quote === '"' && lineEnd.endsWith('\n');
    this.patterns = isWorthIt && isCommon ? this.rowPatterns(lineEnd) : [];
  }

  private rowPatterns(lineEnd: string): RegExp[] {
    const { dialect, names } = this.layout;
    const delimiter = byteClass(Buffer.from(dialect.delimiter));
    const cells = this.evidence.map(
      (evidence, at) => this.cell(evidence) + (at < names.length - 1 ? delimiter : lineEnd),
    );
    const [isEmpty, isHeader] = [`[${delimiter}"]*[\r\n]`, `"?${byteClass(Buffer.from(names[0]!))}["${delimiter}\r\n]`];
    cells[0] = `(?!${isEmpty}|${isHeader})${cells[0]}`;
    return Array.from(
      { length: Math.ceil(cells.length / CELLS_IN_PATTERN) },
      (_unused, at) => new RegExp(cells.slice(at * CELLS_IN_PATTERN, (at + 1) * CELLS_IN_PATTERN).join(''), 'y'),
    );
  }

  private cell(evidence: Evidence): string {
    const { delimiter, escape: escapeMark } = this.layout.dialect;
    const spellings = familiarSpellings(evidence);
    if (spellings === 'any') {
      const quotes = byteClass(Buffer.from(`"${escapeMark}`));
      // A text guard, `="02134"`, is left to the tokenizer.
      return `(?!"=")(?:(?![ \t])[^${quotes}${delimiter}\r\n]+(?<![ \t])|"[^${quotes}]*(?:""[^${quotes}]*)*"|)`;
    }
    const without = (...marks: string[]) =>
      spellings
        .filter(({ witnesses }) => !marks.some((mark) => mark && witnesses[0]!.includes(mark)))
        .map(({ pattern }) => `${pattern}|`)
        .join('');
    return `(?:${without(escapeMark, delimiter)}"(?:${without(escapeMark)})"|)`;
  }
}
