import { statSync } from 'node:fs';
import type { Intake } from '../intake';
import { MB } from '../limits';
import type { InputFile } from '../model';
import { cutFile } from './cut';

/** Neighbouring files for one thread to read. */
export interface Share {
  readonly files: InputFile[];
  readonly sizes: number[];
}

// Work is counted in bytes of JSON Lines.

/** What this thread gets through while another starts. */
const HEAD_START = 24 * MB;
/** Below this, starting a thread takes longer than it saves. */
const SMALLEST_SHARE = 16 * MB;
const MOST_THREADS = 4;

function workOfAByte({ name }: InputFile): number {
  if (/\.(parquet|parq|pq)\b[^/]*$/i.test(name)) return 0;
  return /\.(gz|gzip|bz2|zst|zip|tgz|xlsx)$/i.test(name) ? 6 : /\.avro$/i.test(name) ? 2 : 1;
}

/** Divides the files, in order, into about equal work. The first share is this thread's. */
export async function planShares(intake: Intake, files: readonly InputFile[]): Promise<Share[]> {
  const sizes = files.map(({ path }) => statSync(path, { throwIfNoEntry: false })?.size ?? 0);
  const total = files.reduce((sum, file, at) => sum + workOfAByte(file) * sizes[at]!, 0) - HEAD_START;
  const threads = Math.min(intake.engine.threads, MOST_THREADS, Math.floor(total / SMALLEST_SHARE));
  if (threads < 2 || intake.room !== Infinity) return [{ files: [...files], sizes }];

  const shares = Array.from({ length: threads }, (): Share => ({ files: [], sizes: [] }));
  const each = total / threads;
  let done = -HEAD_START;
  const shareAt = (work: number) => Math.min(threads - 1, Math.max(0, Math.floor(work / each)));
  for (const [at, file] of files.entries()) {
    const [size, rate] = [sizes[at]!, workOfAByte(file)];
    const edges: number[] = [];
    for (let share = shareAt(done); share < shareAt(done + size * rate); share++) {
      edges.push(Math.floor(((share + 1) * each - done) / rate));
    }
    for (const piece of size > SMALLEST_SHARE && edges.length > 0 ? await cutFile(intake, file, edges) : [file]) {
      const bytes = piece.range ? piece.range.end - piece.range.start : size;
      const share = shares[shareAt(done + (bytes * rate) / 2)]!;
      share.files.push(piece);
      share.sizes.push(bytes);
      done += bytes * rate;
    }
  }
  return shares.filter((share) => share.files.length > 0);
}
