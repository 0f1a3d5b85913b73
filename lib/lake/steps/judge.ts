import { inParallel } from '../../aws/batches';
import type { RunReport } from '../../core/report/run-report';
import { requireCatalogable } from '../catalog-entries';
import { mergeColumns } from '../evolve';
import { type Failure, isFailure, type Outcome, unlessRefused } from '../outcome';
import type { Round } from '../round';
import type { Plan, PlannedLoad } from '../round-files';
import type { Layout, TableColumn, TableState } from '../stored';
import { RULE_FAILED } from '../verdicts';
import { inspectLoad, type WashedLoad } from './inspect-load';

const LOADS_AT_ONCE = 8;

interface Failed extends Failure {
  readonly load: PlannedLoad;
  /** For a load that failed a rule. */
  readonly report?: RunReport;
}

export interface Judgement {
  readonly accepted: readonly WashedLoad[];
  readonly failed: readonly Failed[];
  readonly postponed: readonly { readonly load: PlannedLoad; readonly alone: boolean }[];
  /** The table's columns with those of the accepted loads. */
  readonly columns: readonly TableColumn[];
  readonly input?: TableState['input'];
}

/** Sorts the round's loads into those that join the table, those that fail and those that are tried again. */
export async function judge(
  round: Round,
  plan: Plan,
  layout: Layout,
  earlier: readonly TableColumn[],
): Promise<Judgement> {
  const { input, shapers, shaped, failures } = await round.get('settlement');
  const ownership = await unlessRefused(() => round.table.destination.exists());
  const isCalledOff = plan.replacesAll && Object.keys(failures).length > 0;
  const unwashed: Failed[] = plan.refused.map(({ failure, message, ...load }) => ({ load, failure, message }));
  const washed: PlannedLoad[] = [];
  for (const load of plan.loads) {
    const failure = isFailure(ownership) ? ({ ...ownership, failure: 'fault' } as const) : failures[load.id];
    if (failure) unwashed.push({ ...failure, load });
    else if (!isCalledOff) washed.push(load);
  }
  const inspect = (load: PlannedLoad) => inspectLoad(round, load, layout);
  const outcomes = await inParallel(washed, inspect, LOADS_AT_ONCE);
  const { passed, rejected, columns } = await admit(washed, outcomes, layout, earlier);

  // A failed load may have had a hand in the schema that others were washed under. They are washed again without it.
  const isMisshapen = !plan.replacesAll && rejected.some(({ load }) => shapers.includes(load.id));
  const isTainted = isMisshapen && passed.every(({ load }) => shaped.includes(load.id));
  const isInDoubt = (one: Failed) =>
    one.failure === 'changed' ||
    (one.failure === 'unfinished' && !plan.replacesAll && plan.loads.length > 1) ||
    (isMisshapen && rejected.length > 1 && shaped.includes(one.load.id));
  const unsuccessful = [...unwashed, ...rejected];
  // Alone, each is decided by its next wash. Together, they might be decided only a few at a time.
  const retried = unsuccessful.filter(isInDoubt).map(({ load, failure }) => ({ load, alone: failure !== 'changed' }));
  return {
    accepted: isTainted || (plan.replacesAll && unsuccessful.length > 0) ? [] : passed,
    failed: unsuccessful.filter((one) => !isInDoubt(one)),
    postponed: [...retried, ...(isTainted ? passed.map(({ load }) => ({ load, alone: false })) : [])],
    columns,
    input,
  };
}

async function admit(
  loads: readonly PlannedLoad[],
  outcomes: readonly Outcome<WashedLoad>[],
  layout: Layout,
  earlier: readonly TableColumn[],
) {
  const passed: WashedLoad[] = [];
  const rejected: Failed[] = [];
  let columns = earlier;
  for (const [at, outcome] of outcomes.entries()) {
    const load = loads[at]!;
    if (isFailure(outcome)) {
      rejected.push({ ...outcome, load });
      continue;
    }
    const { report, columns: own } = outcome.result;
    const merged = await unlessRefused(() => requireCatalogable(mergeColumns(columns, own), layout));
    if (report.status === 'FAILED') rejected.push({ ...RULE_FAILED, load, report });
    else if (isFailure(merged)) rejected.push({ ...merged, load });
    else {
      columns = merged.result;
      passed.push(outcome.result);
    }
  }
  return { passed, rejected, columns };
}
