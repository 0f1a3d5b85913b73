import { UserError } from '../../errors';
import { QUANTILE_STEPS } from '../../statistics/definitions';
import type { Distribution } from '../../statistics/model';
import type { Column } from '../../table/relation';
import { isExact, numberOf, textOf } from '../../values/sql';
import { counted } from '../../wording';
import { tidied } from '../condition';
import type { Check } from '../model';
import { cellOf } from './cells';
import {
  COLUMN,
  type Measuring,
  type RuleType,
  type State,
  type StateItem,
  share,
  total,
  type Value,
} from './declaration';

/** SQL for a column's value as a number; NULL where it is missing, not a number or infinite. */
export function finiteNumber(column: Column): string {
  const number = numberOf(cellOf(column)).sql;
  return isExact(column.type) ? number : `CASE WHEN isfinite(${number}) THEN ${number} END`;
}

/** The kept numbers of a column, and an aggregate that counts its values that are not numbers. */
function numbersOf({ keep }: Measuring, column: Column): [string, string] {
  const number = finiteNumber(column);
  return [keep(number), `count_if(${keep(`${cellOf(column).sql} IS NOT NULL AND ${number} IS NULL`)})`];
}

/** A state that starts with a count of the values that are not numbers. */
function ofNumbers(states: readonly State[], merge: (rest: State[]) => number | undefined): Value {
  const others = total(states);
  if (others > 0) return { problem: `${counted(others, 'value is not a number', 'values are not numbers')}.` };
  return merge(states.map((state) => state.slice(1)).filter(([first]) => first !== null));
}

interface Statistic extends Partial<RuleType> {
  readonly name: string;
  readonly what: string;
  /** The first must be NULL when there are no numbers. */
  aggregates(value: string, measuring: Measuring): StateItem[];
  /** Left out, the statistic is its one aggregate, which needs the whole table. */
  merge?(states: State[]): number | undefined;
}

const statistic = ({ what, aggregates, merge, ...rest }: Statistic): RuleType => ({
  help: `The ${what} of the numbers.`,
  example: `${rest.name} "amount" < 100000`,
  parameters: [COLUMN],
  condition: 'number',
  showsValues: true,
  phrase: ([column]) => `the ${what} of ${column}`,
  state(measuring) {
    const [value, others] = numbersOf(measuring, measuring.column());
    return [others, ...aggregates(value, measuring)];
  },
  value: (states) => ofNumbers(states, merge ?? ((rest) => rest[0]?.[0] ?? undefined)),
  together: () => (merge ? undefined : 'table'),
  ...rest,
});

const extreme = (pick: (a: number, b: number) => number) => (states: readonly State[]) => {
  const values = states.flatMap(([value]) => value ?? []);
  return values.length > 0 ? values.reduce((a, b) => pick(a, b)) : undefined;
};

/** Whole numbers and decimals are added exactly, and the others with their rounding errors carried. */
const sum = (value: string, { column }: Measuring) => `${isExact(column().type) ? 'sum' : 'fsum'}(${value})`;

/** The covariance of all slices, from each one's at `at`, its count at `count` and its two means at `x` and `y`. */
function covariance(states: readonly State[], at: number, count: number, x: number, y: number): number {
  const mean = (of: (state: State) => number) =>
    states.reduce((all, state) => all + of(state) * (state[count]! / total(states, count)), 0);
  const [meanX, meanY] = [mean((state) => state[x]!), mean((state) => state[y]!)];
  return mean((state) => state[at]! + (state[x]! - meanX) * (state[y]! - meanY));
}

function correlation(states: readonly State[]): number | undefined {
  if (total(states, 1) < 2) return undefined;
  const spreads = covariance(states, 4, 1, 2, 2) * covariance(states, 5, 1, 3, 3);
  // Rounded, so that no correlation is 0 however the rows were sliced.
  return Number((covariance(states, 0, 1, 2, 3) / Math.sqrt(spreads)).toFixed(12));
}

function spread(
  name: string,
  what: string,
  form: 'population' | 'sample',
  finish: (variance: number) => number,
): Statistic {
  return {
    name,
    what,
    help: `The ${what} of the numbers, dividing by ${form === 'sample' ? 'n - 1' : 'n'}.`,
    inGlue: form === 'population',
    aggregates: (value) => [`var_pop(${value})`, `count(${value})`, `avg(${value})`],
    merge(states) {
      const count = total(states, 1);
      const divisor = form === 'sample' ? count - 1 : count;
      return divisor > 0 ? finish(covariance(states, 0, 1, 2, 2) * (count / divisor)) : undefined;
    },
  };
}

