import { literal } from '../../engine/sql';
import { compilePattern } from '../../pattern';
import { string, textOf } from '../../values/sql';
import { integer, optional, pattern, text, textOrPattern, toggle, type Values } from '../parameters';
import type { Value } from '../run/field';
import type { Frame } from '../run/frame';
import { calling, enclosed, firstMatch, lenientPattern, replaced } from '../sql/patterns';
import { between, capitalCase, lowerCase, SPACES, trimmed, upperCase, WHITESPACE, without } from '../sql/text';
import { fromColumn, inPlace, ofText } from './builders';

export const POSITIONS = {
  startPosition: integer('The first character, from 1.'),
  endPosition: integer('The last character, included.'),
};
const DELIMITERS = { startPattern: textOrPattern(), endPattern: textOrPattern() };
const REPLACEMENT = { value: optional(text(), '') };
const AFFIX = { pattern: text('The text to add.') };

const PUNCTUATION = '.!,?';
const QUOTES = `"'`;

const REMOVALS = {
  removeCustomValue: toggle('Removes `customValue` wherever it stands.'),
  customValue: optional(text()),
  removeCustomCharacters: toggle('Removes each of `customCharacters`.'),
  customCharacters: optional(text()),
  removeSpecialCharacters: toggle('The 32 ASCII punctuation marks.'),
  removeLetters: toggle('A to Z, in either case.'),
  removeNumbers: toggle(),
  removeAllPunctuation: toggle('Full stops, commas, and question and exclamation marks.'),
  removeAllQuotes: toggle(),
  removeAllWhitespace: toggle(),
  collapseConsecutiveWhitespace: toggle(),
  removeLeadingAndTrailingPunctuation: toggle(),
  removeLeadingAndTrailingQuotes: toggle(),
  removeLeadingAndTrailingWhitespace: toggle(),
};

const chosen = (options: readonly (readonly [boolean, string])[]) =>
  options.map(([isOn, part]) => (isOn ? part : '')).join('');

function removeCombined(value: Value, asked: Values<typeof REMOVALS>): Value {
  const custom = [...(asked.customCharacters ?? '')].map(
    (character) => `\\x{${character.codePointAt(0)!.toString(16)}}`,
  );
  const anywhere = chosen([
    [asked.removeCustomCharacters, custom.join('')],
    [asked.removeSpecialCharacters, '[:punct:]'],
    [asked.removeLetters, 'A-Za-z'],
    [asked.removeNumbers, '0-9'],
    [asked.removeAllPunctuation, PUNCTUATION],
    [asked.removeAllQuotes, QUOTES],
    [asked.removeAllWhitespace, SPACES],
  ]);
  const atEnds = chosen([
    [asked.removeLeadingAndTrailingPunctuation, PUNCTUATION],
    [asked.removeLeadingAndTrailingQuotes, QUOTES],
    [asked.removeLeadingAndTrailingWhitespace, WHITESPACE],
  ]);
  let result = textOf(value);
  if (asked.removeCustomValue && asked.customValue) result = `replace(${result}, ${literal(asked.customValue)}, '')`;
  if (anywhere) result = without(result, `[${anywhere}]+`);
  if (asked.collapseConsecutiveWhitespace)
    result = `regexp_replace(${result}, ${literal(`[${SPACES}]{2,}`)}, ' ', 'g')`;
  return string(atEnds ? trimmed(result, atEnds) : result);
}

const sentenceCase = (cell: string) =>
  cell.toLowerCase().replace(/(?:^|[.!?]\s)[^\p{L}\p{N}.!?]*\p{L}/gu, (start) => start.toUpperCase());

const wrapped = (value: Value, before: string, after: string) =>
  string(`(${literal(before)} || ${textOf(value)} || ${literal(after)})`);

