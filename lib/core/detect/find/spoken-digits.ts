import { byteSet, runEnd, runStart, viewOf } from '../text/bytes';
import { readWords, wordHashes, words } from '../text/words';
import type { Cell, Pass } from './cell';
import { passesLuhn } from './checksums';
import { areHarmless, type Keywords } from './keywords';

/** The words for 0 to 9 in English, Spanish, French, German, Italian and Portuguese. */
const LANGUAGES = [
  'zero/oh one two three four five six seven eight nine',
  'cero uno dos tres cuatro cinco seis siete ocho nueve',
  'zéro un deux trois quatre cinq six sept huit neuf',
  'null eins zwei/zwo drei vier fünf sechs sieben acht neun',
  'zero uno due tre quattro cinque sei sette otto nove',
  'zero um dois três quatro cinco seis/meia sete oito nove',
].map((language) => language.split(' ').map((spellings) => spellings.split('/')));
const REPEATS = { double: 2, triple: 3 };
const GAPS = [' ', ', ', '-'];
const GAP = /^(?:,? |-)$/;
const IN_NUMBER = byteSet(/[a-z ,\x80-\xff-]/i);
/** Seven digits take 27 bytes or more, so one block of eight in every 20 lies among them. */
const STRIDE = 20;
const SHORTEST = 7;
const COUNTING = '012345678909876543210';

/** By a word's hash: its digit, or minus the number of times that it repeats the next one. */
const meanings = new Map<number, number>();
/** By a hash of four bytes: whether they occur in a run of such words. */
const occurs = new Uint8Array(1 << 16);
const slotAt = (view: DataView, at: number) => Math.imul(view.getInt32(at, true) | 0x20202020, 0x9e3779b1) >>> 16;
const occursAt = (view: DataView, at: number) => occurs[slotAt(view, at)]!;

function learnWords(): void {
  const learn = (word: string, meaning: number) => meanings.set(wordHashes(word)[0]!, meaning);
  for (const [word, times] of Object.entries(REPEATS)) learn(word, -times);
  for (const language of LANGUAGES) {
    for (const [digit, spellings] of language.entries()) for (const word of spellings) learn(word, digit);
    const all = [...language.flat(), ...Object.keys(REPEATS)];
    for (const gap of GAPS) {
      const pairs = Buffer.from(all.map((first) => first + gap + all.join(gap + first + gap)).join(gap));
      const view = viewOf(pairs);
      for (let at = 0; at + 4 <= pairs.length; at++) occurs[slotAt(view, at)] = 1;
    }
  }
}

/** Finds numbers that are spelt out a digit at a time, as transcripts of calls have them. */
export function spokenDigitsPass(entityOf: (name: string) => number, keywords: Keywords): Pass {
  const [phone, ssn, card] = [entityOf('PHONE_NUMBER'), entityOf('USA_SSN'), entityOf('CREDIT_CARD')];
  if (meanings.size === 0) learnWords();

  function judge(cell: Cell, { start, end, digits }: SpokenNumber): void {
    if (digits.length < SHORTEST || COUNTING.includes(digits)) return;
    const labels = keywords.before(cell, start);
    if (areHarmless(labels)) return;
    const named = labels.find(({ type }) => type?.pattern?.test(digits))?.entity;
    const isCard = digits.length > 12 && (digits.length > 14 || passesLuhn(digits));
    const entity = named ?? (isCard ? card : digits.length === 9 && ssn >= 0 ? ssn : phone);
    if (entity >= 0) cell.found.add(entity, start, end, 'is a long number that is spelt out');
  }

  return (cell) => {
    const { bytes, end } = cell;
    const view = viewOf(bytes);
    for (let at = cell.start + STRIDE - 1, floor = cell.start; at + 8 <= end; at += STRIDE) {
      if ((occursAt(view, at) & occursAt(view, at + 4)) === 0) continue;
      if ((occursAt(view, at + 1) & occursAt(view, at + 2) & occursAt(view, at + 3)) === 0) continue;
      const from = runStart(bytes, at, Math.max(floor, at - 2 * STRIDE), IN_NUMBER);
      floor = at = runEnd(bytes, at, end, IN_NUMBER);
      for (const number of numbersIn(cell, from, floor)) judge(cell, number);
    }
  };
}

interface SpokenNumber {
  readonly start: number;
  end: number;
  digits: string;
}

function numbersIn(cell: Cell, from: number, to: number): SpokenNumber[] {
  const numbers: SpokenNumber[] = [];
  let times = 1;
  for (let at = from, count = 1; count > 0; at = words.ends[count - 1]!) {
    count = readWords(cell.bytes, at, to);
    for (let word = 0; word < count; word++) {
      const meaning = meanings.get(words.hashes[word]!);
      if (meaning === undefined) continue;
      const start = words.starts[word]!;
      const previous = numbers.at(-1);
      if (!previous || start - previous.end > 2 || !GAP.test(cell.window(previous.end, start))) {
        numbers.push({ start, end: start, digits: '' });
        times = 1;
      }
      const number = numbers.at(-1)!;
      number.end = words.ends[word]!;
      if (meaning >= 0) number.digits += String(meaning).repeat(times);
      times = Math.max(1, -meaning);
    }
  }
  return numbers;
}
