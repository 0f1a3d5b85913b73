const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
export const MONTH_NUMBERS = new Map<string, number>([
  ['sept', 9],
  ...MONTHS.flatMap((name, at) => [name, name.slice(0, 3)].map((word) => [word, at + 1] as const)),
]);
export const WEEKDAY_WORDS = new Set(WEEKDAYS.flatMap((name) => [name, name.slice(0, 3)]));
const DAYS_IN_MONTH = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
/** As in POSIX: 69 is 1969 and 68 is 2068. */
export const FIRST_SHORT_YEAR = 1969;

export const fullYear = (short: number): number => short + (short + 1900 < FIRST_SHORT_YEAR ? 2000 : 1900);

export function isRealDate(year: number, month: number, day: number): boolean {
  if (year < 1 || month < 1 || month > 12 || day < 1) return false;
  return (
    day <= DAYS_IN_MONTH[month]! ||
    (month === 2 && day === 29 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0))
  );
}

export const DAY_SECONDS = 86_400;
const REMEMBERED_DAYS = 50_000;
const dayTexts = new Map<number, string>();

/** A count of days from 1970 as `2025-03-09`. Days repeat, and writing one is slow. */
export function isoDay(days: number): string {
  let text = dayTexts.get(days);
  if (text === undefined) {
    text = new Date(days * DAY_SECONDS * 1000).toISOString().slice(0, -14).replace('+', '');
    if (dayTexts.size < REMEMBERED_DAYS) dayTexts.set(days, text);
  }
  return text;
}

const twoDigits = (value: number) => String(Math.floor(value)).padStart(2, '0');

/** Whole seconds as `09:30:00`. The hours may pass 24. */
export const isoClock = (seconds: number): string =>
  `${twoDigits(seconds / 3600)}:${twoDigits((seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
