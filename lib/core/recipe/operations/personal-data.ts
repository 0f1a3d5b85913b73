import { createHmac, createSecretKey, hash } from 'node:crypto';
import { literal } from '../../engine/sql';
import { at } from '../../errors';
import { CIPHERTEXT, textCipher } from '../../mask/ciphers';
import { Keys } from '../../mask/keys';
import { compilePattern, escaped } from '../../pattern';
import { string, textOf } from '../../values/sql';
import { operation } from '../declaration';
import {
  boolean,
  choice,
  choices,
  optional,
  type Shape,
  signedInteger,
  text,
  toggle,
  type Values,
} from '../parameters';
import type { Value } from '../run/field';
import type { Frame } from '../run/frame';
import { timestampOf } from '../sql/dates';
import { changingEntities, ENTITY_FILTER } from '../sql/entities';
import { calling, enclosed } from '../sql/patterns';
import { SOURCES, withShared } from './builders';
import { RANDOMIZING } from './randomizing';

interface Disguise {
  change(text: string): string;
  /** Nothing of a value that it changes whole can be worked out without the key. */
  readonly hidesAll?: boolean;
}

/** Changes whole values, or only the findings in them. */
function disguising<S extends Shape>(
  help: string,
  parameters: S,
  plan: (parameters: Values<S>, keys: Keys) => Disguise,
) {
  return withShared(
    { ...SOURCES, ...ENTITY_FILTER },
    parameters,
    { help },
    async (frame, { sourceColumns, entityTypeFilter }, own) => {
      const { change, hidesAll } = at(frame.step.label, () => plan(own, new Keys(frame.around.session.key)));
      const changeWhole = (value: Value) => string(calling(frame, textOf(value), (cell) => cell && change(cell)));
      for (const field of frame.fieldsNamed(sourceColumns)) {
        const changed = entityTypeFilter?.length
          ? frame.derive([field], await changingEntities(frame, field, entityTypeFilter, change))
          : frame.derive([field], changeWhole, hidesAll ? 'clear' : 'edit');
        frame.replace(field, changed);
      }
    },
  );
}

const SYMBOL = { maskSymbol: optional(text(), '#') };
const ALPHABET = {
  alphabet: optional(choices(['SYMBOLS', 'WHITESPACE'], 'Kinds of characters that stay visible.'), []),
};

function covering({
  maskSymbol,
  alphabet = [],
}: {
  maskSymbol: string;
  alphabet?: readonly string[];
}): (text: string) => string {
  const hidden = [String.raw`[\p{L}\p{M}\p{N}]`];
  if (!alphabet.includes('WHITESPACE')) hidden.push(String.raw`\s`);
  if (!alphabet.includes('SYMBOLS')) hidden.push(String.raw`\S`);
  const pattern = new RegExp(hidden.join('|'), 'gu');
  const replacement = maskSymbol.replaceAll('$', '$$$$');
  return (cell) => cell.replace(pattern, replacement);
}

/** Like `slice`, but an emoji counts as one. */
const charactersOf = (text: string, start: number, stop?: number) =>
  /[\ud800-\udbff]/.test(text) ? [...text].slice(start, stop).join('') : text.slice(start, stop);

const encrypting = (help: string) =>
  disguising(help, {}, (_parameters, keys) => ({ change: textCipher(keys).encrypt, hidesAll: true }));

const FOREIGN_CIPHERTEXT = /^[A-Za-z0-9+/]{60,}={0,2}$/;

const decrypting = (help: string) =>
  operation({
    help,
    parameters: SOURCES,
    apply(frame, { sourceColumns }) {
      const { decrypt } = at(frame.step.label, () => textCipher(new Keys(frame.around.session.key)));
      const refusal = frame.fault(
        'a value was encrypted by DataBrew, whose format only its service can open. Decrypt it in a DataBrew job, then encrypt it again here.',
      );
      const open = (cell: string) => {
        if (cell.search(CIPHERTEXT) < 0 && FOREIGN_CIPHERTEXT.test(cell)) throw refusal;
        return decrypt(cell);
      };
      for (const field of frame.fieldsNamed(sourceColumns)) {
        const marks = frame.isMasking && {
          personal: field.personal ?? 'PERSONAL',
          reason: 'a recipe step decrypted it',
        };
        frame.replace(field, { name: field.name, ...string(calling(frame, textOf(field), open)), ...marks });
      }
    },
  });

const DATE_PARTS = [
  ['YEAR', '', '%Y', 4],
  ['MONTH', '/', '%m', 2],
  ['DAY', '/', '%d', 2],
  ['HOUR', ' ', '%H', 2],
  ['MINUTE', ':', '%M', 2],
  ['SECOND', ':', '%S', 2],
  ['MILLISECOND', '.', '%g', 3],
] as const;

const DATE_MASK = { ...SOURCES, ...SYMBOL, redact: choices(DATE_PARTS.map(([name]) => name)) };

