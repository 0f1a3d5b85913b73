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
