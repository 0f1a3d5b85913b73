/** Dates, and numbers that a double cannot hold, are text. */
export type Value = string | number | boolean;

export interface ValueCount {
  readonly value: Value;
  readonly count: number;
}

export interface Bucket<Edge = number | string> {
  /** From the low edge up to the high one, which only the last bucket includes. */
  readonly bucket: readonly [Edge, Edge];
  readonly count: number;
}

export interface ShapeCount {
  /** `A` is a capital, `a` another letter and `9` a digit. In a value without digits, `+` stands for more of the same. */
  readonly shape: string;
  readonly count: number;
}

export interface ShapeTotal extends ShapeCount {
  count: number;
  /** Those of them that start with a zero. */
  zeroLed: number;
}

export interface Counts {
  readonly missingValuesCount: number;
  readonly validValuesCount: number;
  readonly distinctValuesCount: number;
  /** Values that occur exactly once. */
  readonly uniqueValuesCount: number;
  /** Cells that repeat an earlier value. */
  readonly duplicateValuesCount: number;
  readonly entropy?: number;
}

/** Statistics of finite numbers, of dates or of the lengths of text. One that is undefined for the data is absent. */
export interface Distribution<Point = number | string> {
  readonly min?: Point;
  readonly max?: Point;
  readonly mean?: Point;
  readonly median?: Point;
  readonly mode?: Point;
  readonly percentile5?: Point;
  readonly percentile25?: Point;
  readonly percentile75?: Point;
  readonly percentile95?: Point;
  /** The 0th, 5th, 10th, ... 100th percentiles. */
  readonly quantiles?: readonly Point[];
  readonly range?: number;
  readonly sum?: number;
  readonly standardDeviation?: number;
  readonly variance?: number;
  readonly skewness?: number;
  readonly kurtosis?: number;
  readonly interquartileRange?: number;
  readonly medianAbsoluteDeviation?: number;
  readonly zerosCount?: number;
  readonly minimumValues?: readonly ValueCount[];
  readonly maximumValues?: readonly ValueCount[];
  readonly valueDistribution?: readonly Bucket<Point>[];
  readonly zScoreDistribution?: readonly Bucket<number>[];
  readonly zScoreOutliersCount?: number;
  readonly zScoreOutliersSample?: readonly { readonly value: number; readonly zScore: number }[];
}

/** What is known of one column, under DataBrew's field names. */
export interface ColumnStatistics extends Counts, Distribution {
  readonly name: string;
  /** In Athena's spelling. */
  readonly type: string;
  /** What `min`, `mean` and the other statistics describe. Absent for a column that is only counted. */
  readonly measured?: 'value' | 'date' | 'length';
  readonly mostCommonValues?: readonly ValueCount[];
  readonly mostCommonShapes?: readonly ShapeCount[];
  /** Fields that are estimates or lower bounds. Every other is exact. */
  readonly approximate?: readonly string[];
}