const length = (name: string, which: 'shortest' | 'longest'): RuleType => ({
  name,
  help: `The length of the ${which} value.`,
  example: `${name} "code" <= 10`,
  parameters: [COLUMN],
  condition: 'number',
  phrase: ([column]) => `the length of the ${which} value in ${column}`,
  state: ({ column, keep }) => [
    `${which === 'shortest' ? 'min' : 'max'}(${keep(`length(${textOf(cellOf(column()))})`)})`,
  ],
  value: extreme(which === 'shortest' ? Math.min : Math.max),
});

const quantileStep = ({ parameters }: Check) => tidied(Number(parameters[1]) * QUANTILE_STEPS);

const fromProfile =
  (field: keyof Distribution) =>
  (of: string): StateItem[] => [{ of, pick: (profile) => profile[field] }];

export const STATISTIC_RULES: readonly RuleType[] = [
  ...(
    [
      {
        name: 'Minimum',
        what: 'minimum',
        databrew: 'MIN',
        aggregates: (value) => [`min(${value})`],
        merge: extreme(Math.min),
      },
      {
        name: 'Maximum',
        what: 'maximum',
        databrew: 'MAX',
        aggregates: (value) => [`max(${value})`],
        merge: extreme(Math.max),
      },
      {
        name: 'Sum',
        what: 'sum',
        databrew: 'SUM',
        inGlue: true,
        aggregates: (value, measuring) => [sum(value, measuring)],
        merge: (states) => (states.length > 0 ? total(states) : undefined),
      },
      {
        name: 'Mean',
        what: 'mean',
        databrew: 'MEAN',
        inGlue: true,
        aggregates: (value, measuring) => [sum(value, measuring), `count(${value})`],
        merge: (states) => share(total(states), total(states, 1)),
      },
      spread('StandardDeviation', 'standard deviation', 'population', Math.sqrt),
      spread('Variance', 'variance', 'population', Number),
      {
        ...spread('SampleStandardDeviation', 'sample standard deviation', 'sample', Math.sqrt),
        databrew: 'STANDARD_DEVIATION',
      },
      { ...spread('SampleVariance', 'sample variance', 'sample', Number), databrew: 'VARIANCE' },
      { name: 'Median', what: 'median', databrew: 'MEDIAN', aggregates: fromProfile('median') },
      {
        name: 'Quantile',
        what: 'quantile',
        help: 'The number below which a share of the numbers lie. The share is a multiple of 0.05.',
        example: 'Quantile "amount" 0.75 < 100000',
        databrew: 'QUANTILE',
        parameters: [COLUMN, { name: 'share', kind: 'number' }],
        phrase: ([column], { parameters }) => `the ${parameters[1]} quantile of ${column}`,
        validate(check) {
          const step = quantileStep(check);
          if (!Number.isInteger(step) || step > QUANTILE_STEPS)
            throw new UserError('a quantile is from 0 to 1, in steps of 0.05.');
        },
        aggregates: (of, { check }) => [{ of, pick: ({ quantiles }) => quantiles?.[quantileStep(check)] }],
      },
      {
        name: 'MedianAbsoluteDeviation',
        what: 'median absolute deviation',
        databrew: 'MEDIAN_ABSOLUTE_DEVIATION',
        aggregates: fromProfile('medianAbsoluteDeviation'),
      },
      {
        name: 'Mode',
        what: 'mode',
        help: 'The most common number; of several, the smallest.',
        databrew: 'MODE',
        aggregates: fromProfile('mode'),
      },
      { name: 'Skewness', what: 'skewness', databrew: 'SKEWNESS', aggregates: fromProfile('skewness') },
      { name: 'Kurtosis', what: 'excess kurtosis', databrew: 'KURTOSIS', aggregates: fromProfile('kurtosis') },
    ] satisfies Statistic[]
  ).map(statistic),
  length('MinimumLength', 'shortest'),
  length('MaximumLength', 'longest'),
  {
    name: 'ColumnCorrelation',
    help: "Pearson's correlation, over the rows that have both numbers.",
    example: 'ColumnCorrelation "quantity" "amount" > 0.2',
    inGlue: true,
    parameters: [COLUMN, { name: 'other column', kind: 'column' }],
    condition: 'number',
    showsValues: true,
    phrase: ([first, second]) => `the correlation of ${first} and ${second}`,
    state(measuring) {
      const [x, otherX] = numbersOf(measuring, measuring.column());
      const [y, otherY] = numbersOf(measuring, measuring.column(measuring.check.parameters[1]));
      const both = (name: string) => `${name}(${y}, ${x})`;
      const variances = ['regr_sxx', 'regr_syy'].map((name) => `${both(name)} / ${both('regr_count')}`);
      return [
        `${otherX} + ${otherY}`,
        ...['covar_pop', 'regr_count', 'regr_avgx', 'regr_avgy'].map(both),
        ...variances,
      ];
    },
    value: (states) => ofNumbers(states, correlation),
  },
];
