import type { InputFile } from '../core/read/model';
import type { Session } from '../core/session';
import type { Pipeline } from '../core/spec/pipeline';
import type { TableDefinition } from '../databases/model';

/** The name of the one load in `replace` mode. */
export const EVERYTHING = '';

/** What one function reads. Plain JSON with no cell value in it; each source adds its own fields. */
export interface Slice {
  readonly bytes: number;
  /** Why it is larger than was asked for, such as `a.gz cannot be cut, as it is compressed`. */
  readonly oversized?: string;
  /** An estimate, for a compressed file. */
  readonly unpackedBytes?: number;
}

/** A piece whose slices are known only once it has been probed, which many functions do at once. */
export interface Uncut {
  readonly probes: number;
}

export type Piece = Slice | Uncut;

export const isUncut = (piece: Piece): piece is Uncut => 'probes' in piece;

/** What a name stands for right now. */
export interface Found {
  /** Changes whenever the rows do. */
  readonly version: string;
  /** The declarations of a database table. */
  readonly origin?: TableDefinition;
  /** Pieces of about `sliceBytes`, in row order. An infinite size asks for a single slice. */
  cut(sliceBytes: number, pipeline: Pipeline): Promise<Piece[]>;
}

/** Where loads come from. Each name is one load. */
export interface Source {
  /** Its rows may change between the survey and the wash. */
  readonly isLive?: boolean;
  /** Every name, a page at a time. */
  names(): AsyncIterable<readonly string[]> | Iterable<readonly string[]>;
  find(name: string): Promise<Found | undefined>;
  /** Copies a slice into the engine's scratch folder. It is called once for the survey and once for the wash. */
  fetch(session: Session, slice: Slice, pipeline: Pipeline): Promise<InputFile[]>;
  /** For a source that gives `Uncut` pieces. */
  readonly prober?: {
    probe(piece: Uncut, index: number): Promise<unknown>;
    chain(piece: Uncut, probes: readonly unknown[]): Slice[];
  };
}

/** The version that was planned can no longer be read. The load is planned again. */
export class SourceChanged extends Error {
  override readonly name = 'SourceChanged';
}
