import { createHmac } from 'node:crypto';
import { aessiv } from '@noble/ciphers/aes.js';
import { FF1 } from '@noble/ciphers/ff1.js';
import fc from 'fast-check';
import { formatCipher } from '../../../lib/core/mask/ciphers';
import { ff1 } from '../../../lib/core/mask/ciphers/ff1';
import { aesSiv } from '../../../lib/core/mask/ciphers/siv';
import { Keys } from '../../../lib/core/mask/keys';
import { KEY } from '../../support/wash';

const seeded = { seed: 7, numRuns: 150 };
const hex = (text) => Buffer.from(text, 'hex');
const bytes = (minLength, maxLength = minLength) =>
  fc.uint8Array({ minLength, maxLength, size: 'max' }).map((array) => Buffer.from(array));

describe('AES-SIV', () => {
  test.each([
    [
      'fffefdfcfbfaf9f8f7f6f5f4f3f2f1f0f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff',
      ['101112131415161718191a1b1c1d1e1f2021222324252627'],
      '112233445566778899aabbccddee',
      '85632d07c6e8f37f950acd320a2ecc9340c02b9690c4dc04daef7f6afe5c',
    ],
    [
      '7f7e7d7c7b7a79787776757473727170404142434445464748494a4b4c4d4e4f',
      [
        '00112233445566778899aabbccddeeffdeaddadadeaddadaffeeddccbbaa99887766554433221100',
        '102030405060708090a0',
        '09f911029d74e35bd84156c5635688c0',
      ],
      Buffer.from('this is some plaintext to encrypt using SIV-AES').toString('hex'),
      '7bdb6e3b432667eb06f4d14bff2fbd0fcb900f2fddbe404326601965c889bf17dba77ceb094fa663b7a3f748ba8af829ea64ad544a272e9c485b62a3fd5c0d',
    ],
  ])("gives RFC 5297's vector %#", (key, headers, plain, sealed) => {
    const { seal, open } = aesSiv(hex(key), ...headers.map(hex));
    expect(seal([hex(plain)])).toEqual([hex(sealed)]);
    expect(open([hex(sealed)])).toEqual([hex(plain)]);
  });

  test('agrees with another implementation on batches of mixed lengths', () => {
    const batches = fc.array(fc.oneof(bytes(0, 34), bytes(0, 600), bytes(255, 257)));
    fc.assert(
      fc.property(bytes(64), batches, (key, messages) => {
        const sealed = aesSiv(key).seal(messages);
        expect(sealed).toEqual(messages.map((plain) => Buffer.from(aessiv(key).encrypt(plain))));
        expect(aesSiv(key).open(sealed)).toEqual(messages);
      }),
      seeded,
    );
  });

  test('opens nothing of a batch in which any bit was changed', () => {
    const { seal, open } = aesSiv(Buffer.alloc(64, 7));
    fc.assert(
      fc.property(fc.array(bytes(0, 300), { minLength: 1 }), fc.nat(), fc.nat(), (messages, which, bit) => {
        const sealed = seal(messages);
        const changed = sealed[which % sealed.length];
        changed[(bit >> 3) % changed.length] ^= 1 << (bit & 7);
        return open(sealed) === undefined;
      }),
      seeded,
    );
  });
});

describe('FF1', () => {
  const nistKey = hex('2B7E151628AED2A6ABF7158809CF4F3CEF4359D8D580AA4F7F036D6F04FC6A94');

  test.each([
    [1, 16, '2433477484'],
    [4, 24, '2830668132'],
    [7, 32, '6657667009'],
  ])("gives NIST's sample %i", (_sample, keyBytes, expected) => {
    const numerals = Uint16Array.from('0123456789', Number);
    ff1(nistKey.subarray(0, keyBytes), 10, 10)(numerals, 'encrypt');
    expect(numerals.join('')).toBe(expected);
  });

  test('agrees with another implementation for any radix and length', () => {
    const shapes = fc.oneof(
      fc.tuple(fc.constant(10), fc.integer({ min: 6, max: 256 })),
      fc.tuple(
        fc.oneof(fc.integer({ min: 100, max: 32_768 }), fc.constantFrom(256, 32_768)),
        fc.integer({ min: 2, max: 81 }),
      ),
    );
    const cases = shapes.chain(([radix, length]) => {
      const value = fc.array(fc.nat(radix - 1), { minLength: length, maxLength: length });
      return fc.tuple(fc.constant(radix), fc.array(value, { minLength: 1, maxLength: 3 }));
    });
    fc.assert(
      fc.property(bytes(32), cases, (key, [radix, values]) => {
        const permute = ff1(key, radix, values[0].length);
        const numerals = Uint16Array.from(values.flat());
        permute(numerals, 'encrypt');
        expect([...numerals]).toEqual(values.flatMap((value) => FF1(radix, key).encrypt(value)));
        permute(numerals, 'decrypt');
        expect([...numerals]).toEqual(values.flat());
      }),
      seeded,
    );
  });
});

test('fpe gives a value the same result in any batch as alone', () => {
  const cipher = formatCipher(new Keys(KEY));
  const text = fc.oneof(
    fc.stringMatching(/^[a-c\d]{4,7}$/),
    fc.string({ maxLength: 300, size: 'max' }),
    fc.string({ unit: 'grapheme' }),
  );
  fc.assert(
    fc.property(fc.array(text), (texts) => {
      expect(cipher.encryptAll(texts)).toEqual(texts.map(cipher.encrypt));
      expect(cipher.decryptAll(cipher.encryptAll(texts))).toEqual(texts);
    }),
    seeded,
  );
});

test('stored fpe values never change, those that are enciphered twice to come into range included', () => {
  const texts = Array.from({ length: 5000 }, (_unused, at) => `${'Ab€'.repeat(1 + (at % 2) * (at % 80))}-${1000 + at}`);
  const digest = createHmac('sha256', '').update(formatCipher(new Keys(KEY)).encryptAll(texts).join());
  expect(digest.digest('hex')).toBe('88c2c82b8f9f776128d7aed1dc43eed969c93c3faf71e002075a8f4747380d78');
});

test("the digester is Node's HMAC", () => {
  const keys = new Keys(KEY);
  const digest = keys.digester('hash');
  const texts = fc.oneof(fc.string({ unit: 'grapheme' }), fc.string({ maxLength: 5000, size: 'max' }));
  fc.assert(
    fc.property(texts, (text) => digest(text) === createHmac('sha256', keys.subkey('hash')).update(text).digest('hex')),
    seeded,
  );
});
