import type { ShapeTotal, ValueCount } from '../../statistics/model';
import type { Column } from '../../table/relation';
import type { ColumnProfile, Insight } from '../model';
import type { TextFaults } from './text-faults';

/** What the reader repaired in a column, which its values no longer show. */
export interface Repairs {
  /** Cells such as `N/A` among numbers or dates, read as missing. */
  readonly markers?: number;
  readonly mixedDateSpellings?: boolean;
}

/** What the insights of one column are drawn from. It holds only values that may be shown. */
export interface ColumnFacts extends TextFaults, Repairs {
  readonly column: Column;
  readonly profile: ColumnProfile;
  readonly name: string;
  readonly rows: number;
  readonly filled: number;
  /** Empty for a column that is personal or not text. */
  readonly shapes: readonly ShapeTotal[];
}

export type Inspector = (facts: ColumnFacts) => Omit<Insight, 'column'> | undefined;

export const total = (entries: readonly { readonly count: number }[]): number =>
  entries.reduce((sum, { count }) => sum + count, 0);

/** A value within a sentence. */
export const spoken = ({ value }: ValueCount): string => (String(value).trim() === '' ? 'spaces' : `"${value}"`);

/** A header as lower-case words. */
export const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z\d])|([A-Z])([A-Z][a-z]|\d)/g, '$1$3 $2$4')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim();
