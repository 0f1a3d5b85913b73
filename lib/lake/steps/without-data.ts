import type { RunReport } from '../../core/report/run-report';
import type { Pipeline } from '../../core/spec/pipeline';
import { catalogNames } from '../../core/write/catalog-names';
import type { Commit } from '../commit-record';
import { lateColumns, personalColumns, remembering, revealingReports, Sightings } from '../personal-columns';
import type { Round } from '../round';
import type { Plan, PlannedLoad } from '../round-files';
import { FORMAT_VERSION } from '../stored';
import { recordsFor, withoutAccepted } from './apply-judgement';
import type { Judgement } from './judge';

const NO_FILES = { rows: 0, width: 0, partitions: [] };

/** The loads that got a report: those that succeeded, and those that failed a rule. */
export function reported({ accepted, failed }: Judgement): { load: PlannedLoad; report: RunReport }[] {
  return [...accepted, ...failed].flatMap(({ load, report }) => (report ? { load, report } : []));
}

/** The commit of a job that only profiles and checks. Reports that show a column which has proved personal are made again. */
export async function commitWithoutData(
  round: Round,
  plan: Plan,
  pipeline: Pipeline,
  judgement: Judgement,
): Promise<Commit> {
  const { schema, columns: read } = judgement.input!;
  const earlier = plan.rebuild ? undefined : await round.table.home.checked();
  const telling = read.filter(({ personal }, at) => personal || schema.columns[at]!.filled !== 0);
  const late = lateColumns(earlier?.columns ?? [], telling);
  // Nothing is masked, so the reports count no findings.
  const found = [...late, ...personalColumns(telling)].map((one) => ({
    ...one,
    column: catalogNames([one.column])[0]!,
  }));

  const records = await recordsFor(round, plan, late.length > 0);
  const verdicts = withoutAccepted(round, plan, pipeline, records, judgement);
  for (const { load, report } of judgement.accepted) verdicts.succeed(load, report, NO_FILES);
  const sightings = new Sightings(earlier?.found);
  for (const [at, { load, report }] of reported(judgement).entries()) {
    verdicts.foundPersonal(load.id, sightings.add(report, at === 0 ? found : []));
  }
  if (late.length > 0) {
    const withdrawn = revealingReports(records.values(), new Set(records.keys()), pipeline);
    for (const record of verdicts.liveLoads()) if (withdrawn.has(record.live.report)) verdicts.postpone(record);
    verdicts.markExposed(withdrawn);
  }
  const columns = remembering(telling, earlier?.columns);
  return { ...verdicts.commit(), checked: { version: FORMAT_VERSION, columns, found: sightings.found } };
}
