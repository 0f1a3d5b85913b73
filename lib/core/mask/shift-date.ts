import type { Keys } from './keys';
import { normalize } from './normalize';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAY_MS = 86_400_000;

/** Every character is in a group. */
const LAYOUTS = [
  /^(?<year>\d{4})(?<first>[-/.])(?<month>\d\d?)(?<second>[-/.])(?<day>\d\d?)(?<time>[ T][\d:.+Z-]+|)$/,
  /^(?<month>[a-z]{3,9})(?<first>\.? )(?<day>\d\d?)(?<second>,? )(?<year>\d{4})$/i,
  /^(?<day>\d\d?)(?<first>[ -])(?<month>[a-z]{3,9})(?<second>,?[ -])(?<year>\d{4})$/i,
  /^(?<month>\d\d?)(?<first>[-/.])(?<day>1[3-9]|[23]\d)(?<second>[-/.])(?<year>\d{4})$/,
  /^(?<day>1[3-9]|[23]\d)(?<first>[-/.])(?<month>\d\d?)(?<second>[-/.])(?<year>\d{4})$/,
];

/** Draws 32 keyed bits from a subject. */
export function subjectSeeds(keys: Keys): (subject: string) => number {
  const digest = keys.digester('shiftDate');
  return (subject) => digest(normalize(subject)).readUInt32BE();
}

/** Moves a date and keeps its layout. Gives nothing for text that is no date, or whose day and month could be swapped. */
export function shiftDateText(text: string, days: number): string | undefined {
  const match = LAYOUTS.find((layout) => layout.test(text))?.exec(text);
  if (!match) return undefined;
  const { year, month, day } = match.groups as Record<'year' | 'month' | 'day', string>;
  const isNamed = Number.isNaN(Number(month));
  const monthIndex = isNamed
    ? MONTHS.findIndex((name) => name.toLowerCase().startsWith(month.toLowerCase()))
    : Number(month) - 1;
  const date = new Date(new Date(0).setUTCFullYear(Number(year), monthIndex, Number(day)));
  if (date.getUTCMonth() !== monthIndex) return undefined;

  const moved = new Date(date.getTime() + days * DAY_MS);
  const like = (value: number, original: string) => String(value).padStart(original.length, '0');
  const parts: Record<string, string> = {
    year: like(moved.getUTCFullYear(), year),
    month: isNamed
      ? MONTHS[moved.getUTCMonth()]!.slice(0, month.length === 3 ? 3 : undefined)
      : like(moved.getUTCMonth() + 1, month),
    day: like(moved.getUTCDate(), day),
  };
  return Object.entries(match.groups!).reduce((result, [part, piece]) => result + (parts[part] ?? piece), '');
}
