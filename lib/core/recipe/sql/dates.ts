import { literal } from '../../engine/sql';
import type { DateOrder } from '../../read/types/evidence';
import { string } from '../../values/sql';
import { readDate, timeOf } from '../../values/times';
import type { Value } from '../run/field';
import type { Frame } from '../run/frame';

export const DEFAULT_LAYOUT = 'yyyy-mm-dd HH:MM:SS';

/** Spellings that a step may meet, but that are too loose for typing a whole column. */
function spelledOut(text: string): string {
  return text
    .trim()
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .replace(/^(\d{4})(\d\d)(\d\d)T?(\d\d)(\d\d)(\d\d)Z?$/, '$1-$2-$3 $4:$5:$6')
    .replace(/^(\d{1,4}) (\d\d?) (\d{1,4})\b/, '$1/$2/$3')
    .replace(/^\d{4}-\d\d$/, '$&-01')
    .replace(/^[a-z]{3,9} \d{4}$/i, '1 $&')
    .replace(/^\d\d?:\d\d/, '1970-01-01 $&');
}

export const readLooseDate = (text: string, preferred?: DateOrder) => readDate(spelledOut(text), preferred);

/** SQL for any value as a time stamp, or null. `layout` may say in which order its text has day and month. */
export function timestampOf(frame: Frame, value: Value, layout?: string): string {
  const { step, around } = frame;
  const hinted = layout === undefined ? undefined : orderOf(layout);
  const preferred = value.dateOrder ?? hinted ?? around.pipeline.source.dateOrder ?? 'MDY';
  return timeOf(around.session.engine, value, (text) => {
    const date = readLooseDate(text, preferred);
    if (date && date.order !== preferred) {
      step.note(
        `some dates only fit the order ${date.order}; the others were read as ${preferred}. Check source.dateOrder.`,
      );
    }
    return date;
  });
}

const TOKENS: Readonly<Record<string, string>> = {
  shortMonth: '%b',
  month: '%B',
  Month: '%B',
  MMMM: '%B',
  mmmm: '%B',
  mon: '%b',
  Mon: '%b',
  MMM: '%b',
  mmm: '%b',
  yyyy: '%Y',
  YYYY: '%Y',
  yy: '%y',
  YY: '%y',
  EEEE: '%A',
  EEE: '%a',
  dd: '%d',
  DD: '%d',
  HH: '%H',
  hh: '%I',
  MM: '%m',
  mm: '%m',
  SSSSSS: '%f',
  SSS: '%g',
  SS: '%S',
  ss: '%S',
  '*': ' ',
  '%': '%%',
};
const SINGLE_LETTERS: Readonly<Record<string, string>> = { d: '%-d', M: '%-m', m: '%-m', H: '%-H', h: '%-I', a: '%p' };
const TOKEN = new RegExp(`'[^']*'|${Object.keys(TOKENS).join('|').replace('*', '\\*')}|\\b[dMmHha]\\b`, 'g');

/** DataBrew's layouts and Java's disagree on `mm` and `MM`, so either is the minute after an hour or before seconds. */
function strftimeOf(layout: string): string {
  return layout
    .replace(TOKEN, (token) => TOKENS[token] ?? SINGLE_LETTERS[token] ?? token.slice(1, -1).replaceAll('%', '%%'))
    .replace(/(?<=%-?[HI][:.h]?%-?)m|(?<=%-?)m(?=:%S)/g, 'M');
}

function orderOf(layout: string): DateOrder | undefined {
  const parts = strftimeOf(layout)
    .match(/(?<=%-?)[dmy]/gi)
    ?.filter((part) => part !== 'M');
  // A year of four digits that stands first says nothing about dates written another way.
  return { d: 'DMY' as const, m: 'MDY' as const, y: 'YMD' as const }[parts?.[0] ?? ''];
}

export function formatted(timestamp: string, layout: string): Value {
  return { ...string(`strftime(${timestamp}, ${literal(strftimeOf(layout))})`), dateOrder: orderOf(layout) };
}

/** Microseconds in each unit of fixed length, and months in the others. */
export const UNITS = {
  YEARS: { months: 12 },
  QUARTERS: { months: 3 },
  MONTHS: { months: 1 },
  WEEKS: { microseconds: 604_800e6 },
  DAYS: { microseconds: 86_400e6 },
  HOURS: { microseconds: 3_600e6 },
  MINUTES: { microseconds: 60e6 },
  SECONDS: { microseconds: 1e6 },
  MILLISECONDS: { microseconds: 1e3 },
  MICROSECONDS: { microseconds: 1 },
} as const;

export type Unit = keyof typeof UNITS;

export function intervalOf(count: string, unit: Unit): string {
  const length = UNITS[unit];
  return 'months' in length
    ? `to_months(CAST(${count} * ${length.months} AS INTEGER))`
    : `to_microseconds(CAST(${count} AS BIGINT) * ${length.microseconds})`;
}
