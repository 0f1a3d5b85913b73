import { Byte, byteSet, isLetter, runStart, UNSPACED } from '../text/bytes';
import type { Cell } from './cell';
import { ANY_DATE, NOT_AN_IDENTIFIER } from './dates';
import { HINT_REACH, type Keywords, type Label } from './keywords';
import { type NumberRun, openingOf } from './number-run';
import { findPassword, LONGEST_PASSWORD } from './told-secrets';

const CAPITALS = byteSet(/[A-Z]/);
const SIGNS = byteSet(/[!#$%&*?@^_]/);
const JOINERS = byteSet(/[ ._-]/);
const LONGEST_PREFIX = 6;
const BYTES_BEFORE_DIGIT = 22;
const LONGEST_DATE = 26;

/** Finds the values that only a keyword or header gives away. */
export class LabelledValues {
  constructor(
    private readonly run: NumberRun,
    private readonly keywords: Keywords,
  ) {}

  /** Tries each label's type on the ways to cut a value from the run, longest first. Returns the value's end, or 0. */
  find(cell: Cell, start: number, digit: number, labels: readonly Label[], leastEnd: number): number {
    const passwordEnd = labels[0]?.type?.name === 'SECRET' ? findPassword(cell, start, labels[0]) : 0;
    if (passwordEnd > 0) return passwordEnd;
    const birth = labels.find(({ type }) => type?.name === 'DATE_OF_BIRTH');
    const dateEnd = birth ? findDate(cell, digit, birth) : 0;
    if (dateEnd > 0 || !labels.some(({ type }) => type?.pattern)) return dateEnd;
    if (!labels[0]?.type?.isDateLike && NOT_AN_IDENTIFIER.test(this.run.textFrom(cell, start))) return 0;

    const cuts = this.run.cuts(cell, this.startsOf(cell, start, digit));
    for (const { type, entity, reason, reach } of labels) {
      const { pattern, check } = type ?? {};
      const cut =
        pattern &&
        cuts.find(({ compact, end }) => end >= leastEnd && pattern.test(compact) && (check?.(compact) ?? true));
      // A round number after an everyday word is a count.
      if (!cut || (reach === HINT_REACH && cut.compact.endsWith('0000'))) continue;
      const from = cut.start === digit && type!.name.endsWith('PHONE_NUMBER') ? openingOf(cell, digit) : cut.start;
      cell.found.add(entity, from, cut.end, check ? `${reason} and passes its checksum` : reason);
      return cut.end;
    }
    return 0;
  }

  /** Finds a password such as `Tiger!23`, whose digits are too few to be a value. Returns its end, or 0. */
  findAmongSigns(cell: Cell, start: number, end: number): number {
    if (SIGNS[cell.at(start - 1)] === 0 && SIGNS[cell.at(end)] === 0) return 0;
    const from = runStart(cell.bytes, start, Math.max(cell.start, start - LONGEST_PASSWORD), UNSPACED);
    const label = isLetter(cell.bytes[from]!) ? this.keywords.before(cell, from, HINT_REACH)[0] : undefined;
    return label?.type?.name === 'SECRET' ? findPassword(cell, start, label) : 0;
  }

  /** Where a value can start: at a prefix in capitals such as `AB 12`, at its token, or after a keyword joined to it. */
  private startsOf(cell: Cell, start: number, digit: number): number[] {
    const { keywords } = this;
    if (digit - start > 1 && keywords.isKeyword(cell, start, digit)) return [start, digit];
    const starts = [start];
    for (let at = start; starts.length < 3 && JOINERS[cell.at(at - 1)] === 1; ) {
      const prefix = runStart(cell.bytes, at - 1, Math.max(cell.start, at - 1 - LONGEST_PREFIX), CAPITALS);
      if (prefix === at - 1 || isLetter(cell.at(prefix - 1))) break;
      const isWord = keywords.isKeyword(cell, prefix, at - 1) || (cell.at(at - 1) === Byte.SPACE && at - prefix > 3);
      if (isWord) starts.push(prefix);
      else starts.unshift(prefix);
      at = prefix;
    }
    return starts;
  }
}

function findDate(cell: Cell, digit: number, { entity, reason }: Label): number {
  const from = Math.max(cell.start, digit - BYTES_BEFORE_DIGIT);
  const text = cell.window(from, digit + LONGEST_DATE);
  ANY_DATE.lastIndex = 0;
  for (let match = ANY_DATE.exec(text); match && from + match.index <= digit; match = ANY_DATE.exec(text)) {
    const end = from + ANY_DATE.lastIndex;
    if (end <= digit) continue;
    cell.found.add(entity, from + match.index, end, reason);
    return end;
  }
  return 0;
}
