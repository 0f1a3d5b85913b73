import { DOUBLE_DIGITS } from '../../table/data-type';
import { CLOSE_BRACKET, COMMA, isDigit, MINUS, OPEN_BRACKET, PLUS, POINT, SPACE, ZERO } from '../text/ascii';
import { type Evidence, Fits, Seen } from './evidence';

export const CURRENCY_SIGNS = [...'$€£¥₹₩₽₺₪₫₱฿₦₴'];
/** Between thousands, beside the point and the comma. */
export const GROUP_SIGNS = [..." \u00a0\u202f\u2009'’"];

const CURRENCY_CODES = CURRENCY_SIGNS.map((sign) => sign.charCodeAt(0));
const GROUP_CODES = GROUP_SIGNS.map((sign) => sign.charCodeAt(0));
const [NO_BREAK_SPACE, NARROW_SPACE, TYPOGRAPHIC_MINUS] = [0xa0, 0x202f, 0x2212];
const SHORTEST_PHONE_DIGITS = 7;

const widthAt = (bytes: Buffer, at: number): number => (bytes[at]! < 0x80 ? 1 : bytes[at]! < 0xe0 ? 2 : 3);

function characterAt(bytes: Buffer, at: number): number {
  const first = bytes[at]!;
  if (first < 0x80) return first;
  if (first < 0xe0) return ((first & 0x1f) << 6) | (bytes[at + 1]! & 0x3f);
  return first < 0xf0 ? ((first & 0x0f) << 12) | ((bytes[at + 1]! & 0x3f) << 6) | (bytes[at + 2]! & 0x3f) : 0;
}

/** If the bytes spell a number, adds what they show to the evidence. */
export function observeNumber(evidence: Evidence, bytes: Buffer, start: number, end: number): boolean {
  // Most numbers are a few digits, with at most a minus and a point.
  const first = bytes[start] === MINUS ? start + 1 : start;
  let at = first;
  while (at < end && isDigit(bytes[at]!)) at++;
  const whole = at - first;
  if (whole === 0 || end - first > DOUBLE_DIGITS || (whole > 1 && bytes[first] === ZERO)) {
    return observeAnyNumber(evidence, bytes, start, end);
  }
  if (at === end) {
    evidence.fits &= Fits.number;
    evidence.seen |= Seen.value;
  } else {
    const scale = end - at - 1;
    if (bytes[at] !== POINT || evidence.fits !== Fits.point || scale > evidence.neededScale || scale === 0) {
      return observeAnyNumber(evidence, bytes, start, end);
    }
    for (at++; at < end; at++) if (!isDigit(bytes[at]!)) return observeAnyNumber(evidence, bytes, start, end);
  }
  if (whole > evidence.wholeDigits) evidence.wholeDigits = whole;
  return true;
}

/** The signs around the digits of the number being read. */
const affixes = { signs: 0, brackets: 0, currency: 0, seen: 0, plus: false };

/** Reads signs up to a digit or the end, and returns where they stop. */
function readAffixes(bytes: Buffer, from: number, end: number, isSuffix: boolean): number {
  let at = from;
  for (; at < end && !isDigit(bytes[at]!); at += widthAt(bytes, at)) {
    const character = characterAt(bytes, at);
    if (character === MINUS || character === TYPOGRAPHIC_MINUS) {
      affixes.signs++;
      if (isSuffix) affixes.seen |= Seen.doubtful;
      if (isSuffix || character !== MINUS) affixes.seen |= Seen.ornate;
    } else if (character === PLUS && !isSuffix) {
      affixes.signs++;
      affixes.plus = true;
    } else if (character === (isSuffix ? CLOSE_BRACKET : OPEN_BRACKET)) {
      affixes.brackets += isSuffix ? -1 : 1;
      if (!isSuffix) affixes.signs++;
      affixes.seen |= Seen.ornate | Seen.doubtful;
    } else if (character === SPACE || character === NO_BREAK_SPACE || character === NARROW_SPACE) {
      affixes.seen |= Seen.ornate;
    } else {
      const currency = CURRENCY_CODES.indexOf(character);
      if (currency < 0 || affixes.currency) break;
      affixes.currency = 1 << currency;
    }
  }
  return at;
}

