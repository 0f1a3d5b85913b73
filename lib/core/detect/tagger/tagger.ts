import type { Cell } from '../find/cell';
import { Shape } from '../text/words';
import { lazyAsset } from './assets';
import { candidates, chooseCandidates } from './candidates';
import { describe, Feature, SLOT_BITS, slotOf, values } from './features';
import { Gap } from './gap';
import { loadLexicon } from './lexicon';
import { wordOf } from './profile';
import { report, Tag, type TagSettings, tags } from './reporter';
import { readTokens, TOKEN_SLOTS, tokens } from './tokens';

/** A weight of 1 as it is stored. Each slot holds two: for a name in its low half, for an address in its high half. */
export const WEIGHT_UNIT = 64;

// Tokens at each side of a cut in a long cell, which are context only.
const MARGIN = 48;
const NEVER = -1e8;

const low = (packed: number) => (packed << 16) >> 16;
const high = (packed: number) => (packed + 0x8000) >> 16;

const { starts, hashes, shapes, profiles, gaps } = tokens;
const { list, chosen } = candidates;
const weights = new Int32Array(1 << SLOT_BITS);
/** For each candidate and tag, the best tag of the candidate before. */
const cameFrom = new Uint8Array(3 * TOKEN_SLOTS);
const names = new Int32Array(64);
const loadWeights = lazyAsset('weights.bin', weights);

/** Finds names and street addresses with a linear-chain model. The cell's findings so far must be in order. */
export function tag({ bytes, start, end, found }: Cell, settings: TagSettings): void {
  loadLexicon();
  loadWeights();
  const foundBefore = found.count;
  let passed = 0;
  for (let from = start, reported = start; ; ) {
    while (passed < foundBefore && found.triples[3 * passed + 2]! <= from) passed++;
    readTokens(bytes, from, end, found, passed, foundBefore);
    // A long cell is read in stretches that overlap, so that every token is judged with its context.
    const until = tokens.isCut ? starts[tokens.end - MARGIN]! : end;
    const count = chooseCandidates();
    if (count > 0 && decode(count, settings.lean * WEIGHT_UNIT)) {
      spreadNames(count);
      report(count, found, settings, reported, until);
    }
    if (!tokens.isCut) return;
    from = starts[tokens.end - 2 * MARGIN]!;
    reported = until;
  }
}

/** Gives the candidates their best sequence of tags. Returns whether any is a name or address. */
function decode(count: number, lean: number): boolean {
  let other = 0;
  let name = NEVER;
  let address = NEVER;
  let ofRun = 0;
  for (let index = 0; index < count; index++) {
    const at = list[index]!;
    if (describe(at)) {
      ofRun = 0;
      for (let of = 0; of < Feature.FIRST_OWN; of++) ofRun = (ofRun + weights[slotOf(of, values[of]!)]!) | 0;
    }
    let own = ofRun;
    for (let of = Feature.FIRST_OWN; of < Feature.FIRST_LINK; of++) own = (own + weights[slotOf(of, values[of]!)]!) | 0;
    let afterName = 0;
    let afterAddress = 0;
    for (let of = Feature.FIRST_LINK; of < Feature.COUNT && chosen[at - 1] === 1; of++) {
      const slot = slotOf(of, values[of]!);
      afterName = (afterName + weights[slot]!) | 0;
      afterAddress = (afterAddress + weights[slot ^ 1]!) | 0;
    }
    const nextOther = best(3 * index, other, name, address);
    const nextName = best(3 * index + 1, other, name + low(afterName), address + low(afterAddress));
    const nextAddress = best(3 * index + 2, other, name + high(afterName), address + high(afterAddress));
    other = nextOther;
    name = nextName + low(own) + lean;
    address = nextAddress + high(own) + lean;
  }
  let tag = other >= name && other >= address ? Tag.OTHER : name >= address ? Tag.NAME : (Tag.ADDRESS as number);
  let any = 0;
  for (let index = count - 1; index >= 0; index--) {
    any |= tags[list[index]!] = tag;
    tag = cameFrom[3 * index + tag]!;
  }
  return any !== 0;
}

function best(entry: number, other: number, name: number, address: number): number {
  const most = Math.max(other, name, address);
  cameFrom[entry] = most === other ? Tag.OTHER : most === name ? Tag.NAME : Tag.ADDRESS;
  return most;
}

/** A word that is a name in one place is a name where it stands alone elsewhere in the text. */
function spreadNames(count: number): void {
  if (tokens.end < 16) return;
  let known = 0;
  for (let index = 0; index < count && known < names.length; index++) {
    const at = list[index]!;
    if (tags[at] === Tag.NAME && shapes[at] === Shape.TITLE && wordOf(profiles[at]!) < 4) names[known++] = hashes[at]!;
  }
  for (let index = 0; index < count && known > 0; index++) {
    const at = list[index]!;
    if (tags[at] !== Tag.OTHER || shapes[at] !== Shape.TITLE) continue;
    let name = 0;
    while (name < known && names[name] !== hashes[at]) name++;
    if (name === known) continue;
    if (chosen[at + 1] === 0 || gaps[at + 1]! > Gap.HYPHEN) tags[at] = Tag.NAME;
  }
}
