import type { HeaderMeaning } from '../columns/header';
import type { EntityType } from '../entity-type';
import {
  ALPHANUMERIC,
  Byte,
  byteSet,
  isAlphanumeric,
  isDigit,
  isEscapedSpace,
  isLetter,
  runEnd,
  runStart,
} from '../text/bytes';
import type { Cell } from './cell';
import { passesLuhn } from './checksums';
import type { FormatReader } from './format-reader';
import { areHarmless, KEYWORD_REACH, type Keywords, type Label, NO_LABELS, VERSION } from './keywords';
import { LabelledValues } from './labelled';
import { NumberRun, openingOf } from './number-run';
import { findShortCode } from './told-secrets';

const DIGITS_AND_DOTS = byteSet(/[\d.-]/);
const IN_MONTH = byteSet(/[a-z ,.']/i);
const LONGEST_MONTH = 12;
const LONGEST_TOKEN = 40;
const SHORTEST_PHONE = 7;
const SHORTEST_CONTACT = 9;
const LONGEST_NUMBER = 22;
const LONGEST_FIRST_GROUP = 5;
const SHORTEST_CARD = 13;
const SHORTEST_ID = 4;
const AT_LEAST_AS_LONG_AS_PHONES = ['EMAIL', 'IP_ADDRESS', 'PHONE_NUMBER', 'USA_SSN', 'CREDIT_CARD'];

/** How a column's numbers are read. */
export interface NumberSettings {
  readonly types: readonly EntityType[];
  /** The index of a built-in type, or -1 when it is off. */
  readonly entityOf: (name: string) => number;
  readonly keywords: Keywords;
  readonly formats: FormatReader;
  readonly header: HeaderMeaning;
  /** Whether formats that harmless numbers often have count too. */
  readonly loose: boolean;
  /** The column holds codes that look like personal numbers by chance, so a cell that is one code is left alone. */
  readonly codes: boolean;
}

/** Judges each number in a cell by its format, its checksum and the keywords around it. */
export class NumberFinder {
  private readonly run = new NumberRun();
  private readonly labelled: LabelledValues;
  private readonly headerLabels: readonly Label[];
  private readonly shortest: number;
  private readonly ip: number;
  private readonly findsMac: boolean;
  private readonly secret: number;
  private readonly findsBirthDates: boolean;

  constructor(private readonly settings: NumberSettings) {
    const { types, entityOf, keywords, header } = settings;
    this.labelled = new LabelledValues(this.run, keywords);
    const reason = 'is named by the header';
    this.headerLabels = header.types.map((type) => ({ type, entity: entityOf(type.name), reach: 0, reason }));
    this.shortest = types.every(({ name }) => AT_LEAST_AS_LONG_AS_PHONES.includes(name)) ? SHORTEST_PHONE : SHORTEST_ID;
    this.ip = entityOf('IP_ADDRESS');
    this.secret = entityOf('SECRET');
    this.findsBirthDates = entityOf('DATE_OF_BIRTH') >= 0;
    this.findsMac = entityOf('MAC_ADDRESS') >= 0;
  }

  /** Looks at the number whose first digit is at `digit`, and returns where the search goes on. */
  find(cell: Cell, digit: number, floor: number): number {
    const { bytes } = cell;
    const tokenEnd = runEnd(bytes, digit + 1, cell.end, ALPHANUMERIC);
    let start = runStart(bytes, digit, Math.max(floor, digit - LONGEST_TOKEN), ALPHANUMERIC);
    if (tokenEnd - start > LONGEST_TOKEN) return tokenEnd;
    if (this.secret >= 0) {
      const end =
        this.labelled.findAmongSigns(cell, start, tokenEnd) || findShortCode(cell, start, tokenEnd, this.secret);
      if (end > 0) return end;
    }
    // Most numbers are short, with a word after them.
    if (
      tokenEnd - start < this.shortest &&
      cell.at(tokenEnd) === Byte.SPACE &&
      (cell.at(tokenEnd + 1) - 0x61) >>> 0 < 26
    )
      return tokenEnd;
    if (start === digit && this.isInsideList(cell, start, tokenEnd)) {
      cell.quietUntil = tokenEnd;
      return tokenEnd;
    }
    if (start < digit && isEscapedSpace(bytes, start, cell.start)) start++;
    if (this.findsMac && tokenEnd - start === 2) start = hexPairsStart(cell, start, floor);
    if (cell.at(start - 1) !== Byte.DOLLAR) {
      this.run.read(cell, start);
      const end =
        this.run.length >= this.shortest || this.mayBeDay(cell, start, tokenEnd) ? this.judge(cell, start, digit) : 0;
      if (end > 0) return Math.max(end, tokenEnd);
    }
    // The later parts of a code such as `4471-0093-12` are not values of their own.
    let end = tokenEnd;
    while ((cell.at(end) === Byte.HYPHEN || cell.at(end) === Byte.DOT) && isDigit(cell.at(end + 1))) {
      end = runEnd(bytes, end + 1, cell.end, ALPHANUMERIC);
    }
    return end;
  }

  private judge(cell: Cell, start: number, digit: number): number {
    const { run, labelled } = this;
    const { keywords, formats, loose, codes } = this.settings;
    const opening = start === digit ? openingOf(cell, start) : start;
    const format =
      formats.formatAt(cell, run, opening, loose) ??
      (opening < start ? formats.formatAt(cell, run, start, loose) : undefined);
    if (format) {
      const { start: from, end } = formats;
      if (codes && from === cell.start && end === cell.end) return end;
      if (format.entity === this.ip && this.isVersion(cell, from)) return end;
      const nearest = format.isSure ? NO_LABELS : keywords.before(cell, start, 1);
      if (areHarmless(nearest) && (format.entity !== this.ip || nearest[0] === VERSION)) return end;
      // A keyword can say that a number in a phone's format is an account.
      const isOverruled =
        nearest[0]?.reach === KEYWORD_REACH &&
        from === start &&
        format.entity !== this.ip &&
        !nearest.some(({ entity }) => entity === format.entity);
      const labelledEnd = isOverruled ? labelled.find(cell, start, digit, nearest, end) : 0;
      if (labelledEnd > 0) return labelledEnd;
      if (format.isSure || nearest.length > 0 || from < start || !continuesCode(cell, from)) {
        cell.found.add(format.entity, from, end, format.reason);
        return end;
      }
    }
    // In a list of numbers, what no keyword reached for one it does not reach for the next.
    const isInQuietList =
      start === digit && start - cell.quietUntil <= 2 && !isLetter(cell.at(start - 1)) && !isLetter(cell.at(start - 2));
    let labels = isInQuietList ? NO_LABELS : keywords.before(cell, start);
    // A keyword can be joined to its value, as in `SSN536228714`.
    if (labels.length === 0 && digit - start > 1) {
      const joined = keywords.before(cell, digit, 0);
      // Under a header that names a type, a prefix such as `ABA` is part of the value.
      if (this.headerLabels.length === 0 || !areHarmless(joined)) labels = joined;
    }
    if (labels.length === 0 && start === digit) cell.quietUntil = runEnd(cell.bytes, digit, cell.end, DIGITS_AND_DOTS);
    if (areHarmless(labels)) return 0;
    if (this.headerLabels.length > 0) labels = [...labels, ...this.headerLabels];
    const end = labels.length > 0 ? labelled.find(cell, start, digit, labels, 0) : 0;
    if (end > 0 || run.digits < SHORTEST_PHONE || run.digits > LONGEST_NUMBER) return end;
    const laterEnd = run.end < cell.end ? labelled.find(cell, start, digit, keywords.after(cell, run.end), 0) : 0;
    if (laterEnd === 0 && start === digit && !format && run.digits >= SHORTEST_CONTACT)
      cell.unexplained.push(opening, run.end);
    return laterEnd;
  }

  /** Whether a short number has a year of two digits soon after it, as in `3 May 85` and `Feb 14, 91`. */
  private mayBeDay(cell: Cell, start: number, end: number): boolean {
    if (!this.findsBirthDates) return false;
    const year = runEnd(cell.bytes, end, Math.min(cell.end, end + LONGEST_MONTH), IN_MONTH);
    const hasMonth = year - end >= ' May '.length || (cell.at(end) === Byte.COMMA && cell.at(start - 3) >= 0x41);
    return hasMonth && isDigit(cell.at(year)) && isDigit(cell.at(year + 1)) && !isDigit(cell.at(year + 2));
  }

  /** Whether a number is too long to open a format, is no card, and has only numbers that say nothing at both sides. */
  private isInsideList(cell: Cell, start: number, end: number): boolean {
    if (start !== cell.quietUntil + 1 || end - start <= LONGEST_FIRST_GROUP || this.headerLabels.length > 0)
      return false;
    const isBetween = cell.at(start - 1) === Byte.SPACE && cell.at(end) === Byte.SPACE && isDigit(cell.at(end + 1));
    if (!isBetween || runEnd(cell.bytes, start, end, DIGITS_AND_DOTS) < end) return false;
    return end - start < SHORTEST_CARD || !passesLuhn(cell.window(start, end));
  }

  /** Whether a dotted number follows a name, as in `Chrome/99.0.4.1` and `zlib_1.2.8.1`, or opens a cell under `version`. */
  private isVersion(cell: Cell, start: number): boolean {
    const { header, loose } = this.settings;
    if (cell.at(start - 1) === Byte.SLASH) return /(?:^|[ (])[A-Z][A-Za-z]+\/$/.test(cell.window(start - 24, start));
    return (start === cell.start && header.role === 'version') || (!loose && cell.at(start - 1) === Byte.UNDERSCORE);
  }
}

/** Whether a number is the rest of a code, as in `ORD-212-555-0147`, and not a value after a word and a dash. */
function continuesCode(cell: Cell, start: number): boolean {
  return cell.at(start - 1) === Byte.HYPHEN && isAlphanumeric(cell.at(start - 2)) && cell.at(start - 2) < 0x61;
}

/** Steps back over the groups of a MAC address that hold no digit. */
function hexPairsStart(cell: Cell, from: number, floor: number): number {
  const isHexLetter = (at: number) => at >= floor && ((cell.at(at) | 0x20) - 0x61) >>> 0 < 6;
  let start = from;
  while (
    from - start < 15 &&
    cell.at(start - 1) === Byte.HYPHEN &&
    isHexLetter(start - 2) &&
    isHexLetter(start - 3) &&
    !isAlphanumeric(cell.at(start - 4))
  )
    start -= 3;
  return start;
}
