import { compilePattern } from '../../pattern';
import type { CustomType } from '../spec';
import { Phrases } from '../text/phrases';
import { MOST_WORDS, readWords, wordHashes, words } from '../text/words';
import type { Cell, Pass } from './cell';

const CONTEXT_BYTES = 100;
const LONGEST_PHRASE = 64;

function phrasesOf(list: readonly string[]): Phrases<true> {
  const phrases = new Phrases<true>();
  for (const phrase of list) phrases.add(phrase, true);
  return phrases;
}

function holdsPhrase(phrases: Phrases<true>, hashes: ArrayLike<number>, from: number, to: number): boolean {
  for (let last = from; last < to; last++) if (phrases.endingAt(hashes, last)) return true;
  return false;
}

function isNear(phrases: Phrases<true>, cell: Cell, start: number, end: number): boolean {
  const from = Math.max(cell.start, start - CONTEXT_BYTES);
  const to = Math.min(cell.end, end + CONTEXT_BYTES);
  // The edges of the window may cut a word.
  const before = readWords(cell.bytes, from, start);
  if (holdsPhrase(phrases, words.hashes, from > cell.start ? 1 : 0, before)) return true;
  const after = readWords(cell.bytes, end, to);
  return holdsPhrase(phrases, words.hashes, 0, after - (to < cell.end ? 1 : 0));
}

/** Finds a user's pattern, given a column's header. */
export function customPass({ regex, contextWords }: CustomType, entity: number): (header: string) => Pass {
  const pattern = compilePattern(regex);
  const context = contextWords && phrasesOf(contextWords);
  return (header) => {
    const hashes = wordHashes(header);
    const needed = context && !holdsPhrase(context, hashes, 0, hashes.length) ? context : undefined;
    const reason = context ? 'matches a custom pattern, by a context word' : 'matches a custom pattern';
    return (cell) =>
      pattern.eachSpan(cell.bytes, cell.start, cell.end, (start, end) => {
        if (end > start && (!needed || isNear(needed, cell, start, end))) cell.found.add(entity, start, end, reason);
      });
  };
}

/** Finds listed words and phrases, whatever their case, accents and punctuation. */
export function denyPass(list: readonly string[], entity: number): Pass {
  const phrases = phrasesOf(list);
  return ({ bytes, start, end, found }) => {
    for (let from = start; ; from = words.starts[MOST_WORDS - LONGEST_PHRASE]!) {
      const count = readWords(bytes, from, end);
      for (let last = 0; last < count; last++) {
        const length = phrases.endingAt(words.hashes, last)?.length;
        if (length) found.add(entity, words.starts[last + 1 - length]!, words.ends[last]!, 'is in privacy.deny');
      }
      if (count < MOST_WORDS) return;
    }
  };
}

/** Tells whether some text is one of the listed values, whatever its case, width, spaces and punctuation. */
export function allowList(list: readonly string[]): (bytes: Buffer, start: number, end: number) => boolean {
  const fold = (text: string) =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}@]/gu, '');
  const allowed = new Set(list.map(fold));
  // Text in which nothing is left to compare is not the listed value.
  allowed.delete('');
  return (bytes, start, end) => allowed.has(fold(bytes.toString('utf8', start, end)));
}

/** Takes back the findings that are listed values. */
export function allowPass(list: readonly string[]): Pass {
  const isAllowed = allowList(list);
  return ({ bytes, found }) => {
    const { count, triples, reasons } = found;
    found.count = 0;
    for (let index = 0; index < count; index++) {
      const start = triples[index * 3 + 1]!;
      const end = triples[index * 3 + 2]!;
      if (!isAllowed(bytes, start, end)) found.add(triples[index * 3]!, start, end, reasons[index]);
    }
  };
}
