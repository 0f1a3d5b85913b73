import type { Spans } from '../detect/model';
import { CellBuilder, viewOf } from '../engine/cell-builder';
import type { Answer, CellBatch } from '../engine/cell-function';
import type { ByteChange, Replacement, TextChange } from './actions/declaration';

/** Calls `found` for each cell of a batch that has findings. The spans are valid only during that call. */
export type BatchScan = (batch: CellBatch, found: (cell: number, spans: Spans) => void) => void;

/** Nothing leaves the finding as it is. */
type Prepared = TextChange | ByteChange | undefined;

/** Rewrites the findings in one column's cells, and counts them. */
export class CellMasker {
  /** Findings by entity index. */
  readonly counts: number[];
  private readonly prepared: Prepared[] = [];
  private readonly result = new CellBuilder();

  constructor(
    entities: number,
    private readonly replacementFor: (entity: number) => Replacement | undefined,
  ) {
    this.counts = new Array(entities).fill(0);
  }

  mask(
    { bytes, view, starts, ends }: CellBatch,
    cell: number,
    { count, triples }: Spans,
    subjectSeed: number,
    answer: Answer,
  ): void {
    const { result } = this;
    let from = starts[cell]!;
    for (let at = 0; at < count * 3; at += 3) {
      const entity = triples[at]!;
      if (this.counts[entity]!++ === 0) this.prepared[entity] = prepare(this.replacementFor(entity));
      const prepared = this.prepared[entity];
      if (prepared === undefined) continue;
      const start = triples[at + 1]!;
      result.append(view, from, start);
      from = triples[at + 2]!;
      if (typeof prepared === 'function') result.appendText(prepared(bytes.toString('utf8', start, from), subjectSeed));
      else prepared.write(result, view, start, from);
    }
    if (from === starts[cell]) return;
    result.append(view, from, ends[cell]!);
    answer(cell, result.take());
  }
}

function prepare(replacement: Replacement | undefined): Prepared {
  if (typeof replacement !== 'string') return replacement;
  const text = Buffer.from(replacement);
  const view = viewOf(text);
  return { write: (result) => result.append(view, 0, text.length) };
}
