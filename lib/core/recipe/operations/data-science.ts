import { literal } from '../../engine/sql';
import { UserError } from '../../errors';
import {
  alike,
  doubleOf,
  INT,
  isNumberText,
  nothing,
  numberLiteral,
  numberOf,
  real,
  string,
  textOf,
  typed,
} from '../../values/sql';
import { isAmong } from '../conditions';
import { asking, operation } from '../declaration';
import {
  alias,
  boolean,
  checked,
  choice,
  filled,
  mapping,
  number,
  optional,
  text,
  texts,
  toggle,
  type Values,
} from '../parameters';
import type { Value } from '../run/field';
import type { Frame } from '../run/frame';
import { valuesAsNames } from '../run/names-from-data';
import { logarithm } from '../sql/arithmetic';
import { measure, percentile } from '../sql/measures';
import { calling } from '../sql/patterns';
import { numbersOf } from '../sql/statistics';
import { fromColumn, SOURCE, spreadInto, TARGET } from './builders';

export const SKEW = {
  skewFunction: choice(['ROOT', 'LOG', 'SQUARE']),
  value: optional(number("The root's degree, by default 2, or the logarithm's base, by default e.")),
};

export function skewed(input: Value, { skewFunction, value }: Values<typeof SKEW>): Value {
  const x = doubleOf(input);
  if (skewFunction === 'SQUARE') return real(`pow(${x}, 2)`);
  if (skewFunction === 'LOG') return real(logarithm(x, value ?? Math.E));
  return real(value === 3 ? `cbrt(${x})` : `pow(${x}, 1 / ${literal(value ?? 2)})`);
}

const MAPPING = {
  ...SOURCE,
  ...TARGET,
  categoryMap: mapping('Old values and their new ones.'),
  mapType: optional(
    choice(['TEXT', 'NUMERIC'], "The new values' type.", { STRING: 'TEXT', NUMBER: 'NUMERIC' }),
    'TEXT',
  ),
  deleteOtherRows: toggle('Removes the rows with other values.'),
  keepOthers: toggle('Other values stay as they are.'),
  other: optional(text('What other values become. Default: null.')),
};

function lookedUp(
  frame: Frame,
  value: Value,
  { categoryMap, mapType, keepOthers, other }: Values<typeof MAPPING>,
): Value {
  const result = (text: string) =>
    mapType === 'NUMERIC' && isNumberText(text) ? numberLiteral(text) : string(literal(text));
  const results = Object.values(categoryMap).map(String).map(result);
  const otherwise = keepOthers ? value : other ? result(other) : nothing(results[0]?.type ?? value.type);
  const [rest, ...found] = alike([otherwise, ...results]);
  const cases = Object.keys(categoryMap).map(
    (key, at) => `WHEN ${isAmong(frame, value, [key])} THEN ${found[at]!.sql}`,
  );
  return cases.length > 0 ? { sql: `CASE ${cases.join(' ')} ELSE ${rest!.sql} END`, type: rest!.type } : rest!;
}

function allEdges(splits: readonly string[], buckets: number): number[] {
  const edges = splits.map(Number);
  const lacksLowest = edges.length < buckets || (edges.length === buckets && edges.at(-1) === Infinity);
  return [...(lacksLowest ? [-Infinity] : []), ...edges, Infinity].slice(0, buckets + 1);
}

