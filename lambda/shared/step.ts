import { tmpdir } from 'node:os';
import { Scratch } from '../../lib/core/engine/scratch';
import { describeFault } from '../../lib/lake/outcome';
import { Round } from '../../lib/lake/round';
import { deployedTable } from './deployed-table';

// Lambda keeps the disk of a process that crashed, with the true values that it was working on.
Scratch.removeAbandoned(tmpdir());

/** What passes from state to state. It holds no key and no value. */
export interface Progress {
  /** Names this execution's rounds. */
  readonly run: string;
  readonly turn: number;
  /** Counts the passes of the round's wash, from 0. */
  readonly pass?: number;
  /** Loads that have failed in this execution. */
  readonly failed: number;
  readonly next?: string;
  /** The items of the next map. */
  readonly tasks?: readonly number[];
  /** Set by the state machine when a step has used up its retries. */
  readonly error?: unknown;
}

export const roundId = ({ run, turn }: Pick<Progress, 'run' | 'turn'>): string => `${run}-${turn}`;

/** Keeps cell values out of the errors that Lambda logs and Step Functions stores. */
export function step<Input, Output>(work: (input: Input) => Promise<Output>): (input: Input) => Promise<Output> {
  return (input) =>
    work(input).catch((error: Error) => {
      const safe = Object.assign(new Error(describeFault(error)), { name: error.name });
      const frames = error.stack?.split('\n').slice(String(error.message).split('\n').length) ?? [];
      safe.stack = [`${safe.name}: ${safe.message}`, ...frames].join('\n');
      throw safe;
    });
}

/** A step of the round that holds the lease. What it returns is merged into the progress. */
export function roundStep(work: (round: Round, progress: Progress) => Promise<Partial<Progress>>) {
  return step(async (progress: Progress): Promise<Progress> => {
    const round = await Round.resume(deployedTable(), roundId(progress));
    return { ...progress, tasks: [], ...(await work(round, progress)) };
  });
}

/** One item of a map. Its results go to S3. */
export function taskStep(work: (round: Round, task: number, pass: number) => Promise<void>) {
  return step(async (item: Pick<Progress, 'run' | 'turn' | 'pass'> & { readonly task: number }) => {
    await work(await Round.resume(deployedTable(), roundId(item)), item.task, item.pass!);
    return {};
  });
}
