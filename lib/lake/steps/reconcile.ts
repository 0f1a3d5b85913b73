import type { Pipeline } from '../../core/spec/pipeline';
import type { PersonalColumn } from '../announcements';
import { sameType } from '../evolve';
import { layoutOf } from '../lake-table';
import {
  exposedEntities,
  lateColumns,
  remembering,
  revealingReports,
  Sightings,
  withDroppedMarked,
} from '../personal-columns';
import type { Round } from '../round';
import type { Plan } from '../round-files';
import { FORMAT_VERSION, type TableColumn, type TableState } from '../stored';
import type { Verdicts } from '../verdicts';
import { recordsFor, withoutAccepted } from './apply-judgement';
import { type Judgement, judge } from './judge';
import { planRewrites, type StaleFiles } from './plan-rewrites';
import { TASKS_PER_MAP } from './schedule';
import { commitWithoutData, reported } from './without-data';

/** How the accepted loads change the table. */
interface Evolution {
  readonly columns: readonly TableColumn[];
  /** The columns that earlier loads were written for. */
  readonly earlier: readonly TableColumn[];
  /** Those of them that no longer suit. */
  readonly outdated: readonly TableColumn[];
  readonly late: readonly PersonalColumn[];
  /** The table is new, replaced or retyped, or someone dropped its entry, so every load is registered again. */
  readonly isWhole: boolean;
}

/** Decides what becomes of each load and of the table's columns. Gives the number of rewrite tasks that this needs. */
export async function reconcileRound(round: Round): Promise<number> {
  const { table } = round;
  const [plan, pipeline, stored] = await Promise.all([round.get('plan'), round.get('pipeline'), table.home.state()]);
  const layout = layoutOf(table.mode, pipeline);
  const earlier = (!plan.replacesAll && stored?.columns) || [];
  const judgement = await keepingKeys(round, pipeline, await judge(round, plan, layout, earlier));
  const { accepted } = judgement;
  if (pipeline.output.data === false && reported(judgement).length > 0) {
    await round.save('draft', { commit: await commitWithoutData(round, plan, pipeline, judgement) });
    return 0;
  }
  const evolution = accepted.length > 0 && (await evolve(round, judgement, earlier, stored));
  const touchesAll = evolution && (evolution.isWhole || evolution.outdated.length > 0);
  const records = await recordsFor(round, plan, touchesAll);

  const verdicts = withoutAccepted(round, plan, pipeline, records, judgement);
  const unchanged = plan.removed.some((id) => records.get(id)!.live) ? stored : undefined;
  if (!evolution) {
    await round.save('draft', { commit: verdicts.commit(unchanged) });
    return 0;
  }

  const sightings = new Sightings(stored?.found);
  for (const [at, { load, report, partitions }] of accepted.entries()) {
    verdicts.succeed(load, report, { rows: report.rows.written, width: judgement.columns.length, partitions });
    verdicts.foundPersonal(load.id, sightings.add(report, at === 0 ? evolution.late : []));
  }
  const { columns, outdated } = evolution;
  const { schema, columns: read } = judgement.input!;
  const isReplacement = plan.replacesAll && !plan.rebuild;
  const input = { schema, columns: isReplacement ? remembering(read, stored?.input.columns) : read };
  const state: TableState = { version: FORMAT_VERSION, layout, input, columns, found: sightings.found };
  const stale = carryLoadsOver(round, plan, verdicts, judgement, evolution, stored?.found ?? []);
  if (evolution.late.length > 0) {
    verdicts.markExposed(revealingReports(records.values(), new Set(stale.map(({ load }) => load)), pipeline));
  }
  if (stale.length === 0) {
    await round.save('draft', { commit: verdicts.commit(state) });
    return 0;
  }

  const fallback = withoutAccepted(round, plan, pipeline, records, judgement);
  const names = outdated.map(({ name }) => `"${name}"`).join(', ') || 'its columns';
  const message = `The table's files could not be rewritten for a change to ${names}; the log says why. Set the types in source.columns, and run "lakewash backfill --rebuild".`;
  for (const { load } of accepted) {
    if (accepted.length > 1 && !plan.replacesAll) fallback.postpone(load, true);
    else fallback.fail(load, { failure: 'fault', message });
  }
  const tasks = await planRewrites(round, state, stale);
  const rewrite = { tasks, loads: stale.map(({ load }) => load), fallback: fallback.commit(unchanged) };
  await round.save('draft', { commit: verdicts.commit(state), rewrite });
  if (tasks <= TASKS_PER_MAP) return tasks;
  // With no results, the commit takes the fallback.
  process.emitWarning(`The rewrite needs ${tasks} tasks, which is more than one map takes. Raise sliceSize.`);
  return 0;
}

/** Loads whose primary key has just proved personal are washed again, with tokens for it. */
async function keepingKeys({ table }: Round, { privacy }: Pipeline, judgement: Judgement): Promise<Judgement> {
  const { accepted, postponed, input } = judgement;
  const washed = accepted.flatMap(({ load: { origin }, report: { masked } }) =>
    origin ? { origin, columns: input!.columns, privacy, masked } : [],
  );
  if (!(await table.personalKeys?.learnFrom(washed))) return judgement;
  const again = accepted.map(({ load }) => ({ load, alone: false }));
  return { ...judgement, accepted: [], postponed: [...postponed, ...again] };
}

async function evolve(
  { table }: Round,
  judgement: Judgement,
  earlier: readonly TableColumn[],
  stored?: TableState,
): Promise<Evolution> {
  const written = new Set(judgement.accepted.flatMap((load) => load.columns.map(({ name }) => name)));
  const columns = withDroppedMarked(judgement.columns, judgement.input!, written);
  const late = lateColumns(stored?.columns ?? [], columns);
  const isRetyped = earlier.some(({ type }, at) => !sameType(type, columns[at]!.type));
  const isWhole = earlier.length === 0 || isRetyped || !(await table.destination.exists());
  return { columns, earlier, outdated: outdatedColumns(earlier, columns), late, isWhole };
}

function outdatedColumns(before: readonly TableColumn[], table: readonly TableColumn[]): TableColumn[] {
  const wanted = new Map(table.map((column) => [column.name, column]));
  return before.filter((column) => {
    const after = wanted.get(column.name)!;
    return !sameType(column.type, after.type) || exposedEntities(column, after).length > 0;
  });
}

/** Says what the evolution does to each load that has rows, and gives those whose files must be rewritten. */
function carryLoadsOver(
  round: Round,
  plan: Plan,
  verdicts: Verdicts,
  { accepted }: Judgement,
  { columns, earlier, late, isWhole }: Evolution,
  foundBefore: TableState['found'],
): StaleFiles[] {
  const washed = new Map(accepted.map((one) => [one.load.id, one.columns]));
  // A cell that was masked before is masked twice by the rewrite: safe, but not the token that its value should have.
  const masksTwice = foundBefore.some(([name]) => late.some(({ column }) => column === name));
  const stale: StaleFiles[] = [];
  for (const record of verdicts.liveLoads()) {
    const { id, live } = record;
    const before = washed.get(id) ?? earlier.slice(0, live.width);
    if (plan.replacesAll && !washed.has(id)) verdicts.remove(record);
    else if (outdatedColumns(before, columns).length > 0) {
      stale.push({ load: id, folder: live.folder, before });
      verdicts.move(id, { ...live, folder: round.rewrittenFolderOf(id), width: columns.length });
      if (masksTwice && !washed.has(id)) verdicts.postpone(record);
    }
  }
  if (isWhole) verdicts.moveAll();
  return stale;
}
