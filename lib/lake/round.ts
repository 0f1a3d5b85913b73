import { inParallel } from '../aws/batches';
import { isPassing } from '../aws/errors';
import type { S3Folder, S3Object } from '../aws/s3-folder';
import type { Settled, Survey } from '../core/dataset/survey';
import { UserError } from '../core/errors';
import type { Address } from '../core/run/passes/model';
import type { Receipt } from '../core/run/receipts';
import type { Pipeline } from '../core/spec/pipeline';
import type { Commit } from './commit-record';
import { describeFault, describeShortage } from './faults';
import type { Request } from './inbox';
import type { LakeTable, TableStore } from './lake-table';
import { LeaseLost } from './lease';
import { range } from './numbers';
import { type Found, type Piece, type Slice, SourceChanged, type Uncut } from './source';
import type { TableColumn, TableState } from './stored';
import type { Work } from './work';

export interface PlannedLoad {
  readonly id: string;
  readonly name: string;
  readonly sourceVersion: string;
  readonly origin?: Found['origin'];
  readonly slices: number;
}

/** Why a piece of work gave no result. Only a `fault` may go away when it is tried again. */
export interface Failure {
  readonly failure: 'refused' | 'fault' | 'changed' | 'unfinished';
  readonly message: string;
}

export type Outcome<Result> = { readonly result: Result } | Failure;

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
interface RoundFiles {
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

type Place = readonly (string | number)[];

/** One pass of the lease holder: from the plan to the commit. Each step can be repeated. */
export class Round<Table extends TableStore = LakeTable> {
  private readonly files: S3Folder;

  constructor(
    readonly table: Table,
    readonly id: string,
  ) {
    this.files = table.home.rounds.folder(`${id}/`);
  }

  /** Every step after the plan starts here. */
  static async resume<Table extends TableStore>(table: Table, id: string): Promise<Round<Table>> {
    if (await table.home.lease.keep(id)) return new Round(table, id);
    throw new LeaseLost('Another run has taken over the table, and does this work again.');
  }

  /** Where this round puts a load's files, report and quarantine, below their folders. */
  folderOf(load: string): string {
    return `${this.id}/${load}/`;
  }

  rewrittenFolderOf(load: string): string {
    return `${this.id}/${load}-rewritten/`;
  }

  save<Kind extends keyof RoundFiles>(kind: Kind, value: RoundFiles[Kind], ...place: Place): Promise<void> {
    return this.files.write(fileName(kind, place), value);
  }

  find<Kind extends keyof RoundFiles>(kind: Kind, ...place: Place): Promise<RoundFiles[Kind] | undefined> {
    return this.files.read(fileName(kind, place));
  }

  async get<Kind extends keyof RoundFiles>(kind: Kind, ...place: Place): Promise<RoundFiles[Kind]> {
    const value = await this.find(kind, ...place);
    if (value === undefined) throw new Error(`The working file ${this.files.url}${fileName(kind, place)} is missing.`);
    return value;
  }

  /** All of a numbered series of results, or why one is missing. What the map reported is not trusted. */
  async gather<Kind extends Series>(kind: Kind, count: number, ...place: Place): Promise<Outcome<ResultOf<Kind>[]>> {
    const outcomes = await inParallel(range(count), async (number) => {
      return ((await this.find(kind, ...place, number)) ?? UNFINISHED) as Outcome<ResultOf<Kind>>;
    });
    return outcomes.find(isFailure) ?? { result: outcomes.flatMap((one) => (isFailure(one) ? [] : [one.result])) };
  }
}

type Series = 'probed' | 'survey' | 'receipt';
type ResultOf<Kind extends Series> = Exclude<RoundFiles[Kind], Failure>['result'];

const UNFINISHED: Failure = {
  failure: 'unfinished',
  message: 'A function crashed, timed out or was throttled on every try. Its log says which.',
};

const fileName = (kind: string, place: Place) => `${[kind, ...place].join('/')}.json`;

export const isFailure = (outcome: object): outcome is Failure => 'failure' in outcome;

export function failureOf(error: unknown): Failure {
  if (error instanceof SourceChanged) return { failure: 'changed', message: 'The source changed during the load.' };
  const shortage = describeShortage(error);
  if (shortage) return { failure: 'refused', message: shortage };
  return { failure: error instanceof UserError ? 'refused' : 'fault', message: describeFault(error) };
}

/** Bad input fails its own load. Anything else fails the step, which is tried again. */
export async function unlessRefused<Result>(work: () => Result | Promise<Result>): Promise<Outcome<Result>> {
  try {
    return { result: await work() };
  } catch (error) {
    const failure = failureOf(error);
    if (failure.failure === 'fault') throw error;
    return failure;
  }
}

/** For work on one load among many: whatever would fail again fails that load, so that it cannot block the table. */
export async function isolated<Result>(work: () => Result | Promise<Result>): Promise<Outcome<Result>> {
  try {
    return { result: await work() };
  } catch (error) {
    if (isPassing(error)) throw error;
    return failureOf(error);
  }
}
