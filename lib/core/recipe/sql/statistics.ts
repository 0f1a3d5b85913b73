import { literal } from '../../engine/sql';
import { BIGINT, DOUBLE, doubleOf, isExact, numberOf, present, typed } from '../../values/sql';
import { choice, optional } from '../parameters';
import type { Field, Make, Value } from '../run/field';
import type { Frame } from '../run/frame';
import { POSITION } from '../run/rows';
import { aggregated, overAllRows } from './all-rows';
import { exactSum } from './arithmetic';

/** `after` is an OVER or FILTER clause, or empty. */
type Summary = (value: Value, after: string) => Value;

export interface Aggregate {
  readonly summary: Summary;
  /** It takes numbers, so text is converted first. */
  readonly isNumeric?: boolean;
  /** It shows nothing of the values. */
  readonly isCount?: boolean;
}

const ofDoubles = (name: string): Aggregate => ({
  isNumeric: true,
  summary: (value, after) => ({ sql: `${name}(${doubleOf(value)}) ${after}`, type: DOUBLE }),
});

const counting = (modifier: string): Aggregate => ({
  isCount: true,
  summary: (value, after) => ({ sql: `count(${modifier} ${present(value).sql}) ${after}`, type: BIGINT }),
});

/** Picks one of the values. A masked twin is picked by the true value beside it. */
const picking = (name: string, by?: string): Aggregate => ({
  summary: (value, after) => {
    const cell = present(value).sql;
    const key = by ?? (value.truth && present({ ...value, sql: value.truth }).sql);
    return { type: value.type, sql: `${key ? `arg_${name}(${cell}, ${key})` : `${name}(${cell})`} ${after}` };
  },
});

const total: Summary = (value, after) => {
  const { sql, type } = value;
  return isExact(type) ? exactSum(`sum(${sql}) ${after}`, type) : ofDoubles('fsum').summary(value, after);
};

const collected: Summary = ({ sql, type }, after) => ({
  sql: `list_filter(list(${sql} ORDER BY ${POSITION}) ${after}, lambda item: item IS NOT NULL)`,
  type: { kind: 'array', element: type },
});

export const AGGREGATES = {
  COUNT: counting(''),
  COUNT_DISTINCT: counting('DISTINCT'),
  SUM: { isNumeric: true, summary: total },
  MEAN: ofDoubles('favg'),
  MEDIAN: ofDoubles('median'),
  MIN: picking('min'),
  MAX: picking('max'),
  MODE: {
    summary: (value, after) => ({ type: value.type, sql: `mode(${present(value).sql} ORDER BY ${POSITION}) ${after}` }),
  },
  FIRST: picking('min', POSITION),
  LAST: picking('max', POSITION),
  PRODUCT: ofDoubles('product'),
  STANDARD_DEVIATION: ofDoubles('stddev_samp'),
  VARIANCE: ofDoubles('var_samp'),
  SKEWNESS: ofDoubles('skewness'),
  KURTOSIS: ofDoubles('kurtosis'),
  STANDARD_ERROR_OF_MEAN: {
    isNumeric: true,
    summary: (value, after) => ({
      sql: `stddev_samp(${doubleOf(value)}) ${after} / sqrt(count(${value.sql}) ${after})`,
      type: DOUBLE,
    }),
  },
  MEAN_ABSOLUTE_DEVIATION: {
    isNumeric: true,
    summary: (value, after) => {
      const numbers = `list(${doubleOf(value)}) ${after}`;
      const deviations = `list_transform(x.numbers, lambda n: abs(n - x.mean))`;
      return {
        sql: `list_transform([{numbers: ${numbers}, mean: avg(${value.sql}) ${after}}], lambda x: list_avg(${deviations}))[1]`,
        type: DOUBLE,
      };
    },
  },
  COLLECT_LIST: { summary: collected },
  COLLECT_SET: {
    summary: (value, after) => {
      const list = collected(value, after);
      return { ...list, sql: `list_sort(list_distinct(${list.sql}))` };
    },
  },
} satisfies Record<string, Aggregate>;

export type AggregateName = keyof typeof AGGREGATES;

export const AGGREGATE_SPELLINGS = {
  AVERAGE: 'MEAN',
  AVG: 'MEAN',
  MINIMUM: 'MIN',
  MAXIMUM: 'MAX',
  STDDEV: 'STANDARD_DEVIATION',
  STDEV: 'STANDARD_DEVIATION',
  VAR: 'VARIANCE',
  ANY: 'FIRST',
  DISTINCT_COUNT: 'COUNT_DISTINCT',
  LIST: 'COLLECT_LIST',
} as const;

/** The field as numbers. Text that is no number is null, and counted. */
export function numbersOf(frame: Frame, field: Field): Field {
  return numberOf(field) === field ? field : frame.derive([field], numberOf, 'parse');
}

