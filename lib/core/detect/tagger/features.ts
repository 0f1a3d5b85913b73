import { stemHash } from '../text/word-hash';
import { Shape } from '../text/words';
import { candidates } from './candidates';
import { Gap } from './gap';
import { profileOf } from './lexicon';
import {
  amongNamesOf,
  briefOf,
  Field,
  familyOf,
  firmOf,
  givenOf,
  groupOf,
  pairHash,
  personOf,
  placeOf,
  Role,
  rarityOf,
  roleOf,
  wordOf,
} from './profile';
import { PADDING, TOKEN_SLOTS, tokens } from './tokens';

/**
 * Features come in three lots: of the run of words that a token is in, such as `Ralph Lauren Inc`; of the token; and of
 * its link to the token before. A link has two neighbouring slots, for when that token is a name and an address.
 */
export enum Feature {
  FIRST_OWN = 19,
  FIRST_LINK = 41,
  COUNT = 46,
}

export const SLOT_BITS = 17;
const OF_PAIRS = Field.PLACE | Field.PROPER | Field.FIRM;
const LONGEST_RUN = 8;
const CONTEXT_REACH = 8;

/** Where the weight of a feature's value is kept. */
export const slotOf = (feature: number, value: number): number =>
  Math.imul((value + Math.imul(feature, 0x2545f491)) | 0, 0x9e3779b1) >>> (32 - SLOT_BITS);

const { starts, ends, hashes, shapes, profiles, senses, gaps, signs } = tokens;
const { list, chosen, inZone } = candidates;

/** The features of the candidate described last. A value is a few small facts side by side in its bits, plus any word's hash. */
export const values = new Int32Array(Feature.COUNT);
/** What the lists say of each token together with the one before it; -1 when they do not belong together. */
const pairs = new Int32Array(TOKEN_SLOTS);
const run = { first: 0, last: 0, listed: 0, key: 0, cues: 0 };

/**
 * Describes a candidate to the model. Call it for each in order.
 * Returns whether it starts a run, so that the run's features are new.
 */
export function describe(at: number): boolean {
  const startsRun = at > run.last || at === list[0];
  if (startsRun) {
    readRun(at);
    describeRun();
  }
  describeToken(at);
  return startsRun;
}

