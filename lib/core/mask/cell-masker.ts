import type { Spans } from '../detect/model';
import { CellBuilder, viewOf } from '../engine/cell-builder';
import type { Answer, CellBatch } from '../engine/cell-function';
import type { ByteChange, Replacement, TextChange } from './actions/declaration';

/** Calls `found` for each cell of a batch that has findings. The spans are valid only during that call. */
export type BatchScan = (batch: CellBatch, found: (cell: number, spans: Spans) => void) => void;

/** Bounds the strings that a batch of huge cells holds at once. */
const MOST_WAITING = 8192;
/** Cell, entity, start and end. */
const FIELDS = 4;

/** The findings not yet rewritten. Batches come one at a time, so every column shares it. */
const waiting: number[] = [];

/** Rewrites the findings in one column's cells, and counts them. */
export class CellMasker {
  /** Findings by entity index. */
  readonly counts: number[];
  private readonly result = new CellBuilder();
  /** By entity index. Nothing leaves the finding as it is. */
  private readonly changes: (TextChange | ByteChange | undefined)[] = [];

  constructor(
    entities: number,
    private readonly scan: BatchScan,
    private readonly replacementFor: (entity: number) => Replacement | undefined,
  ) {
    this.counts = new Array(entities).fill(0);
  }

  /** `seedOf` gives the number drawn from a cell's subject. */
  mask(batch: CellBatch, answer: Answer, seedOf?: (cell: number) => number): void {
    const { counts, changes } = this;
    let used = 0;
    this.scan(batch, (cell, { count, triples }) => {
      for (let at = 0; at < count * 3; at += 3) {
        const entity = triples[at]!;
        if (counts[entity]!++ === 0) changes[entity] = asChange(this.replacementFor(entity));
        if (changes[entity] === undefined) continue;
        waiting[used++] = cell;
        for (let field = 0; field < 3; field++) waiting[used++] = triples[at + field]!;
      }
      if (used < MOST_WAITING * FIELDS) return;
      this.rewrite(batch, used, answer, seedOf);
      used = 0;
    });
    if (used > 0) this.rewrite(batch, used, answer, seedOf);
  }

  private rewrite(batch: CellBatch, used: number, answer: Answer, seedOf?: (cell: number) => number): void {
    const { view, starts, ends } = batch;
    const { result } = this;
    const texts = this.changedTexts(batch, used, seedOf);
    for (let at = 0; at < used; ) {
      const cell = waiting[at]!;
      let from = starts[cell]!;
      for (; at < used && waiting[at] === cell; at += FIELDS) {
        const entity = waiting[at + 1]!;
        const change = this.changes[entity]!;
        result.append(view, from, waiting[at + 2]!);
        from = waiting[at + 3]!;
        if (typeof change === 'function') result.appendText(texts[entity]!.pop()!);
        else change.write(result, view, waiting[at + 2]!, from);
      }
      result.append(view, from, ends[cell]!);
      answer(cell, result.take());
    }
  }

  /** By entity index, the results of its `TextChange`, last first. A cipher is far quicker on many values at once. */
  private changedTexts({ bytes }: CellBatch, used: number, seedOf?: (cell: number) => number): string[][] {
    return this.changes.map((change, entity) => {
      if (typeof change !== 'function') return [];
      const texts: string[] = [];
      const seeds: number[] = [];
      for (let at = used - FIELDS; at >= 0; at -= FIELDS) {
        if (waiting[at + 1] !== entity) continue;
        texts.push(bytes.toString('utf8', waiting[at + 2], waiting[at + 3]));
        if (seedOf) seeds.push(seedOf(waiting[at]!));
      }
      return change(texts, seeds);
    });
  }
}

function asChange(replacement: Replacement | undefined): TextChange | ByteChange | undefined {
  if (typeof replacement !== 'string') return replacement;
  const text = Buffer.from(replacement);
  const view = viewOf(text);
  return { write: (cell) => cell.append(view, 0, text.length) };
}
