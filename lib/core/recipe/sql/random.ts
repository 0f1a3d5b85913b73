import { literal } from '../../engine/sql';
import { UserError } from '../../errors';
import { BIGINT, DOUBLE, typed } from '../../values/sql';
import { integer, number, optional, type Values } from '../parameters';
import type { Value } from '../run/field';
import type { Frame } from '../run/frame';

export const SEED = { seed: optional(integer('The same seed and input give the same values. Default: 0.')) };
export const BOUNDS = { lowerBound: number(), upperBound: number() };

/** SQL for a number from 0 up to 1 that depends only on the seed, the step, the slice, `draw` and the row's place. */
export function randomShare(frame: Frame, seed = 0, draw = 0, place = 'row_number() OVER ()'): string {
  const stream = literal([seed, frame.step.number, frame.around.slice, draw].join());
  return `((hash(${place} + CAST(hash(${stream}) >> 2 AS BIGINT)) >> 11) / ${2 ** 53})`;
}

export function checkBounds({ lowerBound, upperBound }: Values<typeof BOUNDS>): void {
  if (lowerBound > upperBound) throw new UserError('lowerBound is above upperBound.');
}

/** Whole numbers when both bounds are whole. */
export function randomBetween(share: string, { lowerBound, upperBound }: Values<typeof BOUNDS>): Value {
  const isWhole = Number.isSafeInteger(lowerBound) && Number.isSafeInteger(upperBound);
  const width = upperBound - lowerBound;
  return isWhole
    ? typed(`${literal(lowerBound)} + floor(${share} * ${width + 1})`, BIGINT)
    : typed(`${literal(lowerBound)} + ${share} * ${width}`, DOUBLE);
}
