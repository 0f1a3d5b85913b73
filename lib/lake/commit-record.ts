import type { LakeEvent } from './announcements';
import type { Request } from './inbox';
import type { CheckedState, LoadRecord, TableState, Versioned } from './stored';

export interface Change {
  readonly before?: LoadRecord;
  readonly after: LoadRecord;
}

/** `commit.json`: all that a round decided. Once it is written it is carried out, by a later round if need be. */
export interface Commit extends Versioned {
  /** Left out when the table's rows do not change. */
  readonly state?: TableState;
  /** In its place, for a job without data. */
  readonly checked?: CheckedState;
  readonly changes: readonly Change[];
  /** The changes list every load that has rows, and the table switches to them at once. */
  readonly isWhole: boolean;
  /** Replaced files show personal values, so all of them are deleted at once. */
  readonly exposed: boolean;
  /** Folders of reports that show them too, though their loads stay. */
  readonly withdrawn: readonly string[];
  readonly events: readonly LakeEvent[];
  /** The requests that this commit answers. */
  readonly tickets: readonly string[];
  readonly requeue: readonly Request[];
}
