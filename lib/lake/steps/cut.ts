import { isFailure, isolated, type Outcome } from '../outcome';
import type { Round } from '../round';
import type { OutlinedLoad } from '../round-files';
import { isUncut, type Slice } from '../source';
import { scheduleRound, withinLimits } from './schedule';

/** Turns the probes into slices that start and end between rows. Gives the number of tasks to survey. */
export async function cutRound(round: Round): Promise<number> {
  const outline = await round.get('outline');
  const loads: OutlinedLoad[] = [];
  for (const load of outline.loads) loads.push({ ...load, cut: await slicesOf(round, load) });
  return scheduleRound(round, withinLimits({ ...outline, loads }));
}

async function slicesOf(round: Round, { id, cut }: OutlinedLoad): Promise<Outcome<Slice[]>> {
  if (isFailure(cut)) return cut;
  const slices: Slice[][] = [];
  for (const [at, piece] of cut.result.entries()) {
    if (!isUncut(piece)) {
      slices.push([piece]);
      continue;
    }
    const probes = await round.gather('probed', piece.probes, id, at);
    if (isFailure(probes)) return probes;
    const chained = await isolated(() => round.table.source.prober!.chain(piece, probes.result));
    if (isFailure(chained)) return chained;
    slices.push(chained.result);
  }
  return { result: slices.flat() };
}
