import { utf16Length } from '../engine/cell-builder';
import { UserError } from '../errors';
import { Matcher } from './matcher';
import { Program } from './program';
import { toRe2 } from './re2';
import { lengthsOf, Syntax } from './syntax';

/** One match. Offsets are UTF-16 units, `end` excluded. */
export interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match, then each group; `undefined` for one that took no part. */
  readonly groups: readonly (string | undefined)[];
}

const LONGEST_PATTERN = 20_000;
const LAST_RE2_GROUP = 9;

let encoded = Buffer.alloc(0);

/** Reads a user's pattern, in Java's syntax. A fault is a `UserError` whose message reads on from a key's name. */
export function compilePattern(source: string, options: { readonly ignoreCase?: boolean } = {}): Pattern {
  if (source.length > LONGEST_PATTERN) throw new UserError(`the pattern is longer than ${LONGEST_PATTERN} characters.`);
  return new Pattern(source, new Syntax(source, options.ignoreCase ? 'i' : ''));
}

/** A user's pattern. No text can make it hang: its time is at most linear in the text, or it throws a `UserError`. */
export class Pattern {
  /**
   * The same pattern for DuckDB's `regexp_*` functions, with the same group numbers, when RE2 can run it. There, `$`
   * matches only at the very end, not also before a last line break.
   */
  readonly re2: string | undefined;
  readonly groupCount: number;
  private readonly matcher: Matcher;

  constructor(
    source: string,
    private readonly syntax: Syntax,
  ) {
    this.matcher = new Matcher(new Program(syntax.root, syntax.groups), source);
    this.re2 = toRe2(syntax.root);
    this.groupCount = syntax.groups;
  }

  /** Whether the whole text matches. */
  matches(text: string): boolean {
    return this.matcher.matchAt(0, this.open(text));
  }

  /** The first match anywhere in the text. */
  find(text: string): Match | undefined {
    return this.findAll(text, 1)[0];
  }

  findAll(text: string, limit = Infinity): Match[] {
    const { matcher } = this;
    const { slots } = matcher;
    const matches: Match[] = [];
    this.open(text);
    for (let from = 0, counted = 0, end = 0; matches.length < limit && matcher.find(from); from = this.resumeAt()) {
      const start = end + utf16Length(encoded, counted, slots[0]!);
      counted = slots[1]!;
      end = start + utf16Length(encoded, slots[0]!, counted);
      const groups: (string | undefined)[] = [text.slice(start, end)];
      for (let slot = 2; slot <= 2 * this.groupCount; slot += 2)
        groups.push(slots[slot + 1]! < 0 ? undefined : encoded.toString('utf8', slots[slot], slots[slot + 1]));
      matches.push({ start, end, groups });
    }
    return matches;
  }

  /** Visits each match in `bytes[start..end]`, with positions in `bytes`. */
  eachSpan(bytes: Buffer, start: number, end: number, visit: (start: number, end: number) => void): void {
    const { matcher } = this;
    matcher.open(bytes, start, end);
    for (let from = start; matcher.find(from); from = this.resumeAt()) visit(matcher.slots[0]!, matcher.slots[1]!);
  }

  /** A function that replaces matches. In `replacement`, as in Java, `$1` is a group and `\$` a dollar sign. */
  replacer(replacement: string, limit = Infinity): (text: string) => string {
    const parts = this.partsOf(replacement);
    return (text) => {
      let result = '';
      let from = 0;
      for (const { start, end, groups } of this.findAll(text, limit)) {
        result += text.slice(from, start);
        for (const part of parts) result += typeof part === 'string' ? part : (groups[part] ?? '');
        from = end;
      }
      return result + text.slice(from);
    };
  }

  /** The replacement for DuckDB's `regexp_replace`, when that gives the same result as `replacer`. */
  re2Replacement(replacement: string): string | undefined {
    const parts = this.partsOf(replacement);
    const isBeyondRe2 = parts.some((part) => typeof part === 'number' && part > LAST_RE2_GROUP);
    // RE2 skips an empty match that follows another match; Java does not.
    if (this.re2 === undefined || isBeyondRe2 || lengthsOf(this.syntax.root)[0] === 0) return undefined;
    return parts.map((part) => (typeof part === 'string' ? part.replaceAll('\\', '\\\\') : `\\${part}`)).join('');
  }

  /** Gives the matcher a text's UTF-8, and returns its length. */
  private open(text: string): number {
    if (encoded.length < 3 * text.length) encoded = Buffer.allocUnsafe(3 * text.length);
    const length = encoded.write(text);
    this.matcher.open(encoded, 0, length);
    return length;
  }

  private resumeAt(): number {
    const { slots } = this.matcher;
    return slots[1]! + Number(slots[0] === slots[1]);
  }

  /** Text, and the numbers of groups. A `$` that starts no reference is itself. */
  private partsOf(replacement: string): (string | number)[] {
    return [...replacement.matchAll(/\\(.)|\$(\d+)|\$\{(\w+)\}|./gs)].flatMap(([all, escaped, digits, name]) => {
      if (digits === undefined && name === undefined) return escaped ?? all;
      let taken = digits ?? '';
      while (taken.length > 1 && Number(taken) > this.groupCount) taken = taken.slice(0, -1);
      const group = name === undefined ? Number(taken) : this.syntax.groupNames.get(name);
      if (group === undefined || group > this.groupCount) {
        throw new UserError(
          `the replacement uses ${all}, but the pattern has no such group. Write \\$ for a dollar sign.`,
        );
      }
      return [group, digits?.slice(taken.length) ?? ''];
    });
  }
}

/** A pattern that matches just this text. */
export const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
