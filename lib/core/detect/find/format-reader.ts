import { Byte, byteSet, isDigit } from '../text/bytes';
import type { Cell } from './cell';
import { FORMATS, type Format } from './formats';
import { LONGEST_RUN, type NumberRun } from './number-run';

const SHORTEST = 7;
const ANY_SIGN = new Uint8Array(256).fill(1);

/** A format that is switched on. All have the same fields, which keeps the loop over them fast. */
class ActiveFormat {
  readonly digits: number;
  readonly firstSigns: Uint8Array;
  readonly shortestSecond: number;
  readonly longestSecond: number;
  readonly pattern: RegExp;
  readonly measure: Format['measure'];
  readonly reason: string;
  readonly isSure: boolean;
  readonly isLoose: boolean;

  constructor(
    readonly declared: Format,
    readonly entity: number,
  ) {
    this.digits = declared.digits;
    this.firstSigns = declared.firstSign ? byteSet(declared.firstSign) : ANY_SIGN;
    [this.shortestSecond, this.longestSecond] = declared.secondGroup ?? [0, LONGEST_RUN];
    this.pattern = new RegExp(declared.pattern, `${declared.pattern.flags}y`);
    this.measure = declared.measure;
    this.reason = declared.reason;
    this.isLoose = declared.strength === 'loose';
    this.isSure = declared.strength === 'sure';
  }

  /** The length of the value that starts `text`, or 0. */
  lengthIn(text: string): number {
    const { pattern } = this;
    pattern.lastIndex = 0;
    if (!pattern.test(text)) return 0;
    return this.measure ? this.measure(text.slice(0, pattern.lastIndex)) : pattern.lastIndex;
  }
}

/** Tells which format a run of digits is written in. Cheap facts about the run rule out most before any pattern runs. */
export class FormatReader {
  /** Where the last value that was recognised lies. */
  start = 0;
  end = 0;
  private readonly formats: readonly ActiveFormat[];
  /** By the length of the first group, and the opening byte. */
  private readonly fitting: (ActiveFormat[] | undefined)[] = new Array((LONGEST_RUN + 1) << 7).fill(undefined);

  constructor(entityOf: (name: string) => number) {
    this.formats = FORMATS.map((format) => new ActiveFormat(format, entityOf(format.entity))).filter(
      ({ entity }) => entity >= 0,
    );
  }

  formatAt(cell: Cell, run: NumberRun, from: number, loose: boolean): ActiveFormat | undefined {
    const isSingleDigits = run.secondGroup === 1 && 2 * run.digits <= run.length + 1 && run.firstSign !== Byte.DOT;
    if (run.length < SHORTEST || isSingleDigits) return undefined;
    const formats = this.startingWith(cell.bytes[from]!, run.firstGroup);
    for (let at = 0; at < formats.length; at++) {
      const format = formats[at]!;
      if (run.secondGroup < format.shortestSecond || run.secondGroup > format.longestSecond) continue;
      if (run.digits < format.digits || format.firstSigns[run.firstSign] === 0) continue;
      if (format.isLoose && (!loose || followsGroup(cell, from))) continue;
      const length = format.lengthIn(run.textFrom(cell, from));
      if (length === 0) continue;
      this.start = from;
      this.end = run.positionOf(cell, from, length);
      return format;
    }
    return undefined;
  }

  private startingWith(byte: number, length: number): readonly ActiveFormat[] {
    const key = (length << 7) | byte;
    this.fitting[key] ??= fitting(this.formats, String.fromCharCode(byte), length);
    return this.fitting[key];
  }
}

function fitting(formats: readonly ActiveFormat[], first: string, length: number): ActiveFormat[] {
  return formats.filter(
    ({ declared: { opening, firstGroup } }) =>
      opening.test(first) && length >= firstGroup[0] && length <= firstGroup[1],
  );
}

/** Whether a number is a later group of a longer one that has spaces in it, and that was not found. */
function followsGroup(cell: Cell, start: number): boolean {
  const { count, triples } = cell.found;
  if (count > 0 && triples[3 * count - 1] === start - 1) return false;
  return (
    cell.at(start - 1) === Byte.SPACE &&
    isDigit(cell.at(start - 2)) &&
    /(?:^|[^\d-])\d{3,4} $/.test(cell.window(start - 6, start))
  );
}
