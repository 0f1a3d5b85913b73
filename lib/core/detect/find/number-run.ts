import { ALPHANUMERIC, Byte, byteSet, isAlphanumeric, isDigit, runEnd } from '../text/bytes';
import type { Cell } from './cell';

/** One way to cut a value from a run. */
export interface Cut {
  readonly start: number;
  readonly end: number;
  /** Its letters, as capitals, and its digits. */
  readonly compact: string;
}

export const LONGEST_RUN = 48;
const LONGEST_GAP = 3;
// Room after a run for an extension, and for the look at what follows a value.
const TAIL = 18;
const SEPARATORS = byteSet(/[ ().\-/+]/);
const SMALL = byteSet(/[a-z]/);
// No-break and thin spaces, and typographic hyphens and dashes, as Latin-1 shows their bytes.
const WIDE_SEPARATORS = /\xc2\xa0|\xe2\x80[\x89\x90-\x94\xaf]/g;

function wideSeparatorAt(cell: Cell, at: number): number {
  if (cell.at(at) === 0xc2) return cell.at(at + 1) === 0xa0 ? 2 : 0;
  if (cell.at(at) !== 0xe2 || cell.at(at + 1) !== 0x80) return 0;
  const last = cell.at(at + 2);
  return (last >= 0x90 && last <= 0x94) || last === 0x89 || last === 0xaf ? 3 : 0;
}

/** Steps back over the `+` or `(` that opens a phone number. */
export function openingOf(cell: Cell, digit: number): number {
  const start = cell.at(digit - 1) === Byte.PLUS && !isAlphanumeric(cell.at(digit - 2)) ? digit - 1 : digit;
  if (cell.at(start - 1) !== Byte.OPEN) return start;
  return cell.at(runEnd(cell.bytes, digit, Math.min(cell.end, digit + 5), ALPHANUMERIC)) === Byte.CLOSE
    ? start - 1
    : start;
}

/** Groups of digits and capitals with short separators between them, such as `(020) 7946-0958` or `GB82 WEST 1234`. */
export class NumberRun {
  end = 0;
  digits = 0;
  /** Bytes from the first group to the end of the last. */
  length = 0;
  firstGroup = 0;
  secondGroup = 0;
  /** The byte after the first group. */
  firstSign = 0;
  private hasWideSeparator = false;
  private text = '';
  private textStart = -1;

  read(cell: Cell, start: number): void {
    const { bytes } = cell;
    const limit = Math.min(cell.end, start + LONGEST_RUN);
    this.secondGroup = 0;
    this.textStart = -1;
    this.hasWideSeparator = false;
    let digits = 0;
    let end = start;
    for (let at = start; ; ) {
      const group = at;
      const digitsBefore = digits;
      let small = 0;
      for (; at < limit; at++) {
        const byte = bytes[at]!;
        if (isDigit(byte)) digits++;
        else if (isAlphanumeric(byte)) small |= SMALL[byte]!;
        else break;
      }
      const isWord =
        group > start &&
        digits === digitsBefore &&
        ((small === 1 && bytes[group - 1] === Byte.SPACE) || at - group > 5);
      if (at === group || isWord) break;
      if (end === start) {
        this.firstGroup = at - start;
        this.firstSign = cell.at(at);
      } else this.secondGroup ||= at - group;
      end = at;
      for (let gap = 0; gap < LONGEST_GAP && at < limit; gap++) {
        const width = bytes[at]! < 0x80 ? SEPARATORS[bytes[at]!]! : wideSeparatorAt(cell, at);
        if (width === 0) break;
        if (width > 1) this.hasWideSeparator = true;
        at += width;
      }
      // A full stop and a space end a sentence.
      if (bytes[end] === Byte.DOT && cell.at(end + 1) === Byte.SPACE) break;
    }
    this.end = end;
    this.digits = digits;
    this.length = end - start;
  }

  /** The run and a little more, with plain spaces and hyphens for typographic ones. */
  textFrom(cell: Cell, start: number): string {
    if (this.textStart !== start) {
      this.textStart = start;
      this.text = cell.window(start, this.end + TAIL);
      if (this.hasWideSeparator) {
        this.text = this.text.replace(WIDE_SEPARATORS, (wide) => (/[\x90-\x94]/.test(wide) ? '-' : ' '));
      }
    }
    return this.text;
  }

  /** The position in the cell of an offset into `textFrom(start)`. */
  positionOf(cell: Cell, start: number, offset: number): number {
    if (!this.hasWideSeparator) return start + offset;
    let at = start;
    for (let taken = 0; taken < offset; taken++) at += wideSeparatorAt(cell, at) || 1;
    return at;
  }

  /** The values that begin at one of `starts` and end with a group, longest first. None ends inside `12-34`. */
  cuts(cell: Cell, starts: readonly number[]): Cut[] {
    const cuts: Cut[] = [];
    for (const start of starts) {
      const text = cell.window(start, this.end).toUpperCase();
      const first = cuts.length;
      let compact = '';
      for (let at = start; at < this.end; at++) {
        const end = runEnd(cell.bytes, at, this.end, ALPHANUMERIC);
        if (end === at) continue;
        compact += text.slice(at - start, end - start);
        at = end;
        const next = cell.at(end);
        const goesOn =
          isAlphanumeric(next) || ((next === Byte.HYPHEN || next === Byte.DOT) && isDigit(cell.at(end + 1)));
        if (!goesOn && compact.length >= 4 && /\d/.test(compact)) cuts.splice(first, 0, { start, end, compact });
      }
    }
    return cuts;
  }
}
