import { isDeepStrictEqual } from 'node:util';
import { inBatches, inParallel } from '../../aws/batches';
import { UserError } from '../../core/errors';
import type { LakeEvent } from '../announcements';
import { discardLater } from '../clean-up';
import type { Change, Commit } from '../commit-record';
import type { TableStore } from '../lake-table';
import { LeaseLost } from '../lease';
import { keepOnly, partitionsOf } from '../load-files';
import { range, sum } from '../numbers';
import type { Round } from '../round';
import type { Draft, Rewritten } from '../round-files';
import { digest } from '../stored';
import { Verdicts } from '../verdicts';

const PARTITIONS_PER_BATCH = 2000;

/** Writes the round's decision down, then carries it out. An earlier round's open commit is finished in its place. */
export async function commitRound(round: Round<TableStore>): Promise<readonly LakeEvent[]> {
  const events = await round.table.home.lease.guard(round.id, () => carryOut(round));
  if (!events) throw new LeaseLost('Another run has taken over the table just before this commit.');
  return events;
}

async function carryOut(round: Round<TableStore>): Promise<readonly LakeEvent[]> {
  const { table } = round;
  const { home } = table;
  const open = await home.openCommit();
  const draft = open ? undefined : await round.find('draft');
  const commit = draft ? await mirrored(round, await decide(round, draft)) : open;
  if (!commit) return [];
  if (!open) await home.beginCommit(commit);

  await switchLoads(table, commit, open !== undefined);
  if (commit.state) await home.saveState(commit.state);
  if (commit.checked) await home.saveChecked(commit.checked);
  await discardLater(round, commit);
  await inParallel(commit.requeue, (request) => home.inbox.add(request));
  await home.inbox.remove(commit.tickets);
  await table.announce?.(commit.events);
  await home.endCommit();
  return commit.events;
}

/** Changes the catalog and then the records, in batches, so that a function that timed out need not start again. */
async function switchLoads({ destination, home }: TableStore, commit: Commit, isResumed: boolean): Promise<void> {
  const { state, isWhole } = commit;
  const sizeOf = ({ before, after }: Change) => sum([before, after].map((one) => one?.live?.partitions.length ?? 0));
  const isSaved = async ({ after }: Change) => isDeepStrictEqual(await home.record(after.id), after);
  for (const changes of inBatches(commit.changes, Infinity, isWhole ? Infinity : PARTITIONS_PER_BATCH, sizeOf)) {
    if (isResumed && (await inParallel(changes, isSaved)).every(Boolean)) continue;
    if (state) await destination[isWhole ? 'replace' : 'update'](state, changes);
    await inParallel(changes, ({ after }) => home.saveRecord(after));
  }
}

/** The commit, once the mirror has its rows. If the mirror refuses them, the round's new loads fail instead. */
async function mirrored(round: Round<TableStore>, commit: Commit): Promise<Commit> {
  const { table } = round;
  const { state } = commit;
  if (!state || !table.mirror) return commit;
  const [plan, pipeline] = await Promise.all([round.get('plan'), round.get('pipeline')]);
  const { replacesAll, loads } = plan;
  const refusal = await table.mirror(table, { ...commit, state, pipeline, replacesAll, origin: loads[0]?.origin });
  if (refusal === undefined) return commit;
  // A deletion is asked for only once, so it waits until the mirror takes it.
  if (plan.removed.length > 0) throw new UserError(refusal);
  const changes = new Map(commit.changes.map((change) => [change.after.id, change]));
  const records = new Map(commit.changes.flatMap(({ before }) => (before ? [[before.id, before]] : [])));
  const verdicts = new Verdicts(round, { ...plan, requeue: commit.requeue }, digest(pipeline), records);
  for (const load of [...plan.loads, ...plan.refused].filter(({ id }) => changes.has(id))) {
    verdicts.fail(load, { failure: 'fault', message: changes.get(load.id)!.after.error ?? refusal });
  }
  return verdicts.commit();
}

/** The draft, if every rewritten load has all its rows; otherwise the fallback. */
async function decide(round: Round<TableStore>, { commit, rewrite }: Draft): Promise<Commit> {
  if (!rewrite) return commit;
  const results = await inParallel(range(rewrite.tasks), (task) => round.find('rewritten', task));
  if (results.includes(undefined)) return rewrite.fallback;
  const byLoad = new Map(rewrite.loads.map((id) => [id, [] as Rewritten[]]));
  for (const result of results.flatMap((some) => some!)) byLoad.get(result.load)!.push(result);

  const rowsOf = (pieces: readonly Rewritten[]) => sum(pieces.map(({ rows }) => rows));
  const isShort = ({ after }: Change) => byLoad.has(after.id) && rowsOf(byLoad.get(after.id)!) !== after.live!.rows;
  if (commit.changes.some(isShort)) return rewrite.fallback;

  const changes = await inParallel(commit.changes, async (change) => {
    const files = byLoad.get(change.after.id)?.flatMap((piece) => piece.files);
    if (!files) return change;
    const live = { ...change.after.live!, partitions: partitionsOf(files) };
    await keepOnly(round.table.data.folder(live.folder), files);
    return { ...change, after: { ...change.after, live } };
  });
  return { ...commit, changes };
}
