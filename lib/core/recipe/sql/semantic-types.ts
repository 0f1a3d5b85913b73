import { isIP } from 'node:net';
import { passesLuhn } from '../../detect/find/checksums';
import { textOf } from '../../values/sql';
import { choice, folded, keysOf } from '../parameters';
import type { Value } from '../run/field';
import type { Frame } from '../run/frame';
import { stateNamed, ZIP_CODE } from '../us-states';
import { readLooseDate } from './dates';
import { calling } from './patterns';

let phones: typeof import('libphonenumber-js') | undefined;

function phoneLibrary(): typeof import('libphonenumber-js') {
  phones ??= require('libphonenumber-js');
  return phones!;
}

interface Phone {
  readonly countryCode: string;
  readonly nationalNumber: string;
  areaCode(): string | undefined;
}

const NORTH_AMERICAN = /^(?:\+?1[ .-]?)?\(?([2-9]\d\d)\)?[ .-]?(\d{3})[ .-]?(\d{4})$/;

export function readPhoneNumber(text: string, region = 'US'): Phone | undefined {
  // The commonest form needs none of the library's tables, which take ten times as long.
  const plain = region === 'US' && NORTH_AMERICAN.exec(text);
  if (plain) return { countryCode: '1', nationalNumber: plain.slice(1).join(''), areaCode: () => plain[1] };
  const { isSupportedCountry, parsePhoneNumberFromString } = phoneLibrary();
  const phone = parsePhoneNumberFromString(text.trim(), {
    defaultCountry: isSupportedCountry(region) ? region : undefined,
    extract: false,
  });
  if (!phone?.isPossible()) return undefined;
  return {
    countryCode: phone.countryCallingCode,
    nationalNumber: phone.nationalNumber,
    areaCode: () => phone.formatInternational().split(' ')[1],
  };
}

let countries: Set<string> | undefined;

function isCountry(text: string): boolean {
  if (!countries) {
    const names = new Intl.DisplayNames('en', { type: 'region' });
    const spellings = phoneLibrary()
      .getCountries()
      .flatMap((code) => [code, names.of(code)!]);
    countries = new Set([...spellings, 'USA', 'UK', 'United States of America'].map((name) => name.toLowerCase()));
  }
  return countries.has(text.toLowerCase());
}

export function readUrl(text: string): URL | undefined {
  const whole = /^www\./i.test(text) ? `http://${text}` : text;
  return /^[a-z][a-z\d+]*:\/\/\S+$/i.test(whole) && URL.canParse(whole) ? new URL(whole) : undefined;
}

export const cardDigits = (text: string): string | undefined => /^\d{13,19}$/.exec(text.replace(/[ -]/g, ''))?.[0];

const isPlaceName = (text: string) => /^\p{L}[\p{L}\p{M} .'’-]*$/u.test(text);

/** DataBrew's "advanced data types", the more particular first. */
export const SEMANTIC_TESTS = {
  SSN: (text) => /^(?!000|666|9)\d{3}[- ]?(?!00)\d\d[- ]?(?!0000)\d{4}$/.test(text),
  Email: (text) => /^[^\s@]+@[^\s@.]+(\.[^\s@.]+)+$/.test(text),
  'Credit Card': (text) => cardDigits(text) !== undefined && passesLuhn(text),
  URL: (text) => readUrl(text) !== undefined,
  'IP Address': (text) => isIP(text) !== 0,
  ZipCode: (text) => ZIP_CODE.test(text),
  DateTime: (text) => readLooseDate(text) !== undefined,
  'Phone Number': (text) => readPhoneNumber(text) !== undefined,
  Gender: (text) => /^(m|f|x|male|female|man|woman|non-?binary|other)$/i.test(text),
  Currency: (text) => /^(-?(\p{Sc}|[A-Z]{3}) ?-?\d[\d.,]*|-?\d[\d.,]* ?(\p{Sc}|[A-Z]{3}))$/u.test(text),
  State: (text) => stateNamed(text) !== undefined,
  Country: isCountry,
  City: isPlaceName,
  Region: isPlaceName,
} satisfies Record<string, (text: string) => boolean>;

export type SemanticType = keyof typeof SEMANTIC_TESTS;

export const ADVANCED_TYPE = choice(
  keysOf(SEMANTIC_TESTS),
  'A kind of value. City and Region are checked for their form only.',
  { Phone: 'Phone Number' },
);

export const semanticTypeNamed = (name: string): SemanticType | undefined =>
  keysOf(SEMANTIC_TESTS).find((type) => folded(type) === folded(name));

export function isOfSemanticType(frame: Frame, value: Value, type: SemanticType): string {
  return `(${calling(frame, textOf(value), (cell) => (SEMANTIC_TESTS[type](cell.trim()) ? 'y' : 'n'))} = 'y')`;
}
