import { literal } from '../../engine/sql';
import { UserError } from '../../errors';
import type { DataType } from '../../table/data-type';
import { BIGINT, DATE, doubleOf, INT, numberOf, string, TIMESTAMP, textOf, typed } from '../../values/sql';
import { operation } from '../declaration';
import { checked, choice, column, keysOf, optional, record, signedInteger, text } from '../parameters';
import type { Value } from '../run/field';
import { DEFAULT_LAYOUT, formatted, intervalOf, timestampOf, UNITS, type Unit } from '../sql/dates';
import { binary, fromColumn, TARGET, unary } from './builders';

export const UNIT = choice(
  keysOf(UNITS),
  undefined,
  Object.fromEntries(keysOf(UNITS).map((unit) => [unit.slice(0, -1), unit])),
);

const INPUT_LAYOUT = {
  dateTimeFormat: optional(text('How text is laid out; only its order of day and month matters.')),
};
const OUTPUT_LAYOUT = { dateTimeFormat: optional(text('Writes the result as text in this layout.')) };
const LAYOUT = { dateTimeFormat: optional(text(), DEFAULT_LAYOUT) };

const FIXED_ZONE = /^(?:UTC|GMT|Z)?(?:([+-])(\d\d?):?(\d\d)?)?$/i;

function checkZone(zone: string): void {
  try {
    if (!FIXED_ZONE.test(zone)) new Intl.DateTimeFormat('en', { timeZone: zone });
  } catch {
    throw new UserError(`"${zone}" is not a time zone. Write one like Europe/Paris or UTC+08:00.`);
  }
}

const ZONE = optional(checked(text('Such as Europe/Paris or UTC+08:00.'), checkZone), 'UTC');

/** Turns a time in UTC into the time in a zone, or back. */
function shifted(time: string, zone: string, direction: 'into' | 'from'): string {
  const fixed = FIXED_ZONE.exec(zone);
  if (!fixed) {
    const [from, to] = direction === 'into' ? ['UTC', zone] : [zone, 'UTC'];
    return `timezone(${literal(to)}, timezone(${literal(from)}, ${time}))`;
  }
  const minutes = (Number(fixed[2] ?? 0) * 60 + Number(fixed[3] ?? 0)) * (fixed[1] === '-' ? -1 : 1);
  return `(${time} ${direction === 'into' ? '+' : '-'} to_minutes(${minutes}))`;
}

const shown = (time: string, type: DataType, layout?: string): Value =>
  layout ? formatted(time, layout) : typed(time, type);

const part = (help: string, formula: (time: string) => Value) =>
  unary(help, (value, { dateTimeFormat }, frame) => formula(timestampOf(frame, value, dateTimeFormat)), {
    parameters: INPUT_LAYOUT,
    flow: 'parse',
  });

const numberedPart = (help: string, name: string) => part(help, (time) => typed(`${name}(${time})`, INT));

const clock = (help: string, type: DataType) =>
  operation({
    help,
    parameters: { ...TARGET, timeZone: ZONE },
    apply(frame, { targetColumn, timeZone }) {
      const now = typed(literal(frame.around.now.slice(0, 19)), TIMESTAMP).sql;
      frame.add(targetColumn, frame.constant(typed(shifted(now, timeZone, 'into'), type)));
    },
  });

const PART = optional(record({ sourceColumn: optional(column()), value: optional(text()) }));
const PARTS = { year: PART, month: PART, day: PART, hour: PART, minute: PART, second: PART };
const PART_DEFAULTS = { year: '1970', month: '1', day: '1', hour: '0', minute: '0', second: '0' };

function timeFrom(parts: readonly Value[]): string {
  const [year, month, day, hour, minute] = parts.map((value) => typed(numberOf(value).sql, BIGINT).sql);
  const monthByName = `month(try_strptime(left(${textOf(parts[1]!)}, 3), '%b'))`;
  // Through text, because the engine is slow to recover from each impossible date that make_timestamp meets.
  const toMinute = `${year} || '-' || coalesce(${month}, ${monthByName}) || '-' || ${day} || ' ' || ${hour} || ':' || ${minute}`;
  return `TRY_CAST(${toMinute} || ':' || TRY_CAST(${doubleOf(parts[5]!)} AS DECIMAL(8,6)) AS TIMESTAMP)`;
}

