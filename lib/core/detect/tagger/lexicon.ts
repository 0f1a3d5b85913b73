import { stir } from '../text/word-hash';
import { lazyAsset } from './assets';

export enum Layout {
  BUCKET_BITS = 17,
  SLOT_BITS = 19,
  /** The bits of a hash that are stored, below the word's sense, to tell it from words that are not listed. */
  CHECK_BITS = 15,
  CHECK = (1 << CHECK_BITS) - 1,
}

/**
 * A perfect hash table of what is known of words. Each slot is a sense and a profile. After the slots, each bucket of
 * hashes has a salt that sends its words to slots of their own, so a look-up needs no search and no branch.
 */
export const lexicon = new Int32Array((2 << Layout.SLOT_BITS) + (1 << (Layout.BUCKET_BITS - 1)));
export const salts = new Uint16Array(lexicon.buffer, 8 << Layout.SLOT_BITS);

/** Call it before any look-up. */
export const loadLexicon = lazyAsset('lexicon.bin', lexicon);

export const bucketOf = (hash: number): number => hash >>> (32 - Layout.BUCKET_BITS);

export const placeInLexicon = (hash: number): number =>
  (stir(hash ^ salts[bucketOf(hash)]!) >>> (32 - Layout.SLOT_BITS)) << 1;

/** All ones when the word is the one at this place, else 0. */
export const listedAt = (place: number, hash: number): number => (((lexicon[place]! ^ hash) & Layout.CHECK) - 1) >> 31;
export const senseAt = (place: number): number => lexicon[place]! >>> Layout.CHECK_BITS;
export const profileAt = (place: number): number => lexicon[place + 1]!;

/** 0 for a word that is not listed. */
export function profileOf(hash: number): number {
  const place = placeInLexicon(hash);
  return profileAt(place) & listedAt(place, hash);
}