function describeToken(at: number): void {
  const { bytes, style } = tokens;
  const { first, last } = run;
  const shape = shapes[at]!;
  const profile = profiles[at]!;
  const start = starts[at]!;
  const end = ends[at]!;
  const length = Math.min(end - start, 10);
  const isYear = length === 4 && bytes[start]! <= 0x32;
  const hash = shape === Shape.NUMBER ? (isYear ? 0 : length << 8) : hashes[at]!;
  const gap = gaps[at]!;
  const nextGap = gaps[at + 1]!;
  const brief = shape | (briefOf(profile) << 4);
  const before = shapes[at - 1]! | (briefOf(profiles[at - 1]!) << 4) | (gap << 12);
  const next = shapes[at + 1]! | (briefOf(profiles[at + 1]!) << 4) | (nextGap << 12);
  const styled = style | (gap === Gap.DOT_SPACE || gap >= Gap.LINE ? 4 : 0);
  const isRare = wordOf(profile) < 3 && length >= 4 && shape !== Shape.NUMBER;
  const ending = isRare ? (bytes[end - 3]! << 16) | (bytes[end - 2]! << 8) | bytes[end - 1]! | 0x202020 : 0;
  const place = Math.min(last - first, 3) | (Math.min(at - first, 2) << 2) | (at === last ? 16 : 0);
  const sense = senses[at]!;
  const person = personOf(sense);
  const zone = inZone[at]!;
  const window = shapes[at - 1]! | (shape << 4) | (shapes[at + 1]! << 8) | (gap << 12) | (nextGap << 16);

  values[19] = hash + (shape === Shape.LOWER ? 1 : 0);
  values[20] =
    (profile & (Field.GIVEN | Field.FAMILY | Field.USAGE)) |
    (wordOf(profile) > 0 ? 64 : 0) |
    (shape === Shape.LOWER ? 128 : 0);
  values[21] = (profile & (Field.GIVEN | Field.WORD | Field.USAGE)) | (shape << 17);
  values[22] = (profile & (Field.FAMILY | Field.WORD | Field.PROPER)) | (shape << 17);
  values[23] =
    (profile & (Field.GIVEN | Field.PLACE | Field.FIRM)) | (first === last ? 8 : 0) | (familyOf(profile) > 3 ? 16 : 0);
  values[24] = roleOf(profile) | (place << 6) | (shape << 11);
  values[25] = brief | (styled << 12) | (zone << 15);
  values[26] = ending;
  values[27] = brief | (tokens.register << 12);
  values[28] =
    placeOf(profile) > 4
      ? -placeOf(profile) - 8 * place
      : length | (shape << 4) | (profile === 0 ? 256 : 0) | (style << 9) | (profile & Field.USAGE);
  values[29] = before | (shape << 16);
  values[30] = next | (shape << 16);
  values[31] =
    shapes[at - 2]! | (briefOf(profiles[at - 2]!) << 4) | (gap << 12) | (gaps[at - 1]! << 16) | (shape << 20);
  values[32] = (pairs[at]! & OF_PAIRS) | ((pairs[at + 1]! & OF_PAIRS) << 8) | (shape === Shape.LOWER ? 1 : 0);
  values[33] = run.listed | (place << 6) | (shape << 11);
  values[34] =
    wordOf(profile) |
    ((person >> 1) << 3) |
    (shape << 6) |
    ((givenOf(profile) >> 1) << 10) |
    (first === last ? 1 << 12 : 0);
  values[35] = brief | (zone << 12) | (run.cues << 13);
  values[36] = person | (shape << 4) | (rarityOf(sense) << 8);
  values[37] = amongNamesOf(sense) | (shape << 4) | (Math.min(last - first, 1) << 8);
  values[38] = groupOf(sense) | (shape === Shape.LOWER ? 256 : 0);
  values[39] =
    (profile | sense) === 0 && shape <= Shape.UPPER
      ? ~(briefOf(profileOf(stemHash(bytes, start, end))) | (shape << 8))
      : person | (shape === Shape.LOWER ? 16 : 0) | (style << 5) | (first === last ? 128 : 0);
  values[40] = isRare ? (bytes[start]! << 16) | (bytes[start + 1]! << 8) | bytes[start + 2]! | 0x202020 : 0;
  values[41] = window;
  values[42] = brief | (gap << 12);
  values[43] = signs[at]! | (gap << 18) | (shape << 22) | (shapes[at - 1]! << 26);
  values[44] = before | (shape << 16);
  values[45] = hash + (gap === Gap.SPACE ? 1 : 0);
}

function describeRun(): void {
  const { end, register } = tokens;
  const { first, last, key } = run;
  const secondKey = wordBefore(key);
  // The word after a possessive says more than the `s`.
  const isPossessive = (signs[last + 1]! & 0x1fe) === 0x27 << 1 && last + 1 < end && shapes[last + 1] === Shape.LOWER;
  const after = isPossessive && last + 2 < end ? last + 2 : last + 1;
  const keyGap = gaps[first]!;
  const afterGap = isPossessive ? Gap.APOSTROPHE : gaps[last + 1]!;
  const size = Math.min(last - first, 3);
  const kind = shapes[first] === Shape.NUMBER ? 1 : shapes[first] === Shape.LOWER ? 2 : 0;
  const isNumber = kind & 1;
  const firstSense = senses[first]!;
  const lastSense = senses[last]!;
  const opening = shapes[first]! | (briefOf(profiles[first]!) << 4);

  values[0] = opening | (shapes[last]! << 12) | (briefOf(profiles[last]!) << 16) | (size << 24);
  values[1] = listedWith(key, keyGap, -1) | (listedWith(last + 1, gaps[last + 1]!, 1) << 4) | (kind << 8);
  values[2] = size === 0 ? 0 : roleOf(profiles[last]!) | (size << 6) | (kind << 8);
  values[3] = register | (kind << 6) | (Math.min(size, 1) << 8) | ((run.listed & 40) << 9);
  values[4] = hashes[key]! + (keyGap | (isNumber << 4));
  values[5] = pairHash(hashes[secondKey]!, hashes[key]!) + isNumber;
  values[6] = hashes[secondKey]! + (keyGap === Gap.FIELD ? 2 : 0) + isNumber;
  values[7] = roleOf(profiles[key]!) | (shapes[key]! << 6) | (keyGap << 10) | (kind << 14);
  values[8] = hashes[after]! + (afterGap | (isNumber << 4));
  values[9] = roleOf(profiles[after]!) | (shapes[after]! << 6) | (afterGap << 10) | (kind << 14);
  values[10] =
    (personOf(firstSense) >> 2) |
    (kind << 2) |
    (briefOf(profiles[last + 1]!) << 4) |
    (gaps[last + 1] === Gap.SPACE ? 1 << 12 : 0) |
    (keyGap >= Gap.DOT_SPACE ? 1 << 13 : 0);
  values[11] = signs[last + 1]! | (kind << 18) | (keyGap << 20);
  values[12] = run.cues | (kind << 4) | (keyGap << 6);
  values[13] = hashes[key]! + (roleOf(profiles[secondKey]!) | (isNumber << 6));
  values[14] = groupOf(senses[key]!) | (keyGap === Gap.SPACE ? 256 : 0) | (kind << 9);
  values[15] = groupOf(senses[after]!) | (afterGap === Gap.SPACE ? 256 : 0) | (kind << 9);
  values[16] = (personOf(firstSense) >> 1) | ((personOf(lastSense) >> 1) << 3) | (size << 6) | (kind << 8);
  const leaning = (personOf(firstSense) >> 2) | (kind << 2) | (Math.min(size, 1) << 4);
  values[17] = hashes[key]! + leaning;
  values[18] = hashes[after]! + leaning;
}

