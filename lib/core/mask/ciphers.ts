import { aessiv } from '@noble/ciphers/aes.js';
import { FF1 } from '@noble/ciphers/ff1.js';
import { UserError } from '../errors';
import type { Keys } from './keys';

export interface Cipher {
  encrypt(text: string): string;
  decrypt(text: string): string;
}

type Direction = keyof Cipher;

/** A ciphertext of format 1. The braces let one be found inside other text. */
export const CIPHERTEXT = /enc1\{([\w-]{22,})\}/g;

/** AES-SIV (RFC 5297): deterministic and authenticated. `decrypt` opens every ciphertext within a text. */
export function textCipher(keys: Keys): Cipher {
  const key = Buffer.concat([keys.subkey('encrypt'), keys.subkey('encrypt, second half')]);
  const open = (_ciphertext: string, body: string) => {
    try {
      return Buffer.from(aessiv(key).decrypt(Buffer.from(body, 'base64url'))).toString();
    } catch {
      throw new UserError(
        'A value could not be decrypted: LAKEWASH_KEY is not the key that encrypted it, or the value was changed.',
      );
    }
  };
  return {
    encrypt: (text) => `enc1{${Buffer.from(aessiv(key).encrypt(Buffer.from(text))).toString('base64url')}}`,
    decrypt: (text) => text.replace(CIPHERTEXT, open),
  };
}

const SMALLEST_DOMAIN = 1_000_000n;
const LONGEST_TEXT = 256;
const SYMBOL = /[0-9A-Za-z]/g;
const OTHER_SCRIPT = /(?![0-9A-Za-z])[\p{L}\p{N}]/u;
const WHOLE_CIPHERTEXT = new RegExp(`^${CIPHERTEXT.source}$`);

const radixOf = (symbol: string) => (symbol <= '9' ? 10n : 26n);
const baseOf = (symbol: string) => (symbol <= '9' ? 48 : symbol <= 'Z' ? 65 : 97);

/**
 * FF1 (NIST SP 800-38G): digits stay digits, letters stay letters of the same case, and the rest stays in place.
 * A value that FF1 cannot hide (under a million possibilities, another script, very long) gets `textCipher`'s form.
 */
export function formatCipher(keys: Keys): Cipher {
  const key = keys.subkey('fpe');
  const fallback = textCipher(keys);
  const decimal = FF1(10, key);
  const layouts = new Map<bigint, Numerals>();

  const permute = (text: string, direction: Direction): string | undefined => {
    if (text.length > LONGEST_TEXT || OTHER_SCRIPT.test(text)) return undefined;
    const symbols = text.match(SYMBOL) ?? [];
    const domain = symbols.reduce((size, symbol) => size * radixOf(symbol), 1n);
    if (domain < SMALLEST_DOMAIN) return undefined;
    const values = symbols.map((symbol) => symbol.charCodeAt(0) - baseOf(symbol));
    const result = symbols.every((symbol) => symbol <= '9')
      ? decimal[direction](values)
      : walk(symbols, values, domain, direction);
    let next = 0;
    return text.replace(SYMBOL, (symbol) => String.fromCharCode(baseOf(symbol) + result[next++]!));
  };

  // Letters and digits are read as one mixed-radix number, which is enciphered again until it falls within the domain.
  const walk = (symbols: string[], values: number[], domain: bigint, direction: Direction): number[] => {
    const { radix, length } = layouts.get(domain) ?? layouts.set(domain, numeralsFor(domain)).get(domain)!;
    const cipher = FF1(Number(radix), key);
    const radices = symbols.map(radixOf);
    const even = new Array<bigint>(length).fill(radix);
    let number = joined(values, radices);
    do number = joined(cipher[direction](split(number, even)), even);
    while (number >= domain);
    return split(number, radices);
  };

  return {
    encrypt: (text) => (WHOLE_CIPHERTEXT.test(text) ? undefined : permute(text, 'encrypt')) ?? fallback.encrypt(text),
    decrypt: (text) => (WHOLE_CIPHERTEXT.test(text) ? fallback.decrypt(text) : (permute(text, 'decrypt') ?? text)),
  };
}

interface Numerals {
  readonly radix: bigint;
  readonly length: number;
}

const NUMERAL_BITS = 15;

/** The fewest numerals that span the domain, in the smallest radix that does. Few numerals make FF1 quick. */
function numeralsFor(domain: bigint): Numerals {
  const length = Math.ceil(domain.toString(2).length / NUMERAL_BITS);
  let radix = 2n ** BigInt(NUMERAL_BITS);
  for (let step = radix / 2n; step > 0n; step /= 2n) if ((radix - step) ** BigInt(length) >= domain) radix -= step;
  return { radix, length };
}

function joined(numerals: readonly number[], radices: readonly bigint[]): bigint {
  return numerals.reduce((sum, numeral, at) => sum * radices[at]! + BigInt(numeral), 0n);
}

function split(number: bigint, radices: readonly bigint[]): number[] {
  const numerals = new Array<number>(radices.length);
  for (let at = radices.length - 1, rest = number; at >= 0; rest /= radices[at--]!)
    numerals[at] = Number(rest % radices[at]!);
  return numerals;
}
