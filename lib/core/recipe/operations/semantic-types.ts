import { literal } from '../../engine/sql';
import { UserError } from '../../errors';
import { nothing, present, string, textOf } from '../../values/sql';
import { operation, wholeTable } from '../declaration';
import { alias, choice, keysOf, texts, toggle, type Values } from '../parameters';
import type { Value } from '../run/field';
import type { Frame } from '../run/frame';
import { timestampOf } from '../sql/dates';
import { calling } from '../sql/patterns';
import {
  ADVANCED_TYPE,
  cardDigits,
  readPhoneNumber,
  readUrl,
  SEMANTIC_TESTS,
  type SemanticType,
} from '../sql/semantic-types';
import { stateNamed, stateOfZip } from '../us-states';
import { FLAG_TEXTS, flag, SOURCE, TARGET } from './builders';

type Detail = (frame: Frame, value: Value) => string;

const byScript =
  (read: (text: string) => string | number | undefined): Detail =>
  (frame, value) =>
    calling(frame, textOf(value), (cell) => read(cell.trim())?.toString() ?? null);

const ofDate =
  (name: string): Detail =>
  (frame, value) =>
    `CAST(${name}(${timestampOf(frame, value)}) AS VARCHAR)`;

const NETWORKS: readonly [RegExp, string][] = [
  [/^4/, 'Visa'],
  [/^(5[1-5]|222[1-9]|22[3-9]|2[3-6]|27[01]|2720)/, 'Mastercard'],
  [/^3[47]/, 'American Express'],
  [/^(6011|64[4-9]|65)/, 'Discover'],
  [/^35/, 'JCB'],
  [/^3(0[0-5]|[689])/, 'Diners Club'],
  [/^62/, 'UnionPay'],
];

const mailDomain = (text: string) => (SEMANTIC_TESTS.Email(text) ? text.split('@')[1] : undefined);

const DETAILS: Partial<Record<SemanticType, Readonly<Record<string, Detail>>>> = {
  'Phone Number': {
    AREA_CODE: byScript((text) => readPhoneNumber(text)?.areaCode()),
    COUNTRY_CODE: byScript((text) => readPhoneNumber(text)?.countryCode),
  },
  ZipCode: {
    COUNTRY: byScript((text) => stateOfZip(text) && 'US'),
    STATE: byScript((text) => stateOfZip(text)?.code),
    REGION: byScript((text) => stateOfZip(text)?.region),
    TIME_ZONE: byScript((text) => stateOfZip(text)?.timeZone),
  },
  DateTime: {
    DAY: ofDate('day'),
    MONTH: ofDate('month'),
    MONTH_NAME: ofDate('monthname'),
    WEEK: ofDate('week'),
    QUARTER: ofDate('quarter'),
    YEAR: ofDate('year'),
  },
  State: { TIME_ZONE: byScript((text) => stateNamed(text)?.timeZone) },
  'Credit Card': {
    LENGTH: byScript((text) => cardDigits(text)?.length),
    NETWORK: byScript((text) => NETWORKS.find(([start]) => start.test(cardDigits(text) ?? ''))?.[1]),
  },
  URL: {
    PROTOCOL: byScript((text) => readUrl(text)?.protocol.slice(0, -1)),
    TLD: byScript((text) => readUrl(text)?.hostname.split('.').at(-1)),
    DOMAIN: byScript((text) => readUrl(text)?.hostname.replace(/^www\./, '')),
  },
  Email: { TLD: byScript((text) => mailDomain(text)?.split('.').at(-1)), DOMAIN: byScript(mailDomain) },
};

const DETAIL = {
  ...SOURCE,
  advancedDataType: ADVANCED_TYPE,
  pattern: choice(
    [...new Set(Object.values(DETAILS).flatMap(Object.keys)), 'CITY', 'TYPE'],
    "The detail. A time zone is that of most of the state. A ZIP code's CITY and TYPE and a phone's TIME_ZONE are refused.",
  ),
};

