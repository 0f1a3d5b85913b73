import type { Note } from '../notes';

/** `quote` and `escape` are empty for none. */
export interface Dialect {
  readonly delimiter: string;
  readonly quote: string;
  readonly escape: string;
  /** Outside quotes the escape is a character like any other, as Spark writes it. */
  readonly escapesOnlyInQuotes?: boolean;
}

/** Dumps of MySQL, PostgreSQL and Hive, which part cells with tabs or Ctrl-A, write null as `\N`. */
export const marksNulls = ({ delimiter }: Pick<Dialect, 'delimiter'>): boolean =>
  delimiter === '\t' || delimiter === '\x01';

/** How a delimited file is laid out, as its head shows. Plain JSON, with no value in it but the column names. */
export interface Layout {
  readonly dialect: Dialect;
  /** The head shows no escaped line break, but the file is of a kind that may hold one. */
  readonly mayEscapeBreaks: boolean;
  readonly names: readonly string[];
  /** The last name stands for the blank after a trailing separator. */
  readonly trailing: boolean;
  /** The offset of the first row of data. */
  readonly dataStart: number;
  /** What comes before that: nothing, a header on one line, or more. */
  readonly above: 'nothing' | 'header' | 'more';
  /** The line end of a one-line header. */
  readonly lineEnd?: string;
  /** What the first column holds, which a note below the table would not fit. */
  readonly firstColumn: 'values' | 'words' | 'prose';
  /** A row like the header cannot be data, since some column holds numbers, dates or booleans. */
  readonly headerIsUnlikeRows: boolean;
  readonly setAside: readonly (readonly [kind: Note['kind'], offset: number])[];
}
