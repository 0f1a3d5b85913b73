import { readWords, Shape, words } from '../text/words';
import { loadLexicon, profileOf } from './lexicon';
import { familyOf, firmOf, givenOf, pairHash, placeOf, Role, roleOf, wordOf } from './profile';

const SHORTEST = 6;
const LONGEST = 32;

const isGiven = (profile: number) => givenOf(profile) >= (wordOf(profile) < 3 ? 4 : 7) && placeOf(profile) < 5;

function isFamily(profile: number): boolean {
  const role = roleOf(profile);
  const isOther = role === Role.STREET || role === Role.SITE || role === Role.FIRM || placeOf(profile) > 4;
  return !isOther && familyOf(profile) >= (wordOf(profile) < 3 ? 3 : 7);
}

/** Whether a cell is a common given name, perhaps an initial, and a family name, and is no known town or firm. */
export function isPlainFullName(bytes: Buffer, start: number, end: number): boolean {
  if (end - start < SHORTEST || end - start > LONGEST || bytes[end - 1]! < 0x41) return false;
  const count = readWords(bytes, start, end, 4);
  const { hashes, shapes, ends } = words;
  if (count !== (shapes[1] === Shape.INITIAL ? 3 : 2) || bytes[ends[0]!] !== 0x20) return false;
  if (shapes[0]! > Shape.UPPER || shapes[0] !== shapes[count - 1]) return false;
  loadLexicon();
  if (!isGiven(profileOf(hashes[0]!)) || !isFamily(profileOf(hashes[count - 1]!))) return false;
  const pair = profileOf(pairHash(hashes[0]!, hashes[count - 1]!));
  return placeOf(pair) === 0 && firmOf(pair) === 0;
}
