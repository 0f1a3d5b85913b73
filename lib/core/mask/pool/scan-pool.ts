import { Worker } from 'node:worker_threads';
import { type Detector, type ScanContext, Spans } from '../../detect/model';
import type { DetectionSpec } from '../../detect/spec';
import { BATCH_CELLS, type CellBatch } from '../../engine/cell-function';
import type { Engine } from '../../engine/engine';
import { packageFile } from '../../package-files';
import type { BatchScan } from '../cell-masker';
import { claimBlock, type SharedJob, Slot, type Update } from './shared-job';

const MOST_WORKERS = 7;
const BLOCKS_PER_BATCH = 32;
const TRIPLE_SLOTS = 3 << 18;
/** A batch that is quicker than this is not worth sharing. */
const SLOW_BATCH_MS = 0.5;
/**
 * Workers start once slow batches take this share of a period. Below it, DuckDB's threads keep the cores busy, and a
 * worker would only add the cost of compiling the scanner again.
 */
const BUSY_SHARE = 0.85;
const PERIOD_MS = 120;
/** A long-lived engine, such as the studio's, should not keep idle workers. */
const IDLE_MS = 5000;
const SILENT_WORKER_MS = 120_000;

const sharedIntegers = (length: number) => new Int32Array(new SharedArrayBuffer(length * 4));

/**
 * Scans batches of cells. DuckDB calls JavaScript on one thread only, so when scanning is the slow part of a job, that
 * thread shares each batch with workers and waits for them.
 */
export class ScanPool {
  private readonly spans = new Spans();
  private readonly contexts: ScanContext[] = [];
  private readonly workers: Worker[] = [];
  private job?: SharedJob;
  private sharedBytes?: Buffer;
  private periodStart = 0;
  private slowMs = 0;
  private idle?: NodeJS.Timeout;

  constructor(
    private readonly engine: Engine,
    private readonly spec: DetectionSpec,
    private readonly detector: Detector,
  ) {}

  scan(context: ScanContext): BatchScan {
    const scanner = this.detector.scanner(context);
    const id = this.contexts.push(context) - 1;
    this.post({ context });
    let lastMs = 0;
    return (batch, found) => {
      const { spans } = this;
      const { bytes, starts, ends } = batch;
      const scanCells = (first: number, end: number) => {
        for (let cell = first; cell < end; cell++) {
          if (starts[cell] === ends[cell]) continue;
          scanner(bytes, starts[cell]!, ends[cell]!, spans);
          if (spans.count > 0) found(cell, spans);
        }
      };
      const started = performance.now();
      if (this.job && lastMs > SLOW_BATCH_MS) this.share(this.job, id, batch, scanCells, found);
      else scanCells(0, batch.count);
      lastMs = performance.now() - started;
      this.idle?.refresh();
      if (!this.job && lastMs > SLOW_BATCH_MS && this.engine.threads > 1) this.noteSlowBatch(started, lastMs);
    };
  }

  private noteSlowBatch(started: number, ms: number): void {
    if (this.slowMs === 0) this.periodStart = started;
    this.slowMs += ms;
    const elapsed = started + ms - this.periodStart;
    if (elapsed < PERIOD_MS) return;
    if (this.slowMs > BUSY_SHARE * elapsed) this.startWorkers();
    this.slowMs = 0;
  }

  private startWorkers(): void {
    this.job = {
      spec: this.spec,
      control: sharedIntegers(Object.keys(Slot).length),
      counts: sharedIntegers(BATCH_CELLS),
      offsets: sharedIntegers(BATCH_CELLS),
      triples: sharedIntegers(TRIPLE_SLOTS),
    };
    while (this.workers.length < Math.min(this.engine.threads - 1, MOST_WORKERS)) {
      const worker = new Worker(packageFile('dist', 'workers', 'scan.worker.js'), {
        workerData: this.job,
        execArgv: [],
      });
      // A worker that fails leaves its cells to this thread, which meets the same error and reports it.
      worker.on('error', () => {}).unref();
      this.workers.push(worker);
    }
    for (const context of this.contexts) this.post({ context });
    this.idle = setTimeout(() => this.stopWorkers(), IDLE_MS).unref();
    this.engine.onClose(() => this.stopWorkers());
  }

  private stopWorkers(): void {
    clearTimeout(this.idle);
    for (const worker of this.workers.splice(0)) void worker.terminate();
    this.job = this.sharedBytes = this.idle = undefined;
  }

  private post(update: Update): void {
    if (!this.job) return;
    for (const worker of this.workers) worker.postMessage(update);
    this.job.control[Slot.updates]!++;
  }

  private share(
    job: SharedJob,
    context: number,
    batch: CellBatch,
    scanCells: (first: number, end: number) => void,
    found: Parameters<BatchScan>[1],
  ): void {
    const { control, counts, offsets, triples } = job;
    if (this.sharedBytes !== batch.bytes)
      this.post({ memory: batch.bytes.buffer, starts: batch.starts, ends: batch.ends });
    this.sharedBytes = batch.bytes;

    const blockCells = Math.ceil(batch.count / BLOCKS_PER_BATCH);
    const blocks = Math.ceil(batch.count / blockCells);
    counts.fill(-1);
    control[Slot.cells] = batch.count;
    control[Slot.blockCells] = blockCells;
    control[Slot.context] = context;
    control[Slot.usedTriples] = 0;
    control[Slot.finishedBlocks] = 0;
    Atomics.store(control, Slot.unclaimedBlocks, blocks);
    Atomics.add(control, Slot.generation, 1);
    Atomics.notify(control, Slot.generation);

    let leftToWorkers = blocks;
    try {
      for (let block = claimBlock(control); block; block = claimBlock(control)) {
        leftToWorkers--;
        counts.fill(0, ...block);
        scanCells(...block);
      }
    } finally {
      while (claimBlock(control)) leftToWorkers--;
      waitFor(control, leftToWorkers);
    }

    const { spans } = this;
    for (let cell = 0; cell < batch.count; cell++) {
      const count = counts[cell]!;
      if (count < 0) scanCells(cell, cell + 1);
      if (count <= 0) continue;
      spans.count = 0;
      for (let at = offsets[cell]!; spans.count < count; at += 3)
        spans.add(triples[at]!, triples[at + 1]!, triples[at + 2]!);
      found(cell, spans);
    }
  }
}

function waitFor(control: Int32Array, blocks: number): void {
  for (
    let finished = Atomics.load(control, Slot.finishedBlocks);
    finished < blocks;
    finished = Atomics.load(control, Slot.finishedBlocks)
  ) {
    if (Atomics.wait(control, Slot.finishedBlocks, finished, SILENT_WORKER_MS) === 'timed-out')
      throw new Error('A scanning thread stopped answering.');
  }
}
