import type { Engine } from '../engine/engine';
import type { Scratch } from '../engine/scratch';
import type { DataType } from '../table/data-type';
import type { Relation } from '../table/relation';
import type { Layout } from './csv/model';
import type { Note } from './notes';
import type { SourceSpec } from './spec';
import type { DateOrder, DecimalMark, Evidence } from './types/evidence';

/** A local file to read. Remote inputs are fetched into the engine's scratch folder first. */
export interface InputFile {
  readonly path: string;
  /** Names the file in messages; its extensions give the format. */
  readonly name: string;
  /** Values of the `col=value` folders above it. */
  readonly partition?: Readonly<Record<string, string | null>>;
  /** Settings that its origin declares, such as a catalog table's SerDe options. The user's own win. */
  readonly source?: SourceSpec;
  /** Set by `fetchSlice` when `path` holds only a part of the file. */
  readonly slice?: SlicePlace;
  /** Set when threads share the file: only the rows, or Avro blocks, that start in these bytes are read. */
  readonly range?: { readonly start: number; readonly end: number };
}

export type ScratchFiles = Pick<Scratch, 'file'>;

/** What the readers of all formats but Parquet need of the engine. */
export interface Workspace extends Pick<Engine, 'threads' | 'signal'> {
  readonly scratch: ScratchFiles;
}

/** Where a slice lies in its file. */
export type SlicePlace =
  | { readonly kind: 'rows'; readonly firstRow: number; readonly rows: number }
  | {
      readonly kind: 'text';
      /** The number, in the whole file, of the slice's first line. */
      readonly firstLine: number;
      readonly isFirst: boolean;
      readonly isLast: boolean;
      readonly encoding: string;
      /** For delimited text; JSON Lines has none. */
      readonly layout?: Layout;
    };

export interface ReadOptions {
  readonly source: SourceSpec;
  /** Whether a row holds personal data, so that it is never taken for a header. */
  readonly holdsPersonalData: (cells: readonly string[]) => boolean;
  /** Read only this many rows, for a quick look. Types are then judged on those rows alone. */
  readonly firstRows?: number;
  /** Told the share surveyed, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

/** What a slice's rows look like. Plain JSON with no cell value in it; surveys of slices merge. */
export interface ReadSurvey {
  /** Rows that the relation gives. */
  readonly rows: number;
  /** Bad rows set aside, beyond `rows`. */
  readonly rejected: number;
  readonly columns: readonly ColumnSurvey[];
  readonly notes: readonly Note[];
  /** It saw only some of the rows, so columns that settings name may be absent. */
  readonly partial?: boolean;
}

export interface ColumnSurvey {
  readonly name: string;
  readonly evidence: Evidence;
  /** The type that the file's origin declares for it. */
  readonly declared?: DataType;
  /** It stands after a trailing separator, and is a column only if it holds a value. */
  readonly trailing?: boolean;
  /** It comes from `col=value` folders, and so follows the files' own columns. */
  readonly fromFolders?: boolean;
}

export interface SchemaColumn {
  readonly name: string;
  readonly type: DataType;
  /** Cells that hold a value, where they are few and the survey counted them. */
  readonly filled?: number;
  /** It has only ever been empty, so a later load may give it any type. */
  readonly undecided?: boolean;
  /** Its type was given in the settings, not inferred. */
  readonly given?: boolean;
  readonly dateOrder?: DateOrder;
  readonly decimalMark?: DecimalMark;
  /** Digits before the point in its longest number, when a double could not hold every value. */
  readonly wholeDigits?: number;
  /** Places in a nested column, as `Leaf.path` spells them, that have only ever been empty. */
  readonly undecidedPaths?: readonly string[];
}

/** The settled columns, and how their text becomes values. Plain JSON, stored with a deployed table. */
export interface ReadSchema {
  readonly columns: readonly SchemaColumn[];
}

export interface SettledTypes {
  readonly schema: ReadSchema;
  readonly rows: number;
  readonly rejected: number;
  readonly notes: readonly string[];
}

/** Files that have been surveyed and can be queried. */
export interface OpenFiles {
  readonly survey: ReadSurvey;
  /** A scratch file that holds the rejected rows, with their true values. */
  readonly rejectedFile?: string;
  /** The rows under a schema settled from this survey and any others. Columns that these files lack are null. */
  relation(schema: ReadSchema): Promise<Relation>;
}
