import { literal } from '../../engine/sql';
import { doubleOf } from '../../values/sql';
import type { Field } from '../run/field';
import type { Frame } from '../run/frame';
import { aggregated, overAllRows } from './all-rows';

/** Aggregates of a column's numbers, which the formulas call `x`, as SQL constants. The frame must have been stored. */
export async function measure<const Formulas extends readonly string[]>(
  frame: Frame,
  numbers: Field,
  formulas: Formulas,
) {
  const rows = `SELECT ${doubleOf(numbers)} AS x FROM ${await frame.rows.snapshot()} WHERE isfinite(x)`;
  const row = await overAllRows(frame, rows, (all) => aggregated(frame, formulas, all));
  return row.map((value) => `CAST(${literal(value)} AS DOUBLE)`) as { -readonly [At in keyof Formulas]: string };
}

export const percentile = (percent: number): string => `quantile_cont(x, ${Math.min(1, Math.max(0, percent / 100))})`;