/** `change` gets each text and, if it has both delimiters, the offsets of what lies between them. */
function betweenDelimiters(
  frame: Frame,
  value: Value,
  { startPattern, endPattern }: Values<typeof DELIMITERS>,
  change: (cell: string, inside?: readonly [number, number]) => string | null,
): Value {
  const [opening, closing] = [lenientPattern(startPattern), lenientPattern(endPattern)];
  return string(
    calling(frame, textOf(value), (cell) => {
      const found = enclosed(cell, opening, closing);
      return change(cell, found && [found.open[1], found.close[0]]);
    }),
  );
}

export const CLEANING = {
  capitalCase: inPlace(
    'Gives each word a capital, and makes the rest lower case. Spaces separate words.',
    ofText(capitalCase),
  ),
  lowerCase: inPlace('Makes text lower case.', ofText(lowerCase)),
  upperCase: inPlace('Makes text upper case.', ofText(upperCase)),
  sentenceCase: inPlace('Gives each sentence a capital, and makes the rest lower case.', (value, _parameters, frame) =>
    string(calling(frame, textOf(value), sentenceCase)),
  ),
  addDoubleQuotes: inPlace('Puts each value in double quotes.', (value) => wrapped(value, '"', '"')),
  addSingleQuotes: inPlace('Puts each value in single quotes.', (value) => wrapped(value, "'", "'")),
  addPrefix: inPlace('Puts text before each value.', (value, { pattern }) => wrapped(value, pattern, ''), {
    parameters: AFFIX,
  }),
  addSuffix: inPlace('Puts text after each value.', (value, { pattern }) => wrapped(value, '', pattern), {
    parameters: AFFIX,
  }),
  extractBetweenDelimiters: fromColumn(
    'The text between the first opening delimiter and the next closing one.',
    (value, delimiters, frame) =>
      betweenDelimiters(frame, value, delimiters, (cell, inside) => (inside ? cell.slice(...inside) : null)),
    { parameters: DELIMITERS, flow: 'cut' },
  ),
  extractBetweenPositions: fromColumn(
    'The characters between two positions.',
    (value, { startPosition, endPosition }) => string(between(textOf(value), startPosition, endPosition)),
    { parameters: POSITIONS, flow: 'cut' },
  ),
  extractPattern: fromColumn(
    'The first match of a pattern, or null.',
    (value, { pattern }, frame) => string(firstMatch(frame, textOf(value), compilePattern(pattern))),
    { parameters: { pattern: pattern() }, flow: 'cut' },
  ),
  removeCombined: inPlace('Removes the chosen kinds of characters, in the order listed here.', removeCombined, {
    parameters: REMOVALS,
  }),
  replaceBetweenDelimiters: inPlace(
    'Replaces the text between the first opening delimiter and the next closing one. The delimiters stay.',
    (value, parameters, frame) =>
      betweenDelimiters(frame, value, parameters, (cell, inside) =>
        inside ? cell.slice(0, inside[0]) + parameters.value + cell.slice(inside[1]) : cell,
      ),
    { parameters: { ...DELIMITERS, ...REPLACEMENT }, flow: 'cut' },
  ),
  replaceBetweenPositions: inPlace(
    'Replaces the characters between two positions. Shorter text is left alone.',
    (input, { startPosition, endPosition, value }) => {
      const [cell, first] = [textOf(input), Math.max(1, startPosition)];
      const changed = `left(${cell}, ${first - 1}) || ${literal(value)} || substr(${cell}, ${Math.max(first, endPosition + 1)})`;
      return string(`CASE WHEN length(${cell}) >= ${first} THEN ${changed} ELSE ${cell} END`);
    },
    { parameters: { ...POSITIONS, ...REPLACEMENT }, flow: 'cut' },
  ),
  replaceText: inPlace(
    'Replaces every match of a pattern.',
    (input, { pattern, value }, frame) => string(replaced(frame, textOf(input), pattern, value)),
    {
      parameters: { pattern: textOrPattern(), value: optional(text('`$1` stands for the first group.'), '') },
      flow: 'cut',
    },
  ),
};
