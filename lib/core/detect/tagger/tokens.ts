import type { Spans } from '../model';
import { isLetter, viewOf } from '../text/bytes';
import { MOST_WORDS, nextWord, readWord, Shape, word } from '../text/words';
import { Gap, gapBetween } from './gap';
import { listedAt, placeInLexicon, profileAt, senseAt } from './lexicon';
import { familyOf, givenOf, packProfile, Role, roleOf, wordOf } from './profile';
import { hasStreetEnding } from './street-endings';

/** How a text uses capitals, which says how much they mean. */
enum Style {
  PLAIN = 0,
  LOWER = 1,
  UPPER = 2,
  HEADING = 3,
}

enum Register {
  FINDING = 1,
  HANDLE = 2,
  HE_OR_SHE = 4,
  SHORT = 8,
  BUSINESS = 16,
  NOT_ENGLISH = 32,
}

export const PADDING = 3;
export const TOKEN_SLOTS = MOST_WORDS + 2 * PADDING;
const COMPOUND_STREET = packProfile({
  given: 0,
  family: 0,
  word: 0,
  place: 0,
  proper: 0,
  firm: 0,
  usage: 0,
  role: Role.STREET,
});

// V8 compiles in the addresses of buffers that are module constants, which makes the loops over them faster.
const starts = new Int32Array(TOKEN_SLOTS);
const ends = new Int32Array(TOKEN_SLOTS);
const hashes = new Int32Array(TOKEN_SLOTS);
const shapes = new Uint8Array(TOKEN_SLOTS).fill(Shape.OUTSIDE);
const profiles = new Int32Array(TOKEN_SLOTS);
const senses = new Int32Array(TOKEN_SLOTS);
const gaps = new Uint8Array(TOKEN_SLOTS).fill(Gap.EDGE);
const signs = new Int32Array(TOKEN_SLOTS);
const entities = new Int32Array(TOKEN_SLOTS);

/** The stretch of a cell that was read last, as the tagger sees it: tokens `PADDING` up to `end`. */
export const tokens = {
  bytes: Buffer.alloc(0) as Buffer,
  end: PADDING,
  style: Style.PLAIN as number,
  /** Signs of what kind of text it is, as bits of `Register`. */
  register: 0,
  /** Whether the cell goes on beyond these tokens. */
  isCut: false,
  /** A bit for each role below `MEANING` that one of them has. */
  roles: 0,
  starts,
  ends,
  hashes,
  shapes,
  profiles,
  senses,
  /** The gap before each token. */
  gaps,
  /** The first and last sign of that gap, for detail. */
  signs,
  /** The entity index of each token that is an earlier finding. */
  entities,
};

