import { alike, DOUBLE, doubleOf, firstPresent, INT, isMissing, numberOf, present, typed } from '../../values/sql';
import { integer } from '../parameters';
import type { Value } from '../run/field';
import { exactSum } from '../sql/arithmetic';
import { commonestIn, kthLargest, MODE_TYPE } from '../sql/statistics';
import { fromColumns } from './builders';

/** A list of the row's numbers, with the type of its elements. What is no number is null, which every use skips. */
function numbers(values: readonly Value[]): Value {
  const all = alike(values.map(numberOf));
  return { sql: `[${all.map(({ sql }) => sql)}]`, type: all[0]!.type };
}

const ofDoubles = (help: string, name: string) =>
  fromColumns(help, (values) => typed(`${name}([${values.map(doubleOf)}])`, DOUBLE));

const extreme = (help: string, name: string) =>
  fromColumns(help, (values) => {
    const { sql, type } = numbers(values);
    return { sql: `${name}(${sql})`, type };
  });

const ranked = (help: string, isUnique: boolean) =>
  fromColumns(help, (values, { value }) => kthLargest(numbers(values), value, isUnique), {
    parameters: { value: integer('k; 1 is the largest.', 1) },
  });

export const ACROSS_COLUMNS = {
  any: fromColumns(
    'The first value of the row that is not missing.',
    (values) => firstPresent(...values.map(present)),
    { flow: 'carry' },
  ),
  average: ofDoubles("The mean of the row's numbers.", 'list_avg'),
  coalesce: fromColumns('The first value of the row that is not null.', (values) => firstPresent(...values), {
    flow: 'carry',
  }),
  count: fromColumns(
    "How many of the row's values are not missing.",
    (values) => typed(`list_count([${values.map((value) => `nullif(${isMissing(value)}, true)`)}])`, INT),
    { flow: 'clear' },
  ),
  countDistinct: fromColumns(
    'How many different values the row has.',
    (values) => typed(`list_unique([${alike(values.map(present)).map(({ sql }) => sql)}])`, INT),
    { flow: 'clear' },
  ),
  kthLargest: ranked("The k-th largest of the row's numbers.", false),
  kthLargestUnique: ranked("The k-th largest of the row's different numbers.", true),
  max: extreme("The largest of the row's numbers.", 'list_max'),
  median: ofDoubles("The median of the row's numbers.", 'list_median'),
  min: extreme("The smallest of the row's numbers.", 'list_min'),
  mode: fromColumns(
    "The commonest of the row's numbers.",
    (values, { modeType }) => commonestIn(numbers(values), modeType),
    { parameters: { modeType: MODE_TYPE } },
  ),
  standardDeviation: ofDoubles("The population standard deviation of the row's numbers.", 'list_stddev_pop'),
  sum: fromColumns("The sum of the row's numbers; 0 when it has none.", (values) => {
    const { sql, type } = numbers(values);
    return exactSum(`coalesce(list_sum(${sql}), 0)`, type);
  }),
  variance: ofDoubles("The population variance of the row's numbers.", 'list_var_pop'),
};
