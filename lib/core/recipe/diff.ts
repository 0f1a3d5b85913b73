import { isDeepStrictEqual } from 'node:util';
import { diffArrays } from 'diff';
import { describeStep } from './describe';
import type { Step } from './model';
import { toCompact } from './write-steps';

export interface StepChange {
  readonly change: 'same' | 'added' | 'removed';
  /** Its number in the recipe that has it; in the newer one when both do. */
  readonly step: number;
  readonly description: string;
}

/** Every step of both recipes in order, with as few as possible marked added or removed. */
export function diffSteps(older: readonly Step[], newer: readonly Step[]): StepChange[] {
  const runs = diffArrays([...older.entries()], [...newer.entries()], {
    comparator: ([, a], [, b]) => isDeepStrictEqual(toCompact(a), toCompact(b)),
  });
  return runs.flatMap(({ added, removed, value }) =>
    value.map(
      ([index, step]): StepChange => ({
        change: added ? 'added' : removed ? 'removed' : 'same',
        step: index + 1,
        description: describeStep(step) + (step.disabled ? ' [disabled]' : ''),
      }),
    ),
  );
}
