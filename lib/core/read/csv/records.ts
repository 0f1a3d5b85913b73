import { type CellKind, kindOfCell } from '../types/observe';
import type { Dialect } from './model';
import { INCOMPLETE, Tokenizer } from './tokenizer';

/** A record as text, for judging a file's head and tail. */
export interface TextRecord {
  readonly start: number;
  readonly end: number;
  readonly cells: readonly string[];
  /** The cells that are not blank. */
  readonly filled: readonly string[];
  readonly openQuote: boolean;
  readonly irregular: boolean;
}

export function textRecord(tokenizer: Tokenizer, start: number, end: number): TextRecord {
  const cells = tokenizer.texts().map((cell) => cell.trim());
  return {
    start,
    end,
    cells,
    filled: cells.filter(Boolean),
    openQuote: tokenizer.openQuote,
    irregular: tokenizer.irregular,
  };
}

/** The first bytes of a file. */
export interface Head {
  readonly bytes: Buffer;
  readonly atEnd: boolean;
}

const tokenizers = new Map<string, Tokenizer>();

/** Calls `visit` for each whole record from `from` on, until it returns false. */
export function eachRecord(
  { bytes, atEnd }: Head,
  from: number,
  dialect: Dialect,
  visit: (tokenizer: Tokenizer, start: number, end: number) => boolean,
): void {
  const key = JSON.stringify(dialect);
  const tokenizer = tokenizers.get(key) ?? new Tokenizer(dialect);
  tokenizers.set(key, tokenizer);
  tokenizer.use(bytes, atEnd);
  for (let start = from; start < bytes.length; ) {
    const end = tokenizer.next(start);
    if (end === INCOMPLETE || !visit(tokenizer, start, end)) break;
    start = end;
  }
  tokenizer.use(Buffer.alloc(0), true);
}

/** What most of a column's filled cells are. */
export function kindOfColumn(records: readonly TextRecord[], column: number): CellKind {
  const kinds = records.map(({ cells }) => kindOfCell(cells[column] ?? '')).filter((kind) => kind !== 'empty');
  const common = mostCommon(kinds) ?? 'empty';
  return common === 'empty' || kinds.filter((kind) => kind === common).length * 2 > kinds.length ? common : 'text';
}

export const isTyped = (kind: CellKind): boolean => kind !== 'text' && kind !== 'empty';

/** Of values that are equally common, the first to appear. */
export function mostCommon<T>(values: readonly T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
