import { COMMON_TYPES } from '../common-types';
import { createDetector } from '../detector';
import type { Detector } from '../model';
import { isPlainFullName } from '../tagger/full-name';
import { findInText } from '../text-search';
import { headerReader } from './header';
import { kindReader } from './value-kind';

const LONGEST_CELL = 300;
const FORMATTED = ['EMAIL', 'PHONE_NUMBER', 'USA_SSN', 'CREDIT_CARD', 'IBAN_CODE', 'IP_ADDRESS', 'MAC_ADDRESS'];
const MAY_BE_FORMATTED = /@|\d(?:\D{0,3}\d){3}/;
const MAY_BE_NAME_OR_ADDRESS = /^(?=.{5,80}$)[\p{Lu}\d][^\s_?]* [^_?]*\p{Lu}[^_?]*$/u;
const TWO_WORDS = /^\p{L}{2,} \p{L}{2,}$/u;

let formats: Detector | undefined;
let kindOf: ((text: string) => string) | undefined;

/** Whether a row that might be the header holds personal data, which a column's name would carry into every report. */
export function holdsPersonalData(cells: readonly string[]): boolean {
  const texts = cells.map((cell) => cell.trim().slice(0, LONGEST_CELL));
  return texts.some(holdsFormattedValue) || holdsNameOrAddress(texts);
}

function holdsFormattedValue(text: string): boolean {
  if (!MAY_BE_FORMATTED.test(text)) return false;
  formats ??= createDetector({ entities: FORMATTED, sensitivity: 'low' });
  // A survey's question may show an example: "E-mail (such as name@example.com)".
  return !/\?|e\.g\.|example\b(?!\.)|such as|format/i.test(text) && findInText(formats, text).length > 0;
}

/** Columns can be named after people, as in election results, but then other cells of the row read as headers. */
function holdsNameOrAddress(texts: readonly string[]): boolean {
  const suspects = texts.filter((text) => MAY_BE_NAME_OR_ADDRESS.test(text));
  const pairs = texts
    .slice(1)
    .map((text, at) => `${texts[at]} ${text}`)
    .filter((pair) => TWO_WORDS.test(pair));
  if (suspects.length + pairs.length === 0) return false;
  const headers = headerReader(COMMON_TYPES);
  const isHeader = (text: string) => !/^\d/.test(text) && text.split(' ').length <= 3 && headers.read(text).isPlain;
  if (texts.some(isHeader)) return false;
  if (pairs.map((pair) => Buffer.from(pair)).some((bytes) => isPlainFullName(bytes, 0, bytes.length))) return true;
  if (suspects.length === 0) return false;
  kindOf ??= kindReader(createDetector({ entities: ['PERSON_NAME', 'STREET_ADDRESS'], sensitivity: 'low' }), '');
  return suspects.some((text) => /=STREET_ADDRESS|=PERSON_NAME.*full name/.test(kindOf!(text)));
}
