import type { RowCounts } from '../core/report/run-report';
import type { EVENT_TYPES } from './deployment';

export interface PersonalColumn {
  readonly column: string;
  readonly entity: string;
  /** Earlier loads held the column unmasked. They are masked by the same commit. */
  readonly late: boolean;
}

/** What a commit tells the world about one load. It holds no cell value. */
export interface LakeEvent {
  readonly type: keyof typeof EVENT_TYPES;
  readonly detail: {
    /** The same for a repeat of the same event. */
    readonly commit: string;
    readonly load: string;
    readonly source: string;
    /** The URL of the folder that holds the load's files. */
    readonly files?: string;
    readonly report?: string;
    readonly error?: string;
    readonly rows?: RowCounts;
    readonly findings?: Readonly<Record<string, number>>;
    readonly columns?: readonly PersonalColumn[];
  };
}
