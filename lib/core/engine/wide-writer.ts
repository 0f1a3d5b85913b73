import type { Engine } from './engine';

// A writer that keeps row order gets a quarter of the memory limit, and counts 4 MB a column for each thread after its
// first. So, left alone, the engine writes more than 40 columns on one core.
const WRITER_SHARE = 1 / 4;
const MB_PER_COLUMN = 4;
const LARGEST_SHARE = 3 / 4;
const STREAMING_OPERATOR = /^(BATCH_COPY_TO_FILE|PROJECTION|FILTER|UNION|UNNEST|READ_CSV|READ_PARQUET)$/;

interface Operator {
  readonly name: string;
  readonly children: readonly Operator[];
}

const streams = ({ name, children }: Operator): boolean => STREAMING_OPERATOR.test(name) && children.every(streams);

/** Runs `write` with more memory for the writer of `copy`, a COPY to Parquet, if nothing else in it holds rows. */
export async function withWideWriter<T>(
  engine: Engine,
  copy: string,
  columns: number,
  write: () => Promise<T>,
): Promise<T> {
  const { memoryMb, threads } = engine;
  const threadMb = columns * MB_PER_COLUMN;
  const limitMb = (threadMb * Math.min(threads - 1, Math.floor((LARGEST_SHARE * memoryMb) / threadMb))) / WRITER_SHARE;
  if (limitMb <= memoryMb) return write();
  const [explained] = await engine.tuples<[string, string]>(`EXPLAIN (FORMAT json) ${copy}`);
  return JSON.parse(explained![1]).every(streams) ? engine.withLimit('memoryMb', limitMb, write) : write();
}
