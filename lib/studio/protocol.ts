// What the server and the page exchange. The calls themselves are declared in server/calls.
import type { Step } from '../core/recipe/model';
import type { Rule } from '../core/rules/model';
import type { Pipeline } from '../core/spec/pipeline';
import type { Sample } from '../core/table/sample';

export const FIRST_SAMPLE: Sample = { kind: 'first', rows: 5000 };

/** The grid is fetched in pages of rows and bands of columns, so that only what is in view is masked and sent. */
export const PAGE_ROWS = 100;
export const BAND_COLUMNS = 100;

export interface ListedStep {
  readonly step: Step;
  readonly description: string;
}

export interface ListedRule {
  readonly rule: Rule;
  readonly dqdl: string;
  readonly sentence: string;
  /** Why it is recommended. */
  readonly reason?: string;
}

interface SettingsFile {
  /** From the folder that the studio was started in. */
  readonly name: string;
  readonly text: string;
}

/** The pipeline as it is on disk now. */
export interface ProjectState extends Pick<Pipeline, 'source' | 'privacy' | 'output'> {
  /** Changes whenever a settings file or an input does. */
  readonly revision: string;
  readonly inputs: readonly string[];
  /** A short name for the data, from the first input's. */
  readonly name: string;
  /** The built-in entity types that are looked for. */
  readonly entities: readonly string[];
  /** The names of the other inputs that a step can join or append. */
  readonly datasets: readonly string[];
  readonly pipelineFile: string;
  /** Settings that flags gave, and that are not in the file yet. */
  readonly readingFlags: Pipeline['source'];
  readonly files: readonly SettingsFile[];
  readonly steps: readonly ListedStep[];
  /** The published recipe version that the pipeline names, which cannot be edited. */
  readonly pinned?: string;
  readonly rules: readonly ListedRule[];
  /** What undo and redo would do. */
  readonly undo?: string;
  readonly redo?: string;
  /** Why the files cannot be read. The rest is then from their last good reading. */
  readonly problem?: string;
  /** An action needs the masking key, and there is none. */
  readonly lacksKey: boolean;
  readonly suggestedOut: string;
}

/** Personal data in a cell, as it is shown. */
export interface Mark {
  readonly text: string;
  readonly entity: string;
  readonly action: string;
  readonly reason?: string;
}

export type Cell = null | string | readonly (string | Mark)[];

export interface GridColumn {
  readonly name: string;
  readonly type: string;
  readonly isNumber: boolean;
  readonly personal?: string;
  readonly reason?: string;
  readonly change?: 'added' | 'removed' | 'changed';
}

export interface GridRow {
  /** In the input, from 1. A row that a step made has none. */
  readonly number: number | null;
  readonly cells: readonly Cell[];
  readonly change?: 'added' | 'removed';
  /** What changed cells held, by their place in `cells`. */
  readonly before?: Readonly<Record<number, Cell>>;
}

export interface ChangeCounts {
  /** The names of the columns that the step starts from. */
  readonly columnsBefore: readonly string[];
  readonly changedCells: number;
  readonly addedRows: number;
  readonly removedRows: number;
  readonly isReordered: boolean;
  readonly notes: readonly string[];
}

export interface StepFault {
  /** From 0. */
  readonly step: number;
  readonly message: string;
}

/** One page of the sample. */
export interface Grid {
  /** All of them, though `rows` hold the cells of one band. */
  readonly columns: readonly GridColumn[];
  readonly rowCount: number;
  readonly rows: readonly GridRow[];
  readonly sampledRows: number;
  /** Absent when only the start of the input was read. */
  readonly totalRows?: number;
  readonly notes: readonly string[];
  /** What the previewed step does. */
  readonly changes?: ChangeCounts;
  /** The step that could not be applied. The rows are those before it. */
  readonly fault?: StepFault;
}

export type JobState<Result> =
  | { readonly status: 'running'; readonly stage: string; readonly done: number }
  | { readonly status: 'done'; readonly result: Result }
  | { readonly status: 'failed'; readonly message: string }
  | { readonly status: 'cancelled' }
  | { readonly status: 'none' };