/** Prepares an aggregate of a field, which is derived when the result is called. */
export function aggregating(
  frame: Frame,
  field: Field,
  { summary, isNumeric, isCount }: Aggregate,
): (after?: string) => Field {
  const input = isNumeric ? numbersOf(frame, field) : field;
  return (after = '') => frame.derive([input], (value) => summary(value, after), isCount ? 'clear' : 'carry');
}

/** One value for the whole stored table, which `query` makes from the field and the query of all rows. */
async function overTable(
  frame: Frame,
  field: Field,
  query: (value: Value, rows: string) => Value,
  isCount = false,
): Promise<Field> {
  const rows = await frame.rows.snapshot();
  const constants = new Map<string, Value>();
  const twin = field.twin && !isCount ? [{ ...field, sql: field.twin, truth: field.sql }] : [];
  for (const value of [field, ...twin]) {
    const { sql, type } = query(value, 'rows');
    const place = new RegExp(`\\b${POSITION}\\b`).test(sql) ? [`${frame.place} AS ${POSITION}`] : [];
    const cells = `SELECT ${[...new Set([field.sql, value.sql]), ...place]} FROM ${rows}`;
    const [result] = await overAllRows(frame, cells, (all) => `SELECT CAST((${query(value, all).sql}) AS VARCHAR)`);
    constants.set(value.sql, typed(literal(result!), type));
  }
  const constant: Make = (value) => constants.get(value.sql)!;
  return frame.derive([field], constant, isCount ? 'clear' : 'carry');
}

/** An aggregate of a whole column, as a constant. The frame must have been stored in this step. */
export function statistic(frame: Frame, field: Field, name: AggregateName): Promise<Field> {
  const { summary, isNumeric, isCount }: Aggregate = AGGREGATES[name];
  const query = (value: Value, rows: string) => {
    const result = summary(value, '');
    if (name !== 'MEDIAN') return { ...result, sql: `SELECT ${result.sql} FROM ${rows}` };
    return { ...result, sql: aggregated(frame, ['median(x)'], `(SELECT ${doubleOf(value)} AS x FROM ${rows})`) };
  };
  return overTable(frame, isNumeric ? numbersOf(frame, field) : field, query, isCount);
}

export const MODE_TYPE = optional(
  choice(['MINIMUM', 'MAXIMUM', 'AVERAGE', 'NONE'], 'What to give when several values tie. `NONE` gives null.', {
    MIN: 'MINIMUM',
    MAX: 'MAXIMUM',
  }),
  'MINIMUM',
);

export type ModeType = ReturnType<typeof MODE_TYPE.read>;

/** The commonest value of a whole column. The frame must have been stored in this step. */
export function commonest(frame: Frame, field: Field, tie: ModeType): Promise<Field> {
  return overTable(frame, field, (value, rows) => {
    const key = present({ ...value, sql: value.truth ?? value.sql }).sql;
    const counts = `SELECT ${key} AS key, any_value(${value.sql}) AS value, count(*) AS times FROM ${rows} WHERE key IS NOT NULL GROUP BY key`;
    const isAveraged = tie === 'AVERAGE' && numberOf(value) === value;
    const pick = { MAXIMUM: 'arg_max(value, key)', NONE: 'CASE WHEN count(*) = 1 THEN any_value(value) END' }[
      tie as string
    ];
    return {
      sql: `WITH counts AS (${counts}) SELECT ${isAveraged ? 'avg(value)' : (pick ?? 'arg_min(value, key)')} FROM counts WHERE times = (SELECT max(times) FROM counts)`,
      type: isAveraged ? DOUBLE : value.type,
    };
  });
}

/** The commonest in a list of values of one type. */
export function commonestIn(list: Value, tie: ModeType): Value {
  const entries = `map_entries(list_histogram(${list.sql}))`;
  const tied = `list_transform([${entries}], lambda all_: [e.key FOR e IN all_ IF e.value = list_max([f.value FOR f IN all_])])`;
  const pick = {
    MINIMUM: 'list_min(t)',
    MAXIMUM: 'list_max(t)',
    AVERAGE: 'list_avg(t)',
    NONE: 'CASE WHEN len(t) = 1 THEN t[1] END',
  }[tie];
  return typed(`list_transform(${tied}, lambda t: ${pick})[1]`, tie === 'AVERAGE' ? DOUBLE : list.type);
}

/** `list` has the type of its elements. */
export function kthLargest(list: Value, k: number, isUnique: boolean): Value {
  return {
    ...list,
    sql: `list_sort(${isUnique ? `list_distinct(${list.sql})` : list.sql}, 'DESC', 'NULLS LAST')[${k}]`,
  };
}
