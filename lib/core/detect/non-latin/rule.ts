/** Where the value starts and ends among the characters that a rule matched at `index` of `text`, if it is there. */
export type Cut = (match: string, index: number, text: string) => readonly [start: number, end: number] | undefined;

export interface Rule {
  readonly entity: 'name' | 'address';
  readonly pattern: RegExp;
  readonly cut: Cut;
  /** What the text must hold for the pattern to be worth trying. */
  readonly cue?: RegExp;
}

/** Rules for one group of scripts, whose characters start with a byte in the range `leads`. */
export interface ScriptRules {
  readonly leads: readonly [first: number, last: number];
  readonly rules: readonly Rule[];
}

const whole: Cut = (match) => [0, match.trimEnd().length];

export const nameRule = (source: string, cut = whole): Rule => ({
  entity: 'name',
  pattern: new RegExp(source, 'g'),
  cut,
});
export const addressRule = (source: string): Rule => ({ ...nameRule(source), entity: 'address' });

/** A pattern for any of the words, which have spaces between them. */
export const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

const AROUND = 4;
let segmenter: Intl.Segmenter | undefined;

/** The words from `index` on, for a few characters, as Unicode's dictionaries part them. None if a word runs across `index`. */
export function wordsFrom(text: string, index: number, length: number): string[] {
  segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
  const from = Math.max(0, index - AROUND);
  const words = [...segmenter.segment(text.slice(from, index + length + AROUND))];
  const first = words.findIndex((word) => word.index === index - from);
  return first < 0 ? [] : words.slice(first).map((word) => word.segment);
}
