import type { Keywords } from '../find/keywords';
import type { Spans } from '../model';
import { Shape } from '../text/words';
import { candidates } from './candidates';
import { Gap } from './gap';
import { isNamesake } from './namesakes';
import { familyOf, Role, roleOf, wordOf } from './profile';
import { PADDING, TOKEN_SLOTS, tokens } from './tokens';

export enum Tag {
  OTHER = 0,
  NAME = 1,
  ADDRESS = 2,
}

/** What to report, by entity index or -1, and how far to lean towards finding it, in log odds. */
export interface TagSettings {
  readonly name: number;
  readonly address: number;
  readonly lean: number;
  readonly keywords: Keywords;
}

const { starts, ends, hashes, shapes, profiles, gaps, entities } = tokens;
const { list, chosen } = candidates;

/** The tag of each token that is a candidate. */
export const tags = new Uint8Array(TOKEN_SLOTS);

/** Turns `count` tagged candidates into findings, and adds those that touch the bytes from `from` up to `to`. */
export function report(count: number, found: Spans, settings: TagSettings, from: number, to: number): void {
  for (let index = 0; index < count; index++) {
    const first = list[index]!;
    const tag = tags[first]!;
    if (tag === Tag.OTHER) continue;
    let last = first;
    let hasWord = isWord(first);
    while (
      chosen[last + 1] === 1 &&
      tags[last + 1] === tag &&
      (tag === Tag.ADDRESS || continuesName(first, last + 1))
    ) {
      last = list[++index]!;
      hasWord ||= isWord(last);
    }
    if (ends[last]! <= from || starts[first]! >= to || !hasWord) continue;
    if (
      tag === Tag.NAME &&
      settings.name >= 0 &&
      !isKeyword(first, last, settings.keywords) &&
      !isNamesake(first, last)
    ) {
      found.add(settings.name, starts[nameStart(first)]!, ends[nameEnd(last)]!, "reads as a person's name");
    } else if (tag === Tag.ADDRESS && settings.address >= 0 && locates(first, last)) {
      const hasLead = gaps[first]! <= Gap.DOT_SPACE && shapes[first] !== Shape.NUMBER && leadsStreet(first - 1);
      found.add(
        settings.address,
        starts[hasLead ? first - 1 : first]!,
        ends[lastJoined(last)]!,
        'reads as a street address',
      );
    }
  }
}

/** Whether a token is more than an initial, a number or a particle such as `van`. */
function isWord(at: number): boolean {
  if (shapes[at] === Shape.LOWER) return roleOf(profiles[at]!) !== Role.PARTICLE;
  return shapes[at] !== Shape.INITIAL && shapes[at] !== Shape.NUMBER;
}

/** Takes in what belongs before a name: the `Mc` of `McDermott`, and initials. */
function nameStart(from: number): number {
  let first = from;
  if (gaps[first] === Gap.NONE && shapes[first - 1] === Shape.TITLE && starts[first]! - starts[first - 1]! <= 3)
    first--;
  const isDotted = gaps[first] === Gap.DOT || gaps[first] === Gap.DOT_SPACE;
  return isDotted && shapes[first] === Shape.INITIAL && shapes[first - 1] === Shape.INITIAL ? first - 1 : first;
}

/** Takes in the rest of `Ji-woo` and `Neil-Park`, but not of `Obama-era`. */
function nameEnd(last: number): number {
  const next = last + 1;
  if (gaps[next] !== Gap.HYPHEN) return last;
  const isName = shapes[next] === Shape.TITLE && familyOf(profiles[next]!) > 3;
  return isName || (shapes[next]! <= Shape.TITLE && wordOf(profiles[next]!) < 4) ? next : last;
}

/** The last token of what is written as one, as `95a` and `7/3` are. */
function lastJoined(from: number): number {
  const isJoined = (gap: Gap) => gap === Gap.NONE || gap === Gap.HYPHEN || gap === Gap.GLUE;
  let last = from;
  while (
    last + 1 < tokens.end &&
    last - from < PADDING &&
    isJoined(gaps[last + 1]!) &&
    shapes[last + 1]! <= Shape.NUMBER
  )
    last++;
  return last;
}

/** Whether a token is a word such as `Av.` or `Rua`, which stands before a street's name. */
function leadsStreet(at: number): boolean {
  const profile = profiles[at]!;
  return roleOf(profile) === Role.STREET && wordOf(profile) < 3;
}

/** A town alone is no street address: that takes a number, or a street with a name. */
function locates(first: number, last: number): boolean {
  // `Row 1234` and `Drive 2` count things.
  const opensEveryday = roleOf(profiles[first]!) === Role.STREET && wordOf(profiles[first]!) >= 4;
  if (opensEveryday && last === first + 1 && shapes[last] === Shape.NUMBER) return false;
  let hasNumber = false;
  let hasWord = false;
  for (let at = first; at <= last && last > first; at++) {
    const role = roleOf(profiles[at]!);
    if (role === Role.STREET || role === Role.UNIT) return true;
    hasNumber ||= shapes[at] === Shape.NUMBER;
    hasWord ||= shapes[at] !== Shape.NUMBER && ends[at]! - starts[at]! > 3;
  }
  return hasNumber && hasWord;
}

/** Whether the words are the keyword of a finding after them, as `NINO` is before a National Insurance number. */
function isKeyword(first: number, last: number, keywords: Keywords): boolean {
  for (let at = last + 1; at <= last + PADDING; at++) {
    if (shapes[at] === Shape.FOUND) return at - keywords.lengthOfKeyword(hashes, at - 1, entities[at]!) <= first;
  }
  return false;
}

/** `Okonkwo, Marta` is one person; `Ida, Lars, Priya` are three. */
function continuesName(first: number, at: number): boolean {
  const gap = gaps[at]!;
  if (gap === Gap.DOT_SPACE) return shapes[at - 1] === Shape.INITIAL || roleOf(profiles[at - 1]!) !== Role.NONE;
  if (gap !== Gap.COMMA) return gap < Gap.COMMA;
  const isNameAt = (place: number) => chosen[place] === 1 && tags[place] === Tag.NAME;
  return first === at - 1 && !isNameAt(first - 1) && !(gaps[at + 1] === Gap.COMMA && isNameAt(at + 1));
}
