import { createDetector, findInText } from '../detect';
import { allowList } from '../detect/find/custom';
import { type Detector, Spans } from '../detect/model';
import type { DetectionSpec } from '../detect/spec';
import type { Engine } from '../engine/engine';
import { identifier } from '../engine/sql';
import type { DataType } from '../table/data-type';
import { type Leaf, leavesOf, sensitivityOf } from '../table/leaves';
import type { Column, Sensitivity } from '../table/relation';
import type { BatchScan } from './cell-masker';
import { CleanCells } from './clean-cells';
import { actionFor } from './policy';
import { ScanPool } from './pool/scan-pool';
import type { MaskingSpec } from './spec';

/** How to find what is personal at one place of a column. */
export interface Search {
  readonly leaf: Leaf;
  readonly sensitivity: Sensitivity & { readonly header: string };
  /** The entity types that the spans' indexes refer to. */
  readonly entities: readonly string[];
  readonly scan: BatchScan;
  /** Where values are masked whole: whether `privacy.allow` lists one. `scan` passes over those. */
  readonly isAllowed?: ReturnType<typeof allowList>;
}

/** SQL for a value's text. Binary that is not UTF-8 has none. */
export function textOf(value: string, type: DataType): string {
  if (type.kind === 'binary') return `try(decode(${value}))`;
  return type.kind === 'string' ? value : `CAST(${value} AS VARCHAR)`;
}

/** Decides where findings can be and how they are found. Masking, the findings column and `scan` all go through it. */
export class Finder {
  private readonly isAllowed: Search['isAllowed'];
  private lazyDetector?: Detector;
  private pool?: ScanPool;
  private clean?: CleanCells;

  constructor(
    readonly engine: Engine,
    private readonly spec: DetectionSpec & MaskingSpec,
  ) {
    this.isAllowed = spec.allow?.length ? allowList(spec.allow) : undefined;
  }

  get detector(): Detector {
    this.lazyDetector ??= createDetector(this.spec);
    return this.lazyDetector;
  }

  searches(column: Column): Search[] {
    if (column.cleared) return [];
    return leavesOf(column).flatMap((leaf) => {
      const sensitivity = sensitivityOf(column, leaf);
      if (sensitivity.personal) {
        // Nothing marks an `fpe` value, so `reveal` would garble one that had been left as it was.
        const takesAll =
          sensitivity.rule !== undefined || actionFor(this.spec, sensitivity.personal, sensitivity).type === 'fpe';
        const isAllowed = takesAll ? undefined : this.isAllowed;
        return { leaf, sensitivity, entities: [sensitivity.personal], scan: wholeCells(isAllowed), isAllowed };
      }
      if (leaf.type.kind !== 'string' && leaf.type.kind !== 'binary') return [];
      return { leaf, sensitivity, entities: this.detector.entities, scan: this.textScan(sensitivity) };
    });
  }

  /** SQL for a list with `call`'s result for each value that a row holds at the searched place. */
  static eachValue(column: Column, { leaf }: Search, call: (text: string) => string): string {
    if (leaf.path === '') return `[${call(textOf(identifier(column.name), leaf.type))}]`;
    return `list_transform(${leaf.values}, lambda cell: ${call(textOf('cell', leaf.type))})`;
  }

  /** Why each of a cell's findings was flagged. */
  reasons({ sensitivity }: Search, text: string): (string | undefined)[] {
    if (sensitivity.personal) return [sensitivity.reason];
    return findInText(this.detector, text, sensitivity).map((finding) => finding.reason);
  }

  private textScan({ header, text }: Search['sensitivity']): BatchScan {
    this.pool ??= new ScanPool(this.engine, this.spec, this.detector);
    this.clean ??= new CleanCells();
    return this.clean.skipping(this.pool.scan({ header, text }));
  }
}

const spans = new Spans();

const wholeCells =
  (isAllowed: Search['isAllowed']): BatchScan =>
  ({ count, bytes, starts, ends }, found) => {
    for (let cell = 0; cell < count; cell++) {
      if (starts[cell] === ends[cell] || isAllowed?.(bytes, starts[cell]!, ends[cell]!)) continue;
      spans.count = 0;
      spans.add(0, starts[cell]!, ends[cell]!);
      found(cell, spans);
    }
  };
