import { isDigit, isLetter } from '../text/bytes';
import { hasIbanCheckDigits, ibanLength, passesLuhn } from './checksums';

/** A way of writing a value that shows its type with no keyword. */
export interface Format {
  readonly entity: string;
  readonly reason: string;
  /** The fewest digits it has. */
  readonly digits: number;
  /** What its first character can be. */
  readonly opening: RegExp;
  /** The shortest and longest that its first group of letters and digits can be. */
  readonly firstGroup: readonly [number, number];
  /** What can follow that group, where it matters. */
  readonly firstSign?: RegExp;
  /** The shortest and longest that its second group can be, with any extension that is joined to it. */
  readonly secondGroup?: readonly [number, number];
  /** Matched at the start of a number. */
  readonly pattern: RegExp;
  /** How much of a match is the value; 0 refuses it. */
  readonly measure?: (match: string) => number;
  /** `sure` holds even after a word such as `order`; `loose` holds only in prose. */
  readonly strength: 'sure' | 'usual' | 'loose';
}

/** Digits with no separator that could have been issued: as an SSN, and as a North American or national phone number. */
export const BARE_SSN = /^(?!000|666|9|\d{3}00|\d{5}0000)\d{9}$/;
export const BARE_PHONE = /^(?:1?[2-9]\d\d[2-9]\d{6}|0[1-9]\d{8,9})$/;

