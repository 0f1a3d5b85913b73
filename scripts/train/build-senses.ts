import { familyOf, firmOf, givenOf, packSense, placeOf, properOf, wordOf } from '../../lib/core/detect/tagger/profile';
import { readWords, Shape, words } from '../../lib/core/detect/text/words';
import type { LabelledText } from '../corpus';
import { random, shuffled } from './random';
import { addTo, DIMENSIONS, dot, scaled } from './word-vectors';

const GROUPS = 255;
const GROUPED_WORDS = 50_000;
const GROUPING_ROUNDS = 4;
const RANKS = [8000, 30_000, 90_000];
const LISTED_WORDS = { person: 8000, proper: 6000, plain: 16_000 };
/** The mean of a few networks is steadier than one. */
const NETWORKS = 3;
const UNITS = 32;
const EPOCHS = 8;
const LEARNING_RATE = 0.03;

type Profiles = ReadonlyMap<number, number>;
type Vectors = ReadonlyMap<number, Float32Array>;

/** How often a word stands in a person's name, in another proper noun, and elsewhere. */
interface Uses {
  readonly vector: Float32Array;
  person: number;
  proper: number;
  plain: number;
}

function countUses(texts: readonly LabelledText[], vectors: Vectors): Uses[] {
  const uses = new Map<number, Uses>();
  for (const { text, spans } of texts) {
    const bytes = Buffer.from(text);
    const count = readWords(bytes, 0, bytes.length);
    for (let word = 0; word < count; word++) {
      const hash = words.hashes[word]!;
      const vector = vectors.get(hash);
      const before = bytes.toString('utf8', 0, words.starts[word]);
      if (!vector || words.shapes[word] === Shape.INITIAL || /(?:[@#]|:\/\/)\S*$/.test(before.slice(-40))) continue;
      const span = spans.find(({ start, end }) => start <= before.length && before.length < end);
      if (!uses.has(hash)) uses.set(hash, { vector, person: 0, proper: 0, plain: 0 });
      uses.get(hash)![!span ? 'plain' : span.type === 'PERSON_NAME' ? 'person' : 'proper']++;
    }
  }
  return [...uses.values()];
}

/** The commonest words of which the lists say one thing only. */
function listedUses(profiles: Profiles, vectors: Vectors): Uses[] {
  const uses = [...vectors].map(([hash, vector]) => {
    const profile = profiles.get(hash) ?? 0;
    return {
      vector,
      person: Number(givenOf(profile) >= 3 || familyOf(profile) >= 2 || properOf(profile) === 2),
      proper: Number(placeOf(profile) >= 2 || firmOf(profile) === 1),
      plain: Number(wordOf(profile) > 0),
    };
  });
  const clear = uses.filter(({ person, proper, plain }) => person + proper + plain === 1);
  return (['person', 'proper', 'plain'] as const).flatMap((use) =>
    clear.filter((word) => word[use] === 1).slice(0, LISTED_WORDS[use]),
  );
}

/** A network with one hidden layer. Returns the log odds of a person's name and of another proper noun, against a plain word. */
function fitOdds(uses: readonly Uses[]): (vector: Float32Array) => [person: number, proper: number] {
  const units = Array.from({ length: UNITS }, () => ({
    weights: Float32Array.from({ length: DIMENSIONS }, () => random() - 0.5),
    bias: 0,
    value: 0,
    person: 0.2 * (random() - 0.5),
    proper: 0.2 * (random() - 0.5),
  }));
  const oddsOf = (vector: Float32Array): [number, number] => {
    let [person, proper] = [0, 0];
    for (const unit of units) {
      unit.value = Math.max(0, unit.bias + dot(unit.weights, vector));
      person += unit.value * unit.person;
      proper += unit.value * unit.proper;
    }
    return [person, proper];
  };
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = LEARNING_RATE * (1 - epoch / EPOCHS);
    for (const { vector, person, proper, plain } of shuffled(uses)) {
      const [asPerson, asProper] = oddsOf(vector).map(Math.exp) as [number, number];
      const [seen, total] = [person + proper + plain, 1 + asPerson + asProper];
      const toPerson = rate * (person / seen - asPerson / total);
      const toProper = rate * (proper / seen - asProper / total);
      for (const unit of units) {
        if (unit.value === 0) continue;
        const step = toPerson * unit.person + toProper * unit.proper;
        addTo(unit.weights, vector, step);
        unit.bias += step;
        unit.person += toPerson * unit.value;
        unit.proper += toProper * unit.value;
      }
    }
  }
  return oddsOf;
}

function nearest(centres: readonly Float32Array[], vector: Float32Array): number {
  const closeness = centres.map((centre) => dot(centre, vector));
  return closeness.indexOf(Math.max(...closeness));
}

/** The centres that k-means finds. */
function groupCentres(vectors: readonly Float32Array[]): Float32Array[] {
  let centres = shuffled(vectors).slice(0, GROUPS);
  for (let round = 0; round < GROUPING_ROUNDS; round++) {
    const sums = centres.map((centre) => centre.slice());
    for (const vector of vectors) addTo(sums[nearest(centres, vector)]!, vector, 1);
    centres = sums.map(scaled);
  }
  return centres;
}

const band = (value: number, most: number) => Math.max(1, Math.min(most, Math.round(value)));

/** Boils each word's vector down to a few bits, so that the model can judge words that it never saw labelled. */
export function buildSenses(texts: readonly LabelledText[], profiles: Profiles, vectors: Vectors): Map<number, number> {
  const uses = [...countUses(texts, vectors), ...listedUses(profiles, vectors)];
  const networks = Array.from({ length: NETWORKS }, () => fitOdds(uses));
  const centres = groupCentres([...vectors.values()].slice(0, GROUPED_WORDS));
  const senseOf = (vector: Float32Array, rank: number) => {
    const odds = networks.map((oddsOf) => oddsOf(vector));
    const mean = (at: 0 | 1) => odds.reduce((sum, pair) => sum + pair[at], 0) / NETWORKS;
    const [person, proper] = [mean(0), mean(1)];
    return packSense({
      person: band(9 + 1.2 * (person - Math.log1p(Math.exp(proper))), 15),
      amongNames: band(3.5 + 0.8 * (person - proper), 7),
      rarity: RANKS.filter((least) => rank >= least).length,
      group: 1 + nearest(centres, vector),
    });
  };
  return new Map([...vectors].map(([hash, vector], rank) => [hash, senseOf(vector, rank)]));
}
