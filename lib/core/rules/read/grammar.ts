import P from 'parsimmon';
import { UserError } from '../../errors';
import { listed } from '../../wording';
import type { Group, Test } from '../model';

// What the two grammars share.

const DEEPEST_NESTING = 32;

/** A fault at a place in the text that is being parsed. */
class Fault extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

const gap = P.regexp(/(?:\s+|(?:#|\/\/).*|\/\*[\s\S]*?\*\/)*/);

export const offset = P((_text, at) => P.makeSuccess(at, at));

export const token = (pattern: RegExp, name: string): P.Parser<string> => P.regexp(pattern).desc(name).skip(gap);
export const symbol = (text: string): P.Parser<string> => P.string(text).desc(`"${text}"`).skip(gap);

/** One of some words, in any letter case. The result is the word as it is listed. */
export function word<Word extends string>(...words: readonly Word[]): P.Parser<Word> {
  return P.alt(...words.map((text) => token(new RegExp(`${text}\\b`, 'i'), `"${text}"`).result(text)));
}

export const optional = <T>(parser: P.Parser<T>): P.Parser<T | undefined> => parser.fallback(undefined);

/** Maps a result, and gives a `UserError` thrown on the way the place where that result starts. */
export function checked<T, Result>(parser: P.Parser<T>, check: (value: T) => Result): P.Parser<Result> {
  return P.seqMap(offset, parser, (start, value) => {
    try {
      return check(value);
    } catch (error) {
      throw error instanceof UserError ? new Fault(error.message, start) : error;
    }
  });
}

let depth = 0;
const nothing = P<never>((_text, at) => P.makeFailure(at, []));

/** In round brackets, which may nest only so deep. */
export function bracketed<T>(inner: P.Parser<T>): P.Parser<T> {
  const open = checked(symbol('('), () => {
    if (++depth > DEEPEST_NESTING) throw new UserError(`brackets nest more than ${DEEPEST_NESTING} deep.`);
  });
  const leave = P.succeed(undefined).map(() => depth--);
  return open.then(inner.skip(symbol(')')).skip(leave).or(leave.then(nothing)));
}

/** Parts joined by `and` and `or`; `and` binds tighter. */
export function joined(part: P.Parser<Test>): P.Parser<Test> {
  const by = (join: Group['join'], parts: P.Parser<Test>) =>
    parts.sepBy1(word(join)).map((found): Test => (found.length === 1 ? found[0] : { join, parts: found }));
  return by('or', by('and', part));
}

/** Parses all of a text. A fault is a `UserError` that gives the line and column after `label`. */
export function parseAll<T>(parser: P.Parser<T>, text: string, label: string): T {
  depth = 0;
  try {
    const result = gap.then(parser).parse(text);
    if (result.status) return result.value;
    throw new Fault(expectation(result, text), result.index.offset);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const lines = text.slice(0, error.offset).split(/\r\n?|\n/);
    throw new UserError(`${label}, line ${lines.length}, column ${lines.at(-1)!.length + 1}: ${error.message}`);
  }
}

function expectation({ expected, index }: P.Failure, text: string): string {
  const found = text[index.offset] ?? '';
  if (/[“”„‘’']/.test(found)) return `${found} is not a quote here. Write text in straight double quotes (").`;
  if (found === '"' && expected.includes('text in quotes')) return 'this quote is never closed.';
  const choices = expected.map((choice) => (choice === 'EOF' ? 'the end' : choice));
  return `expected ${listed(choices, 'or')}.`;
}
