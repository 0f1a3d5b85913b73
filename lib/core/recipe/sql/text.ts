import { literal } from '../../engine/sql';

/** White space, for use inside the brackets of an RE2 class. */
export const SPACES = String.raw`\s\v\p{Z}`;

export const without = (text: string, re2: string): string => `regexp_replace(${text}, ${literal(re2)}, '', 'g')`;

export const WHITESPACE = ' \t\n\v\f\r\u00a0\u2009\u202f\u3000';

export const trimmed = (text: string, characters = WHITESPACE): string => `trim(${text}, ${literal(characters)})`;

export const upperCase = (text: string): string => `upper(replace(${text}, 'ß', 'SS'))`;

/** Greek has a small sigma of its own for the end of a word. */
const withFinalSigmas = (text: string) => `regexp_replace(${text}, '(\\pL\\pM*)Σ(\\PL|$)', '\\1ς\\2', 'g')`;

export const lowerCase = (text: string): string =>
  `CASE WHEN contains(${text}, 'Σ') THEN lower(${withFinalSigmas(text)}) ELSE lower(${text}) END`;

export function capitalCase(text: string): string {
  const capital = (word: string) => `upper(left(${word}, 1)) || lower(substr(${word}, 2))`;
  const byWord = (words: string) =>
    `list_aggregate(list_transform(string_split(${words}, ' '), lambda word: ${capital('word')}), 'string_agg', ' ')`;
  return `CASE WHEN contains(${text}, 'Σ') THEN ${byWord(withFinalSigmas(text))}
    WHEN contains(${text}, ' ') THEN ${byWord(text)} ELSE ${capital(text)} END`;
}

/** Characters `first` to `last`, counted from 1, both included. A first position of 0 is read as 1. */
export function between(text: string, first: number, last: number): string {
  const start = Math.max(first, 1);
  return `substr(${text}, ${start}, ${Math.max(0, last - start + 1)})`;
}
