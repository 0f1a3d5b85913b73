import { type DateOrder, MIXED_SPELLINGS } from '../evidence';

/** A spelling's code is its separator's byte with these bits. */
export enum Spelt {
  yearFirst = 1 << 8,
  dayThenName = 1 << 9,
  nameThenDay = 1 << 10,
  shortYear = 1 << 11,
  minutes = 1 << 12,
  seconds = 1 << 13,
  halfDay = 1 << 14,
  /** More than `strptimeFormat` can express. */
  unusual = 1 << 15,
}

/** The engine's format for a spelling, if it has one. */
export function strptimeFormat(spelling: number, order: DateOrder | undefined): string | undefined {
  if (spelling === MIXED_SPELLINGS || spelling & Spelt.unusual) return undefined;
  const year = spelling & Spelt.shortYear ? '%y' : '%Y';
  let parts = order === 'MDY' ? ['%m', '%d', year] : ['%d', '%m', year];
  if (spelling & Spelt.dayThenName) parts = ['%d', '%b', year];
  else if (spelling & Spelt.nameThenDay) parts = ['%b', '%d', year];
  else if (spelling & Spelt.yearFirst || order === 'YMD') parts = [year, '%m', '%d'];
  const date = parts.join(String.fromCharCode(spelling & 0xff));
  if (!(spelling & Spelt.minutes)) return date;
  const minutes = spelling & Spelt.seconds ? '%M:%S' : '%M';
  return spelling & Spelt.halfDay ? `${date} %I:${minutes} %p` : `${date} %H:${minutes}`;
}