function observeAnyNumber(evidence: Evidence, bytes: Buffer, start: number, end: number): boolean {
  affixes.signs = affixes.brackets = affixes.currency = affixes.seen = 0;
  affixes.plus = false;
  const first = readAffixes(bytes, start, end, false);

  // Runs of digits, with a separator between each two.
  let at = first;
  let digits = 0;
  let run = 0;
  let firstRun = 0;
  let runBefore = 0;
  let separators = 0;
  let firstSeparator = 0;
  let separator = 0;
  for (;;) {
    const runStart = at;
    while (at < end && isDigit(bytes[at]!)) at++;
    runBefore = run;
    run = at - runStart;
    digits += run;
    if (separators === 0) firstRun = run;
    if (at + 1 >= end) break;
    const character = characterAt(bytes, at);
    const next = at + widthAt(bytes, at);
    if (next >= end || !isDigit(bytes[next]!)) break;
    if (character !== POINT && character !== COMMA && !GROUP_CODES.includes(character)) break;
    // Lakhs and crores are grouped in twos.
    if (separators > 0 && (separator !== firstSeparator || (run !== 3 && !(run === 2 && separator === COMMA)))) {
      return false;
    }
    if (separators++ === 0) firstSeparator = character;
    separator = character;
    at = next;
  }
  if (digits === 0) return false;
  const digitsEnd = at;
  at = skipExponent(bytes, at, end);
  const hasExponent = at > digitsEnd;
  const numberEnd = at;
  if (readAffixes(bytes, at, end, true) !== end || affixes.signs > 1 || affixes.brackets !== 0) return false;

  const startsWithZero = bytes[first] === ZERO;
  const startsAsGroup = firstRun >= 1 && firstRun <= 3 && !startsWithZero && !hasExponent;
  const canBeGrouped = separators > 0 && separator === firstSeparator && run === 3 && startsAsGroup;
  const canBeFraction =
    (separator === POINT || separator === COMMA) &&
    (separators === 1 || (separator !== firstSeparator && runBefore === 3 && startsAsGroup));
  let fits: number = Fits.number;
  let seen = affixes.seen | Seen.value;
  let scale = 0;
  if (canBeGrouped && canBeFraction) {
    seen |= separator === COMMA ? Seen.eitherComma : Seen.eitherPoint;
  } else if (canBeFraction) {
    fits = separator === POINT ? Fits.point : Fits.comma;
    seen |= Seen.fraction | Seen.surelyNumber | (separators > 1 ? Seen.thousands : 0);
    scale = run;
  } else if (canBeGrouped) {
    if (separator === POINT || separator === COMMA) fits = separator === POINT ? Fits.comma : Fits.point;
    // Phone numbers and IP addresses are grouped like this too.
    if (separator === SPACE || (separator === POINT && (separators === 3 || firstRun === 3))) seen |= Seen.doubtful;
    seen |= Seen.thousands;
  } else if (separators > 0) return false;
  if (seen & Seen.thousands && firstSeparator !== POINT && firstSeparator !== COMMA) seen |= Seen.ornate;

  const whole = digits - scale;
  if (startsWithZero && (firstRun > 1 || (hasExponent && scale === 0 && isDigit(bytes[digitsEnd + 1]!)))) {
    seen |= Seen.code;
  }
  if (affixes.plus && scale === 0 && whole >= SHORTEST_PHONE_DIGITS) seen |= Seen.code;
  if (affixes.currency) seen |= Seen.surelyNumber;
  // Java writes a decimal zero as `0E-18`, which needs no double.
  const isZero = startsWithZero && digits === 1 && bytes[digitsEnd + 1] === MINUS;
  if (hasExponent && !isZero)
    seen |= Seen.floating | (isDigit(bytes[digitsEnd + 1]!) ? Seen.doubtful : Seen.surelyNumber);
  if ((digits > DOUBLE_DIGITS || hasExponent) && !(evidence.seen & Seen.beyondBigint && evidence.seen & Seen.inexact)) {
    seen |= sizeOf(bytes, first, digitsEnd, numberEnd, whole, scale);
  }

  let neededScale = scale;
  while (neededScale > 0 && bytes[digitsEnd - 1 - scale + neededScale] === ZERO) neededScale--;
  evidence.fits &= fits;
  evidence.seen |= seen;
  evidence.currencies |= affixes.currency;
  if (whole > evidence.wholeDigits) evidence.wholeDigits = whole;
  if (scale > evidence.scale) evidence.scale = scale;
  if (neededScale > evidence.neededScale) evidence.neededScale = neededScale;
  return true;
}

