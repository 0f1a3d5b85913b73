import { literal } from '../../engine/sql';
import { doubleOf, nothing, real, typed } from '../../values/sql';
import { asking } from '../declaration';
import { choice, keysOf, number, optional, type Shape, text, toggle, type Values } from '../parameters';
import type { Field, Value } from '../run/field';
import type { Frame } from '../run/frame';
import { literalLike } from '../sql/casts';
import { measure, percentile } from '../sql/measures';
import { commonest, MODE_TYPE, numbersOf, statistic } from '../sql/statistics';
import { FLAG_TEXTS, flag, SOURCE, TARGET, withShared } from './builders';
import { SKEW, skewed } from './data-science';

/** The lowest and highest number that is no outlier. */
const FENCES = {
  Z_SCORE: (k: string) => {
    // Equal numbers have no outliers, though their mean may be off in its last digit.
    const reach = `${k} * nullif(stddev_samp(x), 0)`;
    return [`avg(x) - ${reach}`, `avg(x) + ${reach}`] as const;
  },
  // 0.6745 makes the median absolute deviation match the standard deviation of a normal distribution.
  MODIFIED_Z_SCORE: (k: string) =>
    [`median(x) - ${k} * mad(x) / 0.6745`, `median(x) + ${k} * mad(x) / 0.6745`] as const,
  IQR: (k: string) => {
    const [low, high] = [percentile(25), percentile(75)];
    return [`${low} - ${k} * (${high} - ${low})`, `${high} + ${k} * (${high} - ${low})`] as const;
  },
};

const DETECTION = {
  ...SOURCE,
  outlierStrategy: choice(keysOf(FENCES)),
  threshold: optional(number('Standard deviations, modified z-scores or interquartile ranges.'), 3),
};
const TRIMMING = {
  trimValue: toggle('Only outliers beyond the two percentiles count.'),
  minValue: optional(number('A percentile, from 0 to 100.')),
  maxValue: optional(number('A percentile, from 0 to 100.')),
};

interface Outliers {
  readonly source: Field;
  readonly numbers: Field;
  readonly isOutlier: string;
  /** The percentiles that were given, or else the fences. */
  readonly caps: readonly [string, string];
}

function onOutliers<S extends Shape>(
  help: string,
  parameters: S,
  act: (frame: Frame, outliers: Outliers, parameters: Values<S>) => unknown,
) {
  return withShared(
    DETECTION,
    parameters,
    { help, scope: asking },
    async (frame, { sourceColumn, outlierStrategy, threshold }, own) => {
      const source = frame.field(sourceColumn);
      const { trimValue, minValue, maxValue } = own as Partial<Values<typeof TRIMMING>>;
      await frame.store();
      const numbers = numbersOf(frame, source);
      const fences = FENCES[outlierStrategy](literal(threshold));
      const cap = (percent: number | undefined, fence: string) => (percent === undefined ? fence : percentile(percent));
      const [low, high, ...caps] = await measure(frame, numbers, [
        ...fences,
        cap(minValue, fences[0]),
        cap(maxValue, fences[1]),
      ]);
      const outside = (least: string, most: string) => `${doubleOf(numbers)} NOT BETWEEN ${least} AND ${most}`;
      const isOutlier = `coalesce(${outside(low, high)}${trimValue ? ` AND ${outside(...caps)}` : ''}, false)`;
      await act(frame, { source, numbers, isOutlier, caps }, own);
    },
  );
}

const STATISTICS = {
  REPLACE_WITH_AVERAGE: 'MEAN',
  REPLACE_WITH_MEDIAN: 'MEDIAN',
  REPLACE_WITH_SUM: 'SUM',
  REPLACE_WITH_MAX: 'MAX',
} as const;
const REPLACING = {
  replaceType: choice([
    'WINSORIZE_VALUES',
    'REPLACE_WITH_CUSTOM',
    'REPLACE_WITH_EMPTY',
    'REPLACE_WITH_NULL',
    'REPLACE_WITH_MODE',
    ...keysOf(STATISTICS),
  ]),
  value: optional(text(), ''),
  modeType: MODE_TYPE,
  ...TRIMMING,
};

function replacement(
  frame: Frame,
  { numbers, isOutlier, caps }: Outliers,
  { replaceType, value, modeType }: Values<typeof REPLACING>,
): Field | Promise<Field> {
  const others = () =>
    frame.derive(
      [numbers],
      (number) => typed(`CASE WHEN NOT ${isOutlier} THEN ${number.sql} END`, number.type),
      'carry',
    );
  switch (replaceType) {
    case 'WINSORIZE_VALUES':
      return frame.derive([numbers], (number) => real(`least(greatest(${doubleOf(number)}, ${caps[0]}), ${caps[1]})`));
    case 'REPLACE_WITH_CUSTOM':
      return frame.constant(literalLike(frame, value, numbers.type));
    case 'REPLACE_WITH_MODE':
      return commonest(frame, others(), modeType);
    case 'REPLACE_WITH_EMPTY':
    case 'REPLACE_WITH_NULL':
      return frame.constant(nothing(numbers.type));
    default:
      return statistic(frame, others(), STATISTICS[replaceType]);
  }
}

function addRescaled(
  frame: Frame,
  { source, numbers, isOutlier }: Outliers,
  target: string,
  rescale: (number: Value) => Value,
): void {
  frame.add(target, frame.choose(isOutlier, frame.derive([numbers], rescale), numbers), source);
}

export const OUTLIERS = {
  flagOutliers: onOutliers(
    'Flags outliers.',
    { ...TARGET, ...FLAG_TEXTS },
    (frame, { source, isOutlier }, parameters) =>
      frame.add(parameters.targetColumn, frame.constant(flag(isOutlier, parameters)), source),
  ),
  removeOutliers: onOutliers(
    'Removes the rows with outliers, or empties their cells.',
    { removeType: optional(choice(['DELETE_ROWS', 'CLEAR']), 'DELETE_ROWS'), ...TRIMMING },
    (frame, { source, isOutlier }, { removeType }) =>
      removeType === 'CLEAR'
        ? frame.replace(source, frame.choose(isOutlier, frame.constant(nothing(source.type)), source))
        : frame.step.removeRows(isOutlier),
  ),
  replaceOutliers: onOutliers(
    'Replaces outliers with a constant, a statistic of the other values, or the nearer percentile.',
    REPLACING,
    async (frame, outliers, parameters) =>
      frame.replace(
        outliers.source,
        frame.choose(outliers.isOutlier, await replacement(frame, outliers, parameters), outliers.source),
      ),
  ),
  rescaleOutliersWithZScore: onOutliers(
    'A copy in which each outlier is its z-score.',
    TARGET,
    async (frame, outliers, { targetColumn }) => {
      const [mean, deviation] = await measure(frame, outliers.numbers, ['avg(x)', 'stddev_samp(x)']);
      addRescaled(frame, outliers, targetColumn, (number) => real(`(${doubleOf(number)} - ${mean}) / ${deviation}`));
    },
  ),
  rescaleOutliersWithSkew: onOutliers(
    'A copy in which each outlier is its logarithm, root or square.',
    { ...TARGET, ...SKEW },
    (frame, outliers, parameters) =>
      addRescaled(frame, outliers, parameters.targetColumn, (number) => skewed(number, parameters)),
  ),
};
