// What the constructs, the handlers and the CLI agree on. Constructs load this file, so it imports nothing.

export const DEPLOYMENT_VARIABLE = 'LAKEWASH_DEPLOYMENT';

/** The settings of one deployed pipeline. Places are `s3://` URLs. */
export interface Deployment {
  readonly database: string;
  readonly table: string;
  /** The table's files, which analysts may read. */
  readonly data: string;
  /** Records, reports, quarantine and working files, which they may not. */
  readonly home: string;
  /** The watched prefix, or the URL of a catalog or database table. */
  readonly source: string;
  /** The secret with a source database's password. */
  readonly sourceSecret?: string;
  /** A database table that gets the rows as well. */
  readonly target?: { readonly url: string; readonly secret: string };
  /** Where the pipeline's `datasets` are. Its own file cannot hold names that are known only at deployment. */
  readonly datasets?: Readonly<Record<string, readonly string[]>>;
  /** The checked pipeline, as JSON. */
  readonly pipeline: string;
  /** The secret that holds the masking key. */
  readonly keySecret: string;
  readonly mode: 'append' | 'replace';
  readonly sliceBytes: number;
  /** The most input that one function takes when it cannot be cut. */
  readonly wholeBytes: number;
  /** How long replaced files stay, for queries that are still reading them. */
  readonly keepReplacedSeconds: number;
}

/** What an execution may be started with, beside an S3 event. */
export interface Order {
  /**
   * `backfill` loads what is not loaded yet, `refresh` does so on a schedule, `rebuild` redoes everything, and `sweep`
   * only cleans up and takes over work that was left waiting.
   */
  readonly lakewash: 'backfill' | 'refresh' | 'rebuild' | 'sweep';
}

/** Says that an execution ended badly, so that the table's lease can be freed from it. */
export interface Recovery {
  readonly lakewash: 'recover';
  /** Its ARN. */
  readonly execution: string;
  readonly status: string;
}

/** The Systems Manager parameter by which the CLI finds a table's pipeline. */
export const directoryEntryName = (database: string, table: string): string => `/lakewash/${database}/${table}`;

export interface DirectoryEntry {
  readonly stateMachineArn: string;
  readonly data: string;
  readonly home: string;
}

const LONGEST_STEM = 240;

/** The table that shows a table's rows while all of its partitions are switched. */
export const standInName = (table: string): string => `${table.slice(0, LONGEST_STEM)}__switching`;

export const EVENT_SOURCE = 'lakewash';

export const EVENT_TYPES = {
  succeeded: 'Load Succeeded',
  failed: 'Load Failed',
  removed: 'Load Removed',
  ruleFailed: 'Rule Failed',
  personalData: 'Personal Data Found',
} as const;

/** The event by which an execution that has used up its rounds starts the next. */
export const WORK_WAITING = 'Work Waiting';

export const METRIC_NAMESPACE = 'lakewash';
export const METRIC_DIMENSION = 'Table';

export type MetricName =
  | 'LoadsSucceeded'
  | 'LoadsFailed'
  | 'RuleFailures'
  | 'RowsWritten'
  | 'RowsRejected'
  | 'Findings'
  | 'LatePersonalColumns';
