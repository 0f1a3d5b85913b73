import { range } from '../lib/lake/numbers';
import { planPass } from '../lib/lake/steps/passes';
import { reconcileRound } from '../lib/lake/steps/reconcile';
import { roundStep } from './shared/step';

export const handler = roundStep(async (round, { pass = 0 }) => {
  const tasks = await planPass(round, pass);
  if (tasks > 0) return { next: 'wash', pass: pass + 1, tasks: range(tasks) };
  return { next: 'rewrite', tasks: range(await reconcileRound(round)) };
});
