import type { Progress } from '../core/session';
import { showStatus } from './terminal';

const WIDTH = 30;
const QUIET_MS = 250;

/** Makes a listener that draws a bar, once the job has taken a moment. */
export function progressBar(): (progress: Progress) => void {
  const started = Date.now();
  return ({ stage, done }) => {
    if (Date.now() - started < QUIET_MS) return;
    const share = Math.min(1, done);
    const bar = '█'.repeat(Math.round(share * WIDTH)).padEnd(WIDTH, '░');
    showStatus(`${bar} ${String(Math.floor(share * 100)).padStart(3)}% ${stage}`);
  };
}
