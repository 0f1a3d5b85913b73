import { cleanUp } from '../clean-up';
import type { TableStore } from '../lake-table';

/** Cleans up and gives the lease back, after a failed round too. True when requests are waiting. */
export async function finishRound(table: TableStore, id: string): Promise<boolean> {
  const { home } = table;
  await home.lease.guard(id, async () => {
    await home.shuffles.empty();
    if (!(await home.openCommit())) await cleanUp(table);
  });
  await home.lease.release(id);
  // Looking only after the release means that a request is seen either here or by the execution that added it.
  return !(await home.inbox.isEmpty());
}
