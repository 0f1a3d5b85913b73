import { Byte, byteSet, runEnd } from '../text/bytes';
import type { Cell, Probe } from './cell';
import type { Field, Fields } from './fields';

const KEYWORD = Buffer.from('values');
const LONGEST_HEAD = 8192;
const COLUMN_LIST = byteSet(/[\w\s,.`"[\]\\\x80-\xff]/);
const SPACES = byteSet(/\s/);
const INTO_TABLE = /\binto\s+[^\s(]+(?: [^\s(]+)?\s*$/i;

/** At a closing bracket, names each value of `INSERT INTO t (a, b) VALUES (1, 'x'), …` by its column. */
export function insertProbe(fields: Fields): Probe {
  return (cell, at) => {
    const keyword = runEnd(cell.bytes, at + 1, cell.end, SPACES);
    for (let letter = 0; letter < KEYWORD.length; letter++)
      if ((cell.at(keyword + letter) | 0x20) !== KEYWORD[letter]) return 0;
    const columns = at >= cell.namedUntil && columnsBefore(cell, at);
    if (columns) cell.namedUntil = readRows(cell, keyword + KEYWORD.length, columns.map(fields));
    return 0;
  };
}

function columnsBefore(cell: Cell, close: number): string[] | undefined {
  let open = close - 1;
  while (close - open < LONGEST_HEAD && COLUMN_LIST[cell.at(open)] === 1) open--;
  if (cell.at(open) !== Byte.OPEN || !INTO_TABLE.test(cell.window(open - 160, open))) return undefined;
  return cell.bytes.toString('utf8', open + 1, close).split(',');
}

/** Adds the values of each row to the cell, and returns where the rows end. */
function readRows(cell: Cell, from: number, columns: readonly Field[]): number {
  const values = cell.named;
  const skipSpaces = (at: number) => runEnd(cell.bytes, at, cell.end, SPACES);
  let at = skipSpaces(from);
  while (cell.at(at) === Byte.OPEN) {
    const before = values.length;
    let column = 0;
    for (; at < cell.end && cell.at(at) !== Byte.CLOSE; column++) {
      const start = skipSpaces(at + 1);
      at = valueEnd(cell, start);
      const field = columns[column];
      if (field) values.push({ field, ...unquoted(cell, start, at) });
    }
    // A row that is cut short still lines up with the columns. A whole one of another length does not.
    if (at < cell.end && column !== columns.length) values.length = before;
    at = skipSpaces(at + 1);
    if (cell.at(at) === Byte.COMMA) at = skipSpaces(at + 1);
  }
  return at;
}

/** The comma or bracket after a value, passing over strings and calls. */
function valueEnd({ bytes, end }: Cell, start: number): number {
  let depth = 0;
  let quote = 0;
  for (let at = start; at < end; at++) {
    const byte = bytes[at]!;
    if (quote !== 0) {
      if (byte === Byte.BACKSLASH && bytes[at + 1] === Byte.APOSTROPHE) at++;
      else if (byte === quote) quote = 0;
    } else if (byte === Byte.APOSTROPHE || byte === Byte.QUOTE) quote = byte;
    else if (byte === Byte.OPEN) depth++;
    else if (byte === Byte.CLOSE ? depth-- === 0 : byte === Byte.COMMA && depth === 0) return at;
  }
  return end;
}

function unquoted(cell: Cell, from: number, to: number): { start: number; end: number } {
  let end = to;
  while (end > from && SPACES[cell.at(end - 1)] === 1) end--;
  // SQL Server writes `N'text'`.
  const first = cell.at(from) === 0x4e && cell.at(from + 1) === Byte.APOSTROPHE ? from + 1 : from;
  const quote = cell.at(first);
  if (first >= end || (quote !== Byte.APOSTROPHE && quote !== Byte.QUOTE)) return { start: from, end };
  return { start: first + 1, end: end > first + 1 && cell.at(end - 1) === quote ? end - 1 : end };
}
