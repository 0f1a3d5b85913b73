import { isDigit, isEscapedSpace, isLetter, viewOf, wideCodeAt, widthOf } from './bytes';
import { Hash, letters, stir, withBlock } from './word-hash';

/** How a word is written. */
export enum Shape {
  LOWER,
  TITLE,
  UPPER,
  INITIAL,
  NUMBER,
  /** A word of a script such as Arabic. */
  CASELESS,
  /** One character of a script without spaces. */
  SIGN,
  /** These three are the tagger's: something already found, an `@handle` or `#tag`, and the padding at each end. */
  FOUND,
  HANDLE,
  OUTSIDE,
}

// A character's entry is its kind, above 16 bits for its folded form: lower case, with no accent.
enum Kind {
  UNSEEN,
  GAP,
  DIGIT,
  SIGN,
  CAPITAL,
  SMALL,
  UNCASED,
  ACCENT,
}
const UNSPACED = /[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

const characters = new Int32Array(0x10000);
for (let code = 0; code < 0x80; code++) {
  const kind = isLetter(code) ? (code < 0x61 ? Kind.CAPITAL : Kind.SMALL) : isDigit(code) ? Kind.DIGIT : Kind.GAP;
  characters[code] = (kind << 16) | (isLetter(code) ? code | 0x20 : code);
}

function describe(code: number): number {
  const character = String.fromCharCode(code);
  const lower = character.toLowerCase();
  if (/[\u0300-\u036f]/.test(character)) return Kind.ACCENT << 16;
  if (!/[\p{L}\p{M}]/u.test(character)) return Kind.GAP << 16;
  if (UNSPACED.test(character)) return (Kind.SIGN << 16) | code;
  const kind = lower !== character ? Kind.CAPITAL : character.toUpperCase() !== character ? Kind.SMALL : Kind.UNCASED;
  return (kind << 16) | lower.normalize('NFD').charCodeAt(0);
}

function wideCharacter(bytes: Buffer, at: number, end: number): number {
  const code = wideCodeAt(bytes, at, end);
  if (characters[code] === Kind.UNSEEN) characters[code] = describe(code);
  return characters[code]!;
}

const characterAt = (bytes: Buffer, at: number, end: number): number =>
  bytes[at]! < 0x80 ? characters[bytes[at]!]! : wideCharacter(bytes, at, end);

/** Whether the character at `at`, which is beyond ASCII, is a letter or accent of a script that has spaces. */
export function isWideLetter(bytes: Buffer, at: number, end: number): boolean {
  return wideCharacter(bytes, at, end) >> 16 >= Kind.CAPITAL;
}

/** How many of four bytes, from the highest, are small letters in ASCII. */
function smallLettersIn(four: number): number {
  const low = four & 0x7f7f7f7f;
  return Math.clz32((~(low + 0x1f1f1f1f) | (low + 0x05050505) | four) & 0x80808080) >> 3;
}

/** At `4 + n`, a mask of the highest `n` bytes. V8 reads arrays of over 64 bytes faster. */
const KEPT = new Int32Array(32).fill(-1, 8);
KEPT.set([-1 << 24, -1 << 16, -1 << 8], 5);

/** The word that `readWord` read last. Its hash ignores case and accents. */
export const word = { hash: 0, shape: Shape.LOWER as number };

/** Where the first word at or after `from` starts, or `end`. */
export function nextWord(bytes: Buffer, from: number, end: number): number {
  let at = from;
  while (at < end) {
    const byte = bytes[at]!;
    const kind = characterAt(bytes, at, end) >> 16;
    if (kind !== Kind.GAP && kind !== Kind.ACCENT) return at;
    at += byte === 0x5c && isEscapedSpace(bytes, at + 1, from) ? 2 : widthOf(byte);
  }
  return end;
}

/**
 * Reads the word at `start` and returns its end. Digits are words of their own, and a capital after a small letter starts
 * a new word, so `homePhone2` and `home_phone 2` read alike. `view` is the same memory as `bytes`.
 */
export function readWord(bytes: Buffer, view: DataView, start: number, end: number): number {
  const byte = bytes[start]!;
  if (!isLetter(byte)) return readAnyWord(bytes, start, end);
  // Most words are one letter and then small ones, which are read eight at a time with no branch on their length.
  let hash: number = Hash.SEED;
  let at = start;
  for (let length = 8, capital = 0x20 << 24; length === 8; capital = 0) {
    if (at + 8 > bytes.length) return readAnyWord(bytes, start, end);
    const first = view.getInt32(at) | capital;
    const second = view.getInt32(at + 4);
    length = smallLettersIn(first);
    length += smallLettersIn(second) & -(length >> 2);
    if (length > end - at) length = end - at;
    hash = withBlock(hash, first & KEPT[length + 4]!, second & KEPT[length]!);
    at += length;
  }
  const isInitial = Number(byte < 0x61) & Number(at - start === 1);
  if (at < end && (bytes[at]! >= 0x80 || (isInitial === 1 && isLetter(bytes[at]!))))
    return readAnyWord(bytes, start, end);
  word.hash = hash;
  word.shape = Number(byte < 0x61) + 2 * isInitial;
  return at;
}

/** Reads a word of any script a character at a time. */
function readAnyWord(bytes: Buffer, start: number, end: number): number {
  const first = characterAt(bytes, start, end);
  let at = start;
  if (first >> 16 < Kind.CAPITAL) {
    const isNumber = first >> 16 === Kind.DIGIT;
    let hash = stir(first);
    for (at += widthOf(bytes[at]!); isNumber && at < end && isDigit(bytes[at]!); at++) hash = stir(hash ^ bytes[at]!);
    word.hash = stir(hash);
    word.shape = isNumber ? Shape.NUMBER : Shape.SIGN;
    return at;
  }
  let shape: Shape = Shape.CASELESS;
  for (; at < end; at += widthOf(bytes[at]!)) {
    const entry = characterAt(bytes, at, end);
    const kind = entry >> 16;
    if (kind < Kind.CAPITAL || (kind === Kind.CAPITAL && shape <= Shape.TITLE)) break;
    if (kind === Kind.CAPITAL) shape = at === start ? Shape.INITIAL : Shape.UPPER;
    else if (kind === Kind.SMALL && shape !== Shape.LOWER) shape = at === start ? Shape.LOWER : Shape.TITLE;
    if (kind !== Kind.ACCENT) letters.add(entry & 0xffff);
  }
  word.hash = letters.take();
  word.shape = shape;
  return at;
}

export const MOST_WORDS = 2048;

/** What the last call of `readWords` read. */
export const words = {
  starts: new Int32Array(MOST_WORDS),
  ends: new Int32Array(MOST_WORDS),
  hashes: new Int32Array(MOST_WORDS),
  shapes: new Uint8Array(MOST_WORDS),
} as const;

/** Reads up to `most` words of a piece of UTF-8, and returns their number. */
export function readWords(bytes: Buffer, start: number, end: number, most = MOST_WORDS): number {
  const view = viewOf(bytes);
  let count = 0;
  for (let at = nextWord(bytes, start, end); at < end && count < most; at = nextWord(bytes, at, end)) {
    words.starts[count] = at;
    words.ends[count] = at = readWord(bytes, view, at, end);
    words.hashes[count] = word.hash;
    words.shapes[count++] = word.shape;
  }
  return count;
}

const LONGEST_PHRASE = 128;
const phraseBytes = Buffer.alloc(1024);

/** The hashes of a short text's words. */
export function wordHashes(text: string): number[] {
  const count = readWords(phraseBytes, 0, phraseBytes.write(text), LONGEST_PHRASE);
  const list: number[] = [];
  for (let at = 0; at < count; at++) list.push(words.hashes[at]!);
  return list;
}

/** Words that are listed with spaces between them, by hash. A test costs far less than with a `Set`. */
export class WordSet {
  private readonly slots: Int32Array;

  constructor(list: string) {
    const hashes = list.trim().split(/\s+/).flatMap(wordHashes);
    this.slots = new Int32Array(8 << (32 - Math.clz32(hashes.length)));
    for (const hash of hashes) this.slots[this.slotOf(hash)] = hash;
  }

  has(hash: number): boolean {
    return this.slots[this.slotOf(hash)] !== 0;
  }

  private slotOf(hash: number): number {
    const { slots } = this;
    let slot = (hash >>> 16) & (slots.length - 1);
    while (slots[slot] !== 0 && slots[slot] !== hash) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }
}
