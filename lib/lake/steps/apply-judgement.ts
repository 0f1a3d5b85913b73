import { inParallel } from '../../aws/batches';
import type { Pipeline } from '../../core/spec/pipeline';
import type { Round } from '../round';
import type { Plan } from '../round-files';
import { digest, type LoadRecord } from '../stored';
import { Verdicts } from '../verdicts';
import type { Judgement } from './judge';

type Records = ReadonlyMap<string, LoadRecord>;

/** Those of the round's own loads, or all of the table's. */
export async function recordsFor({ table: { home } }: Round, plan: Plan, all: boolean): Promise<Records> {
  const ids = [...plan.loads, ...plan.refused].map(({ id }) => id).concat(plan.removed);
  const records = all ? await home.records() : await inParallel(ids, (id) => home.record(id));
  return new Map(records.flatMap((record) => (record ? [[record.id, record]] : [])));
}

export function withoutAccepted(
  round: Round,
  plan: Plan,
  pipeline: Pipeline,
  records: Records,
  { failed, postponed }: Judgement,
): Verdicts {
  const verdicts = new Verdicts(round, plan, digest(pipeline), records);
  for (const { load, report, ...failure } of failed) verdicts.fail(load, failure, report);
  for (const { load, alone } of postponed) verdicts.postpone(load, alone);
  for (const id of plan.removed) verdicts.remove(records.get(id)!);
  return verdicts;
}
