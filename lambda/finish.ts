import { EVENT_SOURCE, WORK_WAITING } from '../lib/lake/deployment';
import { finishRound } from '../lib/lake/steps/finish';
import { deployedTable, deployment } from './shared/deployed-table';
import { type Progress, roundId, step } from './shared/step';

/** Keeps an execution under its limit of history events. */
const MOST_ROUNDS = 100;

export const handler = step(async (progress: Progress): Promise<Progress> => {
  const goesOn = (await finishRound(deployedTable(), roundId(progress))) && !progress.error;
  const turn = progress.turn + 1;
  if (goesOn && turn < MOST_ROUNDS) return { ...progress, turn, next: 'plan' };
  if (goesOn) await askForSweep();
  return { ...progress, turn, next: 'leave' };
});

async function askForSweep(): Promise<void> {
  const { putEvents } = await import('../lib/aws/events');
  const { database, table } = deployment();
  await putEvents(EVENT_SOURCE, [{ type: WORK_WAITING, detail: { table: `${database}.${table}` } }]);
}
