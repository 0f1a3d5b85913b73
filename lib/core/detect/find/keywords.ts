import { HARMLESS_KEYWORDS, VERSION_KEYWORDS } from '../common-types';
import type { EntityType } from '../entity-type';
import { Byte, byteSet, isDigit } from '../text/bytes';
import { type Phrase, Phrases } from '../text/phrases';
import { nextWord, readWords, Shape, WordSet, words } from '../text/words';
import type { Cell } from './cell';
import { earlier, hasEarlier, lookBackFrom } from './earlier-words';

/** What a keyword says of a value near it. With no `type`, it says that the value is harmless. */
export interface Label {
  readonly type?: EntityType;
  readonly entity: number;
  /** How many words may stand between the keyword and the value. */
  readonly reach: number;
  readonly reason: string;
}

export const NO_LABELS: readonly Label[] = [];
/** Says that a dotted number is a version, which is all that can make an IP address harmless. */
export const VERSION: Label = { type: undefined, entity: -1, reach: 0, reason: '' };
const HARMLESS: Label = { ...VERSION };

export const areHarmless = (labels: readonly Label[]): boolean => labels.length > 0 && labels[0]!.type === undefined;

export const KEYWORD_REACH = 7;
export const HINT_REACH = 3;
const isKeyword = (label: Label) => label.reach === KEYWORD_REACH;
const BYTES_AFTER = 32;
const WORDS_AFTER = 5;
const LONG_NUMBER = 5;

/** Words that do not count as distance: markup, and the rest of a label such as `order no.` */
const FILLERS = new WordSet(
  'number numbers no num nr nbr id code td th tr type str string int value b span quot s and or',
);
const SHORTENED = new WordSet('ref ver rev inv conf cat');
const PARTS = byteSet(/[,;.!?\r\n]/);
const LINKS = new WordSet(
  'is its was at on to me us him her them my via back now under using with from into for al au unter para',
);
const OPENS_LABEL = /^(?: ?[([]| is | was |-| ?$| (?=\w+(?:$|[,;\r\n\\])))/;

/** Finds the keywords around a value. The cost does not grow with the number of types. */
export class Keywords {
  private readonly phrases = new Phrases<Label>();

  constructor(types: readonly EntityType[], entityOf: (name: string) => number) {
    for (const type of types) {
      const add = (keyword: string, reach: number) =>
        this.phrases.add(keyword, { type, entity: entityOf(type.name), reach, reason: `stands by "${keyword}"` });
      for (const keyword of type.keywords) add(keyword, KEYWORD_REACH);
      for (const hint of type.hints ?? []) add(hint, HINT_REACH);
    }
    for (const keyword of HARMLESS_KEYWORDS)
      this.phrases.add(keyword, VERSION_KEYWORDS.includes(keyword) ? VERSION : HARMLESS);
  }

  /**
   * The labels within `reach` words before `at`, nearest first. A keyword serves one value, or one list of them.
   * A harmless one ends the search.
   */
  before(cell: Cell, at: number, reach = KEYWORD_REACH): readonly Label[] {
    const { hashes } = earlier;
    lookBackFrom(cell, at);
    let labels = NO_LABELS;
    let distance = 0;
    let isParted = false;
    let hasKey = false;
    // A hint counts in `call Ida on 5550147`, but not in `call duration 5550147`.
    let isLinked = true;
    let isList = true;
    for (let word = 0; distance <= reach && hasEarlier(cell, word); word++) {
      const sign = earlier.signs[word]!;
      if (sign === Byte.COLON || sign === Byte.EQUALS) {
        // The key of an earlier field says nothing of this one.
        if (hasKey && distance > 0) break;
        hasKey = true;
      }
      const isFiller = FILLERS.has(hashes[word]!);
      isParted ||= PARTS[sign] === 1 && !(sign === Byte.DOT && (isFiller || SHORTENED.has(hashes[word]!)));
      for (let phrase = this.phraseEndingAt(cell, word); phrase; phrase = phrase.shorter) {
        const { values } = phrase;
        if (values.length === 0) continue;
        if (values[0]!.type === undefined) {
          if (labels.length > 0 || isParted) break;
          if (distance === 0) return values;
          // In `your PIN is 4471`, only a keyword close by still counts.
          if (distance === 1) distance = HINT_REACH;
          break;
        }
        const reaching = distance <= HINT_REACH && isLinked ? values : values.filter(isKeyword);
        labels = labels.length === 0 ? reaching : labels.concat(reaching);
      }
      if (earlier.shapes[word] === Shape.NUMBER) {
        const isValue =
          earlier.lengths[word]! >= LONG_NUMBER ||
          (hasEarlier(cell, word + 1) && earlier.shapes[word + 1] === Shape.NUMBER);
        if (isValue && !isList) break;
      } else if (!isFiller) {
        if (isList && !LINKS.has(hashes[word]!)) {
          isList = false;
          isLinked = distance > 0 || earlier.shapes[word] === Shape.TITLE;
        }
        distance++;
      }
    }
    return labels;
  }

  /** The labels that directly follow a value, as in `555 0147 (mobile)` or `488839667 is my passport number`. */
  after(cell: Cell, at: number): readonly Label[] {
    const end = Math.min(cell.end, at + BYTES_AFTER);
    const start = nextWord(cell.bytes, at, end);
    const count = isDigit(cell.at(start)) ? 0 : readWords(cell.bytes, start, end, WORDS_AFTER);
    for (let word = 0; word < count && words.shapes[word] !== Shape.NUMBER; word++) {
      const labels = this.phrases.endingAt(words.hashes, word)?.values;
      if (!labels) continue;
      const isBeside = word === 0;
      const named = labels.filter((label) => label.reach === KEYWORD_REACH || (isBeside && label.type));
      return OPENS_LABEL.test(cell.window(at, at + BYTES_AFTER)) ? named : [];
    }
    return [];
  }

  /** Whether the last word before `at` is a keyword of this type. */
  endsAt(cell: Cell, at: number, entity: number): boolean {
    lookBackFrom(cell, at);
    return hasEarlier(cell, 0) && this.phraseEndingAt(cell, 0)?.values[0]?.entity === entity;
  }

  /** How many words the keyword of this type has that ends with word `last`, or 0. */
  lengthOfKeyword(hashes: Int32Array, last: number, entity: number): number {
    const phrase = this.phrases.endingAt(hashes, last);
    return phrase?.values.some((label) => label.entity === entity) ? phrase.length : 0;
  }

  /** Whether a word is part of a label, and so not part of the value after it. */
  isKeyword(cell: Cell, start: number, end: number): boolean {
    readWords(cell.bytes, start, end, 1);
    const hash = words.hashes[0]!;
    return FILLERS.has(hash) || LINKS.has(hash) || this.phrases.endingAt(words.hashes, 0) !== undefined;
  }

  /** The longest phrase, listed or on the way to one, that ends with one of the earlier words. */
  private phraseEndingAt(cell: Cell, word: number): Phrase<Label> | undefined {
    let phrase = this.phrases.endingWith(earlier.hashes[word]!);
    while (phrase?.longer && hasEarlier(cell, word + phrase.length)) {
      const longer = phrase.longer.get(earlier.hashes[word + phrase.length]!);
      if (!longer) break;
      phrase = longer;
    }
    return phrase;
  }
}