const assembling = (help: string, show: (time: string, layout?: string) => Value) =>
  operation({
    help,
    parameters: {
      dateTimeParameters: record(PARTS, 'A column or a value for each part.'),
      ...TARGET,
      ...OUTPUT_LAYOUT,
    },
    apply(frame, { dateTimeParameters, targetColumn, dateTimeFormat }) {
      const parts = keysOf(PARTS).map((name) => {
        const { sourceColumn, value } = dateTimeParameters[name] ?? {};
        return sourceColumn ? frame.field(sourceColumn) : frame.constant(string(literal(value || PART_DEFAULTS[name])));
      });
      frame.add(
        targetColumn,
        frame.derive(parts, (...values) => show(timeFrom(values), dateTimeFormat), 'parse'),
      );
    },
  });

function difference(from: string, to: string, unit: Unit): string {
  const length = UNITS[unit];
  return 'months' in length
    ? `date_sub('month', ${from}, ${to}) // ${length.months}`
    : `date_sub('microsecond', ${from}, ${to}) // ${length.microseconds}`;
}

export const DATES = {
  convertTimezone: fromColumn(
    'A time in one zone as the time in another.',
    (value, { fromTimeZone, toTimeZone, dateTimeFormat }, frame) =>
      shown(
        shifted(shifted(timestampOf(frame, value), fromTimeZone, 'from'), toTimeZone, 'into'),
        TIMESTAMP,
        dateTimeFormat,
      ),
    { parameters: { fromTimeZone: ZONE, toTimeZone: ZONE, ...OUTPUT_LAYOUT }, flow: 'parse' },
  ),
  date: assembling('A date from its parts.', (time, layout) => shown(time, DATE, layout)),
  dateAdd: unary(
    'A date moved by a number of units.',
    (value, { units, dateAddValue, dateTimeFormat }, frame) => {
      const staysDate = value.type.kind === 'date' && keysOf(UNITS).indexOf(units) <= keysOf(UNITS).indexOf('DAYS');
      const time = frame.rows.compute(timestampOf(frame, value));
      return shown(
        `try(${time} + ${intervalOf(literal(dateAddValue), units)})`,
        staysDate ? DATE : TIMESTAMP,
        dateTimeFormat,
      );
    },
    { parameters: { units: UNIT, dateAddValue: signedInteger(), ...OUTPUT_LAYOUT }, flow: 'parse' },
  ),
  dateDiff: binary(
    'The first date minus the second, in whole units.',
    ([first, second], { units }, frame) =>
      typed(difference(timestampOf(frame, second), timestampOf(frame, first), units), BIGINT),
    { parameters: { units: UNIT }, flow: 'parse' },
  ),
  dateFormat: unary(
    'A date as text in a layout.',
    (value, { dateTimeFormat }, frame) => formatted(timestampOf(frame, value), dateTimeFormat),
    {
      parameters: LAYOUT,
      flow: 'parse',
    },
  ),
  dateTime: assembling('A time stamp from its parts.', (time, layout) => shown(time, TIMESTAMP, layout)),
  day: numberedPart('The day of the month.', 'day'),
  hour: numberedPart('The hour.', 'hour'),
  millisecond: part('The milliseconds within the second.', (time) => typed(`millisecond(${time}) % 1000`, INT)),
  minute: numberedPart('The minute.', 'minute'),
  month: numberedPart('The month, from 1 to 12.', 'month'),
  monthName: part("The month's English name.", (time) => string(`monthname(${time})`)),
  now: clock('The time at which the run started.', TIMESTAMP),
  quarter: numberedPart('The quarter, from 1 to 4.', 'quarter'),
  second: numberedPart('The second.', 'second'),
  time: assembling('A time of day from its parts, as text.', (time, layout) => formatted(time, layout || 'HH:MM:SS')),
  today: clock('The date on which the run started.', DATE),
  unixTime: part('Seconds since the start of 1970, in UTC.', (time) => typed(`floor(epoch(${time}))`, BIGINT)),
  unixTimeFormat: unary(
    'Seconds since the start of 1970 as text in a layout.',
    (value, { dateTimeFormat }) =>
      formatted(`try(make_timestamp(CAST(${doubleOf(value)} * 1e6 AS BIGINT)))`, dateTimeFormat),
    { parameters: LAYOUT, flow: 'parse' },
  ),
  weekDay: part("The day's English name.", (time) => string(`dayname(${time})`)),
  weekNumber: numberedPart('The week of the year, as in ISO 8601.', 'week'),
  year: numberedPart('The year.', 'year'),
};
