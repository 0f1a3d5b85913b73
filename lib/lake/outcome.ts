import { isPassing } from '../aws/errors';
import { UserError } from '../core/errors';
import { SourceChanged } from './source';

/** Why a piece of work gave no result. Only a `fault` may go away when it is tried again. */
export interface Failure {
  readonly failure: 'refused' | 'fault' | 'changed' | 'unfinished';
  readonly message: string;
}

export type Outcome<Result> = { readonly result: Result } | Failure;

export const isFailure = (outcome: object): outcome is Failure => 'failure' in outcome;

export function failureOf(error: unknown): Failure {
  if (error instanceof SourceChanged) return { failure: 'changed', message: 'The source changed during the load.' };
  const shortage = describeShortage(error);
  if (shortage) return { failure: 'refused', message: shortage };
  return { failure: error instanceof UserError ? 'refused' : 'fault', message: describeFault(error) };
}

/** Bad input fails its own load. Anything else fails the step, which is tried again. */
export async function unlessRefused<Result>(work: () => Result | Promise<Result>): Promise<Outcome<Result>> {
  try {
    return { result: await work() };
  } catch (error) {
    const failure = failureOf(error);
    if (failure.failure === 'fault') throw error;
    return failure;
  }
}

/** For work on one load among many: whatever would fail again fails that load, so that it cannot block the table. */
export async function isolated<Result>(work: () => Result | Promise<Result>): Promise<Outcome<Result>> {
  try {
    return { result: await work() };
  } catch (error) {
    if (isPassing(error)) throw error;
    return failureOf(error);
  }
}

/** The runtime's own errors may quote the value that they failed on. */
const MAY_QUOTE_VALUES = ['SyntaxError', 'TypeError', 'RangeError', 'URIError'];
const LONGEST_MESSAGE = 2000;

/** A message for records, events and logs, with no cell value in it. */
export function describeFault(error: unknown): string {
  const { name, message } = error as Error;
  return MAY_QUOTE_VALUES.includes(name)
    ? `An unexpected ${name} stopped the work.`
    : String(message).slice(0, LONGEST_MESSAGE);
}

/** The fix, in the construct's terms, when a function's disk or memory was too small. Trying again would not help. */
function describeShortage(error: unknown): string | undefined {
  const { name, code, message } = error as NodeJS.ErrnoException;
  if (code === 'ENOSPC' || (name === 'EngineError' && message.startsWith('The disk is full'))) {
    return "The function's disk filled up. Upload smaller or uncompressed files, lower sliceSize, or raise ephemeralStorageSize.";
  }
  if (name === 'EngineError' && message.includes('LAKEWASH_MEMORY_MB')) {
    return 'The function ran out of memory. Raise memorySize, or lower sliceSize.';
  }
  return undefined;
}
