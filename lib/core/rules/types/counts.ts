import { identifier } from '../../engine/sql';
import { isValid, OUTLIER_Z } from '../../statistics/definitions';
import { sharedHashes } from '../../statistics/duplicate-rows';
import type { Column } from '../../table/relation';
import { listed } from '../../wording';
import { cellOf, missing } from './cells';
import {
  COLUMN,
  COLUMNS,
  filledIn,
  type Measuring,
  passedIn,
  type RuleType,
  share,
  type Tally,
  total,
} from './declaration';
import { finiteNumber } from './statistics';
import { isPresent } from './values';

/** More columns than this are compared by one digest of them all. */
const MOST_COMPARED_APART = 64;

/** SQL over the kept table: no earlier row, or for `only` no other row, has the same values in these columns. */
function isFirst({ keep, rows }: Measuring, columns: readonly Column[], which: 'first' | 'only'): string {
  const cells = columns.map((column) => cellOf(column).sql);
  const values = cells.length > MOST_COMPARED_APART ? [`sha1(to_json(row(${cells})))`] : cells;
  const hash = values.length === 1 ? `hash(${keep(values[0]!)})` : keep(`hash(${values})`);
  const repeats = `${hash} IN (${sharedHashes(hash, rows)})`;
  const firsts = `SELECT min(rowid) FROM ${rows} AND ${repeats} GROUP BY ${values.map(keep)}`;
  return `(NOT ${repeats} OR rowid IN (${firsts}${which === 'only' ? ' HAVING count(*) = 1' : ''}))`;
}

/** The same for a rule's own columns, with `whenMissing` for a row that lacks one of them. */
const keyed =
  (which: 'first' | 'only', whenMissing = 'NULL') =>
  (measuring: Measuring) => {
    const columns = measuring.check.parameters.map((name) => measuring.column(name));
    const lacks = measuring.keep(columns.map(missing).join(' OR '));
    return `CASE WHEN ${lacks} THEN ${whenMissing} ELSE ${isFirst(measuring, columns, which)} END`;
  };

const byParameters: RuleType['together'] = ({ parameters }) => parameters;

/** Aggregates of how often each value occurs, `n`. */
const overFrequencies =
  (aggregate: string) =>
  ({ column, keep, rows }: Measuring) => {
    const value = keep(cellOf(column()).sql);
    return `(SELECT ${aggregate} FROM (SELECT count(*) AS n FROM ${rows} AND ${value} IS NOT NULL GROUP BY ${value}))`;
  };
const filled = ({ column, keep }: Measuring) => `count(${keep(cellOf(column()).sql)})`;
const distinct = overFrequencies('count(*)');

interface Counted extends Pick<RuleType, 'eachRow' | 'state' | 'together'> {
  /** The types are `<stem>Count` and `<stem>Percentage`. */
  readonly stem: string;
  readonly databrew: string;
  readonly what: string;
  readonly definition: string;
  readonly parameters?: RuleType['parameters'];
  readonly countIsInGlue?: boolean;
  /** The count, and what it is a percentage of. */
  counts(...measured: Parameters<Required<RuleType>['value']>): readonly [number, number];
}

function countAndPercentage({
  stem,
  databrew,
  what,
  definition,
  counts,
  countIsInGlue,
  parameters = [COLUMN],
  ...rest
}: Counted): RuleType[] {
  const example = parameters[0]!.optional ? '' : ' "amount"';
  return (['Count', 'Percentage'] as const).map((kind) => {
    const noun = kind === 'Count' ? 'number' : 'percentage';
    return {
      ...rest,
      name: stem + kind,
      help: `The ${noun} of ${definition}.`,
      example: `${stem}${kind}${example} <= 100`,
      databrew: `${databrew}_${kind.toUpperCase()}`,
      inGlue: kind === 'Count' && countIsInGlue,
      parameters,
      condition: 'number',
      phrase: (given) =>
        `the ${noun} of ${what}${given.length > 0 ? ` in ${listed(parameters[0]!.repeats ? given : given.slice(0, 1))}` : ''}`,
      value(states, tally) {
        const [count, whole] = counts(states, tally);
        return kind === 'Count' ? count : share(count, whole, 100);
      },
    };
  });
}

const failures = (_states: unknown, tally: Tally) => [tally.failed, filledIn(tally)] as const;
const passes = (_states: unknown, tally: Tally) => [passedIn(tally), filledIn(tally)] as const;

