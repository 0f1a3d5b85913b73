import { Spans } from '../model';
import type { NamedValue } from './fields';

/** The cell being searched. One object is reused, so that a short cell costs no allocation. */
export class Cell {
  bytes: Buffer = Buffer.alloc(0);
  start = 0;
  end = 0;
  found = new Spans();
  /** The start and end of each long number that nothing explained. */
  unexplained: number[] = [];
  /** The end of the last number that no keyword reached. */
  quietUntil = 0;
  /** The values that have a name of their own, in order, and where the statement or table of the last one ends. */
  named: NamedValue[] = [];
  namedUntil = 0;
  /** Whether it has full-width characters, or digits other than 0 to 9. */
  isWide = false;

  open(bytes: Buffer, start: number, end: number, found: Spans): void {
    this.bytes = bytes;
    this.start = start;
    this.end = end;
    this.found = found;
    this.quietUntil = start - 8;
    if (this.unexplained.length > 0) this.unexplained = [];
    if (this.named.length > 0) this.named = [];
    this.namedUntil = start;
    this.isWide = false;
    found.count = 0;
  }

  /** The byte at a position, or 0 outside the cell. */
  at(position: number): number {
    return position >= this.start && position < this.end ? this.bytes[position]! : 0;
  }

  /** A part of the cell with one character for each byte, so that a match's offsets are byte offsets. */
  window(start: number, end: number): string {
    return this.bytes.toString('latin1', Math.max(start, this.start), Math.min(end, this.end));
  }
}

/** One pass over a cell, which adds its findings in any order. */
export type Pass = (cell: Cell) => void;

/** Looks at the byte at `at`. Returns the end of what it found there, or 0. */
export type Probe = (cell: Cell, at: number) => number;
