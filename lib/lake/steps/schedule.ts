import { inBatches, inParallel } from '../../aws/batches';
import { grouped } from '../../core/wording';
import { sum } from '../numbers';
import { type Failure, isFailure } from '../outcome';
import type { Round } from '../round';
import type { Outline, OutlinedLoad, SliceJob } from '../round-files';
import { isUncut, type Piece, type Slice } from '../source';

/** A map's items and results must fit in a Step Functions payload. */
export const TASKS_PER_MAP = 20_000;
const SLICES_PER_ROUND = TASKS_PER_MAP;
const SLICES_PER_TASK = 50;

const TOO_MANY: Failure = {
  failure: 'refused',
  message: `One commit takes at most ${grouped(SLICES_PER_ROUND)} slices. Raise sliceSize, or use more tables.`,
};

/** The most slices that the pieces can give. */
export const countSlices = (pieces: readonly Piece[]): number =>
  sum(pieces.map((piece) => (isUncut(piece) ? piece.probes : 1)));

export const piecesOf = ({ cut }: OutlinedLoad): readonly Piece[] => (isFailure(cut) ? [] : cut.result);

/** Keeps the loads that fit in one round. The rest wait or, if the round must take them all, are refused. */
export function withinLimits(outline: Outline): Outline {
  const loads: OutlinedLoad[] = [];
  const requeue = [...outline.requeue];
  let room = SLICES_PER_ROUND;
  for (const load of outline.loads) {
    const slices = countSlices(piecesOf(load));
    if (slices <= room) {
      room -= slices;
      loads.push(load);
    } else if (outline.replacesAll) return { ...outline, loads: [{ ...load, cut: TOO_MANY }], requeue: [] };
    else if (slices > SLICES_PER_ROUND) loads.push({ ...load, cut: TOO_MANY });
    else requeue.push({ names: [load.name], again: 'always' });
  }
  const failed = loads.filter(({ cut }) => isFailure(cut));
  return outline.replacesAll && failed.length > 0
    ? { ...outline, loads: failed, requeue: [] }
    : { ...outline, loads, requeue };
}

/** Stores the plan of an outline that is all slices, with small loads batched into tasks. Gives the number of tasks. */
export async function scheduleRound(round: Round, { loads, ...outline }: Outline): Promise<number> {
  const jobs = loads.flatMap((load) => {
    const slices = piecesOf(load) as readonly Slice[];
    return slices.map((slice, number) => ({ load: load.id, number, of: slices.length, slice }));
  });
  // A slice of a larger load is a task's work whatever its bytes, as it may be thousands of small objects.
  const sizeOf = ({ of, slice }: SliceJob) => (of > 1 ? Infinity : slice.bytes);
  const tasks = inBatches(jobs, SLICES_PER_TASK, round.table.sliceBytes, sizeOf);
  await round.save('plan', {
    ...outline,
    loads: loads.flatMap(({ cut, ...load }) => (isFailure(cut) ? [] : { ...load, slices: cut.result.length })),
    refused: loads.flatMap(({ cut, ...load }) => (isFailure(cut) ? { ...load, ...cut, slices: 0 } : [])),
    tasks: tasks.length,
  });
  await inParallel(tasks, (task, number) => round.save('task', task, number));
  return tasks.length;
}
