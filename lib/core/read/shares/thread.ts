import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packageFile } from '../../package-files';
import type { Gathered, Intake } from '../intake';
import type { InputFile } from '../model';
import type { SourceSpec } from '../spec';

export interface ShareJob {
  readonly files: readonly InputFile[];
  readonly source: SourceSpec;
  /** How the paths of its scratch files start. */
  readonly scratchPrefix: string;
}

/** Reads some of a dataset's files on another thread. */
export class ShareThread {
  /** Nothing when it could not finish. */
  readonly result: Promise<Gathered | undefined>;
  private readonly worker: Worker;

  constructor({ engine, options }: Intake, files: readonly InputFile[]) {
    const workerData: ShareJob = { files, source: options.source, scratchPrefix: engine.scratch.file('-') };
    this.worker = new Worker(packageFile('dist', 'workers', 'share.worker.js'), { workerData });
    this.worker.on('error', () => {});
    this.result = once(this.worker, 'message', { signal: engine.signal }).then(
      ([gathered]) => gathered,
      () => undefined,
    );
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}
