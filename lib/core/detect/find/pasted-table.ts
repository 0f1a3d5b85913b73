import { Byte, byteSet, runEnd, runStart } from '../text/bytes';
import type { Cell, Probe } from './cell';
import type { Field, Fields } from './fields';

const LONGEST_HEADER = 40;
const LONGEST_LINE = 8192;
const IN_LINE = byteSet(/[^\n]/);
const IN_HEADER = byteSet(/[^\t|;,\n]/);
const IN_RULE = byteSet(/[ |+:=\r-]/);
const SPACES = byteSet(/[ \r]/);
const ENDS_PROSE = byteSet(/[,!?:{\n]/);
const NOT_A_HEADER = /\d{3}|@|[.!?] [A-Z]/;
/** In order of preference. Aligned columns have two spaces or more between them. */
const SEPARATORS = ['\t', '|', ';', ',', '  '];

type Piece = readonly [start: number, end: number];

/** The cells of a line, without their quotes and the spaces around them. */
function piecesOf({ bytes }: Cell, from: number, to: number, separator: number): Piece[] {
  const pieces: Piece[] = [];
  const end = runStart(bytes, to, from, SPACES);
  const separates = (at: number) =>
    bytes[at] === separator && (separator !== Byte.SPACE || bytes[at + 1] === separator);
  for (let at = from; at <= end; at++) {
    const start = runEnd(bytes, at, end, SPACES);
    const hasQuote = start < end && bytes[start] === Byte.QUOTE;
    let isQuoted = false;
    for (at = start; at < end && (isQuoted || !separates(at)); at++)
      if (hasQuote && bytes[at] === Byte.QUOTE) isQuoted = !isQuoted;
    const last = runStart(bytes, at, start, SPACES);
    pieces.push(hasQuote && last > start + 1 && bytes[last - 1] === Byte.QUOTE ? [start + 1, last - 1] : [start, last]);
  }
  return pieces;
}

/** Up to `most` rows from `from` on that have `columns` cells. A line with no separator, or two odd ones, end the table. */
function rowsOf(cell: Cell, from: number, separator: number, columns: number, most: number): Piece[][] {
  const rows: Piece[][] = [];
  for (let start = from, odd = 0; start < cell.end && odd < 2 && rows.length < most; ) {
    const end = runEnd(cell.bytes, start, cell.end, IN_LINE);
    const isRule = end - start > 2 && runEnd(cell.bytes, start, end, IN_RULE) === end;
    const pieces = isRule ? [] : piecesOf(cell, start, end, separator);
    if (pieces.length === 1) break;
    odd = pieces.length === columns ? 0 : odd + 1;
    if (odd === 0) rows.push(pieces);
    start = end + 1;
  }
  return rows;
}

const isFilled = ([start, end]: Piece) => end > start;
const isPersonal = ({ meaning: { role, isPlain } }: Field) => isPlain && (role === 'entity' || role === 'people');

/** At the end of a line that reads as a table's header, names each value in the rows below by its column. */
export function pastedTableProbe(fields: Fields): Probe {
  return (cell, at) => {
    if (at < cell.namedUntil || !mayEndHeader(cell, at)) return 0;
    const start = runStart(cell.bytes, at, Math.max(cell.start, at - LONGEST_LINE), IN_LINE);
    // Between bars, only the first line can be the header.
    const lastAbove = cell.at(start - (cell.at(start - 2) === Byte.RETURN ? 3 : 2));
    if (cell.at(start) === Byte.BAR && lastAbove === Byte.BAR) return 0;
    const line = cell.window(start, at);
    const separator = SEPARATORS.find((sign) => line.includes(sign))?.charCodeAt(0);
    if (separator === undefined || NOT_A_HEADER.test(line)) return 0;
    const headers = piecesOf(cell, start, at, separator);
    const width = headers.filter(isFilled).length;
    const firstRow = width > 1 && rowsOf(cell, at + 1, separator, headers.length, 1)[0];
    if (!firstRow) return 0;
    const fieldOf = ([from, to]: Piece) => fields(cell.bytes.toString('utf8', from, Math.min(to, from + LONGEST_LINE)));
    const columns = headers.map(fieldOf);
    if (!columns.some(isPersonal)) return 0;
    // A form has its names down the side, as in `Surname | Berg` above `Town | Oslo`.
    if (width === 2 && fieldOf(firstRow[headers.findIndex(isFilled)]!).meaning.isPlain) return 0;

    for (const row of rowsOf(cell, at + 1, separator, columns.length, Infinity)) {
      for (const [column, [from, to]] of row.entries()) {
        if (to > from) cell.named.push({ field: columns[column]!, start: from, end: to });
        cell.namedUntil = to;
      }
    }
    return 0;
  };
}

/** Rules out most lines of prose by their last bytes: a header's last name is short, and a sign or two spaces precede it. */
function mayEndHeader(cell: Cell, lineEnd: number): boolean {
  const { bytes } = cell;
  const end = cell.at(lineEnd - 1) === Byte.RETURN ? lineEnd - 1 : lineEnd;
  if (ENDS_PROSE[cell.at(end - 1)] === 1) return false;
  const last = runStart(bytes, end, Math.max(cell.start, end - LONGEST_HEADER), IN_HEADER);
  const sign = cell.at(last - 1);
  if (sign === Byte.COMMA && cell.at(end - 1) === Byte.DOT && cell.at(last) === Byte.SPACE) return false;
  if (sign === Byte.COMMA) return cell.at(runEnd(bytes, lineEnd + 1, cell.end, IN_HEADER)) === Byte.COMMA;
  if (IN_HEADER[sign] === 0 && sign !== Byte.NEWLINE) return true;
  for (let at = runEnd(bytes, last, end, SPACES) + 1; at < end - 1; at++)
    if (bytes[at] === Byte.SPACE && bytes[at - 1] === Byte.SPACE) return true;
  return false;
}
