import { kindOfCell } from '../types/observe';
import { isTyped, kindOfColumn, mostCommon, type TextRecord } from './records';

const ROWS_COMPARED = 12;
const MOST_TITLE_ROWS = 40;

const isBlank = (record: TextRecord) => record.filled.length === 0 && !record.openQuote;

export function rowsBelow(records: readonly TextRecord[], at: number): TextRecord[] {
  return records
    .slice(at + 1)
    .filter((record) => record.filled.length > 0)
    .slice(0, ROWS_COMPARED);
}

/** How many cells of a record are text above a column of numbers, dates or booleans. */
export function labelsOverValues(record: TextRecord, below: readonly TextRecord[]): number {
  return record.cells.filter((cell, column) => kindOfCell(cell) === 'text' && isTyped(kindOfColumn(below, column)))
    .length;
}

const isYear = (cell: string) => /^(19|20)\d\d$/.test(cell);

/** Whether the first row is like the rows below it. Years over other numbers are a header. */
export function readsAsData(record: TextRecord, below: readonly TextRecord[]): boolean {
  const typed = record.cells.flatMap((cell, column) => (isTyped(kindOfCell(cell)) ? [{ cell, column }] : []));
  if (typed.length === 0 || labelsOverValues(record, below) > 0) return false;
  if (below.length === 0) return typed.length * 2 >= record.filled.length && !typed.every(({ cell }) => isYear(cell));
  return typed.every(({ cell, column }) => {
    const kind = kindOfColumn(below, column);
    if (kind !== kindOfCell(cell)) return kind === 'empty';
    return !isYear(cell) || below.some(({ cells }) => /^\d{4}$/.test(cells[column] ?? '') && isYear(cells[column]!));
  });
}

/** A title, a comment, or a detail such as `Exported:,2025-03-09`. */
const isRemark = ({ cells, filled }: TextRecord) =>
  filled.length <= 1 || /^#\s|:$/.test(cells[0]!) || (filled.length === 2 && cells[0]!.includes(': '));

/** Which record starts the table, past any titles, export details and group names; -1 when all are blank. */
export function findTableStart(records: readonly TextRecord[], bytes: Buffer): number {
  const first = records.findIndex((record) => !isBlank(record));
  if (first < 0) return first;
  const rows = records.filter((record) => !isBlank(record));
  // The rows further down show the table's shape, whatever stands above it.
  const body = rows.slice(rows.length >> 1).filter((record) => !isRemark(record));
  const width = mostCommon(body.map(({ cells }) => cells.length)) ?? 0;
  const usualFilled = mostCommon(body.map(({ filled }) => filled.length)) ?? 0;
  if (width === 0 && isTitleOfOneColumn(records, first)) return first + 2;
  const widestTitle = Math.max(Math.min(2, width - 1), width >> 1);

  for (let at = first; at < Math.min(records.length, first + MOST_TITLE_ROWS); at++) {
    const record = records[at]!;
    if (record.openQuote) break;
    if (isRemark(record)) continue;
    const { cells, filled } = record;
    const fillsTable = cells.length >= width - 1 && filled.length >= Math.min(usualFilled, width - 1);
    const isLabels = filled.every((cell) => kindOfCell(cell) === 'text' || isYear(cell));
    if (at > first && fillsTable && isLabels && standsBelowTitles(records, first, at, bytes)) return at;
    if (filled.length > widestTitle) break;
  }
  return first;
}

function isTitleOfOneColumn(records: readonly TextRecord[], at: number): boolean {
  const [gap, header] = records.slice(at + 1);
  return Boolean(header && isBlank(gap!) && labelsOverValues(header, rowsBelow(records, at + 2)) > 0);
}

function standsBelowTitles(records: readonly TextRecord[], first: number, at: number, bytes: Buffer): boolean {
  const header = records[at]!;
  const above = records.slice(first, at).filter((record) => !isBlank(record));
  const below = rowsBelow(records, at).filter(({ cells }) => cells[0] !== '```');
  const isApart = isBlank(records[at - 1]!);
  const others = above.filter((record) => !isRemark(record));
  if (others.some(({ filled }) => filled.length >= header.filled.length)) return false;
  const isProven = labelsOverValues(header, below) > 0;
  if (others.length > 0) {
    const isDetail = ({ filled }: TextRecord) => filled.length <= 2;
    if (isApart) return isProven || others.every(isDetail);
    // Group names span the columns below them, unlike a header that leaves a name blank.
    const isGroups = ({ filled }: TextRecord) => filled.length * 2 <= header.filled.length;
    return isProven && others.every((record) => isGroups(record) || (isDetail(record) && record.cells.length === 2));
  }
  if (isProven || (isApart && below.length > 0)) return true;

  // Above a table of text, a title must be told from the header of one column whose values hold commas.
  const isSentence = /[ #`:]/.test(above[0]!.cells[0]!);
  if (above.every(({ cells }) => cells.length > 1)) return (isSentence || header.filled.length > 2) && below.length > 0;
  const isProse = /[,;] /.test(bytes.toString('utf8', header.start, header.end));
  const isEven = below.length > 0 && below.every(({ cells }) => cells.length === header.cells.length);
  return isEven && !isProse && (header.cells.length > 2 || isSentence);
}

const UNIT =
  /^([([].{1,12}[)\]]|[%$€£°µ].{0,3}|[kmcµnd]?(g|m|l|s|w|wh|pa|hz|v)[²³23]?(\/\w{1,3})?|units?|pcs|usd|eur|gbp|lbs?|years|days|min|h)$/i;

/** Database shells and SAP rule a line below the header. */
const isRule = ({ filled }: TextRecord) =>
  filled.every((cell) => /^[-+=]+$/.test(cell)) && filled.some((cell) => cell.length > 2);

/** Whether the row below the header is only a rule, or the units of columns of numbers. */
export function belongsToHeader(record: TextRecord, below: readonly TextRecord[]): boolean {
  if (isRule(record)) return true;
  const units = record.filled.filter((cell) => cell !== '-');
  if (below.length < 2 || !units.every((cell) => UNIT.test(cell) && kindOfCell(cell) === 'text')) return false;
  if (units.length === 0) return false;
  return record.cells.every((cell, column) => cell === '' || isTyped(kindOfColumn(below, column)));
}

/**
 * A header of two rows, as pandas writes after grouping: repeated names above labels that tell the columns apart. A third
 * row may name the columns that the first leaves blank.
 */
export function stackedHeader(
  header: TextRecord,
  [second, ...rest]: readonly TextRecord[],
): { cells: string[]; moreRows: number } | undefined {
  const isDistinct = (names: readonly string[]) => new Set(names).size === names.length;
  if (second?.cells.length !== header.cells.length || isDistinct(header.filled)) return undefined;
  const keys = rest[0]?.cells.every((cell, column) => (cell === '') !== (header.cells[column] === ''))
    ? rest[0]
    : undefined;
  const rows = rest.slice(keys ? 1 : 0);
  const isLabel = (cell: string, column: number) =>
    isTyped(kindOfColumn(rows, column)) && (kindOfCell(cell) === 'text' || (keys !== undefined && isYear(cell)));
  if (!second.cells.every((cell, column) => !cell || !header.cells[column] || isLabel(cell, column))) return undefined;
  const cells = header.cells.map((name, column) =>
    name ? `${name} ${second.cells[column]}`.trim() : (keys?.cells[column] ?? ''),
  );
  const losesCell = !keys && second.cells.some((cell, column) => cell && !header.cells[column]);
  return isDistinct(cells) && !losesCell ? { cells, moreRows: keys ? 2 : 1 } : undefined;
}
