import { range } from '../lib/lake/numbers';
import { planRound } from '../lib/lake/steps/plan';
import { deployedTable } from './shared/deployed-table';
import { type Progress, roundId, step } from './shared/step';

export const handler = step(async (progress: Progress): Promise<Progress> => {
  const planned = await planRound(deployedTable(), roundId(progress));
  return { ...progress, pass: 0, next: planned.next, tasks: range('tasks' in planned ? planned.tasks : 0) };
});
