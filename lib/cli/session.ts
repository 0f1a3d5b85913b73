import { constants } from 'node:os';
import { connectors } from '../connectors';
import { type Session, withSession } from '../core/session';
import { ProgressBar } from './progress-bar';

class Interrupted extends Error {
  override readonly name = 'Interrupted';
}

/** Runs a command's work with a progress bar. Ctrl-C cancels it cleanly, and a second one exits at once. */
export async function inSession<T>(work: (session: Session) => Promise<T>): Promise<T> {
  const cancel = new AbortController();
  const stop = (signal: NodeJS.Signals) => {
    process.exitCode = 128 + constants.signals[signal];
    if (cancel.signal.aborted) process.exit();
    cancel.abort(new Interrupted('Stopped. Nothing was published.'));
  };
  const bar = process.stderr.isTTY ? new ProgressBar() : undefined;
  process.on('SIGINT', stop).on('SIGTERM', stop);
  try {
    return await withSession({ connectors, signal: cancel.signal, onProgress: bar?.show }, work);
  } finally {
    bar?.clear();
    process.off('SIGINT', stop).off('SIGTERM', stop);
  }
}
