import { kindOfCell } from '../types/observe';
import type { Layout } from './model';
import { eachRecord, type TextRecord, textRecord } from './records';

/** Notes are looked for only this close to the end of a file. */
export const FOOTER_BYTES = 4096;

const NOTE_MARK =
  /^(\*+ ?\p{L}|[†‡©]|```|# |\/\/|-{3,}|={3,}|\(?\d[\d,]* (rows?|records?)\b|(sources?|notes?|footnotes?|quelle|fuente|total \w+) ?:|(generated|exported|printed|downloaded|created|updated) (on|at|by|from)\b|end of (report|file|data)\b|copyright\b|page \d+ of)/iu;
const SENTENCE = /\b(is|are|was|were|may|not|includes?|excludes?|based on|as of|subject to|please)\b|: /;
const TOTAL = /^(grand |sub)?(totals?|sum|summe|gesamt|totaal|totale)\s?:?$/i;

/**
 * The notes and totals that end a file. `bytes` reaches the end of the file and a record starts at `from`.
 * `isWhole` says that the table's first row is there too, so that totals can be added up.
 */
export function findFooter(bytes: Buffer, from: number, layout: Layout, isWhole: boolean): TextRecord[] {
  const head = { bytes, atEnd: true };
  const starts: number[] = [];
  eachRecord(head, from, layout.dialect, (_tokenizer, start) => starts.push(start) > 0);
  const recordAt = (at: number) => {
    let record: TextRecord | undefined;
    eachRecord(head, starts[at]!, layout.dialect, (tokenizer, start, end) => {
      record = textRecord(tokenizer, start, end);
      return false;
    });
    return record!;
  };
  const width = layout.names.length;
  if (width === 1)
    return starts.length > 0 && recordAt(starts.length - 1).cells[0] === '```' ? [recordAt(starts.length - 1)] : [];

  // Going up from the end, the footer reaches to the highest line that is surely a note, past any that might be.
  const tail: TextRecord[] = [];
  let length = 0;
  for (let at = starts.length - 1; at >= Number(isWhole); at--) {
    const record = recordAt(at);
    tail.push(record);
    if (record.openQuote) break;
    if (record.filled.length === 0) continue;
    const afterBlank = at > 0 && recordAt(at - 1).filled.length === 0;
    const rowsAbove = () => (isWhole ? starts.slice(0, at).map((_start, row) => recordAt(row)) : []);
    if (isNote(record, layout, afterBlank) || isTotal(record, layout, rowsAbove)) length = tail.length;
    else if (!mayBeNote(record, width)) break;
  }
  return tail.slice(0, length).reverse();
}

function mayBeNote({ cells, filled }: TextRecord, width: number): boolean {
  return kindOfCell(cells[0]!) === 'text' && (filled.length === 1 || cells.length < width);
}

function isNote({ cells, filled }: TextRecord, { names, firstColumn }: Layout, afterBlank: boolean): boolean {
  const text = cells[0]!;
  const isFullWidth = cells.length === names.length;
  if (kindOfCell(text) !== 'text' && !NOTE_MARK.test(text)) return false;
  if (NOTE_MARK.test(text)) {
    if (afterBlank || firstColumn === 'values') return filled.length <= 2 || !isFullWidth;
    return filled.length === 1 ? !isFullWidth || firstColumn !== 'prose' : cells.length < names.length - 1;
  }
  if (filled.length > 1 && (isFullWidth || !afterBlank)) return false;
  const words = filled.join(' ').split(/\s+/).length;
  if (firstColumn === 'values') return words >= (afterBlank ? 1 : 2) && (filled.length === 1 || text.includes(' '));
  if (filled.length > 1 || (firstColumn === 'prose' && (isFullWidth || !afterBlank))) return false;
  return words >= (afterBlank ? (names.length > 2 ? 2 : 4) : 6) || (words >= 3 && SENTENCE.test(text));
}

/** `Total` is also a name, so the row must be unlike the others, or hold their sum. */
function isTotal({ cells, filled }: TextRecord, { firstColumn }: Layout, rowsAbove: () => TextRecord[]): boolean {
  if (!TOTAL.test(filled[0]!) || filled.length < 2) return false;
  if (!filled.slice(1).every((cell) => kindOfCell(cell) === 'number')) return false;
  if (firstColumn === 'values' && (cells[0] === '' || cells[0] === filled[0])) return true;
  const rows = rowsAbove().filter((row) => row.filled.length > 0);
  if (rows.length === 0) return cells.length - filled.length >= 2;
  const amount = (cell = '') => Number(cell.replace(/[^\d.-]/g, '')) || 0;
  return cells.some((cell, column) => {
    const sum = rows.reduce((total, row) => total + amount(row.cells[column]), 0);
    return rows.length > 1 && sum !== 0 && Math.abs(sum - amount(cell)) < 0.006;
  });
}
