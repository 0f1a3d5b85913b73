import type { Cell, Pass } from '../find/cell';
import { findInOtherScripts } from '../non-latin/pass';
import { byteSet, runEnd } from '../text/bytes';
import { readWords, Shape, WordSet, words } from '../text/words';
import { isPlainFullName } from './full-name';
import type { TagSettings } from './reporter';
import { tag } from './tagger';

const SHORTEST_NAME = 2;
const SHORTEST_SENTENCE = 8;
const STRICTNESS = 0.7;
const FULL_NAME = /^[^ \d&]+(?: [^ \d&]+){1,3}$/;
const BELOW_LETTERS = byteSet(/[^A-\xff]/);
const LETTERS = byteSet(/[a-z]/i);
const LONGEST_LABEL = 16;

/** Words that sentences have and the names of towns, firms and products lack. */
const SENTENCE_WORDS =
  new WordSet(`i me my we he him his she her they them their you is are was were been has have had said
  says told asked please ask call called contact spoke speak sent send signed per by thanks dear hi hello attn mr mrs ms`);
const CONNECTORS = new WordSet('della delle degli sous sobre upon near');
const LINKS = new WordSet('to at for via saw met got');

function isSentence({ bytes, start, end }: Cell): boolean {
  if (end - start < SHORTEST_SENTENCE) return false;
  let spaces = 0;
  for (let at = start; at < end && spaces < 2; at++) if (bytes[at]! <= 0x20) spaces++;
  if (spaces < 2) return false;
  const count = readWords(bytes, start, end, LONGEST_LABEL + 1);
  let small = 0;
  let capitalised = 0;
  for (let word = 0; word < count; word++) {
    const hash = words.hashes[word]!;
    const from = words.starts[word]!;
    if (words.shapes[word] === Shape.TITLE) capitalised++;
    if (from > start && bytes[from - 1]! > 0x20) continue;
    if (SENTENCE_WORDS.has(hash) && (words.shapes[word] !== Shape.UPPER || word + 1 < count)) return true;
    if (
      words.shapes[word] === Shape.LOWER &&
      !CONNECTORS.has(hash) &&
      (words.ends[word]! - from > 3 || LINKS.has(hash))
    )
      small++;
  }
  return count > LONGEST_LABEL || small >= 3 || (small > 0 && capitalised >= 2);
}

/** Which cells the tagger reads: all; all of two words or more; only sentences; or also cells that are one full name, a plain one or any. */
export type TagScope = 'all' | 'all but lone words' | 'sentences' | 'sentences and plain names' | 'sentences and names';

/** Finds names and addresses. The model loads on first use. */
export function taggerPass(settings: TagSettings, scope: TagScope): Pass {
  const strict = { ...settings, address: -1, lean: settings.lean - STRICTNESS };
  return (cell) => {
    const { found, start, end } = cell;
    if (end - start < SHORTEST_NAME || runEnd(cell.bytes, start, end, BELOW_LETTERS) === end) return;
    if (scope === 'all but lone words' && runEnd(cell.bytes, start, end, LETTERS) === end) return;
    if (scope === 'all' || scope === 'all but lone words' || isSentence(cell)) {
      if (found.count > 1) found.merge();
      tag(cell, settings);
    } else if (scope !== 'sentences' && settings.name >= 0 && isPlainFullName(cell.bytes, start, end)) {
      found.add(settings.name, start, end, 'is a common given name and family name');
    } else if (scope === 'sentences and names' && found.count === 0 && FULL_NAME.test(cell.window(start, start + 80))) {
      tag(cell, strict);
      if (found.triples[1] !== start || found.triples[2]! < end - 1) found.count = 0;
    }
    findInOtherScripts(cell, settings);
  };
}
