import { type DateOrder, type Evidence, MIXED_SPELLINGS } from '../evidence';
import { DateReader } from './date-reader';

export { DAY_SECONDS, FIRST_SHORT_YEAR, isoClock, isoDay } from './calendar';
export { strptimeFormat } from './spelling';

const reader = new DateReader();

/** If the bytes spell a date or a time stamp, adds what they show to the evidence. */
export function observeDate(evidence: Evidence, bytes: Buffer, start: number, end: number): boolean {
  if (!reader.read(bytes, start, end)) return false;
  evidence.fits &= reader.fits;
  evidence.seen |= reader.seen;
  if (evidence.spelling !== reader.spelling) evidence.spelling = evidence.spelling ? MIXED_SPELLINGS : reader.spelling;
  return true;
}

/** A date in any spelling that `observeDate` takes, as ISO 8601 in UTC. Other text is returned as it is. */
export function isoTimestamp(text: string, order: DateOrder | undefined): string {
  const bytes = Buffer.from(text);
  if (!reader.read(bytes, 0, bytes.length)) return text;
  const [year, month, day] = reader.parts(order);
  const midnight = new Date(0).setUTCFullYear(year, month - 1, day);
  const time = new Date(midnight + (reader.secondOfDay - reader.offsetMinutes * 60) * 1000);
  return `${time.toISOString().replace('+', '').slice(0, -4)}${String(reader.microseconds).padStart(6, '0')}`;
}

/** Finds a time that `timestamp` would cut, in ISO text. */
export const FINER_THAN_MICROSECONDS = /:\d\d\.\d{6}0*[1-9]/;