export const DATA_SCIENCE = {
  binarization: fromColumn(
    '1 for a number above the threshold, and otherwise 0.',
    (value, { threshold, flip }) => typed(`(${numberOf(value).sql} > ${literal(threshold)}) <> ${flip}`, INT),
    { parameters: { threshold: number(), flip: toggle('Swaps 0 and 1.') }, flow: 'clear' },
  ),
  bucketization: operation({
    help: "The name of each number's bucket. A bucket includes its lower edge, and the last one its upper edge too.",
    parameters: {
      ...SOURCE,
      ...TARGET,
      bucketNames: checked(texts(), filled),
      splits: optional(texts('The edges, rising. The outer ones may be -Infinity and Infinity, or be left out.')),
      percentage: optional(number('The share of the rows in each bucket.')),
    },
    oneOf: [['splits', 'percentage']],
    check({ bucketNames, splits }) {
      if (splits?.some((edge, at) => !(Number(edge) >= Number(splits[at - 1] ?? edge))))
        throw new UserError('splits: must be rising numbers.');
      if (splits && Math.abs(splits.length - bucketNames.length) > 1)
        throw new UserError('splits: give one more edge than there are bucketNames.');
    },
    scope: ({ splits }) => (splits ? { kind: 'row' } : asking()),
    async apply(frame, { sourceColumn, targetColumn, bucketNames, splits, percentage }) {
      const source = frame.field(sourceColumn);
      if (!splits) await frame.store();
      const numbers = numbersOf(frame, source);
      const shares = [...bucketNames.map((_name, at) => at * percentage!), 100];
      const edges = splits
        ? allEdges(splits, bucketNames.length).map(literal)
        : await measure(frame, numbers, shares.map(percentile));
      const bucket = ({ sql }: Value) => {
        const cases = bucketNames.map((name, at) => `WHEN ${sql} >= ${edges[at]} THEN ${literal(name)}`).reverse();
        return string(`CASE WHEN ${sql} > ${edges.at(-1)} THEN NULL ${cases.join(' ')} END`);
      };
      frame.add(targetColumn, frame.derive([numbers], bucket), source);
    },
  }),
  categoricalMapping: operation({
    help: 'Looks each value up in a table.',
    parameters: MAPPING,
    apply(frame, parameters) {
      const source = frame.field(parameters.sourceColumn);
      if (parameters.deleteOtherRows)
        frame.step.removeRows(`NOT coalesce(${isAmong(frame, source, Object.keys(parameters.categoryMap))}, false)`);
      frame.add(
        parameters.targetColumn,
        frame.derive([source], (value) => lookedUp(frame, value, parameters)),
        source,
      );
    },
  }),
  oneHotEncoding: operation({
    help: 'Adds a column of 0 and 1 for each value, named `column_value`.',
    parameters: SOURCE,
    scope: asking,
    async apply(frame, { sourceColumn }) {
      const source = frame.field(sourceColumn);
      await frame.store();
      const values = (await valuesAsNames(frame, source)).filter((value) => value !== null);
      const marker = (value: string) =>
        frame.constant(typed(`${textOf(source)} IS NOT DISTINCT FROM ${literal(value)}`, INT));
      spreadInto(
        frame,
        source,
        values.map((value) => [`${source.name}_${value}`, marker(value)]),
      );
    },
  }),
  scale: operation({
    help: 'Numbers rescaled to a range, around their mean, or as z-scores.',
    aliases: ['NORMALIZATION'],
    parameters: {
      ...SOURCE,
      ...TARGET,
      strategy: choice(['MIN_MAX', 'SCALE_BETWEEN', 'MEAN_NORMALIZATION', 'Z_SCORE']),
      min: alias(optional(number('The lower end for SCALE_BETWEEN. Default: 0.')), 'minValue', 'lowerBound'),
      max: alias(optional(number('The upper end for SCALE_BETWEEN. Default: 1.')), 'maxValue', 'upperBound'),
    },
    scope: asking,
    async apply(frame, { sourceColumn, targetColumn, strategy, min = 0, max = 1 }) {
      const source = frame.field(sourceColumn);
      await frame.store();
      const numbers = numbersOf(frame, source);
      const isCentred = strategy === 'MEAN_NORMALIZATION' || strategy === 'Z_SCORE';
      const [origin, unit] = await measure(frame, numbers, [
        isCentred ? 'avg(x)' : 'min(x)',
        strategy === 'Z_SCORE' ? 'stddev_samp(x)' : 'max(x) - min(x)',
      ]);
      const stretch = strategy === 'SCALE_BETWEEN' ? ` * ${literal(max - min)} + ${literal(min)}` : '';
      const scaled = (value: Value) =>
        real(`(${doubleOf(value)} - ${origin}) / coalesce(nullif(${unit}, 0), 1)${stretch}`);
      frame.add(targetColumn, frame.derive([numbers], scaled), source);
    },
  }),
  skewness: fromColumn('The root, logarithm or square of each number.', skewed, { parameters: SKEW, flow: 'parse' }),
  tokenization: operation({
    help: "The text's words, in one text. Stemming, contractions and the default stop words are English.",
    parameters: {
      ...SOURCE,
      ...TARGET,
      delimiter: optional(text(), ' '),
      expandContractions: optional(boolean()),
      stemmingMode: optional(choice(['PORTER', 'LANCASTER', 'NONE']), 'NONE'),
      stopWordRemovalMode: alias(optional(choice(['DEFAULT', 'CUSTOM', 'NONE']), 'NONE'), 'stopWordsMode'),
      customStopWords: optional(texts(), []),
    },
    async apply(frame, parameters) {
      const source = frame.field(parameters.sourceColumn);
      const tokenize = await (await import('../words')).tokenizer(parameters);
      frame.add(
        parameters.targetColumn,
        frame.derive([source], (value) => string(calling(frame, textOf(value), tokenize)), 'cut'),
        source,
      );
    },
  }),
};
