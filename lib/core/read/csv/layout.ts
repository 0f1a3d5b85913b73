import { UserError } from '../../errors';
import { counted } from '../../wording';
import { columnNames } from '../column-names';
import { checkColumnCount, LIMITS, MB } from '../limits';
import type { ReadOptions } from '../model';
import type { Note } from '../notes';
import type { SourceSpec } from '../spec';
import { byteOrderMarkLength, nextLineStart } from '../text/lines';
import type { TextFile } from '../text/text-file';
import { Window } from '../text/window';
import { findDialect, NO_DELIMITER } from './dialect';
import { belongsToHeader, findTableStart, labelsOverValues, readsAsData, rowsBelow, stackedHeader } from './header';
import type { Dialect, Layout } from './model';
import { eachRecord, type Head, isTyped, kindOfColumn, mostCommon, type TextRecord, textRecord } from './records';

interface LayoutOptions extends Pick<ReadOptions, 'holdsPersonalData'> {
  readonly source: SourceSpec;
  /** The table's width, where the format knows it. */
  readonly width?: number;
}

const HEAD_BYTES = 1 << 16;
const RECORDS_READ = 60;
const FEWEST_RECORDS = 4;

/** Nothing when the file holds no rows at all. */
export async function findLayout(text: TextFile, options: LayoutOptions): Promise<Layout | undefined> {
  const head = new Window(text, 0, Math.min(HEAD_BYTES, text.windowBytes));
  for (;;) {
    await head.advance(0);
    const isFinal = head.atEnd || head.bytes.length > LIMITS.rowBytes;
    const { from, delimiter } = preamble(head, options.source);
    const dialect = findDialect(head, from, { ...options.source, delimiter });
    const records = readRecords(head, from, dialect, options.width);
    if (!isFinal && records.filter(({ filled }) => filled.length > 0).length < FEWEST_RECORDS) continue;
    if (!head.atEnd && records.every(({ filled, openQuote }) => filled.length === 0 && !openQuote)) {
      throw text.errorAt(from, `no row ends within ${LIMITS.rowBytes / MB} MB. Check that the file is delimited text.`);
    }
    const layout = layOut(text, head, records, dialect, options);
    if (layout?.names.length !== 1 || delimiter || options.source.names) return layout;
    // The header shows that there is one column, so what looked like a delimiter is part of the values.
    const whole = { ...dialect, delimiter: NO_DELIMITER };
    return layOut(text, head, readRecords(head, from, whole), whole, options);
  }
}

/** Skips a byte order mark, the lines that the user asked to skip, and Excel's `sep=` line. */
function preamble({ bytes }: Head, { skipRows = 0, delimiter }: SourceSpec): { from: number; delimiter?: string } {
  let from = byteOrderMarkLength(bytes);
  const declared = /^"?sep=([^\r\n])"?[,;\t]*[\r\n]/i.exec(bytes.toString('utf8', from, from + 256))?.[1];
  const lines = Math.max(skipRows, declared ? 1 : 0);
  for (let line = 0; line < lines && from < bytes.length; line++) from = nextLineStart(bytes, from, true);
  return { from, delimiter: delimiter ?? declared };
}

function readRecords(head: Head, from: number, dialect: Dialect, width = 0): TextRecord[] {
  const records: TextRecord[] = [];
  let filled = 0;
  eachRecord(head, from, dialect, (tokenizer, start, end) => {
    const record = textRecord(tokenizer, start, end);
    // One blank record stands for a run of them.
    if (record.filled.length > 0 || record.openQuote) filled++;
    else if (records.length >= RECORDS_READ && records.at(-1)!.filled.length === 0) return true;
    records.push({ ...record, cells: [...record.cells, ...Array(Math.max(0, width - record.cells.length)).fill('')] });
    return filled < RECORDS_READ;
  });
  return records;
}

function layOut(
  text: TextFile,
  { bytes }: Head,
  records: readonly TextRecord[],
  dialect: Dialect,
  { source, holdsPersonalData, width }: LayoutOptions,
): Layout | undefined {
  const header = source.header ?? (source.names ? false : undefined);
  const looksForTitles = source.skipRows === undefined && header !== false;
  const at = looksForTitles
    ? findTableStart(records, bytes)
    : records.findIndex((record) => record.filled.length > 0 || record.openQuote);
  const first = records[at];
  if (!first && (source.skipRows ?? 0) > 1) {
    throw new UserError(
      `${text.name} has nothing below the ${counted(source.skipRows!, 'line')} that --skip-rows skips.`,
    );
  }
  if (!first) return undefined;
  if (first.openQuote && header !== false) {
    throw text.errorAt(first.start, 'the header has a quote that is never closed. Close it, or pass --skip-rows.');
  }
  checkColumnCount(first.cells.length, text.name);
  if (header === undefined && holdsPersonalData(first.cells)) {
    throw text.errorAt(
      first.start,
      'the first row holds personal data, so it is not taken for a header. Pass --no-header (source.header: false) if it is data, or --skip-rows if the header is further down.',
    );
  }
  const below = rowsBelow(records, at);
  const hasHeader = header ?? !readsAsData(first, below);
  const stacked = hasHeader ? stackedHeader(first, below) : undefined;
  const hasUnits = hasHeader && !stacked && below.length > 0 && belongsToHeader(below[0]!, below.slice(1));
  const subheaders = stacked?.moreRows ?? Number(hasUnits);
  const rows = hasHeader ? below.slice(subheaders) : [first, ...below];
  const cells = hasHeader ? (stacked ?? first).cells : Array<string>(widthWithoutHeader(rows)).fill('');
  const names = columnNames(source.names ?? cells);
  const endsBlank = hasHeader
    ? cells.at(-1) === '' && cells.at(-2) !== ''
    : rows.every((row) => row.cells.at(-1) === '');

  const setAside: [Note['kind'], number][] = records.slice(0, at).map(({ start }) => ['title', start]);
  if (subheaders > 0) setAside.push([stacked ? 'stackedHeader' : 'units', below[0]!.start]);
  if (!hasHeader && header === undefined) setAside.push(['noHeader', first.start]);

  const line = bytes.toString('latin1', first.start, first.end);
  const lineEnd = hasHeader ? /^[^\r\n]*(\r\n|\n)$/.exec(line)?.[1] : undefined;
  const startsFile = first.start === byteOrderMarkLength(bytes) && subheaders === 0 && !width;
  const isPlainHeader = lineEnd && !first.irregular && names.length === cells.length;
  return {
    dialect,
    mayEscapeBreaks: source.escape === undefined && dialect.delimiter === '\t',
    names,
    trailing: !source.names && cells.length > 1 && endsBlank,
    dataStart: hasHeader ? (below[subheaders - 1] ?? first).end : first.start,
    above: startsFile && !hasHeader ? 'nothing' : startsFile && isPlainHeader ? 'header' : 'more',
    lineEnd,
    firstColumn: firstColumnOf(rows.filter((row) => row.filled.length > 1)),
    headerIsUnlikeRows: hasHeader && labelsOverValues(first, rows) > 0,
    setAside,
  };
}

/** The first row may be a short one, or a bad one. */
function widthWithoutHeader(rows: readonly TextRecord[]): number {
  const first = rows[0]!.cells.length;
  return first === 1 ? first : Math.max(1, first, mostCommon(rows.map(({ cells }) => cells.length))!);
}

function firstColumnOf(rows: readonly TextRecord[]): Layout['firstColumn'] {
  if (isTyped(kindOfColumn(rows, 0))) return 'values';
  return rows.some(({ cells }) => cells[0]!.split(' ', 3).length === 3) ? 'prose' : 'words';
}
