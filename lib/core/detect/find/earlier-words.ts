import { byteSet, isLetter, runStart, viewOf } from '../text/bytes';
import { readWord, readWords, word, words } from '../text/words';
import type { Cell } from './cell';

const BYTES_BEFORE = 96;
const IN_PIECE = byteSet(/[a-z\d\\\x80-\xff]/i);
const QUOTES = byteSet(/["'`]/);

/** The words before a place in a cell, nearest first. They are read backwards, and only as far as they are asked for. */
export const earlier = {
  hashes: new Int32Array(BYTES_BEFORE),
  shapes: new Uint8Array(BYTES_BEFORE),
  lengths: new Uint8Array(BYTES_BEFORE),
  /** The sign that follows each word, looking past a quote. */
  signs: new Uint8Array(BYTES_BEFORE),
} as const;
const reading = { count: 0, from: 0, limit: 0 };

export function lookBackFrom(cell: Cell, at: number): void {
  reading.count = 0;
  reading.from = at;
  reading.limit = Math.max(cell.start, at - BYTES_BEFORE);
}

/** Reads back to the word at this index of `earlier`, and tells whether there is one. */
export function hasEarlier(cell: Cell, index: number): boolean {
  while (index >= reading.count && reading.from > reading.limit) readPiece(cell);
  return index < reading.count;
}

function readPiece(cell: Cell): void {
  const { bytes } = cell;
  const { limit } = reading;
  let end = reading.from;
  while (end > limit && IN_PIECE[bytes[end - 1]!] === 0) end--;
  const start = runStart(bytes, end, limit, IN_PIECE);
  reading.from = start;
  const isCut = start === limit && limit > cell.start;
  if (!isCut && start < end && isLetter(bytes[start]!) && readWord(bytes, viewOf(bytes), start, end) === end) {
    add(cell, word.hash, word.shape, start, end);
    return;
  }
  for (let at = readWords(bytes, start, end) - 1; at >= Number(isCut); at--)
    add(cell, words.hashes[at]!, words.shapes[at]!, words.starts[at]!, words.ends[at]!);
}

function add(cell: Cell, hash: number, shape: number, start: number, end: number): void {
  const at = reading.count++;
  const sign = cell.at(end);
  earlier.hashes[at] = hash;
  earlier.shapes[at] = shape;
  earlier.lengths[at] = end - start;
  earlier.signs[at] = QUOTES[sign] === 1 ? cell.at(end + 1) : sign;
}
