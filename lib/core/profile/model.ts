import type { ColumnStatistics, ValueCount } from '../statistics/model';
import type { Sample } from '../table/sample';

export const PROFILE_VERSION = '1.0';

export interface ColumnProfile extends ColumnStatistics {
  /** The entity type, when the cells are the entity itself. Such a column has counts and lengths only. */
  readonly personal?: string;
  /** The personal data in the column, and how many rows hold any. */
  readonly entity?: { readonly entityTypes: readonly string[]; readonly rowsCount: number };
  /** Pearson's r with other number columns. */
  readonly correlations?: Readonly<Record<string, number>>;
}

/** A step as a DataBrew recipe holds it. */
export interface FixStep {
  readonly Action: { readonly Operation: string; readonly Parameters?: Readonly<Record<string, string>> };
}

/** What deals with an insight. */
export interface Fix {
  readonly summary: string;
  /** Recipe steps that remove the fault. */
  readonly steps?: readonly FixStep[];
  /** A DQDL rule that guards against it. */
  readonly rule?: string;
  /** A value for `--sample` to use instead. */
  readonly sample?: string;
}

export type InsightKind =
  | 'unlikeFirstRows'
  | 'duplicateRows'
  | 'personalData'
  | 'lostZeros'
  | 'leadingZeros'
  | 'placeholders'
  | 'possiblePlaceholders'
  | 'spellings'
  | 'misspellings'
  | 'strayWhitespace'
  | 'mixedTypes'
  | 'mixedDates'
  | 'emptyColumn'
  | 'constantColumn'
  | 'missingValues'
  | 'outliers';

export interface Insight {
  readonly kind: InsightKind;
  /** A `warning` is very likely a fault in the data. An `info` is worth knowing. */
  readonly severity: 'warning' | 'info';
  readonly column?: string;
  readonly title: string;
  readonly detail: string;
  /** How many rows it concerns. */
  readonly rows?: number;
  /** Masked values that show it, in groups that belong together. */
  readonly examples?: readonly (readonly ValueCount[])[];
  readonly fix: Fix;
}

/** DataBrew's profile, with insights. Plain JSON that holds no personal value. */
export interface Profile {
  readonly version: typeof PROFILE_VERSION;
  /** The rows profiled: all of them, unless `sample` is set. */
  readonly sampleSize: number;
  readonly totalRows: number;
  readonly sample?: Sample;
  readonly duplicateRowsCount: number;
  readonly insights: readonly Insight[];
  readonly columns: readonly ColumnProfile[];
}
