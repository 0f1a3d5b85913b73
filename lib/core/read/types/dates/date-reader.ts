import { COLON, COMMA, isDigit, LETTER_T, LETTER_Z, MINUS, PLUS, POINT, SLASH, SPACE } from '../../text/ascii';
import { type DateOrder, Fits, Seen } from '../evidence';
import { fullYear, isRealDate, MONTH_NUMBERS, WEEKDAY_WORDS } from './calendar';
import { Scanner } from './scanner';
import { Spelt } from './spelling';

const LONGEST_DATE = 64;

/** Reads one date or time stamp from bytes. It is reused, to make no garbage. */
export class DateReader extends Scanner {
  /** The three parts as written. */
  first = 0;
  second = 0;
  third = 0;
  /** The orders under which it is a real date. */
  fits = 0;
  seen = 0;
  spelling = 0;
  secondOfDay = 0;
  microseconds = 0;
  offsetMinutes = 0;

  read(bytes: Buffer, start: number, end: number): boolean {
    if (end - start > LONGEST_DATE) return false;
    this.bytes = bytes;
    this.at = start;
    this.end = end;
    this.seen = Seen.value;
    this.spelling = this.secondOfDay = this.microseconds = this.offsetMinutes = 0;
    return this.readDay() && (this.at === end || (this.readTime() && this.at === end));
  }

  /** Year, month and day under an order that it fits. */
  parts(order: DateOrder | undefined): [number, number, number] {
    const { first, second, third, spelling } = this;
    const fixed = spelling & Spelt.yearFirst ? 'YMD' : spelling & Spelt.dayThenName ? 'DMY' : undefined;
    const chosen = fixed ?? (spelling & Spelt.nameThenDay ? 'MDY' : order);
    if (chosen === 'YMD') return [this.year(first), second, third];
    return chosen === 'MDY' ? [this.year(third), first, second] : [this.year(third), second, first];
  }

  private year(written: number): number {
    return this.spelling & Spelt.shortYear ? fullYear(written) : written;
  }

  private readDay(): boolean {
    if (!isDigit(this.peek())) {
      const from = this.at;
      if (WEEKDAY_WORDS.has(this.word())) {
        this.skip(COMMA);
        if (!this.skip(SPACE)) return false;
        this.spelling |= Spelt.unusual;
      } else this.at = from;
    }
    const nameFirst = !isDigit(this.peek());
    const first = nameFirst ? this.month() : this.dayOrNumber();
    const firstLength = nameFirst ? 2 : this.length;
    const separator = this.peek();
    if (first < 0 || (separator !== MINUS && separator !== SLASH && separator !== POINT && separator !== SPACE)) {
      return false;
    }
    this.at++;
    const nameSecond = !nameFirst && !isDigit(this.peek());
    const second = nameSecond ? this.month() : this.dayOrNumber();
    const secondLength = nameSecond ? 2 : this.length;
    const named = nameFirst || nameSecond;
    if (named && this.skip(COMMA)) this.spelling |= Spelt.unusual;
    if (second < 0 || secondLength > 2 || !this.skip(separator) || (separator === SPACE && !named)) return false;
    const third = this.number();
    const thirdLength = this.length;
    this.first = first;
    this.second = second;
    this.third = third;
    this.spelling |= separator;

    if (firstLength === 4) {
      this.spelling |= Spelt.yearFirst | (named ? Spelt.unusual : 0);
      if (separator !== MINUS || this.spelling & Spelt.unusual) this.seen |= Seen.notIso;
      // `2024.1.3` is a version, and `1234-5-6` a code.
      const isFull = secondLength + thirdLength === 4;
      if (thirdLength > 2 || (!isFull && (separator === POINT || first < 1900 || first > 2100))) return false;
      this.fits = isRealDate(first, second, third) ? Fits.date : 0;
      return this.fits !== 0;
    }
    if (firstLength > 2 || (thirdLength !== 2 && (thirdLength !== 4 || third < 1000))) return false;
    this.seen |= Seen.notIso;
    if (thirdLength === 2) {
      this.spelling |= Spelt.shortYear;
      this.seen |= Seen.shortYear;
    }
    const dayFirst = isRealDate(this.year(third), second, first) ? Fits.DMY : 0;
    const monthFirst = isRealDate(this.year(third), first, second) ? Fits.MDY : 0;
    if (named) {
      this.spelling |= nameFirst ? Spelt.nameThenDay : Spelt.dayThenName;
      this.fits = (nameFirst ? monthFirst : dayFirst) ? Fits.date : 0;
      return this.fits !== 0;
    }
    this.fits = dayFirst | monthFirst;
    if (first !== second) this.seen |= Seen.orderMatters;
    if (thirdLength === 2) {
      const isFull = firstLength + secondLength === 4;
      if (separator === POINT) this.fits &= isFull ? Fits.DMY : 0;
      if (isFull && isRealDate(this.year(first), second, third)) this.fits |= Fits.YMD;
      if (separator === MINUS) this.seen |= Seen.maybeYearFirst | Seen.orderMatters;
    }
    return this.fits !== 0;
  }

