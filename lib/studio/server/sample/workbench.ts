import { openSession, type Progress, type Session, type SessionOptions } from '../../../core/session';
import type { Pipeline } from '../../../core/spec/pipeline';
import type { Sample } from '../../../core/table/sample';
import { Stages } from './stages';

/** One sample, in an engine of its own. An engine runs one query at a time, so work on it waits in line. */
export class Workbench {
  hasFailed = false;
  private isOpening = true;
  private lastProgress?: Progress;
  private readonly closing = new AbortController();
  private readonly session: Promise<Session>;
  private readonly stages: Promise<Stages>;
  private line: Promise<unknown>;

  constructor(options: SessionOptions, inputs: readonly string[], pipeline: Pipeline, sample: Sample) {
    this.session = openSession({
      ...options,
      // A few thousand rows are quicker without workers. The other samples read every row.
      threads: sample.kind === 'first' ? 1 : undefined,
      signal: this.closing.signal,
      onProgress: (progress) => {
        this.lastProgress = progress;
      },
    });
    this.stages = this.session.then((session) => Stages.open(session, inputs, pipeline, sample));
    this.line = this.stages
      .catch(() => {
        this.hasFailed = true;
      })
      .finally(() => {
        this.isOpening = false;
      });
  }

  /** How far the reading of the sample has come, while it lasts. */
  get progress(): Progress | undefined {
    return this.isOpening ? this.lastProgress : undefined;
  }

  /** Work whose `signal` is aborted while it waits is skipped. */
  use<Result>(signal: AbortSignal, work: (stages: Stages) => Promise<Result>): Promise<Result> {
    const result = this.line.then(async () => {
      signal.throwIfAborted();
      return work(await this.stages);
    });
    this.line = result.catch(() => {});
    return result;
  }

  async close(): Promise<void> {
    this.closing.abort(new Error('Another window chose a different sample.'));
    await this.line;
    await this.session.then(
      ({ engine }) => engine.close(),
      () => {},
    );
  }
}
