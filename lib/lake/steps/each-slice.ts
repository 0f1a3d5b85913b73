import { type OpenSlice, openSlice } from '../../core/dataset/survey';
import { type Session, withSession } from '../../core/session';
import type { Pipeline } from '../../core/spec/pipeline';
import { failureOf, isFailure, type Outcome } from '../outcome';
import type { Round } from '../round';
import type { SliceJob } from '../round-files';

export type Running<Job> = Job & { readonly session: Session; readonly pipeline: Pipeline };

interface SliceWork<Job, Result> {
  /** The outcome of an earlier try. */
  find(job: Job): Promise<Outcome<Result> | undefined>;
  save(job: Job, outcome: Outcome<Result>): Promise<void>;
  run(job: Running<Job>): Promise<Result>;
}

export async function openJob(
  { table }: Round,
  { session, slice, pipeline }: Running<Pick<SliceJob, 'slice'>>,
): Promise<OpenSlice> {
  return openSlice(session, await table.source.fetch(session, slice, pipeline), pipeline);
}

/** Gives each slice an outcome. One slice's failure does not stop the others, and a retry does only what is left. */
export async function eachSlice<Job, Result>(
  round: Round,
  jobs: readonly Job[],
  work: SliceWork<Job, Result>,
): Promise<void> {
  const [pipeline, options] = await Promise.all([round.get('pipeline'), round.table.sessionOptions()]);
  const faults: unknown[] = [];
  for (const job of jobs) {
    const earlier = await work.find(job);
    if (earlier && !(isFailure(earlier) && earlier.failure === 'fault')) continue;
    const run = async (session: Session) => ({ result: await work.run({ ...job, session, pipeline }) });
    const outcome = await withSession(options, run).catch((error) => {
      const failure = failureOf(error);
      if (failure.failure === 'fault') faults.push(error);
      return failure;
    });
    await work.save(job, outcome);
  }
  if (faults.length > 0) throw faults[0];
}
