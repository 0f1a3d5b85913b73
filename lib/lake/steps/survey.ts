import { surveySlice } from '../../core/dataset/survey';
import type { Round } from '../round';
import { eachSlice, openJob } from './each-slice';

export async function surveyTask(round: Round, task: number): Promise<void> {
  await eachSlice(round, await round.get('task', task), {
    find: ({ load, number }) => round.find('survey', load, number),
    save: ({ load, number }, outcome) => round.save('survey', outcome, load, number),
    run: async (job) => surveySlice(job.session, await openJob(round, job), job.pipeline),
  });
}