/** `found` holds the cell's other findings, in order; those from `firstFound` up to `foundCount` are not yet passed. */
export function readTokens(
  bytes: Buffer,
  start: number,
  end: number,
  found: Spans,
  firstFound: number,
  foundCount: number,
): void {
  const { triples } = found;
  const view = viewOf(bytes);
  let finding = firstFound;
  let findingStart = finding < foundCount ? triples[3 * finding + 1]! : end;
  let at = PADDING;
  let previousEnd = start;
  let roles = 0;
  let register = 0;
  let small = 0;
  let unknown = 0;
  let capitalised = 0;
  let everyday = 0;
  let upper = 0;
  for (; at < PADDING + MOST_WORDS; at++) {
    const isPlain = previousEnd + 1 < findingStart && bytes[previousEnd] === 0x20 && isLetter(bytes[previousEnd + 1]!);
    const from = isPlain ? previousEnd + 1 : nextWord(bytes, previousEnd, findingStart);
    if (from >= end) break;
    let to = from < findingStart ? readWord(bytes, view, from, end) : from + 1;
    let { hash, shape } = word;
    if (to > findingStart) {
      to = Math.max(to, triples[3 * finding + 2]!);
      hash = shape = Shape.FOUND;
      entities[at] = triples[3 * finding]!;
      while (finding < foundCount && triples[3 * finding + 1]! < to) to = Math.max(to, triples[3 * finding++ + 2]!);
      findingStart = finding < foundCount ? triples[3 * finding + 1]! : end;
    }
    if (isPlain) {
      gaps[at] = Gap.SPACE;
      signs[at] = 0;
    } else {
      readGap(bytes, at, previousEnd, from);
      // Scripts without spaces put none around a foreign word either.
      if (from === previousEnd && (shape === Shape.SIGN || shapes[at - 1] === Shape.SIGN)) gaps[at] = Gap.SPACE;
      if (shape !== Shape.FOUND && opensHandle(bytes, previousEnd, from, shape)) {
        hash = shape = Shape.HANDLE;
        to = handleEnd(bytes, to, findingStart);
      }
      if (shape === Shape.NUMBER) {
        hash = shape;
        if (gaps[at]! <= Gap.COMMA && markCompoundStreet(bytes, at - 1)) roles |= 1 << Role.STREET;
      }
    }
    let profile = 0;
    let sense = 0;
    if (shape !== Shape.NUMBER && shape < Shape.FOUND) {
      const place = placeInLexicon(hash);
      const listed = listedAt(place, hash);
      sense = senseAt(place) & listed;
      if (shape !== Shape.SIGN) profile = profileAt(place) & listed;
    }
    roles |= Number(roleOf(profile) < Role.MEANING) << roleOf(profile);
    if (shape === Shape.LOWER) {
      small++;
      unknown += Number(wordOf(profile) < 3) & Number(gaps[at] === Gap.SPACE);
    } else if (shape === Shape.TITLE) {
      capitalised++;
      everyday += Number(wordOf(profile) >= 4);
    } else if (shape === Shape.UPPER) upper++;
    else if (shape >= Shape.FOUND) register |= shape === Shape.FOUND ? Register.FINDING : Register.HANDLE;
    starts[at] = from;
    ends[at] = previousEnd = to;
    hashes[at] = hash;
    shapes[at] = shape;
    profiles[at] = profile;
    senses[at] = sense;
  }
  gaps[PADDING] = Gap.EDGE;
  readGap(bytes, at, previousEnd, Math.min(end, previousEnd + 4));
  for (let pad = at; pad < at + PADDING; pad++) {
    shapes[pad] = Shape.OUTSIDE;
    gaps[pad] = Gap.EDGE;
    hashes[pad] = profiles[pad] = senses[pad] = 0;
  }
  tokens.bytes = bytes;
  tokens.end = at;
  tokens.isCut = at === PADDING + MOST_WORDS;
  tokens.roles = roles;
  if (at < PADDING + 5) register |= Register.SHORT;
  if (roles & (1 << Role.PRONOUN)) register |= Register.HE_OR_SHE;
  if (roles & (1 << Role.BUSINESS)) register |= Register.BUSINESS;
  if (unknown >= 3 && unknown > 0.45 * small) register |= Register.NOT_ENGLISH;
  tokens.register = register;
  if (capitalised + upper === 0) tokens.style = Style.LOWER;
  else if (upper > small + capitalised) tokens.style = Style.UPPER;
  else tokens.style = everyday > 2 && everyday > small ? Style.HEADING : Style.PLAIN;
}

function opensHandle(bytes: Buffer, gapStart: number, start: number, shape: Shape): boolean {
  let at = start - 1;
  while (at > gapStart && bytes[at] === 0x5f) at--;
  return (
    at >= gapStart &&
    (bytes[at] === 0x40 ||
      (bytes[at] === 0x23 && shape !== Shape.NUMBER && (at === gapStart || bytes[at - 1] !== 0x23)))
  );
}

function handleEnd(bytes: Buffer, from: number, limit: number): number {
  let end = from;
  for (;;) {
    const next = bytes[end] === 0x5f ? end + 1 : end;
    if (next >= limit || nextWord(bytes, next, limit) !== next) return end;
    end = readWord(bytes, viewOf(bytes), next, limit);
  }
}

/** Gives a word before a number the role of a street, if it ends like one. */
function markCompoundStreet(bytes: Buffer, at: number): boolean {
  const profile = profiles[at]!;
  const isRare = wordOf(profile) < 3 && givenOf(profile) < 3 && familyOf(profile) < 4;
  const isWord = shapes[at] === Shape.TITLE || (shapes[at]! <= Shape.UPPER && roleOf(profile) !== Role.MARKUP);
  if (!isRare || !isWord || !hasStreetEnding(bytes, starts[at]!, ends[at]!)) return false;
  profiles[at] = COMPOUND_STREET;
  return true;
}

function readGap(bytes: Buffer, at: number, from: number, to: number): void {
  const gap = gapBetween(bytes, from, to);
  gaps[at] = gap & 15;
  signs[at] = gap >> 4;
}
