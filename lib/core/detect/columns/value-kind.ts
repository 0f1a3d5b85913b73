import { ANY_DATE } from '../find/dates';
import { BARE_PHONE, BARE_SSN } from '../find/formats';
import type { Detector } from '../model';
import { loadLexicon, profileOf } from '../tagger/lexicon';
import { familyOf, firmOf, givenOf, pairHash, placeOf, Role, roleOf, wordOf } from '../tagger/profile';
import { wordHashes } from '../text/words';
import { type TextFinding, textSearch } from '../text-search';

/** One thing that is true of a value. Together they tell its kind without giving it away. */
export type Trait =
  /** It is one entity of this type, and nothing else. */
  | `=${string}`
  /** Which of eight lots its hash falls in, to tell a column of a few categories from one of many names. */
  | `#${number}`
  /** The tagger finds a name or an address somewhere in it. */
  | 'tagged'
  | 'date'
  /** A date of the 1900s. Its lot is that of its decade. */
  | 'old date'
  /** Digits and separators only: under 6 digits, 6 to 8, 9 to 11, or more. */
  | 'tiny number'
  | 'short number'
  | 'number'
  | 'long number'
  /** Digits only, that could have been issued as one. Its lot is that of its first digits, which serial numbers share. */
  | 'bare phone'
  | 'bare ssn'
  /** A bare phone number of North America, whose rules are the strictest. */
  | 'dialable'
  /** One token with a digit or sign in it. */
  | 'code'
  | 'at sign'
  /** Words and numbers together. */
  | 'numbered'
  | 'sentence'
  /** A few words with no digit; the traits below refine it. */
  | 'words'
  | 'phrase'
  | 'given name'
  | 'family name'
  | 'full name'
  | 'place'
  | 'firm'
  | 'plain words'
  /** A name with digits after it, as test data often has. */
  | 'numbered name';

const PLACEHOLDER = /^(?:[^\p{L}\p{N}]*|n\/?a|\\n|nan|nil|null|none|unknown|undefined|missing|tbd|not \w+|0)$/iu;
const QUANTITY = /^-?(?:\d{1,5}|\d+\.\d\d?|\d{1,2}\.\d+|\d{3}\.\d{8,})$/;
const WORDS = /^["(]?\p{L}[\p{L}\p{M}\s'’".,()&/;·・-]*$/u;
const WHOLE_DATE = new RegExp(`^(?:${ANY_DATE.source})(?:[T ]\\d\\d?:[\\d:.]+ ?(?:Z|[AP]M|[+-][\\d:]+)?)?$`, 'i');
const CONNECTOR =
  /^(?:of|the|and|or|for|de[lnr]?|della|d[aiou]s?|des|l[ae]s?|v[ao]n|bin|al|el|y|on|upon|am|im|sur|en)$/;
const INITIALS = /^(?:\p{Lu}\.? ?){1,3} \p{Lu}\p{Ll}+$/u;
const UNSPACED_NAME = /^[\p{sc=Han}\p{sc=Hangul}]{1,3}\s?[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}]{1,3}$/u;
const TAGGED = ['PERSON_NAME', 'STREET_ADDRESS'];
const LOTS = 8;
const SERIAL_DIGITS = 5;
const REMEMBERED = 64;