const END = String.raw`(?![\dA-Za-z]|[-.]\d)`;
const NO_MORE_GROUPS = String.raw`(?! \d{2,}(?![\d/:A-Za-z]))`;
const EXTENSION = String.raw`(?:,? ?(?:[xX]|[eE]xt\.?|extension) ?\d{1,6})?`;
const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|[01]?\d?\d)`;
/** How issuers' card numbers start, by their length. */
const ISSUERS: Readonly<Record<number, RegExp>> = {
  13: /^4/,
  14: /^3[0689]/,
  15: /^(?:3[47]|1800|2131)/,
  16: /^(?:[456]|2[2-7]|35)/,
  17: /^(?:6[025]|35)/,
  18: /^(?:6[025]|35)/,
  19: /^(?:4|6[025]|35)/,
};

const atStart = (source: string) => new RegExp(`^(?:${source})${END}`);
const whole = (test: (match: string) => boolean) => (match: string) => (test(match) ? match.length : 0);
const hasDigits = (least: number, most: number) =>
  whole((match) => dialledDigits(match) >= least && dialledDigits(match) <= most);

/** The digits before any extension, without the `(0)` that is not dialled. */
function dialledDigits(text: string): number {
  let digits = 0;
  for (let at = 0; at < text.length && !isLetter(text.charCodeAt(at)); at++)
    digits += Number(isDigit(text.charCodeAt(at)));
  return text.includes('(0)') ? digits - 1 : digits;
}

function measureIban(match: string): number {
  const length = ibanLength(match.slice(0, 2).toUpperCase()) ?? Infinity;
  let end = 0;
  for (let taken = 0; taken < length && end <= match.length; end++)
    if (match[end] !== ' ' && match[end] !== '-') taken++;
  const isWhole = end === match.length || match[end] === ' ' || match[end] === '-';
  return isWhole && hasIbanCheckDigits(match.slice(0, end).replace(/[ -]/g, '').toUpperCase()) ? end : 0;
}

/** A number that follows a phone number is not part of it. */
function measureInternational(match: string): number {
  let value = match;
  while (dialledDigits(value) > 15 && /^[^a-z]* \d+$/.test(value)) value = value.slice(0, value.lastIndexOf(' '));
  return hasDigits(8, 15)(value);
}

const card = {
  entity: 'CREDIT_CARD',
  reason: "has a card issuer's prefix and passes the Luhn check",
  opening: /[1-6]/,
  firstGroup: [4, 4],
  secondGroup: [4, 6],
  measure: whole((match) => passesLuhn(match) && ISSUERS[dialledDigits(match)]?.test(match) === true),
} as const;
const phone = { entity: 'PHONE_NUMBER', reason: 'is written like a phone number', strength: 'usual' } as const;

/** Tried in this order. */
export const FORMATS: readonly Format[] = [
  {
    ...phone,
    digits: 10,
    opening: /[\d(+]/,
    firstGroup: [1, 3],
    secondGroup: [3, 20],
    pattern: atStart(
      String.raw`(?:(?:\+|00)?1[ .-]?)?(?:\(\d{3}\)[ .-]?\d{3}[ .-]?|\d{3}(?:[./-]| - )\d{3}(?:[ .-]| - )|\d{3} \d{3}[.-])\d{4}${EXTENSION}`,
    ),
  },
  {
    entity: 'USA_SSN',
    reason: 'is written like a Social Security number',
    digits: 9,
    opening: /\d/,
    firstGroup: [3, 3],
    secondGroup: [2, 2],
    pattern: atStart(String.raw`(?!000)\d{3}(?:-\d\d-\d{4}|\.\d\d\.\d{4}| \d\d \d{4}${NO_MORE_GROUPS})`),
    strength: 'usual',
  },
  {
    entity: 'IP_ADDRESS',
    reason: 'has the form of an IPv4 address',
    digits: 4,
    opening: /\d/,
    firstGroup: [1, 3],
    firstSign: /\./,
    secondGroup: [1, 3],
    // What follows a version, as in `1.4.0.2-1` or `1.4.0.2+git`, does not follow an address.
    pattern: new RegExp(
      String.raw`^(?!0\.)${OCTET}(?:\.${OCTET}){3}(?![\dA-Za-z]|\.\d|[+~][\da-z]|-\d\d?(?![\d.])|-\d[.+~]\d*(?![\d.]))`,
    ),
    strength: 'usual',
  },
  { ...card, digits: 19, pattern: atStart(String.raw`\d{4}([ .-])\d{4}\1\d{4}\1\d{4}\1\d{3}`), strength: 'sure' },
  {
    ...card,
    digits: 13,
    pattern: atStart(String.raw`\d{4}([ ./-]|  | - )(?:\d{4}\1\d{4}\1\d{1,4}|\d{6}\1\d{4,5})`),
    strength: 'sure',
  },
  {
    ...card,
    digits: 13,
    firstGroup: [13, 19],
    secondGroup: undefined,
    pattern: atStart(String.raw`\d{13,19}`),
    strength: 'usual',
  },
  // A letter can be joined to it, as on a card's magnetic stripe.
  {
    ...card,
    digits: 15,
    opening: /[bx]/i,
    firstGroup: [16, 17],
    secondGroup: undefined,
    pattern: atStart(String.raw`[BbXx]\d{15,16}`),
    measure: (match) => card.measure(match.slice(1)) && match.length,
    strength: 'usual',
  },
  {
    entity: 'CREDIT_CARD',
    reason: 'is written like a card number',
    digits: 15,
    opening: /[2-6]/,
    firstGroup: [4, 4],
    secondGroup: [4, 6],
    pattern: atStart(String.raw`\d{4}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{5})${NO_MORE_GROUPS}`),
    strength: 'loose',
  },
  {
    entity: 'IBAN_CODE',
    reason: 'has the length and check digits of an IBAN',
    digits: 6,
    opening: /[a-z]/i,
    firstGroup: [4, 34],
    pattern: /^[a-z]{2}\d\d(?:[ -]?[a-z\d]){11,32}/i,
    measure: measureIban,
    strength: 'sure',
  },
  {
    entity: 'MAC_ADDRESS',
    reason: 'has the form of a MAC address',
    digits: 1,
    opening: /[\da-f]/i,
    firstGroup: [2, 4],
    firstSign: /[-.]/,
    secondGroup: [2, 4],
    pattern:
      /^(?:(?:[\da-f]{2}-){5}[\da-f]{2}|(?=.{0,13}[a-f])(?:[\da-f]{4}\.){2}[\da-f]{4})(?![\da-z]|[-.][\da-f]+\b)/i,
    strength: 'usual',
  },
  {
    ...phone,
    reason: 'is written like an international phone number',
    digits: 8,
    opening: /[+(]/,
    firstGroup: [1, 21],
    // The look-ahead leaves out signed decimals, such as coordinates.
    pattern: atStart(
      String.raw`(?!\+\d+\.\d\d?(?![\d.])|\+\d{1,3}\.(?:\d{4,8}|\d{12,})(?![\d.]))\(?\+[1-9]\d*\)?(?:[ ./-]{0,2}\(\d{1,5}\) ?\d*|(?:[ ./-]| - )\d+){0,7}${EXTENSION}`,
    ),
    measure: measureInternational,
    strength: 'sure',
  },
  {
    ...phone,
    digits: 10,
    opening: /[1-9]/,
    firstGroup: [1, 3],
    secondGroup: [3, 3],
    pattern: atStart(String.raw`(?:1 )?[2-9]\d\d \d{3} \d{4}${NO_MORE_GROUPS}${EXTENSION}`),
  },
  {
    ...phone,
    digits: 8,
    opening: /\(/,
    firstGroup: [2, 5],
    pattern: atStart(String.raw`(?!\((?:19|20)\d\d\))\(\d{2,5}\)[ -]?\d{2,8}(?:[ .-]\d{2,5}){0,3}${EXTENSION}`),
    measure: hasDigits(8, 13),
  },
  {
    ...phone,
    digits: 9,
    opening: /0/,
    firstGroup: [2, 5],
    secondGroup: [2, 20],
    // The look-ahead leaves out dates, ZIP+4 codes, decimals and even groups of four.
    pattern: atStart(
      String.raw`(?!\d\d[./-]\d\d[./-](?:\d{4}|\d\d )|(?:\d{5}[ -]\d{4}|\d\d-\d{7})\b|\d+\.\d+(?![\d.])|\d{4}[ -]\d{4}[ -]\d{4})(?:00[1-9]\d{0,2}|0[1-9]\d{0,3})(?:[ ./-]\d{2,8}){1,5}${EXTENSION}`,
    ),
    measure: hasDigits(9, 14),
    strength: 'loose',
  },
];
