import { connectors } from '../connectors';
import { type Session, withSession } from '../core/session';
import { Interrupted, STOP_SIGNALS } from './exit-status';
import { progressBar } from './progress-bar';
import { clearStatus } from './terminal';

/**
 * Runs a command's work with a progress bar. Ctrl-C cancels it cleanly, and a second one exits at once. Work that has
 * begun to switch its output in finishes as usual.
 */
export async function inSession<T>(work: (session: Session) => Promise<T>): Promise<T> {
  const cancel = new AbortController();
  const onProgress = process.stderr.isTTY ? progressBar() : undefined;
  const stop = (signal: NodeJS.Signals) => {
    const interrupted = new Interrupted(signal);
    // A terminal that closes may say so twice.
    if (cancel.signal.aborted && signal !== 'SIGHUP') process.exit(interrupted.status);
    cancel.abort(interrupted);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    return await withSession({ connectors, signal: cancel.signal, onProgress }, work);
  } finally {
    clearStatus();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}
