import { inParallel } from '../../aws/batches';
import { range } from '../numbers';
import { unlessRefused } from '../outcome';
import type { Round } from '../round';
import type { Outline } from '../round-files';
import { isUncut } from '../source';
import { piecesOf } from './schedule';

/** Stores a task for each probe that the outline needs, and gives their number. */
export async function scheduleProbes(round: Round, outline: Outline): Promise<number> {
  const jobs = outline.loads.flatMap((load) =>
    piecesOf(load).flatMap((piece, at) =>
      isUncut(piece) ? range(piece.probes).map((index) => ({ piece, load: load.id, at, index })) : [],
    ),
  );
  if (jobs.length > 0) await round.save('outline', outline);
  await inParallel(jobs, (job, number) => round.save('probe', job, number));
  return jobs.length;
}

export async function probeTask(round: Round, task: number): Promise<void> {
  const { piece, load, at, index } = await round.get('probe', task);
  const outcome = await unlessRefused(() => round.table.source.prober!.probe(piece, index));
  await round.save('probed', outcome, load, at, index);
}
