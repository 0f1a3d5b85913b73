import type { S3Folder } from '../aws/s3-folder';
import type { SessionOptions } from '../core/session';
import type { Pipeline } from '../core/spec/pipeline';
import { catalogNames } from '../core/write/catalog-names';
import type { WritingSpec } from '../core/write/spec';
import type { LakeEvent } from './announcements';
import type { Change } from './commit-record';
import type { Deployment } from './deployment';
import type { Home } from './home';
import type { PersonalKeys } from './personal-keys';
import type { Found, Source } from './source';
import type { Layout, TableState } from './stored';

/** Where a table's rows become visible. */
export interface Destination {
  /** Throws a `UserError` when something that lakewash did not make is there. */
  exists(): Promise<boolean>;
  /** Shows each change's `after` rows in place of its `before`. Columns may be added. It can be repeated. */
  update(state: TableState, changes: readonly Change[]): Promise<void>;
  /** Shows the changes' `after` rows and no others, all at once and under any columns. It can be repeated. */
  replace(state: TableState, changes: readonly Change[]): Promise<void>;
}

export interface MirroredCommit {
  readonly state: TableState;
  readonly changes: readonly Change[];
  readonly pipeline: Pipeline;
  readonly replacesAll: boolean;
  readonly origin: Found['origin'];
}

/** What a commit works with. */
export interface TableStore extends Pick<Deployment, 'keepReplacedSeconds'> {
  readonly data: S3Folder;
  readonly home: Home;
  readonly destination: Destination;
  /** Gives another store the same rows, before the commit is written down, or says why not. It may be called again. */
  mirror?(table: TableStore, commit: MirroredCommit): Promise<string | undefined>;
  /** May be called again with the same events. */
  announce?(events: readonly LakeEvent[]): Promise<void>;
}

/** One table, with all that the steps of a round work with. */
export interface LakeTable extends TableStore, Pick<Deployment, 'mode' | 'sliceBytes' | 'wholeBytes'> {
  readonly source: Source;
  /** For a copy from one database to another. */
  readonly personalKeys?: PersonalKeys;
  /** Read once a round, so that a deployment in the middle of one does not change it. */
  pipeline(): Promise<Pipeline>;
  sessionOptions(): Promise<SessionOptions>;
}

/** None of Athena's CSV readers gives back line breaks, or quoted text beside types and nulls, so a CSV table reads a Parquet copy. */
export function forCatalog(pipeline: Pipeline): Pipeline {
  const output: WritingSpec = { withParquet: true };
  return pipeline.output.format === 'csv' ? { ...pipeline, output: { ...pipeline.output, ...output } } : pipeline;
}

export function layoutOf(mode: Layout['mode'], { output }: Pipeline): Layout {
  return {
    mode,
    format: output.format ?? 'parquet',
    partitionBy: [...new Set(output.partitionBy?.flatMap((name) => catalogNames([name.trim()])))],
  };
}
