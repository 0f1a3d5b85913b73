import { Byte, byteSet, isDigit, runEnd, runStart, UNSPACED } from '../text/bytes';
import type { Cell, Probe } from './cell';
import { NOT_AN_IDENTIFIER } from './dates';
import type { Label } from './keywords';
import { isStandIn } from './passwords';

// Secrets that a sentence tells, where no `:` or `=` points at them.

const SHORTEST_PASSWORD = 6;
export const LONGEST_PASSWORD = 64;

const BEFORE_QUOTED = /(?:\bidentified (?:with \w+ )?by|\b(?:password|passphrase)(?: is| was| to)?) $/i;
const QUOTE_LEADS = byteSet(/[ydeso]/i);
const QUOTED = /^(["'])([^\r\n]{3,100}?)\1(?![A-Za-z])/;

/** At an opening quote, finds the password in `IDENTIFIED BY 'x'` and `the password is "x"`. */
export function quotedPasswordProbe(entity: number): Probe {
  return (cell, at) => {
    if (QUOTE_LEADS[cell.at(at - 2)] === 0) return 0;
    const [lead] = BEFORE_QUOTED.exec(cell.window(at - 48, at)) ?? [];
    const value = lead && QUOTED.exec(cell.window(at, at + 104))?.[2];
    // In `the password "reset" link`, the word is no password.
    if (!value || isStandIn(value) || (/^[Pp]assword $/.test(lead) && /^[A-Za-z ]+$/.test(value))) return 0;
    cell.found.add(entity, at + 1, at + 1 + value.length, 'is quoted as a password');
    return at + value.length + 2;
  };
}

const TOLD_WORD =
  /^pass(?:word|phrase|code)(?: (?:for|on|to) (?:[\w'-]+ ){0,2}?[\w'-]+?)?? (is|was|to) (?:now |still |just )?([a-z]{4,40})(?=[.,;!?)](?!\w)|[\r\n]|$| (?:and|but|if|so|please|thanks)\b)/i;
const CHANGES = /\b(?:changed?|(?:re)?set|updated?) (?:\w+ ){0,2}$/i;
/** What is said of a password, and is none. */
const REMARK = new RegExp(
  `^(?:[a-z]{2,}(?:ed|ing|ly|[ai]ble|ive|less|ful|ory|ary|ous|ent)|${`wrong (?:in)?correct (?:in)?valid right fine okay good weak(?:er)?
  strong(?:er)? (?:in)?secure (?:un)?safe short long(?:er)? blank empty null none reset lost gone stolen forgotten hidden
  broken shown known unknown given written chosen taken optional simple easy hard complex difficult unique private public
  ready active same similar identical important essential critical crucial default here there below above mine yours this
  that what something anything nothing stale dead useless down back random plaintext continue proceed login match work`
    .split(/\s+/)
    .join('|')})$`,
  'i',
);

/** At the end of `pass`, finds a password of letters only that ends its clause, as in `the password is bluebird`. */
export function plainPasswordProbe(entity: number): Probe {
  return (cell, at) => {
    const start = at + 1 - 'pass'.length;
    const [whole, link, word] = TOLD_WORD.exec(cell.window(start, start + 2 * LONGEST_PASSWORD)) ?? [];
    if (whole === undefined || REMARK.test(word!) || isStandIn(word!)) return 0;
    if (link!.toLowerCase() === 'to' && !CHANGES.test(cell.window(start - 32, start))) return 0;
    const end = start + whole.length;
    cell.found.add(entity, end - word!.length, end, 'is told as a password');
    return end;
  };
}

const IN_PASSWORD = byteSet(/[!#-&(-+\--~]/);
const LINK =
  /(?:(?:(?<!\p{L})(?:is|was|to|ist|lautet|es|est|era|[éèä]r?|на)|wor[dt]|:):? |[是为為は码碼ド：]|[는은] )["'*]*$/iu;

/** Finds the word with a digit in it that follows `password is`. Returns its end, or 0. */
export function findPassword(cell: Cell, at: number, { entity, reason }: Label): number {
  const { bytes } = cell;
  // Scripts without spaces put none around a password either.
  const ascii = runStart(bytes, at, Math.max(cell.start, at - LONGEST_PASSWORD), IN_PASSWORD);
  const members = cell.at(ascii - 3) >= 0xe0 ? IN_PASSWORD : UNSPACED;
  const start = runStart(bytes, at, Math.max(cell.start, at - LONGEST_PASSWORD), members);
  if (!LINK.test(bytes.toString('utf8', Math.max(cell.start, start - 12), start))) return 0;
  let end = runEnd(bytes, at, cell.end, members);
  if (bytes[end - 1] === Byte.DOT) end--;
  if (end - start < SHORTEST_PASSWORD || NOT_AN_IDENTIFIER.test(cell.window(start, end))) return 0;
  cell.found.add(entity, start, end, reason);
  return end;
}

const AFTER_LABEL = byteSet(/[ :=#"'*2]/);
/** The last two letters of those labels, which rule out most numbers at once. */
const [LAST_BUT_ONE, LAST] = [byteSet(/[vide]/i), byteSet(/[vcnesr]/i)];
const CARD_CODE = /(?<![a-z])(?:cv[vc]2?|security code)(?: code| number)?(?: is)?[ :=#"'*]{1,6}$/i;
// Chips have pins too, and in India a PIN code has six digits and names a district.
const PIN = /(?<![a-z])pin(?:(?: code| number)? is|(?: code| number)?["'*]*[:=]| code| number)[ "'*]{0,4}$/i;

/** Finds a card's security code or a PIN, which are too short to be judged as other numbers are. Returns its end, or 0. */
export function findShortCode(cell: Cell, start: number, end: number, entity: number): number {
  if (end - start < 3 || end - start > 4 || isDigit(cell.at(end + 1))) return 0;
  const label = runStart(cell.bytes, start, Math.max(cell.start, start - 6), AFTER_LABEL);
  if (LAST[cell.at(label - 1)] === 0 || LAST_BUT_ONE[cell.at(label - 2)] === 0) return 0;
  const before = cell.window(start - 28, start);
  if (!(CARD_CODE.test(before) || PIN.test(before)) || !/^\d+$/.test(cell.window(start, end))) return 0;
  cell.found.add(entity, start, end, "is told as a PIN or a card's security code");
  return end;
}
