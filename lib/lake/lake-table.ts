import type { S3Folder } from '../aws/s3-folder';
import type { SessionOptions } from '../core/run/session';
import type { Pipeline } from '../core/spec/pipeline';
import { catalogNames } from '../core/write/catalog-names';
import type { LakeEvent } from './announcements';
import type { Change } from './commit-record';
import type { Deployment } from './deployment';
import type { Home } from './home';
import type { Outcome, Round } from './round';
import type { Source } from './source';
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

/** What a commit works with. */
export interface TableStore extends Pick<Deployment, 'keepReplacedSeconds'> {
  readonly data: S3Folder;
  readonly home: Home;
  readonly destination: Destination;
  /** Gives another store the same rows, before the commit is written down. It may be called again. */
  mirror?(round: Round<TableStore>, state: TableState, changes: readonly Change[]): Promise<Outcome<void>>;
  /** May be called again with the same events. */
  announce?(events: readonly LakeEvent[]): Promise<void>;
}

/** One table, with all that the steps of a round work with. */
export interface LakeTable extends TableStore, Pick<Deployment, 'mode' | 'sliceBytes' | 'wholeBytes'> {
  readonly source: Source;
  /** Read once a round, so that a deployment in the middle of one does not change it. */
  pipeline(): Promise<Pipeline>;
  sessionOptions(): Promise<SessionOptions>;
}

export function layoutOf(mode: Layout['mode'], { output }: Pipeline): Layout {
  return {
    mode,
    format: output.format === 'jsonl' ? 'jsonl' : 'parquet',
    partitionBy: [...new Set(output.partitionBy?.flatMap((name) => catalogNames([name.trim()])))],
  };
}
