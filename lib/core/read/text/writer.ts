import { appendFileSync } from 'node:fs';
import { MB } from '../limits';
import type { ScratchFiles } from '../model';

/** Collects text in a scratch file. */
export class TextWriter {
  private readonly path: string;
  private pending = '';

  constructor(scratch: ScratchFiles) {
    this.path = scratch.file('.txt');
  }

  write(text: string): void {
    this.pending += text;
    if (this.pending.length > MB / 4) this.finish();
  }

  /** Returns the file's path. */
  finish(): string {
    appendFileSync(this.path, this.pending, { mode: 0o600 });
    this.pending = '';
    return this.path;
  }
}
