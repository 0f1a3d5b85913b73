import { nextLineStart } from '../text/lines';
import type { Layout } from './model';
import { INCOMPLETE, Tokenizer } from './tokenizer';

/** The engine gives each thread this many bytes of a file, and each thread guesses where its first row starts. */
export const SEAM_BYTES = 4_000_000;

export const nextSeam = (offset: number): number => Math.max(1, Math.ceil(offset / SEAM_BYTES)) * SEAM_BYTES;

/** Whether a line inside the quoted cells of a row could pass for a row itself, which makes the engine's guess fail. */
export function holdsFalseRow(row: Buffer, { dialect, names }: Layout): boolean {
  const tokenizer = new Tokenizer(dialect);
  tokenizer.use(row, true);
  for (let line = nextLineStart(row, 0, true); line < row.length; line = nextLineStart(row, line, true)) {
    if (tokenizer.next(line) === INCOMPLETE || tokenizer.openQuote || tokenizer.count >= names.length) return true;
  }
  return false;
}
