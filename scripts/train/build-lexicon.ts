import { bucketOf, Layout, lexicon, placeInLexicon, salts } from '../../lib/core/detect/tagger/lexicon';

type ByHash = ReadonlyMap<number, number>;

/** Fills the tagger's lexicon. The largest buckets choose their salts first, while most slots are free. */
export function buildLexicon(profiles: ByHash, senses: ByHash): void {
  const buckets = Array.from(salts, (): number[] => []);
  for (const hash of new Set([...profiles.keys(), ...senses.keys()])) buckets[bucketOf(hash)]!.push(hash);
  const taken = new Set<number>();
  const fits = (places: number[]) => places.every((place, at) => !taken.has(place) && places.indexOf(place) === at);
  for (const hashes of buckets.sort((a, b) => b.length - a.length)) {
    while (!fits(hashes.map(placeInLexicon))) {
      if (++salts[bucketOf(hashes[0]!)]! > 0xffff) throw new Error('The lexicon is full. Give it more slots.');
    }
    for (const hash of hashes) {
      const place = placeInLexicon(hash);
      taken.add(place);
      lexicon[place] = ((senses.get(hash) ?? 0) << Layout.CHECK_BITS) | (hash & Layout.CHECK);
      lexicon[place + 1] = profiles.get(hash) ?? 0;
    }
  }
}
