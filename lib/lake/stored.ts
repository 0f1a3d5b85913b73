import { createHash } from 'node:crypto';
import type { Settled } from '../core/dataset/survey';
import { UserError } from '../core/errors';
import type { RowCounts } from '../core/report/run-report';
import type { Column } from '../core/table/relation';
import type { OutputFormat } from '../core/write/spec';

/** The version of everything that is kept in a table's home folder. */
export const FORMAT_VERSION = 1;

export interface Versioned {
  readonly version: typeof FORMAT_VERSION;
}

/** Refuses what a later release stored, which this one might damage. */
export function known<Stored extends Versioned | undefined>(stored: Stored): Stored {
  if (stored && stored.version > FORMAT_VERSION) {
    throw new UserError(`This table was written by a later lakewash (format ${stored.version}). Upgrade lakewash.`);
  }
  return stored;
}

/** A short name for any JSON value, which shows nothing of it. Load ids are made by this, so it must not change. */
export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
}

export interface TableColumn extends Column {
  /** The places in it, by `Leaf.path`, where no file holds a value yet. They may still take any type. */
  readonly empty?: readonly string[];
  /** It proved personal, and the pipeline drops such columns, so it holds only nulls. */
  readonly dropped?: boolean;
}

/** What every load of a table must share. */
export interface Layout {
  /** `append` gives each load its own partitions. `replace` has one load. */
  readonly mode: 'append' | 'replace';
  /** A `csv` load holds its rows as Parquet too, and the table reads those. */
  readonly format: OutputFormat;
  /** Catalog names. */
  readonly partitionBy: readonly string[];
}

/** `table.json`: what the loads so far have settled. */
export interface TableState extends Versioned {
  readonly layout: Layout;
  /** How the source is read, and which of its columns are personal. */
  readonly input: Pick<Settled, 'schema' | 'columns'>;
  /** Partition columns included. New ones go last, and every file holds its columns in these types. */
  readonly columns: readonly TableColumn[];
  /** The entity types found so far, by column. */
  readonly found: readonly (readonly [column: string, entity: string])[];
}

/** `checked.json`: what loads under `output.data: false` have shown of personal data. Their types bind no later load. */
export interface CheckedState extends Versioned, Pick<TableState, 'found'> {
  /** Those of the source that are personal or have held a value. */
  readonly columns: readonly Column[];
}

/** The rows that a load has in the table. */
export interface LiveRows {
  readonly sourceVersion: string;
  /** A digest of the pipeline that washed them. */
  readonly pipeline: string;
  readonly rows: number;
  /** Where the files are, below the data folder. */
  readonly folder: string;
  /** Where the report and the quarantine are, below their folders. */
  readonly report: string;
  /** The files hold no column past this many of the table's. It is 0 under `output.data: false`. */
  readonly width: number;
  /** `col=value/` paths of the files; one empty path without `partitionBy`. */
  readonly partitions: readonly string[];
}

/** `loads/<id>.json`: the last attempt at one source object, and the rows that it has in the table. */
export interface LoadRecord extends Versioned {
  readonly id: string;
  /** The source's name for it: an object's key below the prefix. */
  readonly name: string;
  readonly status: 'SUCCEEDED' | 'FAILED' | 'REMOVED';
  readonly finishedAt: string;
  /** Set when the same source version and pipeline would fail in the same way. */
  readonly refused?: { readonly sourceVersion: string; readonly pipeline: string };
  readonly error?: string;
  readonly rows?: RowCounts;
  readonly report?: string;
  /** A failed re-upload leaves the rows of the upload before it. */
  readonly live?: LiveRows;
}
