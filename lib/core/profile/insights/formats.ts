import { quote } from '../../rules/print';
import type { ShapeCount } from '../../statistics/model';
import { isInteger } from '../../table/data-type';
import { counted, grouped } from '../../wording';
import { percent } from '../figures';
import type { FixStep } from '../model';
import { type ColumnFacts, type Inspector, total, wordsOf } from './facts';
import { replace, step } from './fixes';

/** A column is of a kind when this share of its values is. */
const MOST = 0.8;
const EXACT_DIGITS = 15;
const ZIP_NAME = /\b(\w*zip( ?codes?)?|zcta)( (code|cd|\d+))*$/;
const POSTCODE_NAME = /\b(post(al)? ?(code|cd)|postal|plz|postleitzahl|code postal|codigo postal)( \d+)?$/;
const PLAIN_NUMBER = /^ *[-+]?(9+\.?9*|\.9+) *$/;
const NUMBER = /^ *[-+(]?[$*]?[-+]?(9+([.,]999)*([.,]9+)?|\.9+)\)? *$/;
const CODE = /^(?=.*9)[A9-]+$/;
const MONTH = '[Aa]{3,9}\\.?';
const DATE = new RegExp(
  `^ *(9999([-/.])99?\\2(?:99?)|99?([-/.])99?\\3(?:99|9999)|99?(?:aa)?[- ]${MONTH}[-, ]+(?:99|9999)|${MONTH} 99?(?:aa)?,? 9999)([ A]9.*)? *$`,
);

const matching = <Shape extends ShapeCount>(shapes: readonly Shape[], pattern: RegExp) =>
  shapes.filter(({ shape }) => pattern.test(shape));
const isPostcode = (name: string) => ZIP_NAME.test(wordsOf(name)) || POSTCODE_NAME.test(wordsOf(name));
const realValues = ({ filled, placeholders }: ColumnFacts) => filled - total(placeholders);

/** Rows of a postcode column with five digits, and with the three or four that are left without leading zeros. */
function digitCounts(facts: ColumnFacts): { whole: number; short: number; counted: boolean } | undefined {
  const { shapes, profile, filled } = facts;
  if (profile.measured === 'length') {
    const whole = total(matching(shapes, /^9{5}(\.9|-?9999)?$/));
    const short = total(matching(shapes, /^9{3,4}(\.9)?$/));
    return whole + short >= MOST * realValues(facts) ? { whole, short, counted: true } : undefined;
  }
  const { quantiles, min, max } = profile;
  if (profile.measured !== 'value' || !quantiles || Number(min) < 0 || Number(max) > 99_999) return undefined;
  const share = quantiles.filter((quantile) => Number(quantile) < 10_000).length / quantiles.length;
  return { whole: filled * (1 - share), short: filled * share, counted: false };
}

export const lostZeros: Inspector = (facts) => {
  const { name, column, shapes } = facts;
  const digits = isPostcode(name) ? digitCounts(facts) : undefined;
  // Many countries' postcodes have four digits. ZIP codes never do.
  if (!digits?.short || (digits.whole < digits.short && !ZIP_NAME.test(wordsOf(name)))) return undefined;
  const asText = digits.counted ? [] : [step('CHANGE_DATA_TYPE', { sourceColumn: name, columnDataType: 'string' })];
  const hasPoint = digits.counted ? matching(shapes, /^9+\.9$/).length > 0 : !isInteger(column.type);
  return {
    kind: 'lostZeros',
    severity: 'warning',
    title: `${name} has lost its leading zeros`,
    detail: digits.counted
      ? `Fewer than five digits are left in ${counted(digits.short, 'row')}. That happens when a postcode is saved as a number: 02134 becomes 2134.`
      : 'It is stored as a number, so a postcode such as 02134 has become 2134.',
    rows: digits.counted ? digits.short : undefined,
    fix: {
      summary: 'Pad to five digits',
      steps: [
        ...asText,
        ...(hasPoint ? [replace(name, '^([0-9]+)\\.0+$', '$1')] : []),
        replace(name, '^([0-9]{3})$', '0$1'),
        replace(name, '^([0-9]{4})$', '0$1'),
      ],
      rule: `ColumnValues ${quote(name)} not matches "[0-9]{3,4}([.]0)?"`,
    },
  };
};

export const leadingZeros: Inspector = (facts) => {
  const { name, shapes } = facts;
  const digits = matching(shapes, /^99+$/);
  const rows = digits.reduce((sum, { zeroLed }) => sum + zeroLed, 0);
  if (rows === 0 || total(digits) < MOST * realValues(facts) || lostZeros(facts)) return undefined;
  const shortest = Math.min(...digits.map(({ shape }) => shape.length));
  return {
    kind: 'leadingZeros',
    severity: 'info',
    title: `${name} has leading zeros in ${counted(rows, 'row')}`,
    detail: 'It was read as text, which keeps them. A spreadsheet or another tool that reads it as numbers loses them.',
    rows,
    fix: {
      summary: 'Check that the zeros are still there',
      rule: `ColumnValues ${quote(name)} not matches "[0-9]{1,${shortest - 1}}"`,
    },
  };
};

