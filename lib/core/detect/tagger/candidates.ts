import { Byte } from '../text/bytes';
import { Shape, wordHashes } from '../text/words';
import { Gap } from './gap';
import { familyOf, givenOf, properOf, Role, roleOf, wordOf } from './profile';
import { PADDING, TOKEN_SLOTS, tokens } from './tokens';

const ZONE_BEFORE = 4;
const ZONE_AFTER = 9;
const LONGEST_NUMBER = 7;
/** The end of `Don't` and `Haven't`. */
const [NEGATION] = wordHashes('t');

const isCapitalised = (shape: number): boolean => shape >= Shape.TITLE && shape <= Shape.INITIAL;
const isListedName = (profile: number) => givenOf(profile) > 0 || familyOf(profile) > 0 || properOf(profile) === 2;
const isNameLike = (profile: number) =>
  wordOf(profile) < 3 || givenOf(profile) > 1 || familyOf(profile) > 2 || properOf(profile) === 2;
const introduces = (profile: number) => roleOf(profile) === Role.TITLE || roleOf(profile) === Role.INTRODUCTION;

const { starts, ends, hashes, shapes, profiles, gaps, signs } = tokens;
const list = new Int32Array(TOKEN_SLOTS);
const chosen = new Uint8Array(TOKEN_SLOTS);
const inZone = new Uint8Array(TOKEN_SLOTS);

/** The chosen tokens in order; whether each token is one; and whether it is close to a number and a word such as `Road`. */
export const candidates = { list, chosen, inZone } as const;

/** Picks the tokens that could be part of a name or address, and returns their number. The rest never reach the model. */
export function chooseCandidates(): number {
  const { end } = tokens;
  for (let at = PADDING; at <= end; at++) chosen[at] = inZone[at] = 0;
  for (let at = PADDING; at < end && tokens.roles & ((1 << Role.STREET) | (1 << Role.UNIT)); at++) {
    const role = roleOf(profiles[at]!);
    if (role === Role.STREET || role === Role.UNIT) markZone(at, role);
  }
  let count = 0;
  for (let at = PADDING; at < end; at++) {
    const shape = shapes[at]!;
    const profile = profiles[at]!;
    // Most tokens are everyday words in lower case, which one test settles.
    const isUnusual = Number(wordOf(profile) < 4) | Number(givenOf(profile) >= 5) | Number(properOf(profile) === 2);
    if ((shape | isUnusual | chosen[at - 1]! | inZone[at]!) === 0) continue;
    if (shape > Shape.CASELESS || roleOf(profile) === Role.LABEL) continue;
    let isChosen = inZone[at] === 1;
    if (shape === Shape.LOWER) isChosen ||= takesSmall(at, profile);
    else if (shape !== Shape.NUMBER) isChosen ||= takesCapitalised(at, profile);
    else isChosen = ends[at]! - starts[at]! <= LONGEST_NUMBER && (isChosen || takesNumber(at));
    if (!isChosen) continue;
    chosen[at] = 1;
    list[count++] = at;
  }
  return count;
}

function markZone(word: number, role: Role): void {
  // Many words for a street are everyday words too, which count in lower case only after the number.
  const isEveryday = shapes[word] === Shape.LOWER && wordOf(profiles[word]!) >= 4;
  const first = role === Role.UNIT ? word + 1 : Math.max(PADDING, word - (isEveryday ? 4 : 5));
  const last = role === Role.UNIT ? word + 1 : isEveryday ? word - 2 : word + 5;
  for (let number = first; number <= last && number < tokens.end; number++) {
    if (shapes[number] !== Shape.NUMBER || (role === Role.UNIT && gaps[number] === Gap.FIELD)) continue;
    const to = Math.min(tokens.end, Math.max(word, number) + ZONE_AFTER);
    const from = number < word ? number - 1 : word - ZONE_BEFORE;
    for (let near = Math.max(PADDING, from); near < to; near++) inZone[near] = 1;
  }
}

function takesSmall(at: number, profile: number): boolean {
  const role = roleOf(profile);
  const word = wordOf(profile);
  const gap = gaps[at]!;
  const length = ends[at]! - starts[at]!;
  const follows = chosen[at - 1] === 1 && gap <= Gap.COMMA;
  if (role === Role.GRAMMAR || role === Role.PRONOUN || role === Role.MARKUP) return false;
  if (gap === Gap.NONE || gap === Gap.APOSTROPHE || gap === Gap.HYPHEN)
    return follows && (word < 4 || gap === Gap.NONE);
  if (role === Role.PARTICLE) return follows || isCapitalised(shapes[at + 1]!);
  // Parts of paths, hosts, tags and account names.
  const goesOn = gaps[at + 1] === Gap.GLUE || gaps[at + 1] === Gap.DOT;
  if (gaps[at + 1] === Gap.NONE || ((signs[at]! >> 1) & 0xff) === Byte.LESS) return false;
  if (gap === Gap.GLUE || gap === Gap.DOT || (goesOn && shapes[at + 1] === Shape.LOWER)) return false;
  if (
    givenOf(profile) >= 5 ||
    (role !== Role.TITLE && (word <= 3 || properOf(profile) === 2) && word < 5 && isListedName(profile))
  )
    return true;
  if (follows && givenOf(profiles[at - 1]!) >= 3) return word <= 2 || familyOf(profile) >= 4 || length === 1;
  return word <= 1 && length >= 3;
}

function takesNumber(at: number): boolean {
  const gap = gaps[at]!;
  const nextGap = gaps[at + 1]!;
  // Parts of dates, versions and codes.
  const isInside = gap === Gap.DOT || nextGap === Gap.DOT || (gap === Gap.NONE && nextGap === Gap.NONE);
  if (isInside) return false;
  if (chosen[at - 1] === 1 && gap <= Gap.LINE) return roleOf(profiles[at - 1]!) !== Role.CALENDAR;
  if (nextGap !== Gap.SPACE && nextGap !== Gap.NONE && nextGap !== Gap.COMMA && nextGap !== Gap.HYPHEN) return false;
  const isRareWord = shapes[at + 1] === Shape.LOWER && wordOf(profiles[at + 1]!) === 0 && nextGap === Gap.SPACE;
  return (
    isRareWord ||
    shapes[at + 1] === Shape.TITLE ||
    (shapes[at + 2] === Shape.TITLE && gaps[at + 2]! <= Gap.DOT_SPACE && wordOf(profiles[at + 1]!) < 4)
  );
}

function takesCapitalised(at: number, profile: number): boolean {
  const gap = gaps[at]!;
  const nextGap = gaps[at + 1]!;
  const follows = chosen[at - 1] === 1 && gap <= Gap.LINE;
  if (shapes[at] === Shape.CASELESS) return isListedName(profile) || follows;
  if (follows) return true;
  // Parts of codes such as `x7Q` and `AB12`.
  if (gap === Gap.NONE || (nextGap === Gap.NONE && shapes[at] !== Shape.TITLE)) return false;
  if (nextGap === Gap.APOSTROPHE && hashes[at + 1] === NEGATION) return false;
  const role = roleOf(profile);
  if (role === Role.GRAMMAR || role === Role.PRONOUN)
    return givenOf(profile) >= 4 || (shapes[at] === Shape.INITIAL && nextGap >= Gap.DOT);
  if (isNameLike(profile) || introduces(profiles[at - 1]!)) return true;
  // An everyday word starts a name or address only when what follows it could be one.
  return nextGap <= Gap.AMPERSAND && shapes[at + 1] === Shape.TITLE && isNameLike(profiles[at + 1]!);
}
