import { type Direction, ff1, type Permutation } from './ff1';
import { WideNumber } from './wide-number';

const SMALLEST_DOMAIN = 1_000_000n;
const LONGEST_TEXT = 256;
const NUMERAL_BITS = 15;
const OTHER_SCRIPT = /(?![0-9A-Za-z])[\p{L}\p{N}]/u;

/** By ASCII code: the first character of its kind, and how many there are of that kind. Zero for punctuation. */
const BASES = new Uint8Array(128).fill(48, 48, 58).fill(65, 65, 91).fill(97, 97, 123);
const RADICES = BASES.map((base) => base && (base === 48 ? 10 : 26));

/** How the texts with one count of digits and of letters are written for FF1. */
interface Layout {
  readonly radix: number;
  readonly length: number;
  readonly permute: Permutation;
}

const number = new WideNumber();

/** Enciphers the ASCII letters and digits of each text as one mixed-radix number. Gives nothing for a text that FF1 cannot hide. */
export function sameFormat(key: Buffer): (texts: readonly string[], direction: Direction) => (string | undefined)[] {
  const layouts = new Map<number, Layout | undefined>();

  const layoutOf = (text: string): Layout | undefined => {
    if (text.length > LONGEST_TEXT) return undefined;
    let [digits, letters] = [0, 0];
    let isAscii = true;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= 128) isAscii = false;
      else if (RADICES[code] === 10) digits++;
      else if (RADICES[code] === 26) letters++;
    }
    if (!isAscii && OTHER_SCRIPT.test(text)) return undefined;
    const counts = letters * (LONGEST_TEXT + 1) + digits;
    if (!layouts.has(counts)) layouts.set(counts, layoutFor(key, digits, letters));
    return layouts.get(counts);
  };

  return (texts, direction) => {
    const groups = new Map<Layout, number[]>();
    texts.forEach((text, index) => {
      const layout = layoutOf(text);
      if (layout && !groups.get(layout)?.push(index)) groups.set(layout, [index]);
    });
    const results = new Array<string | undefined>(texts.length).fill(undefined);
    for (const [layout, indexes] of groups) {
      const group = indexes.map((index) => texts[index]!);
      walk(layout, group, direction).forEach((result, at) => {
        results[indexes[at]!] = result;
      });
    }
    return results;
  };
}

/** Digits alone are decimal. Otherwise: the fewest numerals that span the domain, in the smallest radix that does. */
function layoutFor(key: Buffer, digits: number, letters: number): Layout | undefined {
  const domain = 10n ** BigInt(digits) * 26n ** BigInt(letters);
  if (domain < SMALLEST_DOMAIN) return undefined;
  if (letters === 0) return { radix: 10, length: digits, permute: ff1(key, 10, digits) };
  const length = Math.ceil(domain.toString(2).length / NUMERAL_BITS);
  let radix = 2 ** NUMERAL_BITS;
  for (let step = radix / 2; step >= 1; step /= 2) if (BigInt(radix - step) ** BigInt(length) >= domain) radix -= step;
  return { radix, length, permute: ff1(key, radix, length) };
}

/** The numerals span a little more than the domain, so a value is enciphered again until it falls within it. */
function walk({ radix, length, permute }: Layout, texts: readonly string[], direction: Direction): string[] {
  const numerals = new Uint16Array(texts.length * length);
  texts.forEach((text, index) => {
    readSymbols(text);
    for (let at = length - 1; at >= 0; at--) numerals[index * length + at] = number.pop(radix);
  });
  permute(numerals, direction);
  return texts.map((text, index) => {
    const [start, end] = [index * length, (index + 1) * length];
    for (;;) {
      number.read(numerals, start, end, radix);
      const result = withSymbols(text);
      if (number.size === 0) return result;
      permute(numerals.subarray(start, end), direction);
    }
  });
}

function readSymbols(text: string): void {
  number.size = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 128 && RADICES[code]) number.push(code - BASES[code]!, RADICES[code]);
  }
}

/** Writes the number over the text's letters and digits. What does not fit is left in it. */
function withSymbols(text: string): string {
  const codes = new Array<number>(text.length);
  for (let at = text.length - 1; at >= 0; at--) {
    const code = text.charCodeAt(at);
    codes[at] = code < 128 && RADICES[code] ? BASES[code]! + number.pop(RADICES[code]) : code;
  }
  return String.fromCharCode(...codes);
}
