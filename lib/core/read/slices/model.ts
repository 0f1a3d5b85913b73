import type { Layout } from '../csv/model';
import type { InputFile, SlicePlace } from '../model';

/** A file that is read by byte ranges, such as an S3 object. */
export interface RemoteFile extends Pick<InputFile, 'name' | 'partition' | 'source'> {
  readonly size: number;
  /** The bytes from `start` up to, but not including, `end`. Never asked for none, or for any beyond `size`. */
  read(start: number, end: number): Promise<Buffer>;
}

export interface ByteRange {
  readonly start: number;
  readonly end: number;
}

/** Whole rows that one machine can survey and wash. */
export interface Slice {
  readonly ranges: readonly ByteRange[];
  /** Absent when the slice is the whole file. */
  readonly place?: SlicePlace;
}

/** Text that may be cut near the multiples of `sliceBytes`, once each range has been probed. */
export interface TextPlan {
  readonly kind: 'probe';
  /** The ranges are numbered from 0 up to this. */
  readonly ranges: number;
  readonly sliceBytes: number;
  readonly size: number;
  /** Where the first row starts in the stored bytes. */
  readonly dataStart: number;
  readonly encoding: string;
  /** Absent for JSON Lines. */
  readonly layout?: Layout;
}

/** Plain JSON, with no value in it but the column names. */
export type CutPlan =
  | TextPlan
  | {
      readonly kind: 'ready';
      readonly slices: readonly Slice[];
      /** Why a large file is one slice, such as `it is compressed`. */
      readonly unsplittable?: string;
    };

/** What one range of a `TextPlan` holds, for each state that the parser could be in as it enters the range. */
export interface RangeProbe {
  readonly lineBreaks: number;
  readonly entries: readonly {
    /** Where the range's first row starts. */
    readonly start: number;
    /** The range's line breaks before that. */
    readonly lineBreaks: number;
    /** Where the first row after the range then starts. */
    readonly exit: number;
  }[];
}