  private readTime(): boolean {
    if (this.skip(COMMA)) this.markUnusual();
    if (this.skip(LETTER_T)) this.spelling |= Spelt.unusual;
    else if (!this.skip(SPACE)) return false;
    let hour = this.number();
    if (hour < 0 || this.length > 2 || !this.skip(COLON)) return false;
    const minute = this.number();
    if (this.length !== 2 || minute > 59) return false;
    this.spelling |= Spelt.minutes;
    let second = 0;
    if (this.skip(COLON)) {
      second = this.number();
      if (this.length !== 2 || second > 59) return false;
      this.spelling |= Spelt.seconds;
      if (this.peek() === COMMA) this.markUnusual();
      if ((this.skip(POINT) || this.skip(COMMA)) && !this.readFraction()) return false;
    }
    const clockEnd = this.at;
    const spaced = this.skip(SPACE);
    const letter = this.peek() | 0x20;
    if (letter === 0x61 || letter === 0x70) {
      this.at++;
      if ((this.peek() | 0x20) !== 0x6d || hour < 1 || hour > 12) return false;
      this.at++;
      hour = (hour % 12) + (letter === 0x70 ? 12 : 0);
      this.spelling |= Spelt.halfDay | (spaced ? 0 : Spelt.unusual);
      this.seen |= Seen.notIso;
    } else this.at = clockEnd;
    this.secondOfDay = hour * 3600 + minute * 60 + second;
    this.seen |= Seen.time | (this.at === this.end ? Seen.noZone : 0);
    return hour < 24 && (this.at === this.end || this.readZone());
  }

  /** A time stamp holds microseconds, so finer digits must be zeros. */
  private readFraction(): boolean {
    this.spelling |= Spelt.unusual;
    const value = this.number();
    this.microseconds = this.length > 6 ? value / 10 ** (this.length - 6) : value * 10 ** (6 - this.length);
    return value >= 0 && this.length <= 9 && Number.isInteger(this.microseconds);
  }

  private readZone(): boolean {
    this.spelling |= Spelt.unusual;
    if (this.skip(SPACE) || !(this.spelling & Spelt.seconds)) this.markUnusual();
    if (this.skip(LETTER_Z)) return true;
    const sign = this.skip(PLUS) ? 1 : this.skip(MINUS) ? -1 : 0;
    if (sign === 0) {
      this.markUnusual();
      return ['utc', 'gmt'].includes(this.word());
    }
    let clock = this.number();
    const digits = this.length;
    if (digits === 2) clock = clock * 100 + (this.skip(COLON) ? this.number() : 0);
    else if (digits !== 4) return false;
    this.offsetMinutes = sign * (Math.floor(clock / 100) * 60 + (clock % 100));
    if (clock !== 0) this.seen |= Seen.offset;
    return this.length === digits && clock <= 1400 && clock % 100 < 60;
  }

  private markUnusual(): void {
    this.spelling |= Spelt.unusual;
    this.seen |= Seen.notIso;
  }

  private dayOrNumber(): number {
    const value = this.number();
    if (this.peek() < 0x61) return value;
    this.markUnusual();
    return ['st', 'nd', 'rd', 'th'].includes(this.word()) ? value : -1;
  }

  private month(): number {
    const word = this.word();
    const isAbbreviated = this.peek() === POINT && this.bytes[this.at + 1] === SPACE && this.skip(POINT);
    if (isAbbreviated || word.length > 3) this.spelling |= Spelt.unusual;
    return MONTH_NUMBERS.get(word) ?? -1;
  }
}
