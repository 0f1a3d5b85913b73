import type { Progress } from '../core/session';

const WIDTH = 30;
const QUIET_MS = 250;
const CLEAR_LINE = '\r\x1b[K';

/** One line on standard error, which appears only once a job has taken a moment. */
export class ProgressBar {
  private readonly started = Date.now();
  private shown = '';

  readonly show = ({ stage, done }: Progress): void => {
    const filled = Math.round(Math.min(1, done) * WIDTH);
    const line = `${stage.padEnd(10)} ${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${Math.floor(Math.min(1, done) * 100)}%`;
    if (line === this.shown || Date.now() - this.started < QUIET_MS) return;
    this.shown = line;
    process.stderr.write(CLEAR_LINE + line);
  };

  clear(): void {
    if (this.shown) process.stderr.write(CLEAR_LINE);
  }
}