function readRun(first: number): void {
  const isCapitalised = shapes[first]! >= Shape.TITLE && shapes[first]! <= Shape.INITIAL;
  let last = first;
  let listed = 0;
  if (chosen[first - 1] === 0) pairs[first] = -1;
  for (; ; last++) {
    const profile = profiles[last]!;
    const role = roleOf(profile);
    if (role === Role.FIRM) listed |= 1;
    else if (role === Role.STREET) listed |= 2;
    else if (role === Role.SITE) listed |= 4;
    if (givenOf(profile) >= 4 && wordOf(profile) < 4) listed |= 8;
    const gap = gaps[last + 1]!;
    const next = shapes[last + 1]!;
    const isPair = chosen[last + 1] === 1 && gap <= Gap.AMPERSAND && gap !== Gap.COMMA;
    const isWords = isPair && next !== Shape.NUMBER && shapes[last] !== Shape.NUMBER;
    pairs[last + 1] = isWords ? profileOf(pairHash(hashes[last]!, hashes[last + 1]!)) : -1;
    if (!isPair || last - first === LONGEST_RUN) break;
    // What opens a sentence or greets someone is context, not part of the run.
    const isEveryday =
      wordOf(profile) >= 4 && givenOf(profile) < 4 && gaps[last]! >= Gap.OTHER && givenOf(profiles[last + 1]!) >= 3;
    const leadsIn = role === Role.TITLE || role === Role.INTRODUCTION || (isEveryday && pairs[last + 1] === 0);
    if (leadsIn && last === first) break;
    if ((gap === Gap.DOT || gap === Gap.DOT_SPACE) && shapes[last] !== Shape.INITIAL) break;
    const isAlike = isCapitalised
      ? next !== Shape.NUMBER && (next !== Shape.LOWER || roleOf(profiles[last + 1]!) === Role.PARTICLE)
      : next === shapes[first];
    if (!isAlike) break;
    if (gap === Gap.AMPERSAND) listed |= 16;
    if (isWords && firmOf(pairs[last + 1]!) === 1) listed |= 32;
  }
  const key = wordBefore(first);
  let cues = 0;
  for (let at = key; at >= PADDING && key - at < CONTEXT_REACH; at--) {
    const role = roleOf(profiles[at]!);
    if (role === Role.RESIDENCE) cues |= key - at < 3 ? 1 : 2;
    else if (role === Role.STREET || role === Role.UNIT) cues |= 4;
    else if (role === Role.INTRODUCTION && key - at < 3) cues |= 8;
  }
  run.first = first;
  run.last = last;
  run.listed = listed;
  run.key = key;
  run.cues = cues;
}

/** The token before `from`, passing over markup. */
function wordBefore(from: number): number {
  let at = from - 1;
  while (at >= PADDING && from - at < CONTEXT_REACH && roleOf(profiles[at]!) === Role.MARKUP) at--;
  return Math.max(at, 0);
}

/** How much like a name the word is that a comma or a small word joins to the run, as in `Ida and Lars`; 0 for none. */
function listedWith(neighbour: number, gap: Gap, step: number): number {
  const isJoiner = roleOf(profiles[neighbour]!) === Role.GRAMMAR;
  if (!isJoiner && gap !== Gap.COMMA) return 0;
  const other = isJoiner ? neighbour + step : neighbour;
  return 1 + (roleOf(profiles[other]!) === Role.GRAMMAR ? 0 : personOf(senses[other]!) >> 1);
}
