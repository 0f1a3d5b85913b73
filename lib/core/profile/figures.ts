import type { Value } from '../statistics/model';
import { counted, grouped } from '../wording';
import type { Profile } from './model';

/** A statistic for people to read: whole numbers in full, others to about four digits. */
export function figure(value: Value): string {
  if (typeof value !== 'number') return String(value);
  const size = Math.abs(value);
  if (size >= 1e15 || (size < 1e-4 && size > 0)) return Number(value.toPrecision(3)).toExponential();
  const rounded = size >= 1e4 ? Math.round(size) : Number(size >= 10 ? size.toFixed(2) : size.toPrecision(4));
  const [whole, decimals] = String(rounded).split('.');
  return `${value < 0 ? '-' : ''}${grouped(Number(whole))}${decimals ? `.${decimals}` : ''}`;
}

/** Says 0% or 100% only when that is exact. */
export function percent(part: number, whole = 1): string {
  const share = whole === 0 ? 0 : (100 * part) / whole;
  if (share > 0 && share < 0.1) return '<0.1%';
  if (share > 99.9 && share < 100) return '>99.9%';
  return `${Number(share.toFixed(share < 10 || share > 99 ? 1 : 0))}%`;
}

/** Which rows a profile describes: `14,710 rows`, or `A random 5,000 of 14,710 rows`. */
export function coverage({ sample, sampleSize, totalRows }: Profile): string {
  const all = counted(totalRows, 'row');
  return sample ? `${sample.kind === 'random' ? 'A' : 'The'} ${sample.kind} ${grouped(sampleSize)} of ${all}` : all;
}