function checkDetail({ advancedDataType, pattern }: Values<typeof DETAIL>): void {
  const known = Object.keys(DETAILS[advancedDataType] ?? {});
  if (known.includes(pattern)) return;
  const others = known.length > 0 ? `Choose from ${known.join(', ')}, or JOIN` : 'JOIN';
  throw new UserError(`the ${pattern} of a ${advancedDataType} is not known here. ${others} a table that has it.`);
}

const detailOf = (frame: Frame, value: Value, { advancedDataType, pattern }: Values<typeof DETAIL>) =>
  DETAILS[advancedDataType]![pattern]!(frame, value);

const FILTER = { ...DETAIL, filterValues: texts() };

function isListed(frame: Frame, parameters: Values<typeof FILTER>): string {
  const detail = frame.rows.compute(detailOf(frame, frame.field(parameters.sourceColumn), parameters));
  return `coalesce(lower(${detail}) IN (${[...parameters.filterValues.map((value) => literal(value.toLowerCase())), 'NULL']}), false)`;
}

const SAMPLED_VALUES = 1000;

export const SEMANTIC_TYPES = {
  advancedDatatypeFilter: operation({
    help: 'Keeps or removes rows, or empties cells, by a detail of the value.',
    parameters: {
      ...FILTER,
      strategy: choice(['KEEP_ROWS', 'DISCARD_ROWS', 'CLEAR_FILTERS', 'CLEAR_OTHERS']),
      clearWithEmpty: toggle('Clears with empty text, not null.'),
    },
    check: checkDetail,
    apply(frame, parameters) {
      const { strategy, clearWithEmpty } = parameters;
      const source = frame.field(parameters.sourceColumn);
      const isHit = `${strategy === 'KEEP_ROWS' || strategy === 'CLEAR_OTHERS' ? 'NOT ' : ''}${isListed(frame, parameters)}`;
      const blank = clearWithEmpty && source.type.kind === 'string' ? string("''") : nothing(source.type);
      if (strategy.endsWith('ROWS')) frame.step.removeRows(isHit);
      else frame.replace(source, frame.choose(isHit, frame.constant(blank), source));
    },
  }),
  advancedDatatypeFlag: operation({
    help: 'Flags the values whose detail is among those listed.',
    parameters: { ...FILTER, ...TARGET, ...FLAG_TEXTS },
    check: checkDetail,
    apply(frame, parameters) {
      frame.add(
        parameters.targetColumn,
        frame.constant(flag(isListed(frame, parameters), parameters)),
        frame.field(parameters.sourceColumn),
      );
    },
  }),
  extractAdvancedDatatypeDetails: operation({
    help: 'A detail of a phone number, ZIP code, date, state, card number, URL or e-mail address, as text.',
    parameters: { ...DETAIL, ...TARGET },
    check: checkDetail,
    apply(frame, parameters) {
      const source = frame.field(parameters.sourceColumn);
      const detail = frame.derive(
        [source],
        (value) => string(detailOf(frame, value, parameters)),
        parameters.pattern === 'LENGTH' ? 'clear' : 'cut',
      );
      frame.add(parameters.targetColumn, detail, source);
    },
  }),
  getAdvancedDatatype: operation({
    help: "Changes nothing, and notes in the report which kind of value most of a column's first values are.",
    parameters: { sourceColumn: alias(SOURCE.sourceColumn, 'columnName') },
    scope: wholeTable,
    async apply(frame, { sourceColumn }) {
      const source = frame.field(sourceColumn);
      const { table } = await frame.store();
      const rows = await frame.rows.engine.tuples<[string]>(
        `SELECT ${textOf(present(source))} AS cell FROM ${table} WHERE cell IS NOT NULL LIMIT ${SAMPLED_VALUES}`,
      );
      const fitsMost = (name: SemanticType) =>
        rows.filter(([cell]) => SEMANTIC_TESTS[name](cell.trim())).length > rows.length / 2;
      // Any words have the form of a city or a region.
      const type = keysOf(SEMANTIC_TESTS).find((name) => name !== 'City' && name !== 'Region' && fitsMost(name));
      frame.step.note(`"${source.name}" holds ${type ? `values of the type ${type}` : 'no known type of value'}.`);
    },
  }),
};
