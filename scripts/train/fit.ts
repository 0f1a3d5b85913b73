import { createDetector } from '../../lib/core/detect/detector';
import { Spans } from '../../lib/core/detect/model';
import { candidates, chooseCandidates } from '../../lib/core/detect/tagger/candidates';
import { describe, values as described, Feature, SLOT_BITS, slotOf } from '../../lib/core/detect/tagger/features';
import { Role, roleOf } from '../../lib/core/detect/tagger/profile';
import { Tag } from '../../lib/core/detect/tagger/reporter';
import { WEIGHT_UNIT } from '../../lib/core/detect/tagger/tagger';
import { readTokens, tokens } from '../../lib/core/detect/tagger/tokens';
import type { LabelledText } from '../corpus';
import { Field } from './field';
import { shuffled } from './random';

const EPOCHS = 4;
const FEWEST_SIGHTINGS = 10;
/** Made-up text is more regular than real text, so it counts for less. */
const MADE_UP_WEIGHT = 0.25;
const TAGS: Readonly<Record<string, number>> = { PERSON_NAME: Tag.NAME, STREET_ADDRESS: Tag.ADDRESS };

/** Neighbouring candidates, with their features and right tags. */
interface Chain {
  readonly values: Int32Array;
  readonly tags: readonly number[];
}

export function chainsOf(texts: readonly LabelledText[]): Chain[] {
  const entities = ['EMAIL', 'PHONE_NUMBER', 'CREDIT_CARD', 'USA_SSN', 'IP_ADDRESS', 'IBAN_CODE'];
  const scan = createDetector({ entities }).scanner({ header: '' });
  const found = new Spans();
  return texts.flatMap(({ text, spans }) => {
    const bytes = Buffer.from(text);
    const tagsByByte = new Uint8Array(bytes.length);
    const position = (offset: number) => Buffer.byteLength(text.slice(0, offset));
    for (const { type, start, end } of spans) tagsByByte.fill(TAGS[type] ?? Tag.OTHER, position(start), position(end));
    scan(bytes, 0, bytes.length, found);
    readTokens(bytes, 0, bytes.length, found, 0, found.count);

    const chains: { values: number[]; tags: number[] }[] = [];
    for (const at of candidates.list.subarray(0, chooseCandidates())) {
      if (candidates.chosen[at - 1] === 0) chains.push({ values: [], tags: [] });
      describe(at);
      const tag = tagsByByte[tokens.starts[at]!]!;
      chains.at(-1)!.values.push(...described);
      chains.at(-1)!.tags.push(tag === Tag.NAME && roleOf(tokens.profiles[at]!) === Role.TITLE ? Tag.OTHER : tag);
    }
    return chains.map(({ values, tags }) => ({ values: Int32Array.from(values), tags }));
  });
}

/** Turns values into slots. A rare value gets none: its weight would be noise for the others that share its slot. */
function slotter(chains: readonly Chain[]): (chain: Chain) => Int32Array {
  const sightings = new Uint8ClampedArray(1 << 26);
  const counterOf = (value: number, at: number) =>
    Math.imul(value + (at % Feature.COUNT) * 0x1b873593, 0xcc9e2d51) >>> 6;
  for (const { values } of chains) for (let at = 0; at < values.length; at++) sightings[counterOf(values[at]!, at)]!++;
  return ({ values }) =>
    values.map((value, at) =>
      sightings[counterOf(value, at)]! < FEWEST_SIGHTINGS ? -1 : slotOf(at % Feature.COUNT, value),
    );
}

/** Fits the model, and returns its weights as they are stored. */
export function fit(real: readonly Chain[], madeUp: readonly Chain[]): Int32Array {
  const chains = [...real, ...madeUp];
  const slotsOf = slotter(chains);
  const examples = chains.map((chain, at) => ({
    slots: slotsOf(chain),
    tags: chain.tags,
    weight: at < real.length ? 1 : MADE_UP_WEIGHT,
  }));
  const field = new Field();
  // The result is the mean of the weights after each epoch but the first, which is steadier than the last.
  const sums = new Float32Array(field.weights.length);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { slots, tags, weight } of shuffled(examples)) field.learn(slots, tags, weight);
    for (let at = 0; epoch > 0 && at < sums.length; at++) sums[at]! += field.weights[at]!;
  }
  const stored = (at: number) => Math.round((sums[at]! / (EPOCHS - 1)) * WEIGHT_UNIT);
  return Int32Array.from({ length: 1 << SLOT_BITS }, (_, slot) => stored(2 * slot) + (stored(2 * slot + 1) << 16));
}