function maskedDate(frame: Frame, value: Value, { maskSymbol, redact }: Values<typeof DATE_MASK>): Value {
  const time = frame.rows.compute(timestampOf(frame, value));
  const codes = DATE_PARTS.map(
    ([name, before, code, digits]) =>
      before + (redact.includes(name) ? maskSymbol.replaceAll('%', '%%').repeat(digits) : code),
  );
  const upTo = (parts: number) => `strftime(${time}, ${literal(codes.slice(0, parts).join(''))})`;
  const hasTime = value.type.kind === 'string' ? `contains(${value.sql}, ':')` : value.type.kind === 'timestamp';
  return string(
    `CASE WHEN NOT ${hasTime} THEN ${upTo(3)} WHEN microsecond(${time}) % 1000000 = 0 THEN ${upTo(6)} ELSE ${upTo(7)} END`,
  );
}

export const PERSONAL_DATA = {
  cryptographicHash: disguising(
    'Replaces values with a digest in base64. The HMAC forms use the masking key, not `secretId`.',
    {
      algorithm: optional(
        choice(['HMAC_SHA256', 'HMAC_SHA512', 'HMAC_SHA1', 'HMAC_MD5', 'SHA256', 'SHA512', 'SHA1', 'MD5']),
        'HMAC_SHA256',
      ),
    },
    ({ algorithm }, keys) => {
      const name = algorithm.replace('HMAC_', '');
      const key = name === algorithm ? undefined : createSecretKey(keys.subkey('CRYPTOGRAPHIC_HASH'));
      return {
        change: (cell) => (key ? createHmac(name, key).update(cell).digest('base64') : hash(name, cell, 'base64')),
        hidesAll: key !== undefined,
      };
    },
  ),
  decrypt: decrypting('Opens what ENCRYPT wrote here. The result is personal.'),
  deterministicDecrypt: decrypting('Opens what DETERMINISTIC_ENCRYPT wrote here. The result is personal.'),
  deterministicEncrypt: encrypting(
    'Encrypts with the masking key, as the `encrypt` action does. Equal values give equal results.',
  ),
  encrypt: encrypting('The same as DETERMINISTIC_ENCRYPT: it uses the masking key, not `kmsKeyArn`.'),
  maskCustom: disguising(
    'Covers each occurrence of a text or a pattern.',
    { ...SYMBOL, customValue: text(), regex: toggle() },
    (parameters) => {
      const pattern = compilePattern(parameters.regex ? parameters.customValue : escaped(parameters.customValue));
      const cover = covering(parameters);
      const change = (cell: string) => {
        const matches = pattern.findAll(cell);
        const covered = matches.map(
          ({ start, end }, at) => cell.slice(matches[at - 1]?.end ?? 0, start) + cover(cell.slice(start, end)),
        );
        return covered.join('') + cell.slice(matches.at(-1)?.end ?? 0);
      };
      return { change };
    },
  ),
  maskDate: operation({
    help: 'Writes dates as `yyyy/mm/dd`, with the time if they have one, and covers the chosen parts.',
    parameters: DATE_MASK,
    apply(frame, parameters) {
      const hidesAll = DATE_PARTS.slice(0, 3).every(([name]) => parameters.redact.includes(name));
      for (const field of frame.fieldsNamed(parameters.sourceColumns)) {
        frame.replace(
          field,
          frame.derive([field], (value) => maskedDate(frame, value, parameters), hidesAll ? 'clear' : 'parse'),
        );
      }
    },
  }),
  maskDelimiter: disguising(
    'Covers the text between two delimiters. One that is left out is that end of the value.',
    {
      ...SYMBOL,
      startDelimiter: optional(text()),
      endDelimiter: optional(text()),
      preserveDelimiters: optional(boolean('False covers the delimiters too.'), true),
      ...ALPHABET,
    },
    (parameters) => {
      const [opening, closing] = [parameters.startDelimiter, parameters.endDelimiter].map((mark) =>
        mark ? compilePattern(escaped(mark)) : undefined,
      );
      const cover = covering(parameters);
      const change = (cell: string) => {
        const found = enclosed(cell, opening, closing);
        if (!found) return cell;
        const [start, end] = parameters.preserveDelimiters
          ? [found.open[1], found.close[0]]
          : [found.open[0], found.close[1]];
        return cell.slice(0, start) + cover(cell.slice(start, end)) + cell.slice(end);
      };
      return { change, hidesAll: !opening && !closing };
    },
  ),
  maskRange: operation({
    ...disguising(
      'Covers a range of characters. Offsets count from 0, or from the end when negative.',
      {
        ...SYMBOL,
        start: optional(signedInteger('Included. Default: the start.')),
        stop: optional(signedInteger('Not included. Default: the end.')),
        ...ALPHABET,
      },
      (parameters) => {
        const { start = 0, stop } = parameters;
        const cover = covering(parameters);
        const change = (cell: string) => {
          const before = charactersOf(cell, 0, start);
          const covered = charactersOf(cell, start, stop);
          return before + cover(covered) + cell.slice(before.length + covered.length);
        };
        return { change, hidesAll: start === 0 && stop === undefined };
      },
    ),
    fromDataBrew: (written) => ({
      ...(written.maskMode === 'MASK_FIRST_N' && { stop: written.firstN }),
      ...(written.maskMode === 'MASK_LAST_N' && written.lastN !== undefined && { start: `-${written.lastN}` }),
      ...written,
    }),
  }),
  ...RANDOMIZING,
};
