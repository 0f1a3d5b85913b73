import { Byte, byteSet, isAlphanumeric, isDigit, isEscapedSpace, isLetter, widthOf } from '../text/bytes';
import { isWideLetter } from '../text/words';
import type { Cell, Probe } from './cell';

const LOCAL = byteSet(/[\w.%+'&-]/);
const LONGEST_PART = 255;
// `logo@2x.png` is a file.
const PICTURE = /^\d(?:\.\d)?x\.[a-z]+$/;

/** How URLs, JSON and HTML escape an `@`, by the first digit, with the number of bytes before that digit. */
const ESCAPES: Readonly<Record<number, readonly [escaped: string, lead: number]>> = {
  4: ['%40', 1],
  0: ['\\u0040', 2],
  6: ['&#64;', 2],
};
const PLAIN = ['@', 0] as const;

/** Finds the address around an `@`, or around the first digit of an escaped one. */
export function emailProbe(entity: number): Probe {
  return (cell, mark) => {
    const byte = cell.bytes[mark]!;
    const [sign, lead] = byte === Byte.AT ? PLAIN : ESCAPES[byte - 0x30]!;
    const at = mark - lead;
    const domain = at + sign.length;
    if (byte !== Byte.AT && cell.window(at, domain) !== sign) return 0;
    const end = domainEnd(cell, domain);
    if (end === 0) return 0;
    const start = localStart(cell, at);
    if (start === at || (isDigit(cell.bytes[domain]!) && PICTURE.test(cell.window(domain, end)))) return 0;
    cell.found.add(entity, start, end, 'has the form of an e-mail address');
    return end;
  };
}

function localStart({ bytes, start: cellStart }: Cell, at: number): number {
  const limit = Math.max(cellStart, at - LONGEST_PART);
  let start = at;
  while (start > limit) {
    let before = start - 1;
    if (bytes[before]! < 0x80) {
      if (LOCAL[bytes[before]!] === 0 || (bytes[before] === Byte.DOT && bytes[start] === Byte.DOT)) break;
    } else {
      while (before > limit && bytes[before]! >> 6 === 2) before--;
      if (!isWideLetter(bytes, before, at)) break;
    }
    start = before;
  }
  if (start < at && isEscapedSpace(bytes, start, cellStart)) start++;
  while (start < at && bytes[start]! < 0x80 && bytes[start] !== Byte.UNDERSCORE && !isAlphanumeric(bytes[start]!))
    start++;
  return start;
}

/** The end of the last label that could be a top-level domain, or 0. */
function domainEnd({ bytes, end: cellEnd }: Cell, start: number): number {
  const limit = Math.min(cellEnd, start + LONGEST_PART);
  let end = 0;
  let label = start;
  let letters = 0;
  for (let at = start; at < limit; ) {
    const byte = bytes[at]!;
    if (isLetter(byte) || (byte >= 0x80 && isWideLetter(bytes, at, limit))) {
      at += widthOf(byte);
      if (++letters >= 2 && label > start) end = at;
    } else if (byte === Byte.DOT && at > label) {
      label = ++at;
      letters = 0;
    } else if (isDigit(byte) || byte === Byte.HYPHEN || byte === Byte.UNDERSCORE) {
      at++;
    } else {
      break;
    }
  }
  return end;
}
