import type { DateOrder } from '../../read/types/evidence';
import type { Column } from '../../table/relation';
import type { Value as PlainValue } from '../../values/sql';

export interface Value extends PlainValue {
  /** For text that a step wrote as dates: how to read it back. */
  readonly dateOrder?: DateOrder;
  /** Set when `sql` is a masked twin: SQL for the true value beside it. */
  readonly truth?: string;
}

/** A column while a recipe runs. */
export interface Field extends Value, Omit<Column, 'maskedTwin'> {
  /** The slot of the same value made from masked text. See `Column.maskedTwin`. */
  readonly twin?: string;
}

/** How a result comes from its sources, which decides what stays masked. */
export type Flow =
  /** It is computed from the values of one row, and may hide a finding from the detectors. */
  | 'edit'
  /** An edit that keeps only a piece of a value. */
  | 'cut'
  /** An edit that gives null where a value cannot be read. Those cells are counted. */
  | 'parse'
  /** Values arrive whole, or as statistics of numbers, possibly from other rows. */
  | 'carry'
  /** It shows nothing of them: a flag, a count, a length or a keyed digest. */
  | 'clear';

export type Make = (...values: Value[]) => Value;