const hasLeadingZeros = (numbers: ColumnFacts['shapes']) =>
  numbers.some(({ shape, zeroLed }) => zeroLed > 0 && shape.startsWith('99'));

/** The step that makes a text column numbers, if all its values but `others` are plain numbers that it keeps exactly. */
export function conversionToNumbers(facts: ColumnFacts, others: number): FixStep | undefined {
  const numbers = matching(facts.shapes, PLAIN_NUMBER).filter(({ shape }) => shape.length <= EXACT_DIGITS);
  const areAll = numbers.length > 0 && total(numbers) + others === realValues(facts);
  if (!areAll || isPostcode(facts.name) || hasLeadingZeros(numbers)) return undefined;
  const columnDataType = numbers.some(({ shape }) => shape.includes('.')) ? 'double' : 'long';
  return step('CHANGE_DATA_TYPE', { sourceColumn: facts.name, columnDataType });
}

export const mixedTypes: Inspector = (facts) => {
  const { name, shapes, profile, placeholders } = facts;
  const values = realValues(facts);
  const [numbers, dates] = [matching(shapes, NUMBER), matching(shapes, DATE)];
  const isNumbers = total(numbers) > total(dates);
  const usual = isNumbers ? numbers : dates;
  const rows = values - total(usual);
  if (rows <= 0 || total(usual) < values / 2 || (isNumbers && isPostcode(name))) return undefined;
  if (profile.approximate?.includes('mostCommonShapes')) return undefined;

  const kind = isNumbers ? 'numbers' : 'dates';
  const codes = total(matching(shapes, CODE)) - total(matching(numbers, CODE));
  const areCodes = isNumbers && (codes > rows / 2 || hasLeadingZeros(numbers));
  const words = (profile.mostCommonValues ?? []).filter(
    ({ value }) => !/\d/.test(String(value)) && !placeholders.some((placeholder) => placeholder.value === value),
  );
  const conversion = isNumbers && !areCodes ? conversionToNumbers(facts, rows) : undefined;
  return {
    kind: 'mixedTypes',
    severity: areCodes ? 'info' : 'warning',
    title: `${name} mixes ${kind} with other text`,
    detail: `${percent(total(usual), values)} of its values are ${kind}. The other ${grouped(rows)} ${rows === 1 ? 'makes' : 'make'} the whole column text.`,
    rows,
    examples: words.length > 0 ? [words.slice(0, 6)] : undefined,
    fix: {
      summary: conversion ? 'Convert to numbers, making the rest missing' : `Find the rows that are not ${kind}`,
      steps: conversion && [conversion],
      rule: `ColumnDataType ${quote(name)} = ${quote(isNumbers ? 'DOUBLE' : 'DATE')}`,
    },
  };
};

/** A date's shape without its time, and without the difference between `4` and `14` or `May` and `June`. */
const layoutOf = (shape: string) =>
  DATE.exec(shape)![1]!
    .replace(/[Aa]{3,}/, 'Aaa')
    .replace(/(?<!9)9(?!9)/g, '99');

export const mixedDates: Inspector = (facts) => {
  const { name, shapes, mixedDateSpellings, filled, rows } = facts;
  const title = `${name} spells its dates in more than one way`;
  if (mixedDateSpellings) {
    const detail = 'All were read as dates. Other tools may read the column as text, or drop some of them.';
    const rule = `Completeness ${quote(name)} >= ${Math.floor((filled / rows) * 100) / 100}`;
    return {
      kind: 'mixedDates',
      severity: 'info',
      title,
      detail,
      fix: { summary: 'Check that none go missing', rule },
    };
  }
  const layouts = new Map<string, number>();
  for (const { shape, count } of matching(shapes, DATE))
    layouts.set(layoutOf(shape), (layouts.get(layoutOf(shape)) ?? 0) + count);
  const found = [...layouts].map(([value, count]) => ({ value, count })).sort((a, b) => b.count - a.count);
  if (found.length < 2 || total(found) < realValues(facts) / 2) return undefined;
  const usual = found[0]!.value.replace(/9999|99|Aaa|aa|\./g, (part) => LAYOUT_PATTERNS[part]!);
  return {
    kind: 'mixedDates',
    severity: 'warning',
    title,
    detail: `It has ${found.length} layouts and stays text, so it does not sort or compare as dates. If day and month are in doubt, give --date-order.`,
    rows: total(found.slice(1)),
    examples: [found.slice(0, 6)],
    fix: {
      summary: 'Find the dates in other layouts',
      rule: `ColumnValues ${quote(name)} matches "${usual}([ T].*)?"`,
    },
  };
};

const LAYOUT_PATTERNS: Readonly<Record<string, string>> = {
  9999: '[0-9]{4}',
  99: '[0-9]{1,2}',
  Aaa: '[A-Za-z]+',
  aa: '[a-z]{2}',
  '.': '[.]',
};