function skipExponent(bytes: Buffer, from: number, end: number): number {
  if (from >= end || (bytes[from]! | 0x20) !== 0x65) return from;
  const first = bytes[from + 1] === PLUS || bytes[from + 1] === MINUS ? from + 2 : from + 1;
  let at = first;
  while (at < end && isDigit(bytes[at]!)) at++;
  return at > first ? at : from;
}

/** Amounts and ids this long are kept as decimals even when a double happens to hold them. */
const LONGEST_DOUBLE_WHOLE = 11;
const LARGEST_BIGINT = '9223372036854775807';

/** Whether a long number is beyond a double, and beyond a bigint. */
function sizeOf(bytes: Buffer, start: number, digitsEnd: number, end: number, whole: number, scale: number): number {
  if (digitsEnd === end && whole > LONGEST_DOUBLE_WHOLE) {
    if (whole < LARGEST_BIGINT.length) return Seen.inexact;
    const fits = whole === LARGEST_BIGINT.length && digitsOf(bytes, start, end) <= LARGEST_BIGINT;
    return fits ? Seen.inexact : Seen.inexact | Seen.beyondBigint;
  }
  if (digitsEnd === end && scale < POWERS_OF_TEN.length)
    return survivesAsDouble(bytes, start, end, scale) ? 0 : Seen.inexact;
  const digits = digitsOf(bytes, start, digitsEnd).replace(/^0+/, '');
  if (digits === '') return 0;
  const exponent = digitsEnd === end ? 0 : Number(bytes.toString('latin1', digitsEnd + 1, end));
  const value = Number(`${digits}e${exponent - scale}`);
  const survives =
    value > 0 &&
    digits.length <= 21 &&
    value
      .toExponential(digits.length - 1)
      .replace('.', '')
      .startsWith(digits);
  return survives ? 0 : Seen.inexact;
}

const digitsOf = (bytes: Buffer, start: number, end: number) => bytes.toString('latin1', start, end).replace(/\D/g, '');

const POWERS_OF_TEN = Array.from({ length: 23 }, (_unused, power) => Number(`1e${power}`));
const SPLITTER = 2 ** 27 + 1;

/** What rounding took from `a * b`, by Dekker's method. */
function productError(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

/** Whether the nearest double rounds back to these digits. Printing it to compare would take ten times as long. */
function survivesAsDouble(bytes: Buffer, start: number, end: number, scale: number): boolean {
  // The digits as one whole number, held exactly as `high + low`.
  let high = 0;
  let low = 0;
  for (let at = start; at < end; at++) {
    const digit = bytes[at]! - ZERO;
    if (digit >>> 0 > 9) continue;
    if (high < 1e14) high = high * 10 + digit;
    else if (high < 1e16) {
      low = low * 10 + productError(high, 10) + digit;
      high *= 10;
    } else if (digit === 0 && scale > 0) scale--;
    else return false;
  }
  const power = POWERS_OF_TEN[scale]!;
  const estimate = high / power;
  const nearest = estimate + (high - estimate * power - productError(estimate, power) + low) / power;
  return Math.abs(high - nearest * power - productError(nearest, power) + low) <= 0.5;
}
