import { Worker } from 'node:worker_threads';
import { packageFile } from '../../package-files';
import { MB } from '../limits';
import type { Evidence } from '../types/evidence';
import type { Layout } from './model';

/** Asks a worker to survey plain rows, from the first line that starts at or after `from` to the first at or after `to`. */
export interface StretchJob {
  readonly path: string;
  readonly from: number;
  readonly to: number;
  readonly layout: Layout;
  readonly lineEnd: string;
  readonly missingValues: readonly string[];
  /** The readings that each column still fitted when the job was made. */
  readonly fits: readonly number[];
}

/** It counts only if the reader, coming from the start of the file, finds that a row begins exactly at `start`. */
export interface Stretch {
  readonly start: number;
  /** Sooner than asked for, if a row was not plain. */
  readonly end: number;
  readonly rows: number;
  readonly longestRow: number;
  readonly evidence: readonly Evidence[];
  readonly turnedToText: readonly (readonly [cell: number, offset: number])[];
}

/** Below this, starting a worker takes longer than it saves. */
const SHORTEST_STRETCH = 16 * MB;
const MOST_THREADS = 4;
/** What the reader gets through while a worker starts. */
const HEAD_START = 12 * MB;

/** Surveys the later parts of a large file on other threads. */
export class Stretches {
  private readonly pending: { from: number; worker: Worker; result: Promise<Stretch | undefined> }[] = [];

  start(job: StretchJob, threads: number): void {
    const length = job.to - job.from - HEAD_START;
    const count = Math.min(threads, MOST_THREADS, Math.floor(length / SHORTEST_STRETCH));
    const edge = (at: number) => job.from + HEAD_START + Math.floor((length * at) / count);
    for (let at = 1; at < count; at++) {
      const workerData: StretchJob = { ...job, from: edge(at), to: edge(at + 1) };
      const worker = new Worker(packageFile('dist', 'workers', 'survey.worker.js'), { workerData });
      // Whatever stops a worker, such as invalid bytes, the reader meets and reports when it reads those rows itself.
      const result = new Promise<Stretch | undefined>((resolve) => {
        worker.once('message', resolve).once('error', () => resolve(undefined));
      });
      this.pending.push({ from: workerData.from, worker, result });
    }
  }

  /** The reader should stop at the first row that starts at or after this offset, and call `take`. */
  get nextOffset(): number {
    return this.pending[0]?.from ?? Infinity;
  }

  async take(rowStart: number): Promise<Stretch | undefined> {
    const stretch = await this.pending.shift()?.result;
    return stretch?.start === rowStart ? stretch : undefined;
  }

  stop(): void {
    for (const { worker } of this.pending.splice(0)) void worker.terminate();
  }
}
