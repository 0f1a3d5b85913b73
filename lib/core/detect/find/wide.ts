import { type Scanner, Spans } from '../model';
import { wideCodeAt, widthOf } from '../text/bytes';
import type { Pass, Probe } from './cell';

/** The zeros of Arabic, Persian, Devanagari, Bengali and Thai digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
const FULL_WIDTH = 0xfee0;
const IDEOGRAPHIC_SPACE = 0x3000;
/** The minus and the long vowel mark, which Japanese keyboards type for a dash. */
const DASHES = [0x2212, 0x30fc];

/** The ASCII character that a wide one stands for, or 0. */
function narrowed(code: number): number {
  if (code > FULL_WIDTH + 0x20) return code < FULL_WIDTH + 0x7f ? code - FULL_WIDTH : 0;
  if (code === IDEOGRAPHIC_SPACE) return 0x20;
  for (const zero of ZEROS) if (code >= zero && code < zero + 10) return 0x30 + code - zero;
  return 0;
}

/** At the last byte of a character, notes a digit beyond ASCII or a full-width `@`. */
export const wideProbe: Probe = (cell, at) => {
  const lead = cell.at(at - 1) >= 0xc0 ? at - 1 : at - 2;
  const narrow = lead < cell.start ? 0 : narrowed(wideCodeAt(cell.bytes, lead, cell.end));
  cell.isWide ||= (narrow >= 0x30 && narrow <= 0x39) || narrow === 0x40;
  return 0;
};

/** Searches a copy of the cell in which those characters are ASCII. */
export function narrowedPass(scanner: () => Scanner): Pass {
  const found = new Spans();
  let scan: Scanner | undefined;
  let copy = Buffer.alloc(0);
  let places = new Int32Array(0);
  return (cell) => {
    const { bytes, start, end } = cell;
    if (copy.length <= end - start) {
      copy = Buffer.alloc(2 * (end - start));
      places = new Int32Array(copy.length);
    }
    let length = 0;
    for (let at = start; at < end; ) {
      const code = wideCodeAt(bytes, at, end);
      const isDash = length > 0 && copy[length - 1]! < 0x80 && DASHES.includes(code);
      const narrow = isDash ? 0x2d : narrowed(code);
      places[length] = at;
      copy[length++] = narrow || bytes[at]!;
      at += narrow ? widthOf(bytes[at]!) : 1;
    }
    places[length] = end;
    scan ??= scanner();
    scan(copy, 0, length, found);
    cell.found.addAll(found, (offset) => Math.min(places[offset]!, end));
  };
}
