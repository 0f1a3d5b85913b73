import { wordHashes } from './words';

/** Phrases that share their last words. Reading backwards, each earlier word leads to one that is longer. */
export interface Phrase<T> {
  readonly length: number;
  /** What was added for exactly these words, in order. */
  readonly values: T[];
  /** The same without its first word. */
  readonly shorter: Phrase<T> | undefined;
  longer: Map<number, Phrase<T>> | undefined;
}

const FILTER_SHIFT = 17;

/** Finds listed phrases among hashed words. A word that ends no phrase costs one table look-up, however many are listed. */
export class Phrases<T> {
  private readonly byLastWord = new Map<number, Phrase<T>>();
  private readonly filter = new Uint8Array(1 << (32 - FILTER_SHIFT));

  /** A phrase of several words is also found written as one, as in `dateofbirth`. */
  add(phrase: string, value: T): void {
    const words = wordHashes(phrase);
    this.addWords(words, value);
    if (words.length > 1 && phrase.includes(' ')) this.addWords(wordHashes(phrase.replaceAll(' ', '')), value);
  }

  /** Where a search backwards from this word starts, if any phrase ends with it. */
  endingWith(hash: number): Phrase<T> | undefined {
    return this.filter[hash >>> FILTER_SHIFT] === 0 ? undefined : this.byLastWord.get(hash);
  }

  /** The longest phrase that ends with word `last`. */
  endingAt(hashes: ArrayLike<number>, last: number): Phrase<T> | undefined {
    let phrase = this.endingWith(hashes[last]!);
    for (let longer = phrase; longer; longer = longer.longer?.get(hashes[last - longer.length]!)) phrase = longer;
    while (phrase?.values.length === 0) phrase = phrase.shorter;
    return phrase;
  }

  private addWords(words: readonly number[], value: T): void {
    let phrase: Phrase<T> | undefined;
    for (const word of words.toReversed()) {
      if (phrase) phrase.longer ??= new Map();
      else this.filter[word >>> FILTER_SHIFT] = 1;
      const level = phrase?.longer ?? this.byLastWord;
      if (!level.has(word))
        level.set(word, { length: (phrase?.length ?? 0) + 1, values: [], shorter: phrase, longer: undefined });
      phrase = level.get(word);
    }
    if (phrase && !phrase.values.includes(value)) phrase.values.push(value);
  }
}
