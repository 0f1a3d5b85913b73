import { inParallel } from '../../aws/batches';
import { UserError } from '../../core/errors';
import type { LakeEvent } from '../announcements';
import { discardLater } from '../clean-up';
import type { Commit } from '../commit-record';
import type { TableStore } from '../lake-table';
import { LeaseLost } from '../lease';
import { keepOnly, partitionsOf } from '../load-files';
import { range, sum } from '../packing';
import type { Draft, Rewritten, Round } from '../round';
import { digest } from '../stored';
import { Verdicts } from '../verdicts';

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

  if (commit.state) {
    await table.destination[commit.isWhole ? 'replace' : 'update'](commit.state, commit.changes);
    await home.saveState(commit.state);
  }
  await inParallel(commit.changes, ({ after }) => home.saveRecord(after));
  await discardLater(round, commit);
  await inParallel(commit.requeue, (request) => home.inbox.add(request));
  await home.inbox.remove(commit.tickets);
  await table.announce?.(commit.events);
  await home.endCommit();
  return commit.events;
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
  const isShort = ({ after }: Commit['changes'][number]) =>
    byLoad.has(after.id) && rowsOf(byLoad.get(after.id)!) !== after.live!.rows;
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
