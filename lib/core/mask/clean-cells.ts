import { BATCH_CELLS, type CellBatch } from '../engine/cell-function';
import type { BatchScan } from './cell-masker';

const LONGEST_BYTES = 60;
const SLOT_BITS = 17;
/** With four words or more to an entry, at most half of the slots fill. */
const WORDS = 2 * 2 ** SLOT_BITS;
/** Cells are read three words at a time, so that most take one step whatever their length. */
const STEP_BYTES = 12;
/** At `8 + n`: the bits of a word that belong to a cell with n bytes to go. */
const WITHIN = Int32Array.from(
  { length: 9 + LONGEST_BYTES },
  (_, at) => 2 ** (8 * Math.min(Math.max(at - 8, 0), 4)) - 1,
);
/** Past this many probes a cell counts as unknown, so that no input can make look-ups slow. */
const MOST_PROBES = 8;
/** A column whose misses outnumber its hits by this much is looked up no more. */
const PATIENCE = 30_000;

/**
 * Short cells in which a column's scanner found nothing. A scanner's result depends only on the cell, so an equal cell
 * of that column needs no scan. Cells are compared whole, never by hash, and whatever is not in here is scanned.
 */
export class CleanCells {
  /** Where each entry starts in `entries`, or 0. */
  private readonly slots = new Int32Array(2 ** SLOT_BITS);
  /** Each is a word for the column and length, then the bytes. The one at `used` is the cell being looked up. */
  private readonly entries = new Int32Array(WORDS + LONGEST_BYTES);
  private readonly isNew = new Uint8Array(BATCH_CELLS);
  private used = 1;
  private columns = 0;

  /** A scan with the same findings. It empties the batch's known cells, which no caller reads. */
  skipping(scan: BatchScan): BatchScan {
    const column = this.columns++;
    let patience = PATIENCE;
    return (batch, found) => {
      if (patience < 0) return scan(batch, found);
      const { isNew } = this;
      patience = Math.min(PATIENCE, patience + this.emptyKnown(column, batch));
      scan(batch, (cell, spans) => {
        isNew[cell] = 0;
        found(cell, spans);
      });
      for (let cell = 0; cell < batch.count; cell++) if (isNew[cell]) this.add(column, batch, cell);
    };
  }

  /** Gives hits less misses. */
  private emptyKnown(column: number, { count, view, starts, ends }: CellBatch): number {
    let balance = 0;
    this.isNew.fill(0);
    for (let cell = 0; cell < count; cell++) {
      const length = ends[cell]! - starts[cell]!;
      if (length === 0 || length > LONGEST_BYTES) continue;
      const slot = this.slotOf(column, view, starts[cell]!, length);
      const isKnown = slot >= 0 && this.slots[slot] !== 0;
      if (isKnown) ends[cell] = starts[cell]!;
      else this.isNew[cell] = 1;
      balance += isKnown ? 1 : -1;
    }
    return balance;
  }

  private add(column: number, { view, starts, ends }: CellBatch, cell: number): void {
    if (this.used >= WORDS - LONGEST_BYTES) {
      this.slots.fill(0);
      this.used = 1;
    }
    const length = ends[cell]! - starts[cell]!;
    const slot = this.slotOf(column, view, starts[cell]!, length);
    if (slot < 0 || this.slots[slot] !== 0) return;
    this.slots[slot] = this.used;
    this.used += 1 + 3 * Math.ceil(length / STEP_BYTES);
  }

  /** The slot that holds the cell, else the free one that would, else -1. */
  private slotOf(column: number, view: DataView, start: number, length: number): number {
    const { slots, entries, used } = this;
    let hash = column * (LONGEST_BYTES + 1) + length;
    entries[used] = hash;
    let words = 1;
    for (let at = start, left = length; left > 0; at += STEP_BYTES, left -= STEP_BYTES) {
      for (let byte = 0; byte < STEP_BYTES; byte += 4) {
        const word = view.getInt32(at + byte, true) & WITHIN[8 + left - byte]!;
        entries[used + words++] = word;
        hash = Math.imul(hash ^ (hash >>> 15) ^ word, 0x9e3779b1);
      }
    }
    for (let probe = 0; probe < MOST_PROBES; probe++) {
      const slot = ((hash >>> (32 - SLOT_BITS)) + probe) & (slots.length - 1);
      const entry = slots[slot]!;
      if (entry === 0) return slot;
      let same = 0;
      while (same < words && entries[entry + same] === entries[used + same]) same++;
      if (same === words) return slot;
    }
    return -1;
  }
}
