import { inParallel } from '../../aws/batches';
import { type Survey, settle } from '../../core/dataset/survey';
import type { Home } from '../home';
import { type Failure, isFailure, isolated } from '../outcome';
import type { Round } from '../round';
import type { Plan } from '../round-files';
import { digest, type TableState } from '../stored';

type Input = TableState['input'];

const LOADS_AT_ONCE = 8;

/** Settles one schema for the round's loads, starting from the table's. Gives the number of tasks to wash. */
export async function settleRound(round: Round): Promise<number> {
  const [plan, pipeline] = await Promise.all([round.get('plan'), round.get('pipeline')]);
  const gathered = await inParallel(plan.loads, (load) => round.gather('survey', load.slices, load.id), LOADS_AT_ONCE);
  const failures: Record<string, Failure> = {};
  const settleLoad = (surveys: readonly Survey[], earlier: Input | undefined) =>
    isolated(() => settle(surveys, pipeline, earlier));
  const shapers: string[] = [];
  const fitting: { id: string; surveys: Survey[]; notes: readonly string[] }[] = [];

  const start = await inherited(plan, round.table.home);
  let input = start;
  for (const [at, { id }] of plan.loads.entries()) {
    const surveys = gathered[at]!;
    if (isFailure(surveys)) {
      failures[id] = surveys;
      continue;
    }
    const outcome = await settleLoad(surveys.result, input);
    if (isFailure(outcome)) {
      failures[id] = outcome;
      continue;
    }
    const { schema, columns, notes } = outcome.result;
    if (digest(columns) !== digest(input?.columns ?? [])) shapers.push(id);
    input = { schema, columns };
    fitting.push({ id, surveys: surveys.result, notes });
  }

  // A later load may have widened a column, so the earlier ones are settled again.
  await inParallel(fitting, async ({ id, surveys, notes }) => {
    const outcome = await settleLoad(surveys, input);
    if (isFailure(outcome)) failures[id] = outcome;
    else await round.save('settled', { ...outcome.result, notes }, id);
  });
  const shaped: string[] = [];
  const mayBeShaped = shapers.length > 0 && fitting.length > 1 ? fitting : [];
  for (const { id, surveys } of mayBeShaped) {
    const alone = await settleLoad(surveys, start);
    if (isFailure(alone) || digest(alone.result.columns) !== digest(input!.columns)) shaped.push(id);
  }
  await round.save('settlement', { input, shapers, shaped, failures, now: Date.now() });
  const failed = Object.keys(failures).length;
  const isOver = failed === plan.loads.length || (plan.replacesAll && failed > 0);
  return isOver ? 0 : plan.tasks;
}

/** A replaced table or a job without data takes its types afresh, but what was personal stays so. A rebuild forgets both. */
async function inherited({ rebuild, replacesAll }: Plan, home: Home): Promise<Input | undefined> {
  if (rebuild) return undefined;
  const table = await home.state();
  if (table && !replacesAll) return table.input;
  const earlier = table?.input ?? (await home.checked());
  return earlier && { schema: { columns: [] }, columns: earlier.columns };
}
