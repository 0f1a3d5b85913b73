import { createHash, createHmac, hkdfSync } from 'node:crypto';
import { aessiv } from '@noble/ciphers/aes.js';
import fc from 'fast-check';
import { CellBuilder, viewOf } from '../../../lib/core/engine/cell-builder';
import { actionSchema, declarationOf } from '../../../lib/core/mask/actions';
import { formatCipher, textCipher } from '../../../lib/core/mask/ciphers';
import { Keys } from '../../../lib/core/mask/keys';
import { KEY } from '../../support/wash';

const keys = new Keys(KEY);
const seeded = { seed: 7, numRuns: 200 };

function masked(written, text, { entity = 'EMAIL', kind = 'string', seed = 0, key = KEY } = {}) {
  const action = actionSchema.parse(written);
  const replacement = declarationOf(action).replacement(action, { entity, type: { kind }, keys: new Keys(key) });
  if (typeof replacement !== 'object') return typeof replacement === 'string' ? replacement : replacement(text, seed);
  const result = new CellBuilder();
  replacement.write(result, viewOf(Buffer.from(text)), 0, Buffer.byteLength(text));
  return Buffer.from(result.take()).toString();
}

test.each([
  ['redact', 'a@example.com', '####'],
  [{ type: 'redact', text: '<{type}>' }, 'a@example.com', '<EMAIL>'],
  [{ type: 'partial', left: 3, right: 4, char: '#' }, '+12345677890', '+12#####7890'],
  [{ type: 'partial', left: 3, right: 4 }, 'abcdefg', '*******'],
  [{ type: 'partial', right: 1 }, '😀é😀', '**😀'],
  ['ends', 'Ida Brandt', 'I** *****t'],
  ['ends', '212-555-0147', '2**********7'],
  ['ends', '2125550147', '**********'],
  ['ends', 'Al', '**'],
  ['ends', 'Éo王 Zoë', 'É** **ë'],
  ['ends', '-405', '****'],
  ['shape', 'abcd-EFGH-8765-4321', 'xxxx-XXXX-nnnn-nnnn'],
  ['shape', 'Éa 王伟', 'Xx xx'],
  [{ type: 'shape', first: 4 }, '1234-5678-8765-4321', 'nnnn-5678-8765-4321'],
  [{ type: 'shape', last: 4 }, '1234-5678-8765-4321', '1234-5678-8765-nnnn'],
  [{ type: 'shape', showFirst: 4 }, '1234-5678-8765-4321', '1234-nnnn-nnnn-nnnn'],
  [{ type: 'shape', showLast: 4, digit: '0', other: ':' }, 'TestString-123', 'XxxxXxxxxx-123'],
  [{ type: 'shape', upper: -1 }, 'Ab', 'Ax'],
  ['sha256', 'TestString-123', '8b44d559dc5d60e4453c9b4edf2a455fbce054bb8504cd3eb9b5f391bd239c90'],
  [{ type: null }, 'a@example.com', ''],
])('%j turns %s into %s', (action, text, expected) => {
  expect(masked(action, text)).toBe(expected);
});

test("shape follows Hive's rules for integers and dates", () => {
  expect(masked('shape', '-405', { kind: 'bigint' })).toBe('-111');
  expect(masked({ type: 'shape', showLast: 4, number: 5 }, '12345', { kind: 'int' })).toBe('52345');
  expect(masked('shape', '1984-07-19', { kind: 'date' })).toBe('0000-01-01');
  expect(masked({ type: 'shape', year: -1 }, '1984-07-19', { kind: 'date' })).toBe('1984-01-01');
});

describe('hash', () => {
  test('is HMAC-SHA-256 under an HKDF subkey, and not the plain digest', () => {
    const subkey = Buffer.from(hkdfSync('sha256', KEY, 'lakewash/v1', 'hash', 32));
    const token = masked('hash', '536-22-8714');
    expect(token).toBe(createHmac('sha256', subkey).update('536228714').digest('hex').slice(0, 32));
    expect(createHash('sha256').update('536228714').digest('hex')).not.toContain(token);
    expect(masked('hash', '536-22-8714', { key: `another ${KEY}` })).not.toBe(token);
  });

  test.each([
    ['536-22-8714', '536228714', '536 22 8714'],
    ['(212) 555-0147', '+1 212 555 0147', '212.555.0147', '2125550147'],
    ['Kit@Example.com', ' kit@example.com'],
    ['MARTA  OKONKWO', 'Marta Okonkwo'],
    ['Zoë', 'Zoe\u0308', 'ZOË'],
    ['DE89 3704 0044 0532 0130 00', 'de89370400440532013000'],
    ['3C-22-FB-91-0A-7E', '3c:22:fb:91:0a:7e'],
  ])('gives every spelling of %s one token', (...spellings) => {
    expect(new Set(spellings.map((text) => masked('hash', text))).size).toBe(1);
  });

  test.each([
    ['11.22.33.144', '112.2.33.144'],
    ['1234567.5', '12345675'],
    ['-12345678', '12345678'],
    ['aB3xK', 'Ab3Xk'],
  ])('keeps %s and %s apart', (one, other) => {
    expect(masked('hash', one)).not.toBe(masked('hash', other));
  });
});

