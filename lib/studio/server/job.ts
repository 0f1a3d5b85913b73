import { setTimeout } from 'node:timers/promises';
import { type Session, type SessionOptions, withSession } from '../../core/session';
import type { JobState } from '../protocol';

const PATIENCE_MS = 200;

/** Work on all rows, in an engine of its own. It goes on through a reload of the page, and its result is kept. */
export class Job<Result> {
  state: JobState<Result> = { status: 'none' };
  private key?: string;
  private cancelling = new AbortController();
  private finished: Promise<void> = Promise.resolve();

  constructor(private readonly options: SessionOptions) {}

  /** Starts the work in place of any other, unless it was last started for the same `subject`. */
  ensure(subject: unknown, work: (session: Session) => Promise<Result>): Promise<JobState<Result>> {
    const key = JSON.stringify(subject);
    if (key !== this.key) {
      this.key = key;
      this.start(work);
    }
    return this.watch();
  }

  start(work: (session: Session) => Promise<Result>): void {
    this.cancelling.abort();
    const cancelling = new AbortController();
    const { signal } = cancelling;
    const update = (state: JobState<Result>) => {
      if (this.cancelling === cancelling) this.state = state;
    };
    this.cancelling = cancelling;
    update({ status: 'running', stage: 'starting', done: 0 });
    const options: SessionOptions = {
      ...this.options,
      signal,
      onProgress: (progress) => update({ status: 'running', ...progress }),
    };
    this.finished = this.finished
      .then(() => withSession(options, work))
      .then(
        (result) => update({ status: 'done', result }),
        (error: Error) =>
          update(signal.aborted ? { status: 'cancelled' } : { status: 'failed', message: error.message }),
      );
  }

  /** The state once the work ends, or after a moment. */
  async watch(): Promise<JobState<Result>> {
    await Promise.race([this.finished, setTimeout(PATIENCE_MS)]);
    return this.state;
  }

  cancel(): Promise<void> {
    this.cancelling.abort();
    return this.finished;
  }

  /** Makes the next `ensure` start afresh. */
  forget(): void {
    this.key = undefined;
  }
}
