import { LIMITS } from '../limits';
import {
  BACKSLASH,
  COLON,
  COMMA,
  CR,
  isDigit,
  LF,
  MINUS,
  OPEN_ARRAY,
  OPEN_OBJECT,
  PLUS,
  POINT,
  QUOTE,
  SPACE,
  TAB,
  ZERO,
} from '../text/ascii';

export enum Token {
  null,
  boolean,
  number,
  notFinite,
  text,
  escapedText,
  array,
  object,
}

/** What `parse` returns in place of an offset. */
export enum Stop {
  incomplete = -1,
  broken = -2,
  tooDeep = -3,
}

/** Python and others write the last three, although JSON has no such words. */
const WORDS: readonly [Buffer, number][] = [
  [Buffer.from('null'), Token.null],
  [Buffer.from('true'), Token.boolean],
  [Buffer.from('false'), Token.boolean],
  [Buffer.from('NaN'), Token.notFinite],
  [Buffer.from('Infinity'), Token.notFinite],
  [Buffer.from('-Infinity'), Token.notFinite],
];
const SHORT_ESCAPES = new Set(Buffer.from('"\\/bfnrt'));
const UNICODE_ESCAPE = /^\\u(?:(?!d[89a-f])[\da-f]{4}|d[89ab][\da-f]{2}\\ud[c-f][\da-f]{2})/i;
const HALF_A_PAIR = /^\\ud[\da-f]{3}(?=[^\\]|\\[^u]|\\u.{4})/i;
const LONGEST_ESCAPE = 12;

/**
 * Checks one JSON value and lists its tokens, in order, as places in the bytes. `JSON.parse` would round long numbers
 * and drop repeated keys. An object's tokens are followed by key, value, key, value.
 */
export class Tape {
  kinds = new Uint8Array(256);
  /** Texts are without their quotes. */
  starts = new Int32Array(256);
  ends = new Int32Array(256);
  /** The token after this one and all that it holds. */
  afters = new Int32Array(256);
  bytes: Buffer = Buffer.alloc(0);
  /** Where parsing stopped, after a fault. */
  faultAt = 0;
  /** How many objects lie inside the value. */
  innerObjects = 0;
  private words: DataView = new DataView(new ArrayBuffer(0));
  private count = 0;
  private oneLine = false;

