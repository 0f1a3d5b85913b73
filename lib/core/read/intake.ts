import { closeSync, openSync, writeFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { athenaType, type DataType, parseAthenaType } from '../table/data-type';
import { Layouts } from './csv/layouts';
import { checkColumnCount } from './limits';
import type { ColumnSurvey, InputFile, ReadOptions, Workspace } from './model';
import { type Note, Notes } from './notes';
import type { Part } from './parts';
import { ScratchTable } from './scratch-table';
import type { SourceSpec } from './spec';
import type { TextFile } from './text/text-file';
import { type Evidence, mergeEvidence, noEvidence, Seen } from './types/evidence';
import { MissingValues } from './types/missing-values';
import { observe, readingsFor } from './types/observe';

export interface IntakeColumn extends Mutable<ColumnSurvey> {
  readonly slot: number;
  /** The type that settings or the origin ask for, when the survey can tell a value that does not fit it. */
  readonly required?: DataType;
}

/** What the intake of another thread gathered. */
export interface Gathered extends Pick<Intake, 'rows' | 'columns' | 'parts'> {
  readonly notes: readonly Note[];
}

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

const NO_SLOT = -1;
const PAUSE_EVERY_MS = 50;
const VALUES_THAT_SET_A_PATTERN = 20;

/** What the readers of all formats add to, file after file: columns, rows, parts and notes. */
export class Intake {
  readonly columns: IntakeColumn[] = [];
  readonly parts: Part[] = [];
  readonly notes = new Notes();
  readonly table: ScratchTable;
  readonly missing: MissingValues;
  readonly layouts: Layouts;
  rows = 0;
  rejected = 0;
  rejectedFile?: string;
  onPause?: (bytesIntoFile: number) => void;
  private rejects?: number;
  private readonly byName = new Map<string, IntakeColumn>();
  /** Kept apart until the end, as text is observed in place and would pass for a value of the declared type. */
  private readonly typed = new Map<IntakeColumn, Evidence>();
  private pausedAt = performance.now();

  constructor(
    readonly engine: Workspace,
    readonly options: ReadOptions,
  ) {
    this.table = new ScratchTable(engine.scratch, (part) => this.parts.push(part));
    this.missing = new MissingValues(options.source.missingValues ?? []);
    this.layouts = new Layouts(options.holdsPersonalData);
  }

  /** How many more rows are wanted. */
  get room(): number {
    return (this.options.firstRows ?? Infinity) - this.rows;
  }

  /** Columns are matched by name, whatever its letter case. */
  column(name: string, file: InputFile): IntakeColumn {
    const folded = name.toLowerCase();
    const known = this.byName.get(folded);
    if (known) return known;
    const typeIn = (source?: SourceSpec) => {
      const type = Object.entries(source?.columns ?? {}).find(([key]) => key.trim().toLowerCase() === folded)?.[1];
      return type === undefined ? undefined : parseAthenaType(type);
    };
    const declared = typeIn(file.source);
    const wanted = typeIn(this.options.source) ?? declared;
    const required = wanted && readingsFor(wanted) ? wanted : undefined;
    const evidence = noEvidence();
    if (required) evidence.fits = readingsFor(required);
    return this.addColumn({ name, evidence, declared, required }, file.name);
  }

  private addColumn(found: Omit<IntakeColumn, 'slot'>, file: string): IntakeColumn {
    checkColumnCount(this.columns.length + 1, file);
    const column = { ...found, slot: this.columns.length };
    this.columns.push(column);
    this.byName.set(column.name.toLowerCase(), column);
    return column;
  }

  /** Adds what is known of a column from files that may declare its type. */
  addEvidence(column: IntakeColumn, evidence: Evidence): void {
    if (!evidence.declared) column.evidence = mergeEvidence(column.evidence, evidence);
    else this.typed.set(column, mergeEvidence(this.typed.get(column) ?? noEvidence(), evidence));
  }

  /** Adds the files that come next, which another thread has read. */
  absorb({ rows, columns, parts, notes }: Gathered): void {
    const named = (name = '') => this.byName.get(name.toLowerCase());
    for (const note of notes) {
      // That thread could not know which columns were text already.
      const places = note.places.filter(({ column }) => named(column)?.evidence.fits !== 0);
      const count = note.count - note.places.length + places.length;
      if (count > 0) this.notes.merge([{ ...note, count, places }]);
    }
    const slots = columns.map((theirs) => {
      const known = named(theirs.name) ?? this.addColumn({ ...theirs, evidence: noEvidence() }, 'The input');
      this.addEvidence(known, theirs.evidence);
      known.trailing &&= theirs.trailing;
      return known.slot;
    });
    for (const part of parts) {
      if (part.kind === 'text') this.addPart({ ...part, slots: part.slots.map((slot) => slots[slot] ?? NO_SLOT) });
    }
    this.rows += rows;
  }

  /** For the row that rules out a column's last reading. That is an error when the column was given a type. */
  turnedToText({ name, required, evidence }: IntakeColumn, text: TextFile, offset: number): void {
    if (required) {
      const fix = 'Change its type in source.columns, or list the value in source.missingValues.';
      throw text.errorAt(offset, `the value of "${name}" is not a valid ${athenaType(required)}. ${fix}`);
    }
    if (evidence.filled - evidence.markers <= VALUES_THAT_SET_A_PATTERN || evidence.seen & Seen.code) return;
    this.notes.add('unlikeOthers', () => ({ ...text.placeOf(offset), column: name }));
  }

  /** Surveys the values of a file's `col=value` folders. A column of the file's own wins over a folder's. */
  addPartition(file: InputFile): [slot: number, value: Buffer][] {
    return Object.entries(file.partition ?? {}).flatMap(([name, text]) => {
      const known = this.columns.length;
      const column = this.column(name.trim(), file);
      const { slot, evidence } = column;
      if (slot === known) column.fromFolders = true;
      const value = Buffer.from(text ?? '');
      if (value.length === 0 || this.missing.includes(value)) return [];
      observe(evidence, value, 0, value.length);
      evidence.seen |= Seen.uncounted;
      return [[slot, value]];
    });
  }

  /** Adds files that the engine reads where they are. */
  addPart(part: Part): void {
    this.table.endPart();
    const last = this.parts.at(-1);
    const joins = last?.kind === 'text' && part.kind === 'text';
    if (joins && isDeepStrictEqual([last.slots, last.dialect], [part.slots, part.dialect])) {
      last.files.push(...part.files);
      last.longestRow = Math.max(last.longestRow, part.longestRow);
    } else this.parts.push(part);
  }

  /** Quarantines a bad row, or fails the run. */
  reject(text: TextFile, offset: number, row: Buffer, fault: string, fix: string): void {
    if (this.options.source.badRows !== 'quarantine') {
      throw text.errorAt(offset, `${fault}. ${fix}. To set such rows aside, set source.badRows to quarantine.`);
    }
    const place = text.placeOf(offset);
    this.rejected++;
    this.notes.add('rejected', () => place);
    this.rejectedFile ??= this.engine.scratch.file('.jsonl');
    this.rejects ??= openSync(this.rejectedFile, 'w', 0o600);
    const entry = { ...place, fault, text: row.toString().replace(/\r?\n?$/, '') };
    writeFileSync(this.rejects, `${JSON.stringify(entry)}\n`);
  }

  /** Lets signals and timers run now and then, since reading seldom waits. */
  async pause(bytesIntoFile: number): Promise<void> {
    if (performance.now() - this.pausedAt < PAUSE_EVERY_MS) return;
    this.onPause?.(bytesIntoFile);
    await nextTurn();
    this.engine.signal?.throwIfAborted();
    this.pausedAt = performance.now();
  }

  close(): void {
    for (const [column, evidence] of this.typed) column.evidence = mergeEvidence(column.evidence, evidence);
    this.table.endPart();
    if (this.rejects !== undefined) closeSync(this.rejects);
  }
}
