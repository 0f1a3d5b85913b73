import { DOUBLE_DIGITS } from '../../table/data-type';
import { COUNTED_CELLS, type Evidence, Fits } from './evidence';
import { observe } from './observe';

/** A common way to spell a value. No text has two matches, in one spelling or in two, so a failed match costs little. */
export interface Spelling {
  readonly pattern: string;
  /** Between them, these show all that any match could. */
  readonly witnesses: readonly string[];
}

const literally = (text: string): Spelling => ({ pattern: text.replace(/\W/g, '\\$&'), witnesses: [text] });
const spelt = (pattern: string, ...witnesses: string[]): Spelling => ({ pattern, witnesses });

/** Each of the first, followed by each of the second. */
const joined = (heads: readonly Spelling[], tails: readonly Spelling[]): Spelling[] =>
  heads.flatMap((head) =>
    tails.map((tail) => ({
      pattern: head.pattern + tail.pattern,
      witnesses: head.witnesses.flatMap((first) => tail.witnesses.map((second) => first + second)),
    })),
  );

const runs = (digit: string, longest: number) => Array.from({ length: longest }, (_unused, at) => digit.repeat(at + 1));

/** Longer ones may not survive as doubles, which their spelling does not show. */
function numbers({ wholeDigits, scale, neededScale }: Evidence): Spelling[] {
  const whole = Math.max(1, Math.min(wholeDigits, DOUBLE_DIGITS));
  const integer = spelt(`-?(?:[1-9]\\d{0,${whole - 1}}|0)`, '-0', ...runs('9', whole));
  const room = DOUBLE_DIGITS - 1 - whole;
  const digits = Math.min(neededScale, room);
  const zeros = Math.min(scale, room) - digits;
  const fractions = digits > 0 ? [spelt(`\\d{1,${digits}}`, ...runs('9', digits))] : [];
  if (zeros > 0) {
    fractions.push(spelt(`\\d{${digits}}0{1,${zeros}}`, ...runs('0', zeros).map((run) => '9'.repeat(digits) + run)));
  }
  return [...joined([integer], joined(['.', ','].map(literally), fractions)), integer];
}

/** Any day but the 29th of February. `zero` is what may stand before a single digit. */
function dayOfYear(zero: string, write: (month: string, day: string) => string): string {
  const days = [
    write(`(?:${zero}[1-9]|1[0-2])`, `(?:${zero}[1-9]|1\\d|2[0-8])`),
    write(`(?:${zero}[13-9]|1[0-2])`, '(?:29|30)'),
    write(`(?:${zero}[13578]|1[02])`, '31'),
  ];
  return `(?:${days.join('|')})`;
}

function dates(): Spelling[] {
  const year = '(?:19|20)\\d\\d';
  const days = [
    spelt(`${year}-${dayOfYear('0', (month, day) => `${month}-${day}`)}`, '2000-12-31'),
    spelt(`${dayOfYear('0?', (month, day) => `${month}/${day}`)}/${year}`, '12/31/2000'),
    ...[...'/.-'].map((mark) =>
      spelt(
        `${dayOfYear('0?', (month, day) => `${day}\\${mark}${month}`)}\\${mark}${year}`,
        ['31', '12', '2000'].join(mark),
      ),
    ),
  ];
  const minutes = spelt('(?:[01]?\\d|2[0-3]):[0-5]\\d', '23:59', '0:00');
  const seconds = [spelt('', ''), spelt(':[0-5]\\d', ':59'), spelt(':[0-5]\\d\\.\\d{1,6}', ':59.999999')];
  const clocks = joined(joined([minutes], seconds), ['', 'Z', '+00:00'].map(literally));
  return joined(days, [literally(''), ...joined([' ', 'T'].map(literally), clocks)]);
}

const BOOLEANS = ['true', 'false', 'True', 'False', 'TRUE', 'FALSE'].map(literally);
const MARKERS = ['NA', 'N/A', 'NULL', 'null', '\\N', 'NaN', 'None', '-'].map(literally);
let dateSpellings: Spelling[] | undefined;

function valueSpellings(evidence: Evidence): Spelling[] {
  if (evidence.fits & Fits.number) return numbers(evidence);
  if (evidence.fits & Fits.boolean) return BOOLEANS;
  dateSpellings ??= dates();
  return dateSpellings;
}

const FACTS = ['fits', 'seen', 'currencies', 'wholeDigits', 'scale', 'neededScale', 'spelling'] as const;

function addsNothing(evidence: Evidence, text: string): boolean {
  const after = { ...evidence };
  observe(after, Buffer.from(text), 0, text.length);
  return FACTS.every((fact) => after[fact] === evidence[fact]);
}

/** The values that would add nothing to what is known of a column, so that a survey may pass over them. */
export function familiarSpellings(evidence: Evidence): readonly Spelling[] | 'any' {
  const { filled, markers, fits } = evidence;
  const hasEnoughValues = filled - markers >= COUNTED_CELLS;
  if (fits === 0) return filled >= COUNTED_CELLS ? 'any' : [];
  return [...(hasEnoughValues ? valueSpellings(evidence) : []), ...(markers >= COUNTED_CELLS ? MARKERS : [])].filter(
    ({ witnesses }) => witnesses.every((text) => addsNothing(evidence, text)),
  );
}