export const COUNT_RULES: readonly RuleType[] = [
  {
    name: 'Completeness',
    help: 'The share of rows that have a value, from 0 to 1.',
    example: 'Completeness "status" >= 0.95',
    inGlue: true,
    parameters: [COLUMN],
    condition: 'number',
    phrase: ([column]) => `the share of rows with a value in ${column}`,
    eachRow: isPresent,
    value: (_states, tally) => share(passedIn(tally), tally.rows),
  },
  {
    name: 'IsUnique',
    help: 'No value, or combination of values, occurs twice.',
    example: 'IsUnique "id"',
    inGlue: true,
    parameters: [COLUMNS],
    phrase: (columns) => `${columns.length > 1 ? 'the combination of ' : ''}${listed(columns)} never repeats`,
    eachRow: keyed('only'),
    together: byParameters,
  },
  {
    name: 'IsPrimaryKey',
    help: 'The columns are never missing, and together never repeat.',
    example: 'IsPrimaryKey "id" "code"',
    inGlue: true,
    parameters: [COLUMNS],
    phrase: (columns) =>
      `${columns.length > 1 ? 'the combination of ' : ''}${listed(columns)} is never missing and never repeats`,
    eachRow: keyed('only', 'false'),
    together: byParameters,
  },
  {
    name: 'Uniqueness',
    help: 'The share of values that occur exactly once, from 0 to 1.',
    example: 'Uniqueness "code" > 0.9',
    inGlue: true,
    parameters: [COLUMNS],
    condition: 'number',
    phrase: (columns) => `the share of values in ${listed(columns)} that occur once`,
    eachRow: keyed('only'),
    value: (_states, tally) => share(passedIn(tally), filledIn(tally)),
    together: byParameters,
  },
  {
    name: 'UniqueValueRatio',
    help: 'The share of the different values that occur exactly once, from 0 to 1.',
    example: 'UniqueValueRatio "code" > 0.5',
    inGlue: true,
    parameters: [COLUMN],
    condition: 'number',
    phrase: ([column]) => `the share of different values in ${column} that occur once`,
    state: (measuring) => [overFrequencies('count_if(n = 1)')(measuring), distinct(measuring)],
    value: (states) => share(total(states), total(states, 1)),
    together: byParameters,
  },
  {
    name: 'Entropy',
    help: 'The entropy of the values, with the natural logarithm.',
    example: 'Entropy "status" < 2',
    databrew: 'ENTROPY',
    inGlue: true,
    parameters: [COLUMN],
    condition: 'number',
    phrase: ([column]) => `the entropy of ${column}`,
    state: (measuring) => [overFrequencies('fsum(n * ln(n))')(measuring), filled(measuring)],
    value(states) {
      const count = total(states, 1);
      return share(Math.max(0, count * Math.log(count) - total(states)), count);
    },
    together: byParameters,
  },
  ...countAndPercentage({
    stem: 'MissingValues',
    databrew: 'MISSING_VALUES',
    what: 'missing values',
    definition: 'rows whose value is null or empty text',
    eachRow: isPresent,
    counts: failures,
  }),
  ...countAndPercentage({
    stem: 'ValidValues',
    databrew: 'VALID_VALUES',
    what: 'valid values',
    definition: 'values that are neither a placeholder such as N/A, nor NaN or infinite',
    eachRow({ column, keep }) {
      const { name, type } = column();
      return keep(`CASE WHEN NOT ${missing(column())} THEN ${isValid(identifier(name), type)} END`);
    },
    counts: passes,
  }),
  ...countAndPercentage({
    stem: 'DistinctValues',
    databrew: 'DISTINCT_VALUES',
    what: 'different values',
    definition: 'different values',
    countIsInGlue: true,
    state: (measuring) => [distinct(measuring), filled(measuring)],
    counts: (states) => [total(states), total(states, 1)],
    together: byParameters,
  }),
  ...countAndPercentage({
    stem: 'UniqueValues',
    databrew: 'UNIQUE_VALUES',
    what: 'values that occur once',
    definition: 'values that occur exactly once',
    eachRow: keyed('only'),
    counts: passes,
    together: byParameters,
  }),
  ...countAndPercentage({
    stem: 'DuplicateValues',
    databrew: 'DUPLICATE_VALUES',
    what: 'repeated values',
    definition: 'values that repeat an earlier one',
    eachRow: keyed('first'),
    counts: failures,
    together: byParameters,
  }),
  ...countAndPercentage({
    stem: 'DuplicateRow',
    databrew: 'DUPLICATE_ROWS',
    what: 'duplicate rows',
    definition: 'rows that repeat an earlier one, in every column or in those given',
    parameters: [{ ...COLUMNS, optional: true }],
    eachRow(measuring) {
      const named = measuring.check.parameters.map((name) => measuring.column(name));
      return isFirst(measuring, named.length > 0 ? named : measuring.columns, 'first');
    },
    counts: failures,
    together: ({ parameters }) => (parameters.length > 0 ? parameters : 'row'),
  }),
  ...countAndPercentage({
    stem: 'Outliers',
    databrew: 'Z_SCORE_OUTLIERS',
    what: 'outliers',
    definition: `numbers more than z standard deviations from the mean (default: ${OUTLIER_Z})`,
    parameters: [COLUMN, { name: 'z', kind: 'number', optional: true }],
    eachRow({ check, column, keep, rows }) {
      const value = keep(`CAST(${finiteNumber(column())} AS DOUBLE)`);
      const z = Number(check.parameters[1] ?? OUTLIER_Z);
      const reach = `(SELECT ${z} * nullif(stddev_samp(${value}), 0) FROM ${rows})`;
      return `CASE WHEN ${value} IS NOT NULL THEN coalesce(abs(${value} - (SELECT avg(${value}) FROM ${rows})) <= ${reach}, true) END`;
    },
    counts: failures,
    together: () => 'table',
  }),
];
