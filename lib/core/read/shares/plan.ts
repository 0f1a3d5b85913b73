import { statSync } from 'node:fs';
import { formatOf } from '../format';
import type { Intake } from '../intake';
import { MB } from '../limits';
import type { InputFile } from '../model';
import { settingsFor } from '../spec';
import { nextLineStart } from '../text/lines';
import { TextFile } from '../text/text-file';

/** Neighbouring files for one thread to read. */
export interface Share {
  readonly files: InputFile[];
  readonly sizes: number[];
}

// Work is counted in bytes of JSON Lines.
const WORK_OF_A_PACKED_BYTE = 6;
/** What this thread gets through while another starts. */
const HEAD_START = 24 * MB;
/** Below this, starting a thread takes longer than it saves. */
const SMALLEST_SHARE = 16 * MB;
const MOST_THREADS = 4;

function workOf({ name }: InputFile, size: number): number {
  if (/\.(parquet|parq|pq)\b[^/]*$/i.test(name)) return 0;
  return size * (/\.(gz|gzip|bz2|zst|zip|xlsx|avro)$/i.test(name) ? WORK_OF_A_PACKED_BYTE : 1);
}

/** Divides the files, in order, into about equal work. The first share is this thread's. */
export async function planShares(intake: Intake, files: readonly InputFile[]): Promise<Share[]> {
  const sizes = files.map(({ path }) => statSync(path, { throwIfNoEntry: false })?.size ?? 0);
  const total = files.reduce((sum, file, at) => sum + workOf(file, sizes[at]!), 0) - HEAD_START;
  const threads = Math.min(intake.engine.threads, MOST_THREADS, Math.floor(total / SMALLEST_SHARE));
  if (threads < 2 || intake.room !== Infinity) return [{ files: [...files], sizes }];

  const shares = Array.from({ length: threads }, (): Share => ({ files: [], sizes: [] }));
  const each = total / threads;
  let done = -HEAD_START;
  const shareAt = (work: number) => Math.min(threads - 1, Math.max(0, Math.floor(work / each)));
  for (const [at, file] of files.entries()) {
    const size = sizes[at]!;
    const first = shareAt(done);
    const edges = Array.from(
      { length: shareAt(done + size) - first },
      (_unused, more) => (first + more + 1) * each - done,
    );
    const pieces = size > SMALLEST_SHARE && edges.length > 0 ? await cutLines(intake, file, edges) : [file];
    for (const piece of pieces) {
      const bytes = piece.lines ? piece.lines.end - piece.lines.start : size;
      const work = workOf(piece, bytes);
      const share = shares[shareAt(done + work / 2)]!;
      share.files.push(piece);
      share.sizes.push(bytes);
      done += work;
    }
  }
  return shares.filter((share) => share.files.length > 0);
}

/** Cuts plain JSON Lines near these offsets. Any other file stays whole. */
async function cutLines(intake: Intake, file: InputFile, edges: readonly number[]): Promise<InputFile[]> {
  const source = settingsFor(file.source, intake.options.source);
  const text = TextFile.open(file, intake.engine.scratch, source.encoding);
  try {
    if (text.path !== file.path || source.rowsAt) return [file];
    const format = await formatOf(text, source, file.slice);
    if (format !== 'json' && format !== 'jsonl') return [file];
    if (!file.slice && !(await (await import('../json/read-json')).isJsonLines(text))) return [file];
    const starts = [0];
    const bytes = Buffer.allocUnsafe(MB);
    for (const edge of edges.map(Math.floor)) {
      const line = nextLineStart(bytes.subarray(0, await text.read(bytes, edge)), 0, false);
      if (line >= 0) starts.push(edge + line);
    }
    return starts.map((start, at) => ({ ...file, lines: { start, end: starts[at + 1] ?? text.storedBytes } }));
  } finally {
    await text.close();
  }
}
