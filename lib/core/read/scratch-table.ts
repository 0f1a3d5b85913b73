import { closeSync, openSync, writeSync } from 'node:fs';
import { SEAM_BYTES } from './csv/seams';
import type { ScratchFiles } from './model';
import type { TextPart } from './parts';
import { COMMA, LF, QUOTE } from './text/ascii';

const LONG_CELL = 96;
const BUFFER_BYTES = SEAM_BYTES / 2 - 1;

/**
 * Rows that the engine cannot read where they are, rewritten as strict CSV with each column in its slot. Any number of
 * files share one. When rows outgrow its width, a new part starts. Its files are too short to have a seam.
 */
export class ScratchTable {
  private readonly sources: (Buffer | undefined)[] = [];
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private constants: readonly (readonly [slot: number, value: Buffer])[] = [];
  private rowBytes = 0;
  /** Holds the row's cells that were given as strings. */
  private texts = Buffer.alloc(0);
  private textsUsed = 0;
  private out = Buffer.alloc(0);
  private used = 0;
  /** Of a part's rows, until the first are written. */
  private rowEnds: number[] = [];
  private open?: { readonly part: TextPart; descriptor: number; written: number };

  constructor(
    private readonly scratch: ScratchFiles,
    private readonly onPart: (part: TextPart) => void,
  ) {}

  /** Cells for every row from now on that has none of its own in those slots. */
  setConstants(constants: ScratchTable['constants']): void {
    this.constants = constants;
  }

  /** The bytes must stay as they are until `endRow`. A slot that is not set is null. */
  set(slot: number, bytes: Buffer, start: number, end: number): void {
    while (this.sources.length <= slot) {
      this.sources.push(undefined);
      this.starts.push(0);
      this.ends.push(0);
    }
    this.sources[slot] = bytes;
    this.starts[slot] = start;
    this.ends[slot] = end;
    this.rowBytes += end - start;
  }

  setText(slot: number, text: string): void {
    // A character takes three bytes at most.
    if (this.textsUsed + 3 * text.length > this.texts.length) {
      this.texts = Buffer.allocUnsafe(Math.max(2 * this.texts.length, 3 * text.length));
      this.textsUsed = 0;
    }
    const start = this.textsUsed;
    this.textsUsed += this.texts.write(text, start);
    this.set(slot, this.texts, start, this.textsUsed);
  }

  endRow(): void {
    const { sources, starts, ends } = this;
    for (const [slot, value] of this.constants) if (!sources[slot]) this.set(slot, value, 0, value.length);
    if (!this.open || sources.length > this.open.part.slots.length) this.widen();
    const { part } = this.open!;
    const width = part.slots.length;
    this.reserve(this.rowBytes * 2 + width * 3);
    const { out } = this;
    let used = this.used;
    for (let slot = 0; slot < width; slot++) {
      const bytes = slot < sources.length ? sources[slot] : undefined;
      if (bytes) {
        sources[slot] = undefined;
        let at = starts[slot]!;
        const end = ends[slot]!;
        out[used++] = QUOTE;
        if (end - at > LONG_CELL) {
          const cell = bytes.subarray(at, end);
          if (!cell.includes(QUOTE)) {
            out.set(cell, used);
            used += cell.length;
            at = end;
          }
        }
        for (; at < end; at++) {
          const byte = bytes[at]!;
          out[used++] = byte;
          if (byte === QUOTE) out[used++] = QUOTE;
        }
        out[used++] = QUOTE;
      }
      out[used++] = COMMA;
    }
    out[used - 1] = LF;
    part.longestRow = Math.max(part.longestRow, used - this.used);
    this.used = used;
    this.rowBytes = this.textsUsed = 0;
    if (this.open!.written === 0) this.rowEnds.push(used);
  }

  /** Later rows go to a new part. */
  endPart(): void {
    if (!this.open) return;
    this.flush();
    closeSync(this.open.descriptor);
    this.open = undefined;
  }

  private widen(): void {
    // Spare slots keep the parts few when columns keep appearing. With only one, a null row would be a blank line.
    const width = Math.max(2, this.sources.length, Math.ceil((this.open?.part.slots.length ?? 0) * 1.5));
    const slots = Array.from({ length: width }, (_unused, slot) => slot);
    const more = width - (this.open?.part.slots.length ?? 0);
    if (this.open?.written === 0 && this.used + this.rowEnds.length * more <= this.out.length) {
      this.padRows(more);
      this.open.part.slots = slots;
      this.open.part.longestRow += more;
      return;
    }
    this.endPart();
    const part: TextPart = {
      kind: 'text',
      files: [],
      slots,
      dialect: { delimiter: ',', quote: '"', lineEnd: '\n', header: false, keepsEmptyText: true },
      longestRow: 0,
    };
    this.startFile(part);
    this.onPart(part);
  }

  /** Adds empty cells to the rows that are still in memory, from the last back to the first. */
  private padRows(cells: number): void {
    const { out, rowEnds } = this;
    for (let row = rowEnds.length - 1; row >= 0; row--) {
      const [start, end] = [rowEnds[row - 1] ?? 0, rowEnds[row]!];
      const moved = end + (row + 1) * cells;
      out.copyWithin(start + row * cells, start, end);
      out.fill(COMMA, moved - cells - 1, moved - 1)[moved - 1] = LF;
      rowEnds[row] = moved;
    }
    this.used += rowEnds.length * cells;
  }

  private startFile(part: TextPart): void {
    const path = this.scratch.file('.csv');
    part.files.push({ path });
    this.open = { part, descriptor: openSync(path, 'w', 0o600), written: 0 };
  }

  private reserve(bytes: number): void {
    if (this.used + bytes <= this.out.length) return;
    this.flush();
    if (bytes > this.out.length) this.out = Buffer.allocUnsafe(Math.max(BUFFER_BYTES, bytes));
  }

  private flush(): void {
    const { part, descriptor, written } = this.open!;
    if (written > 0 && written + this.used >= SEAM_BYTES) {
      closeSync(descriptor);
      this.startFile(part);
    }
    this.open!.written += this.used;
    this.rowEnds = [];
    for (let at = 0; at < this.used; ) at += writeSync(this.open!.descriptor, this.out, at, this.used - at);
    this.used = 0;
  }
}
