import { isTemporal } from '../../table/data-type';
import { BIGINT, present, TIMESTAMP, typed } from '../../values/sql';
import { byKeys } from '../declaration';
import { alias, anyColumns, integer, optional, type Shape, type Values } from '../parameters';
import type { Field, Value } from '../run/field';
import type { Frame } from '../run/frame';
import { POSITION } from '../run/rows';
import { intervalOf, timestampOf } from '../sql/dates';
import {
  AGGREGATES,
  type AggregateName,
  aggregating,
  commonestIn,
  kthLargest,
  MODE_TYPE,
  numbersOf,
} from '../sql/statistics';
import { type None, SOURCE, TARGET, withShared } from './builders';
import { UNIT } from './dates';

const WINDOW = {
  ...TARGET,
  groupByColumns: alias(optional(anyColumns('Each group is worked out apart.'), []), 'groupByColumn'),
  orderByColumns: alias(
    optional(anyColumns("The order within the window. The table's own order does not change."), []),
    'orderByColumn',
  ),
};
const REACH = { numRowsBefore: optional(integer(), 0), numRowsAfter: optional(integer(), 0) };

/** Gives an OVER clause, with a frame of rows if there is one. */
type Over = (rows?: string) => string;

/** `make` gives the new values, and the column that they stand beside. */
function windowed<S extends Shape>(
  help: string,
  parameters: S,
  make: (frame: Frame, over: Over, parameters: Values<S>) => [Field, Field?],
) {
  const scope = ({ groupByColumns }: Values<typeof WINDOW>) => byKeys(groupByColumns);
  return withShared(
    WINDOW,
    parameters,
    { help, scope },
    (frame, { targetColumn, groupByColumns, orderByColumns }, own) => {
      const groups = frame.fieldsNamed(groupByColumns).map(({ sql }) => sql);
      const order = [...frame.fieldsNamed(orderByColumns).map(({ sql }) => sql), POSITION];
      const over: Over = (rows = '') =>
        `OVER (${groups.length > 0 ? `PARTITION BY ${groups}` : ''} ORDER BY ${order} ${rows})`;
      return frame.acrossRows(() => void frame.add(targetColumn, ...make(frame, over, own)));
    },
  );
}

function rolling<S extends Shape = None>(
  help: string,
  make: (frame: Frame, source: Field, window: string, parameters: Values<S>) => Field,
  parameters = {} as S,
) {
  return windowed(help, { ...SOURCE, ...REACH, ...parameters }, (frame, over, values) => {
    const { sourceColumn, numRowsBefore, numRowsAfter } = values as Values<typeof SOURCE & typeof REACH>;
    const source = frame.field(sourceColumn);
    return [
      make(
        frame,
        source,
        over(`ROWS BETWEEN ${numRowsBefore} PRECEDING AND ${numRowsAfter} FOLLOWING`),
        values as Values<S>,
      ),
      source,
    ];
  });
}

const rollingAggregate = (help: string, name: AggregateName) =>
  rolling(help, (frame, source, window) => aggregating(frame, source, AGGREGATES[name])(window));

const rollingExtreme = (help: string, name: AggregateName) =>
  rolling(help, (frame, source, window) =>
    aggregating(frame, isTemporal(source.type) ? source : numbersOf(frame, source), AGGREGATES[name])(window),
  );

/** Derives a value from the list of the numbers in each row's window. */
const ofWindowList = (frame: Frame, source: Field, window: string, make: (list: Value) => Value) =>
  frame.derive([numbersOf(frame, source)], ({ sql, type }) => make({ sql: `list(${sql}) ${window}`, type }), 'carry');

const rollingRank = (help: string, isUnique: boolean) =>
  rolling(
    help,
    (frame, source, window, { value }) =>
      ofWindowList(frame, source, window, (list) => kthLargest(list, value, isUnique)),
    {
      value: integer('k; 1 is the largest.', 1),
    },
  );

const neighbour = (help: string, name: string) =>
  windowed(help, { ...SOURCE, numRows: optional(integer(), 1) }, (frame, over, { sourceColumn, numRows }) => {
    const source = frame.field(sourceColumn);
    return [
      frame.derive([source], (value) => ({ ...value, sql: `${name}(${value.sql}, ${numRows}) ${over()}` }), 'carry'),
      source,
    ];
  });

export const WINDOWS = {
  fill: windowed(
    'A copy in which a missing cell takes the nearest value before it in the window, or else after it.',
    { ...SOURCE, ...REACH },
    (frame, over, { sourceColumn, numRowsBefore, numRowsAfter }) => {
      const source = frame.field(sourceColumn);
      const filled = (value: Value) => {
        const cell = present(value).sql;
        const before = `last_value(${cell} IGNORE NULLS) ${over(`ROWS ${numRowsBefore} PRECEDING`)}`;
        const after = `first_value(${cell} IGNORE NULLS) ${over(`ROWS BETWEEN CURRENT ROW AND ${numRowsAfter} FOLLOWING`)}`;
        return { ...value, sql: numRowsAfter > 0 ? `coalesce(${before}, ${after})` : before };
      };
      return [frame.derive([source], filled, 'carry'), source];
    },
  ),
  next: neighbour('The value some rows below.', 'lead'),
  prev: neighbour('The value some rows above.', 'lag'),
  rollingAverage: rollingAggregate('The mean over a window of rows.', 'MEAN'),
  rollingCountA: rollingAggregate('How many values in a window of rows are not missing.', 'COUNT'),
  rollingKthLargest: rollingRank('The k-th largest number in a window of rows.', false),
  rollingKthLargestUnique: rollingRank('The k-th largest of the different numbers in a window of rows.', true),
  rollingMax: rollingExtreme('The largest number or date in a window of rows.', 'MAX'),
  rollingMin: rollingExtreme('The smallest number or date in a window of rows.', 'MIN'),
  rollingMode: rolling(
    'The commonest number in a window of rows.',
    (frame, source, window, { modeType }) => ofWindowList(frame, source, window, (list) => commonestIn(list, modeType)),
    { modeType: MODE_TYPE },
  ),
  rollingStandardDeviation: {
    ...rollingAggregate('The sample standard deviation over a window of rows.', 'STANDARD_DEVIATION'),
    aliases: ['ROLLING_STDEV'],
  },
  rollingSum: rollingAggregate('The sum over a window of rows.', 'SUM'),
  rollingVariance: {
    ...rollingAggregate('The sample variance over a window of rows.', 'VARIANCE'),
    aliases: ['ROLLING_VAR'],
  },
  rowNumber: windowed("The row's number within its group, from 1.", {}, (frame, over) => [
    frame.constant(typed(`row_number() ${over()}`, BIGINT)),
  ]),
  session: windowed(
    'Numbers the sessions of each group, from 1. A gap in time longer than the period starts a new one.',
    { ...SOURCE, units: UNIT, value: integer('The period, in `units`.') },
    (frame, over, { sourceColumn, units, value }) => {
      const source = frame.field(sourceColumn);
      const { sql: time } = frame.derive(
        [source],
        (cell) => ({ sql: timestampOf(frame, cell), type: TIMESTAMP }),
        'parse',
      );
      const previous = frame.rows.compute(`lag(${time} IGNORE NULLS) ${over()}`);
      const isNew = `coalesce(${time} > try(${previous} + ${intervalOf(String(value), units)}), false)`;
      return [frame.constant(typed(`1 + count_if(${isNew}) ${over('ROWS UNBOUNDED PRECEDING')}`, BIGINT)), source];
    },
  ),
};
