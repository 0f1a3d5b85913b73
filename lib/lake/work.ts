import type { Address } from '../core/run/passes/model';

/** What the parts of one load do in one pass. A load may have several at once, such as its rules and its profile. */
export interface Work {
  readonly load: string;
  /** Unique in its load. */
  readonly id: string;
  readonly pass: number;
  readonly parts: number;
  /** Left out, the parts are the load's own slices. */
  readonly parcel?: Address & { readonly id: string; readonly senders: number };
  /** The works that answered this one's questions, in order. */
  readonly answers: readonly string[];
  /** For a question: the work that asked it. */
  readonly asker?: Work;
}

export const firstWork = (load: string, parts: number): Work => ({ load, id: '0', pass: 0, parts, answers: [] });

/** Names the folder of the parcel that a work's parts send at this place among their parcels. */
export const parcelId = ({ id }: Work, at: number): string => `${id}.${at}`;
