import { CR, LF } from './ascii';

/** Line breaks that end within the first `length` bytes. A byte beyond those tells a CR from half a CRLF. */
export function countLineBreaks(bytes: Buffer, length: number): number {
  let breaks = 0;
  for (let at = bytes.indexOf(LF); at >= 0 && at < length; at = bytes.indexOf(LF, at + 1)) breaks++;
  for (let at = bytes.indexOf(CR); at >= 0 && at < length; at = bytes.indexOf(CR, at + 1)) {
    if (bytes[at + 1] !== LF) breaks++;
  }
  return breaks;
}

/** Where the line after the one at `from` starts, or -1 when the bytes end before that is known. */
export function nextLineStart(bytes: Buffer, from: number, atEnd: boolean): number {
  let at = from;
  while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
  if (bytes[at] === LF) return at + 1;
  if (at + 1 >= bytes.length) return atEnd ? bytes.length : -1;
  return bytes[at + 1] === LF ? at + 2 : at + 1;
}

export const byteOrderMarkLength = (bytes: Buffer, at = 0): number =>
  bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf ? 3 : 0;
