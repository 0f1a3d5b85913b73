import { literal } from '../engine/sql';
import { type DataType, isNumeric, isTemporal } from '../table/data-type';

// What profiles and rules mean by "valid". `measure` computes every other statistic for both.

/** Texts that only ever stand for "no value", in lower case. The empty one is a cell of spaces. */
export const PLACEHOLDERS: readonly string[] = [
  ...['', 'n/a', 'n.a.', 'n.a', 'n\\a', '#n/a', '<na>', 'not available', 'not applicable', 'no data'],
  ...['null', '(null)', '<null>', '\\n', 'nan', 'undefined', '(blank)', '(empty)', '-', '--', '---', '?', '??', '???'],
  ...['#value!', '#ref!', '#div/0!', '#name?', '#num!', '#null!'],
];

/** Often "no value", but each can be a real answer, so they count as valid. */
export const DOUBTFUL_PLACEHOLDERS: readonly string[] = [
  ...['na', 'none', 'nil', 'unknown', 'unk', 'missing', 'blank', 'empty', 'tbd', 'tba', '.', '–', '—'],
  ...[
    'unanswered',
    'unspecified',
    'not specified',
    'not provided',
    'not stated',
    'not known',
    'not reported',
    'not given',
  ],
];

const LONGEST_PLACEHOLDER_CELL = 100;

/** A distribution has the quantiles that cut the values into this many equal parts. */
export const QUANTILE_STEPS = 20;

/** A value is an outlier when it lies more than this many standard deviations from the mean. */
export const OUTLIER_Z = 3;

/** SQL for text as it is compared with the placeholders, or null for text too long to be one. */
export function foldedShortText(text: string): string {
  return `CASE WHEN strlen(${text}) <= ${LONGEST_PLACEHOLDER_CELL} THEN lower(trim(${text}, ' ')) END`;
}

/** SQL: the value is there, and is neither a placeholder such as `N/A` nor NaN or infinite. Never null itself. */
export function isValid(value: string, type: DataType): string {
  if (type.kind === 'string')
    return `coalesce(${foldedShortText(value)} NOT IN (${PLACEHOLDERS.map(literal)}), ${value} IS NOT NULL)`;
  return isNumeric(type) || isTemporal(type) ? `coalesce(isfinite(${value}), false)` : `(${value} IS NOT NULL)`;
}
