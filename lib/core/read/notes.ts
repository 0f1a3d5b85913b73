import { counted, grouped } from '../wording';

const WORDING = {
  title: (count: number) => `Set aside ${counted(count, 'line')} above the header`,
  units: (count: number) => `Set aside ${counted(count, 'row')} of units or dashes below the header`,
  footer: (count: number) => `Set aside ${counted(count, 'line')} of notes or totals below the table`,
  empty: (count: number) => `Set aside ${counted(count, 'empty row')}`,
  repeatedHeader: (count: number) => `Set aside ${counted(count, 'repeat')} of the header`,
  short: (count: number) => `Filled ${counted(count, 'short row')} with missing values`,
  rejected: (count: number) => `Quarantined ${counted(count, 'bad row')}`,
  emptyFile: (count: number) => `Skipped ${counted(count, 'empty file')}`,
  formula: (count: number) =>
    `Read ${counted(count, 'formula')} with no saved result as missing; save the workbook in Excel to fill them`,
  unlikeOthers: (count: number) =>
    `Kept ${counted(count, 'column')} as text for a value unlike the numbers or dates above it; list it in source.missingValues if it means "no value"`,
  int96: (count: number) =>
    `Cut the nanoseconds from ${counted(count, 'column')} of INT96 time stamps, to keep dates before 1677 or after 2262`,
  stackedHeader: () => 'Joined a second row of labels to the names above it',
  noHeader: () => 'The first row reads as data, so columns are numbered; pass --header if it is a header',
  wrapped: () =>
    'Read the rows from the list inside a JSON object, and set its other keys aside; source.rowsAt chooses otherwise',
  table: () =>
    'Read the JSON as a table that is stored by column, by row label or as lists, and set aside anything around it',
  uneven: () => 'Read the JSON as it is nested; it would be a table if its columns or lists all had the same shape',
  oneObject: () => 'Read a JSON object as one row; if it holds the rows, set source.rowsAt or source.orient',
  otherSheets: () => 'Only the first sheet with a table was read; choose another with --sheet',
};

/** Something that was done to the input, with the first few places. Holds no cell value. */
export interface Note {
  readonly kind: keyof typeof WORDING;
  count: number;
  readonly places: Place[];
}

export interface Place {
  readonly file: string;
  readonly line?: number;
  readonly column?: string;
}

const PLACES_LISTED = 12;

export class Notes {
  readonly all: Note[] = [];

  /** Finding a line number costs time, so `place` is called only for those that are listed. */
  add(kind: Note['kind'], place: () => Place): void {
    const note = this.of(kind);
    note.count++;
    if (note.places.length < PLACES_LISTED) note.places.push(place());
  }

  merge(notes: readonly Note[]): void {
    for (const { kind, count, places } of notes) {
      const note = this.of(kind);
      note.count += count;
      note.places.push(...places.slice(0, PLACES_LISTED - note.places.length));
    }
  }

  sentences(): string[] {
    return this.all.map(({ kind, count, places }) => {
      const files = [...new Set(places.map(({ file }) => file))].map((file) => {
        const lines = places
          .filter((place) => place.file === file && place.line)
          .map(({ line, column }) => (column ? `${line} in "${column}"` : line));
        return lines.length === 0 ? file : `${file}, ${lines.length === 1 ? 'line' : 'lines'} ${lines.join(', ')}`;
      });
      const more = count > places.length ? ` and ${grouped(count - places.length)} more` : '';
      return `${WORDING[kind](count)} (${files.join('; ')}${more}).`;
    });
  }

  private of(kind: Note['kind']): Note {
    const known = this.all.find((note) => note.kind === kind);
    if (known) return known;
    this.all.push({ kind, count: 0, places: [] });
    return this.all.at(-1)!;
  }
}
