import type { ProfileStore } from '../../profile/in-parts';
import { type Column, HIDDEN_PREFIX } from '../../table/relation';

// Work that needs rows together goes in passes. Each part of a pass does what it can with the rows that it has, and
// sends the rest on in parcels. The host cuts the parcels of all parts by their key into the parts of the next pass.

/** A hidden column that says where a row belongs: a list of numbers, which sorts in row order. */
export const ORDER = `${HIDDEN_PREFIX}order`;

/** Go on with the pipeline. */
export interface RowsTask {
  readonly kind: 'rows';
  /** The index of the next step. The rules come after the last, and then the writing. */
  readonly from: number;
  readonly isHalfDone?: boolean;
  /** How the rows were shared out. Under `keys` the parts are not in row order. */
  readonly by: 'order' | 'sort' | 'keys';
  readonly columns: readonly Column[];
}

/** What is to be done with a parcel. Plain JSON with no cell value in it. */
export type Task =
  | RowsTask
  /** Answer a step's question with a query of `partials`. The parts that asked then start again. */
  | { readonly kind: 'question'; readonly sql: string }
  /** Measure these of the enabled rules. */
  | { readonly kind: 'rules'; readonly rules: readonly number[]; readonly columns: readonly Column[] }
  /** Reduce a range of a profile's value counts. */
  | { readonly kind: 'counts'; readonly slices: number }
  | { readonly kind: 'profile'; readonly slices: number; readonly buckets: number };

export interface Address {
  readonly task: Task;
  /** Names the step, rule or setting that it is for. */
  readonly reason: string;
  readonly mostParts?: number;
}

export interface Parcel extends Address {
  /** True values. */
  readonly sql: string;
  /** SQL for a BLOB. Rows with equal keys stay together, and earlier parts get smaller keys. */
  readonly key?: string;
  /** SQL for a row's size. Default: that of its cells. */
  readonly bytes?: string;
  /** `ORDER` is the sending part and the row's number in it. */
  readonly isInOrder?: boolean;
}

/** One part of a pass, and what its host does for it. */
export interface Part {
  readonly number: number;
  readonly of: number;
  /** The answers to the questions that this part has asked before, in order. */
  readonly answers: readonly unknown[][];
  /** A private place for the files of the load's profile. */
  readonly profileStore: ProfileStore;
  send(parcel: Parcel): Promise<void>;
  /** Asks for a task that needs no rows. */
  order(address: Address): void;
  /** Gives the rows that answer a question. */
  answer(rows: unknown[]): Promise<void>;
}

/** The rows that earlier parts sent to this one, in no order. */
export interface Delivery {
  readonly sql: string;
  /** Their average size. */
  readonly rowBytes: number;
  /** If those parts were in row order: how many rows came before each. */
  readonly offsets?: readonly number[];
}
