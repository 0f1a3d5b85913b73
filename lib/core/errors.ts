import { closest, distance } from 'fastest-levenshtein';

/** The input, a setting or the call is wrong. The message names the place and the fix, and never holds a cell value. */
export class UserError extends Error {
  override readonly name = 'UserError';
}

const placed = (place: string, error: unknown) =>
  error instanceof UserError ? new UserError(`${place}: ${error.message}`) : error;

/** Puts `place` in front of the message of any `UserError` that `work` throws. */
export function at<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw placed(place, error);
  }
}

export const atAsync = <T>(place: string, work: () => Promise<T>): Promise<T> =>
  work().catch((error) => Promise.reject(placed(place, error)));

/** The known name most like a misspelt one, if any is close. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const wanted = name.toLowerCase();
  const folded = known.map((candidate) => candidate.toLowerCase());
  const best = closest(wanted, folded);
  const isClose = distance(wanted, best) <= Math.max(2, Math.max(wanted.length, best.length) / 2);
  return isClose ? known[folded.indexOf(best)] : undefined;
}

/** A sentence to append to a message about an unknown name; empty when there is nothing to offer. */
export function didYouMean(name: string, known: readonly string[]): string {
  const nearest = nearestName(name, known);
  if (nearest !== undefined) return ` Did you mean "${nearest}"?`;
  return known.length > 0 && known.length <= 16 ? ` Choose from: ${known.join(', ')}.` : '';
}
