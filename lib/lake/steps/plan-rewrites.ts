import { inBatches, inParallel } from '../../aws/batches';
import { queriedFolder } from '../load-files';
import type { Round } from '../round';
import type { RewriteTask } from '../round-files';
import { digest, type TableColumn, type TableState } from '../stored';

const FILES_PER_TASK = 200;

/** A load whose files were written for other columns than the table is about to have. */
export interface StaleFiles {
  readonly load: string;
  readonly folder: string;
  readonly before: readonly TableColumn[];
}

/** Stores a task for each batch of files to rewrite, and gives their number. */
export async function planRewrites(round: Round, state: TableState, stale: readonly StaleFiles[]): Promise<number> {
  const { data, sliceBytes } = round.table;
  const alike = new Map<string, RewriteTask & { jobs: RewriteTask['jobs'][number][] }>();
  const folders = stale.map(({ folder }) => queriedFolder(state.layout, folder));
  const listings = await inParallel(folders, (folder) => data.folder(folder).list());
  for (const [at, { load, before }] of stale.entries()) {
    const key = digest(before);
    if (!alike.has(key)) alike.set(key, { before, jobs: [] });
    for (const [number, object] of listings[at]!.entries()) {
      alike.get(key)!.jobs.push({ ...object, load, number, folder: folders[at]! });
    }
  }
  const tasks = [...alike.values()].flatMap(({ before, jobs }) =>
    inBatches(jobs, FILES_PER_TASK, sliceBytes, ({ bytes }) => bytes).map((group) => ({ before, jobs: group })),
  );
  await round.save('state', state);
  await inParallel(tasks, (task, number) => round.save('rewrite', task, number));
  return tasks.length;
}
