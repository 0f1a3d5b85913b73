import type { S3Object } from '../aws/s3-folder';
import type { Settled, Survey } from '../core/dataset/survey';
import type { Address } from '../core/run/passes/model';
import type { Receipt } from '../core/run/receipts';
import type { Pipeline } from '../core/spec/pipeline';
import type { Commit } from './commit-record';
import type { Request } from './inbox';
import type { Failure, Outcome } from './outcome';
import type { Found, Piece, Slice, Uncut } from './source';
import type { TableColumn, TableState } from './stored';
import type { Work } from './work';

export interface PlannedLoad {
  readonly id: string;
  readonly name: string;
  readonly sourceVersion: string;
  readonly origin?: Found['origin'];
  readonly slices: number;
}

export interface OutlinedLoad extends Omit<PlannedLoad, 'slices'> {
  readonly cut: Outcome<readonly Piece[]>;
}

/** A round's work, before large text has been probed. */
export interface Outline {
  readonly loads: readonly OutlinedLoad[];
  /** Ids of loads whose source was deleted. */
  readonly removed: readonly string[];
  /** The round's loads become the whole table, together or not at all. */
  readonly replacesAll: boolean;
  readonly rebuild: boolean;
  readonly tickets: readonly string[];
  readonly requeue: readonly Request[];
}

export interface Plan extends Omit<Outline, 'loads'> {
  readonly loads: readonly PlannedLoad[];
  readonly refused: readonly (PlannedLoad & Failure)[];
  readonly tasks: number;
}

interface ProbeJob {
  readonly piece: Uncut;
  readonly load: string;
  /** The piece's place in its load. */
  readonly at: number;
  readonly index: number;
}

export interface SliceJob {
  readonly load: string;
  readonly number: number;
  /** How many slices the load has. */
  readonly of: number;
  readonly slice: Slice;
}

interface Settlement {
  readonly input?: TableState['input'];
  /** Loads that added a column, changed a type or proved a column personal. */
  readonly shapers: readonly string[];
  /** Loads that would have other columns if they came alone. */
  readonly shaped: readonly string[];
  readonly failures: Readonly<Record<string, Failure>>;
  /** The time that every slice's recipe and rules go by. */
  readonly now: number;
}

/** The works of the passes after the first, and the loads for which none could be planned. */
export interface Agenda {
  readonly works: readonly Work[];
  readonly stopped: Readonly<Record<string, Failure>>;
}

/** What one part of a pass did. */
export interface PartDone extends Receipt {
  readonly columns: readonly TableColumn[];
  /** The rows that it took from the source. */
  readonly read: number;
  /** What it left for the next pass. */
  readonly sent: readonly { readonly address: Address; readonly bytes: number }[];
}

/** One file to bring up to the table's columns. */
export interface RewriteJob extends S3Object {
  readonly load: string;
  readonly number: number;
  readonly folder: string;
}

export interface RewriteTask {
  readonly before: readonly TableColumn[];
  readonly jobs: readonly RewriteJob[];
}

export interface Rewritten {
  readonly load: string;
  readonly rows: number;
  readonly files: readonly string[];
}

export interface Draft {
  readonly commit: Commit;
  /** The files that must be rewritten first, and what is committed instead if that fails. */
  readonly rewrite?: { readonly tasks: number; readonly loads: readonly string[]; readonly fallback: Commit };
}

/** What the steps of a round leave for each other. */
export interface RoundFiles {
  outline: Outline;
  probe: ProbeJob;
  probed: Outcome<unknown>;
  plan: Plan;
  pipeline: Pipeline;
  task: readonly SliceJob[];
  survey: Outcome<Survey>;
  settled: Settled;
  settlement: Settlement;
  agenda: Agenda;
  /** A slice that is read again once its question has been answered. */
  slice: Slice;
  receipt: Outcome<PartDone>;
  draft: Draft;
  state: TableState;
  rewrite: RewriteTask;
  rewritten: readonly Rewritten[];
}