test('stored tokens, ciphertexts and stand-ins never change', () => {
  expect({
    hash: masked('hash', 'kit@example.com'),
    encrypt: masked('encrypt', 'kit@example.com'),
    fpeDigits: masked('fpe', '536-22-8714'),
    fpeMixed: masked('fpe', 'Kit42@example.com'),
    fakeName: masked('fake', 'Ida Brandt', { entity: 'PERSON_NAME' }),
    fakeEmail: masked('fake', 'kit@example.com'),
    fakeOther: masked('fake', 'AB-1234', { entity: 'PERSONAL' }),
  }).toMatchInlineSnapshot(`
{
  "encrypt": "enc1{29i0rpbwlxj77Ok1usZw9yCBY1R1844_eQEgfwZpfA}",
  "fakeEmail": "amir.brandt304096250@example.com",
  "fakeName": "Bea Ibarra",
  "fakeOther": "RJ-3720",
  "fpeDigits": "559-40-2991",
  "fpeMixed": "Odf47@cuwhbss.yza",
  "hash": "25a1e6c2289101e94ee4d972b84f77ea",
}
`);
});

describe('ciphers', () => {
  test("fpe gives NIST's FF1 sample 7", () => {
    const subkey = () => Buffer.from('2B7E151628AED2A6ABF7158809CF4F3CEF4359D8D580AA4F7F036D6F04FC6A94', 'hex');
    expect(formatCipher({ subkey }).encrypt('0123456789')).toBe('6657667009');
  });

  test("the AES-SIV behind encrypt gives RFC 5297's first vector", () => {
    const [key, header, plain] = [
      'fffefdfcfbfaf9f8f7f6f5f4f3f2f1f0f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff',
      '101112131415161718191a1b1c1d1e1f2021222324252627',
      '112233445566778899aabbccddee',
    ].map((hex) => Buffer.from(hex, 'hex'));
    expect(Buffer.from(aessiv(key, header).encrypt(plain)).toString('hex')).toBe(
      '85632d07c6e8f37f950acd320a2ecc9340c02b9690c4dc04daef7f6afe5c',
    );
  });

  test('encrypt round-trips any text, inside other text too', () => {
    const cipher = textCipher(keys);
    fc.assert(
      fc.property(
        fc.string({ unit: 'grapheme' }),
        (text) => cipher.decrypt(`a ${cipher.encrypt(text)}b`) === `a ${text}b`,
      ),
      seeded,
    );
  });

  test('a wrong key or a changed ciphertext is refused', () => {
    const ciphertext = textCipher(keys).encrypt('536-22-8714');
    expect(() => textCipher(new Keys(`another ${KEY}`)).decrypt(ciphertext)).toThrow(/not the key/);
    expect(() => textCipher(keys).decrypt(ciphertext.replace('{', '{AAAA'))).toThrow(/was changed/);
  });

  test('fpe round-trips any text and never leaves it as it was', () => {
    const cipher = formatCipher(keys);
    const texts = fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.string({ maxLength: 30 }),
      fc.stringMatching(/^[\d-]{1,20}$/),
    );
    fc.assert(
      fc.property(texts, (text) => cipher.encrypt(text) !== text && cipher.decrypt(cipher.encrypt(text)) === text),
      seeded,
    );
  });

  test('fpe keeps the format, and encrypts whole what FF1 cannot hide', () => {
    expect(masked('fpe', 'Kit42@example.com')).toMatch(/^[A-Z][a-z]{2}\d\d@[a-z]{7}\.[a-z]{3}$/);
    expect(masked('fpe', '536-22-8714').replaceAll('-', '')).toBe(masked('fpe', '536228714'));
    expect(masked('fpe', '1234')).toMatch(/^enc1\{/);
    expect(masked('fpe', 'Владимир Smithson')).toMatch(/^enc1\{/);
  });
});

test.each([
  ['PERSON_NAME', 'Okonkwo, Marta', /^[A-Z]\w+, [A-Z]\w+$/],
  ['EMAIL', 'kit@corp.org', /^[a-z]+\.[a-z]+\d+@example\.com$/],
  ['PHONE_NUMBER', '+1 (212) 867-0147', /^\+1 \(\d{3}\) 555-\d{4}$/],
  ['USA_SSN', '536-22-8714', /^9\d\d-\d\d-\d{4}$/],
  ['CREDIT_CARD', '5500 0000 0000 0004', /^4\d{3}( \d{4}){3}$/],
  ['IP_ADDRESS', '203.0.113.42', /^10(\.\d+){3}$/],
  ['STREET_ADDRESS', '4 Rue Cler', /^\d+ \w+ \w+$/],
  ['USA_PASSPORT_NUMBER', 'A12345678', /^[A-Z]\d{8}$/],
])('a fake %s looks real', (entity, text, form) => {
  expect(masked('fake', text, { entity })).toMatch(form);
  expect(masked('fake', text, { entity })).not.toBe(text);
});

test('fake cards and IBANs pass their checksums', () => {
  const { isValidIBAN } = require('ibantools');
  const { luhnChecksumValidate } = require('stdnum/lib/cjs/util/checksum');
  expect(luhnChecksumValidate(masked('fake', '378282246310005', { entity: 'CREDIT_CARD' }))).toBe(true);
  expect(isValidIBAN(masked('fake', 'DE89370400440532013000', { entity: 'IBAN_CODE' }))).toBe(true);
});

test.each([
  ['2024-02-27', '2024-03-02'],
  ['2024-02-27 10:30:00', '2024-03-02 10:30:00'],
  ['December 30, 1999', 'January 03, 2000'],
  ['30 Dec 1999', '03 Jan 2000'],
  ['12/30/1999', '01/03/2000'],
  ['03/04/1999', '####'],
  ['2023-02-30', '####'],
  ['Marta', '####'],
])('shiftDate moves %s to %s', (text, expected) => {
  expect(masked({ type: 'shiftDate', days: 10, subject: 'id' }, text, { seed: 13 })).toBe(expected);
});