  /** With `oneLine`, a value may not run over a line break. */
  use(bytes: Buffer, oneLine = false): void {
    this.oneLine = oneLine;
    if (bytes === this.bytes) return;
    this.bytes = bytes;
    this.words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Returns the offset after the value that starts at `from`, or a `Stop`. */
  parse(from: number): number {
    this.count = this.innerObjects = 0;
    return this.value(from, 0);
  }

  text(token: number): string {
    const [start, end] = [this.starts[token]!, this.ends[token]!];
    if (this.kinds[token] === Token.text) return this.bytes.toString('utf8', start, end);
    return JSON.parse(this.bytes.toString('utf8', start - 1, end + 1));
  }

  isText(token: number): boolean {
    return this.kinds[token] === Token.text || this.kinds[token] === Token.escapedText;
  }

  /** A value as it is written. */
  json(token: number): string {
    const quote = Number(this.isText(token));
    return this.bytes.toString('utf8', this.starts[token]! - quote, this.ends[token]! + quote);
  }

  /** The tokens of an array's items, or of an object's keys. A key's value is the token after it. */
  children(token: number): number[] {
    const { afters } = this;
    const toValue = Number(this.kinds[token] === Token.object);
    const tokens: number[] = [];
    for (let child = token + 1; child < afters[token]!; child = afters[child + toValue]!) tokens.push(child);
    return tokens;
  }

  private value(from: number, depth: number): number {
    const { bytes } = this;
    if (from >= bytes.length) return this.fault(from);
    if (this.count === this.kinds.length) this.grow();
    const token = this.count++;
    const first = bytes[from]!;
    let end: number;
    if (first === QUOTE) {
      end = this.string(token, from + 1);
      this.starts[token] = from + 1;
      this.ends[token] = end - 1;
    } else {
      if (first === OPEN_OBJECT || first === OPEN_ARRAY) end = this.container(token, from, depth + 1);
      else if (isDigit(first) || (first === MINUS && bytes[from + 1] !== 73)) end = this.number(token, from);
      else end = this.word(token, from);
      this.starts[token] = from;
      this.ends[token] = end;
    }
    this.afters[token] = this.count;
    return end;
  }

  private container(token: number, from: number, depth: number): number {
    if (depth > LIMITS.nesting) {
      this.faultAt = from;
      return Stop.tooDeep;
    }
    const { bytes } = this;
    const isObject = bytes[from] === OPEN_OBJECT;
    if (isObject && depth > 1) this.innerObjects++;
    const close = bytes[from]! + 2;
    this.kinds[token] = isObject ? Token.object : Token.array;
    // A comma after the last item is let through, as the engine does.
    for (let at = this.skipSpace(from + 1); ; at = this.skipSpace(at + 1)) {
      if (bytes[at] === close) return at + 1;
      if (isObject) {
        if (bytes[at] !== QUOTE) return this.fault(at);
        at = this.value(at, depth);
        if (at < 0) return at;
        at = this.skipSpace(at);
        if (bytes[at] !== COLON) return this.fault(at);
        at = this.skipSpace(at + 1);
      }
      at = this.value(at, depth);
      if (at < 0) return at;
      at = this.skipSpace(at);
      if (bytes[at] === close) return at + 1;
      if (bytes[at] !== COMMA) return this.fault(at);
    }
  }

  private string(token: number, from: number): number {
    const { bytes, words } = this;
    const { length } = bytes;
    this.kinds[token] = Token.text;
    for (let at = from; ; ) {
      // Four bytes at a time, while none is a quote, a backslash or a control character.
      for (; at + 4 <= length; at += 4) {
        const word = words.getInt32(at, true);
        const quotes = word ^ 0x22222222;
        const slashes = word ^ 0x5c5c5c5c;
        const found =
          ((word - 0x20202020) & ~word) | ((quotes - 0x01010101) & ~quotes) | ((slashes - 0x01010101) & ~slashes);
        if (found & 0x80808080) break;
      }
      while (at < length && bytes[at]! >= SPACE && bytes[at] !== QUOTE && bytes[at] !== BACKSLASH) at++;
      if (at < length && bytes[at] === QUOTE) return at + 1;
      if (at >= length || bytes[at] !== BACKSLASH) return this.fault(at);
      this.kinds[token] = Token.escapedText;
      const escapeLength = SHORT_ESCAPES.has(bytes[at + 1]!) ? 2 : this.unicodeEscapeLength(at);
      if (escapeLength === 0) return this.fault(at, LONGEST_ESCAPE);
      at += escapeLength;
    }
  }

  /** 0 when it is malformed. Half a surrogate pair, which UTF-8 cannot hold, is overwritten with U+FFFD. */
  private unicodeEscapeLength(at: number): number {
    const { bytes } = this;
    if (bytes[at + 1] !== 117) return 0;
    const isHex = (byte = 0) => isDigit(byte) || ((byte | 0x20) - 97) >>> 0 < 6;
    const isPlain = (bytes[at + 2]! | 0x20) !== 100 && isHex(bytes[at + 2]) && isHex(bytes[at + 3]);
    if (isPlain && isHex(bytes[at + 4]) && isHex(bytes[at + 5])) return 6;
    const text = bytes.toString('latin1', at, at + LONGEST_ESCAPE);
    return UNICODE_ESCAPE.exec(text)?.[0].length ?? (HALF_A_PAIR.test(text) ? bytes.write('\\ufffd', at) : 0);
  }

  private number(token: number, from: number): number {
    const { bytes } = this;
    this.kinds[token] = Token.number;
    const first = bytes[from] === MINUS ? from + 1 : from;
    let at = bytes[first] === ZERO ? first + 1 : this.digits(first);
    if (at >= 0 && bytes[at] === POINT) at = this.digits(at + 1);
    if (at >= 0 && (bytes[at]! | 0x20) === 101)
      at = this.digits(at + (bytes[at + 1] === PLUS || bytes[at + 1] === MINUS ? 2 : 1));
    return at === bytes.length ? Stop.incomplete : at;
  }

  private digits(from: number): number {
    const { bytes } = this;
    let at = from;
    while (at < bytes.length && isDigit(bytes[at]!)) at++;
    return at > from ? at : this.fault(at);
  }

  private word(token: number, from: number): number {
    for (const [word, kind] of WORDS) {
      let matched = 0;
      while (matched < word.length && this.bytes[from + matched] === word[matched]) matched++;
      if (matched < word.length) continue;
      this.kinds[token] = kind;
      return from + matched;
    }
    return this.fault(from, LONGEST_ESCAPE);
  }

  private skipSpace(from: number): number {
    const { bytes } = this;
    let at = from;
    for (; at < bytes.length; at++) {
      const byte = bytes[at]!;
      if (byte > SPACE || (byte !== SPACE && byte !== TAB && (this.oneLine || (byte !== LF && byte !== CR)))) break;
    }
    return at;
  }

  /** What fails within `needed` bytes of the end may only be cut off. */
  private fault(at: number, needed = 1): number {
    this.faultAt = Math.min(at, this.bytes.length);
    return at + needed > this.bytes.length ? Stop.incomplete : Stop.broken;
  }

  private grow(): void {
    const doubled = <T extends Uint8Array | Int32Array>(old: T, larger: T) => {
      larger.set(old);
      return larger;
    };
    const size = this.count * 2;
    this.kinds = doubled(this.kinds, new Uint8Array(size));
    this.starts = doubled(this.starts, new Int32Array(size));
    this.ends = doubled(this.ends, new Int32Array(size));
    this.afters = doubled(this.afters, new Int32Array(size));
  }
}
