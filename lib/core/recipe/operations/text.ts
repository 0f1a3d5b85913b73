import { literal } from '../../engine/sql';
import { compilePattern } from '../../pattern';
import { INT, joined, numberOf, string, textOf, truth, typed } from '../../values/sql';
import { integer, optional, pattern, text, textOrPattern, toggle, type Values } from '../parameters';
import type { Value } from '../run/field';
import type { Frame } from '../run/frame';
import { calling, isFound, lenientPattern, lenientSource } from '../sql/patterns';
import { between, capitalCase, lowerCase, SPACES, trimmed, upperCase, without } from '../sql/text';
import { binary, fromColumn, fromColumns, ofText, unary } from './builders';
import { POSITIONS } from './cleaning';

const SEARCH = {
  pattern: pattern(),
  position: optional(integer('Where to start, counted from 1 at the end searched from.'), 1),
  ignoreCase: toggle(),
};

const comparing = (help: string, operator: string) =>
  binary(help, ([a, b]) => truth(`${textOf(a)} ${operator} ${textOf(b)}`), { flow: 'clear' });

const end = (help: string, side: string) =>
  unary(help, (value, { position }) => string(`${side}(${textOf(value)}, ${position})`), {
    parameters: { position: integer('How many characters.') },
    flow: 'cut',
  });

const anchored = (help: string, anchor: (source: string) => string) =>
  unary(
    help,
    (value, { pattern }, frame) =>
      truth(isFound(frame, textOf(value), lenientPattern(anchor(`(?:${lenientSource(pattern)})`)))),
    {
      parameters: { pattern: textOrPattern() },
      flow: 'clear',
    },
  );

function finding(help: string, isFromRight: boolean) {
  const find = (value: Value, { pattern, position, ignoreCase }: Values<typeof SEARCH>, frame: Frame) => {
    const compiled = compilePattern(pattern, { ignoreCase });
    const skipped = Math.max(0, position - 1);
    const cell = textOf(value);
    const searched = isFromRight
      ? `left(${cell}, greatest(0, length(${cell}) - ${skipped}))`
      : `substr(${cell}, ${skipped + 1})`;
    if (compiled.re2 !== undefined && !isFromRight) {
      const before = `regexp_extract(${searched}, ${literal(`(?s:\\A(.*?))${compiled.re2}`)}, 1)`;
      return typed(
        `CAST(${isFound(frame, searched, compiled)} AS INTEGER) * (length(${before}) + ${skipped + 1})`,
        INT,
      );
    }
    const place = (part: string) => {
      const match = isFromRight ? compiled.findAll(part).at(-1) : compiled.find(part);
      return String(match ? [...part.slice(0, match.start)].length + 1 + (isFromRight ? 0 : skipped) : 0);
    };
    return typed(calling(frame, searched, place), INT);
  };
  return fromColumn(help, find, { parameters: SEARCH, flow: 'clear' });
}

export const TEXT = {
  char: unary(
    'The character with a Unicode code point.',
    (value) => string(`try(chr(${typed(numberOf(value).sql, INT).sql}))`),
    { flow: 'parse' },
  ),
  endsWith: anchored('Whether the text ends with a match of a pattern.', (source) => `${source}\\z`),
  exact: comparing('Whether two texts are equal.', '='),
  find: finding('The position of the first match, from 1; 0 when there is none.', false),
  left: end('The first characters.', 'left'),
  len: unary('The number of characters.', (value) => typed(`length(${textOf(value)})`, INT), { flow: 'clear' }),
  lower: unary('The text in lower case.', ofText(lowerCase)),
  mergeColumnsAndValues: fromColumns(
    'Columns joined into one text. Missing values are skipped.',
    (values, { delimiter }) => joined(values, delimiter),
    {
      parameters: { delimiter: optional(text(), '') },
      flow: 'cut',
    },
  ),
  proper: unary('The text with a capital for each word.', ofText(capitalCase)),
  removeSymbols: unary(
    'The text with only its letters, digits and white space.',
    ofText((cell) => without(cell, String.raw`[^\p{L}\p{M}\p{N}${SPACES}]+`)),
  ),
  removeWhitespace: unary(
    'The text without white space.',
    ofText((cell) => without(cell, `[${SPACES}]+`)),
  ),
  repeatString: unary('The text, repeated.', (value, { count }) => string(`repeat(${textOf(value)}, ${count})`), {
    parameters: { count: integer(undefined, 0, 1000) },
  }),
  right: end('The last characters.', 'right'),
  rightFind: finding('The position of the last match, from 1 at the left; 0 when there is none.', true),
  startsWith: anchored('Whether the text starts with a match of a pattern.', (source) => `\\A${source}`),
  stringGreaterThan: comparing('Whether the first text sorts after the second.', '>'),
  stringGreaterThanEqual: comparing('Whether the first text sorts after the second or equals it.', '>='),
  stringLessThan: comparing('Whether the first text sorts before the second.', '<'),
  stringLessThanEqual: comparing('Whether the first text sorts before the second or equals it.', '<='),
  substring: unary(
    'The characters between two positions.',
    (value, { startPosition, endPosition }) => string(between(textOf(value), startPosition, endPosition)),
    {
      parameters: POSITIONS,
      flow: 'cut',
    },
  ),
  trim: unary('The text without white space at its ends.', ofText(trimmed)),
  unicode: unary(
    'The code point of the first character.',
    (value) => typed(`unicode(nullif(${textOf(value)}, ''))`, INT),
    { flow: 'cut' },
  ),
  upper: unary('The text in upper case.', ofText(upperCase)),
};
