import { hash } from 'node:crypto';
import * as z from 'zod';
import { isInteger, isTemporal } from '../../table/data-type';
import { remembering } from '../remembering';
import { covering, SPACE, spellsInteger } from './covering';
import { characterCount, DEFAULT_REDACTION, declareAction, oneCharacter } from './declaration';

export const redact = declareAction({
  type: 'redact',
  help: 'Replaces the value with a fixed text.',
  parameters: { text: z.string().optional().describe('`{type}` in it becomes the entity type. Default: ####.') },
  replacement: ({ text = DEFAULT_REDACTION }, { entity }) => text.split('{type}').join(entity),
});

export const partial = declareAction({
  type: 'partial',
  help: 'Masks all but some characters at each end. A value too short to hide anything is masked whole.',
  glueName: 'PARTIAL_REDACT',
  parameters: {
    left: characterCount.describe('Characters kept at the start. Default: 0.'),
    right: characterCount.describe('Characters kept at the end. Default: 0.'),
    char: oneCharacter.describe('Default: *.'),
  },
  showsPart: ({ left, right }) => Boolean(left || right),
  replacement: ({ left = 0, right = 0, char = '*' }) =>
    covering(char, (place, count) => count > left + right && (place < left || place >= count - right)),
});

export const ends = declareAction({
  type: 'ends',
  help: 'Keeps the first and last character and any spaces. An integer, or two characters or fewer, is masked whole.',
  parameters: {},
  showsPart: () => true,
  replacement: () => {
    const whole = covering('*', () => false);
    const inner = covering(
      '*',
      (place, count, byte) => count > 2 && (place === 0 || place === count - 1 || byte === SPACE),
    );
    return {
      write: (result, source, start, end) =>
        (spellsInteger(source, start, end) ? whole : inner).write(result, source, start, end),
    };
  },
});

const classMask = z.union([z.string().min(1), z.literal(-1)]).optional();

export const shape = declareAction({
  type: 'shape',
  help: "Hive's mask functions: capitals become X, other letters x and digits n. Integers stay integers.",
  parameters: {
    first: characterCount.describe('Mask only the first n characters (`mask_first_n`).'),
    last: characterCount.describe('Mask only the last n characters (`mask_last_n`).'),
    showFirst: characterCount.describe('Mask all but the first n (`mask_show_first_n`).'),
    showLast: characterCount.describe('Mask all but the last n (`mask_show_last_n`).'),
    upper: classMask.describe('For capitals; -1 leaves them. Default: X.'),
    lower: classMask.describe('For other letters, those of scripts without case included. Default: x.'),
    digit: classMask.describe('For digits in text. Default: n.'),
    other: classMask.describe('For everything else. Default: -1.'),
    number: z.int().min(0).max(9).optional().describe('For the digits of an integer column. Default: 1.'),
    day: z.int().min(-1).max(31).optional().describe('For the day of a date column; -1 leaves it. Default: 1.'),
    month: z.int().min(-1).max(11).optional().describe('For its month, counted from 0. Default: 0.'),
    year: z.int().min(-1).max(9999).optional().describe('For its year. Default: 0.'),
  },
  showsPart: ({ first, last, showFirst, showLast }) => (first ?? last ?? showFirst ?? showLast) !== undefined,
  resultType: (type) => (isInteger(type) ? { kind: 'bigint' } : undefined),
  replacement(parameters, { type }) {
    const { first, last, showFirst = 0, showLast = 0, number = 1, day = 1, month = 0, year = 0 } = parameters;
    const { upper = 'X', lower = 'x', digit = 'n', other = -1 } = parameters;
    const within = (text: string, mask: (character: string) => string) => {
      const characters = [...text];
      const from = last === undefined ? showFirst : characters.length - last;
      const to = first ?? characters.length - showLast;
      return characters.map((character, at) => (at >= from && at < to ? mask(character) : character)).join('');
    };
    if (isInteger(type))
      return remembering((text) => text.replace(/\d+/, (digits) => within(digits, () => String(number))));
    if (isTemporal(type)) {
      const fixed = [year, month < 0 ? -1 : month + 1, day];
      const part = (kept: string, at: number) => (fixed[at]! < 0 ? kept : String(fixed[at]).padStart(kept.length, '0'));
      return remembering((text) => text.slice(0, 10).split('-').map(part).join('-'));
    }
    const [forUpper, forLower, forDigit, forOther] = [upper, lower, digit, other].map((mask) =>
      mask === -1 ? undefined : [...mask][0],
    );
    const maskFor = (character: string) => {
      if (/\p{Nd}/u.test(character)) return forDigit;
      if (/\p{Lu}/u.test(character)) return forUpper;
      return /[\p{L}\p{M}]/u.test(character) ? forLower : forOther;
    };
    const known = new Map<string, string>();
    const mask = (character: string) =>
      known.get(character) ?? known.set(character, maskFor(character) ?? character).get(character)!;
    return remembering((text) => within(text, mask));
  },
});

export const sha256 = declareAction({
  type: 'sha256',
  help: "Glue's unkeyed digest, for tables that already hold it. Anyone can undo it by guessing, so prefer `hash`.",
  glueName: 'SHA256_HASH',
  parameters: {},
  replacement: () => remembering((text) => hash('sha256', text)),
});

export const empty = declareAction({
  type: 'null',
  help: 'Empties a personal column, which keeps its type. A finding inside text is cut out.',
  parameters: {},
  resultType: (type) => type,
  replacement: () => '',
});

export const drop = declareAction({
  type: 'drop',
  help: 'Removes a personal column. A finding inside text is cut out.',
  parameters: {},
  resultType: (type) => type,
  replacement: () => '',
});

export const keep = declareAction({
  type: 'keep',
  help: 'Leaves the value as it is.',
  glueName: 'DETECT',
  parameters: {},
  resultType: (type) => type,
  replacement: () => (text) => text,
});