function shapeTraits(text: string): Trait[] {
  const traits: Trait[] = WHOLE_DATE.test(text) ? ['date'] : [];
  if (/^[+(]*\d[\d ()./-]*(?:(?:x|ext\.?) ?\d+)?$/i.test(text)) {
    const { length } = /^\d+\.\d\d?$/.test(text) ? '' : text.replace(/[a-z].*|\D/gi, '');
    if (traits.length > 0 && /\D/.test(text)) return traits;
    return [
      ...traits,
      length < 6 ? 'tiny number' : length < 9 ? 'short number' : length < 12 ? 'number' : 'long number',
    ];
  }
  if (traits.length > 0) return traits;
  if (text.includes('@')) traits.push('at sign');
  const parts = text.split(/\s+/);
  const small = parts.filter((part) => /^\p{Ll}+[.,!?:]?$/u.test(part) && !CONNECTOR.test(part)).length;
  const isUnspacedProse = text.length > 12 && /[。，、！？]/.test(text);
  if (parts.length > 12 || small >= 4 || (small >= 2 && small < parts.length) || isUnspacedProse)
    return [...traits, 'sentence'];
  if (small > 0 && parts.length > 1) traits.push('phrase');
  if (WORDS.test(text)) return [...traits, 'words'];
  return [...traits, parts.length === 1 ? 'code' : 'numbered'];
}

const lotOf = (hash: number): Trait => `#${(hash >>> 8) % LOTS}`;

function bareTraits(text: string): Trait[] {
  const trait = BARE_SSN.test(text) ? 'bare ssn' : BARE_PHONE.test(text) ? 'bare phone' : undefined;
  if (!trait) return [];
  const lot = lotOf(wordHashes(text.slice(0, -SERIAL_DIGITS))[0]!);
  return trait === 'bare phone' && text[0] !== '0' ? [trait, 'dialable', lot] : [trait, lot];
}

function dateTraits(text: string): Trait[] {
  const decade = /(?:^|\D|^\d{4}(?=\d{4}$))19(\d)\d(?!\d)|^19(\d)\d{5}$/.exec(text);
  return decade ? ['old date', `#${Number(decade[1] ?? decade[2]) % LOTS}`] : [];
}

function listTraits(text: string): Trait[] {
  loadLexicon();
  const hashes = wordHashes(text);
  const profiles = hashes.map(profileOf);
  const pairs = hashes.slice(1).map((hash, at) => profileOf(pairHash(hashes[at]!, hash)));
  const [only = 0] = profiles;
  const isSingle = profiles.length === 1;
  const isGiven = (profile: number) => givenOf(profile) >= (wordOf(profile) >= 3 ? 5 : 2);
  const isFirm =
    profiles.some((profile) => roleOf(profile) === Role.FIRM) || pairs.some(firmOf) || / (?:&|and|-) /.test(text);
  const fitsName = (profile: number) =>
    wordOf(profile) < 3 || givenOf(profile) >= 3 || familyOf(profile) > 0 || roleOf(profile) < Role.STREET;
  const hasGiven =
    profiles.some(isGiven) ||
    (INITIALS.test(text) && familyOf(profiles.at(-1)!) > 0) ||
    (UNSPACED_NAME.test(text) && familyOf(only) + familyOf(pairs[0] ?? 0) > 0);
  const tests: [Trait, boolean][] = [
    ['given name', isSingle && isGiven(only)],
    ['family name', isSingle && familyOf(only) > (wordOf(only) >= 3 ? 3 : 0)],
    ['full name', !isSingle && !isFirm && hasGiven && profiles.every(fitsName)],
    ['place', isSingle ? placeOf(only) >= 2 : pairs.every((pair) => placeOf(pair) >= 2)],
    ['firm', isFirm || (isSingle && firmOf(only) === 1 && !isGiven(only) && familyOf(only) < 4)],
    ['plain words', profiles.every((profile) => wordOf(profile) >= 3 && !isGiven(profile) && familyOf(profile) < 5)],
  ];
  return [...tests.filter(([, holds]) => holds).map(([trait]) => trait), lotOf(hashes.at(-1)!)];
}

function findingTraits(text: string, findings: readonly TextFinding[], isSentence: boolean): Trait[] {
  if (findings.length === 0) return [];
  const traits: Trait[] = findings.some(({ type }) => TAGGED.includes(type)) ? ['tagged'] : [];
  if (findings.length > 1) return traits;
  const first = findings[0]!;
  const rest = text.slice(0, first.start) + text.slice(first.end);
  // A title may stand before a name, and a building or country around an address.
  const allowed = first.type === 'PERSON_NAME' ? /^\W*(?:[A-Z][a-z]{1,3}\b)?\W*$/ : /^[^\p{L}\p{N}]*$/u;
  const isMostly =
    first.type === 'STREET_ADDRESS' && !isSentence && rest.length < 0.3 * text.length && !/\b\p{Ll}/u.test(rest);
  return isMostly || allowed.test(rest) ? [...traits, `=${first.type}`] : traits;
}

/** Tells a value's kind: its traits with tabs between them, or nothing for a placeholder such as `N/A`. */
export function kindReader(detector: Detector, header: string): (value: string) => string {
  const usesLists = detector.entities.some((entity) => TAGGED.includes(entity));
  const search = textSearch(detector, { header });
  const known = new Map<string, string>();
  const kindOf = (text: string): string => {
    if (text !== '0' && QUANTITY.test(text)) {
      const findings = search(text);
      return findings.length === 0
        ? 'tiny number'
        : ['tiny number', ...findingTraits(text, findings, false)].join('\t');
    }
    if (PLACEHOLDER.test(text)) return '';
    const traits = [...shapeTraits(text), ...bareTraits(text)];
    if (traits.includes('date')) traits.push(...dateTraits(text));
    traits.push(...findingTraits(text, search(text), traits.includes('sentence')));
    if (usesLists && traits.includes('words')) traits.push(...listTraits(text));
    const stem = usesLists ? /^(\p{Lu}\p{L}+)\d{1,4}$/u.exec(text)?.[1] : undefined;
    if (stem && listTraits(stem).some((trait) => trait.endsWith(' name'))) traits.push('numbered name');
    return traits.join('\t');
  };
  return (value) => {
    const kind = known.get(value) ?? kindOf(value.trim());
    if (known.size < REMEMBERED) known.set(value, kind);
    return kind;
  };
}
