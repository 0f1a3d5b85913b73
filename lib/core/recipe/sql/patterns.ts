import { literal } from '../../engine/sql';
import { UserError } from '../../errors';
import { remembering } from '../../mask/remembering';
import { compilePattern, escaped, type Pattern } from '../../pattern';
import type { Frame } from '../run/frame';

// A pattern runs inside the engine when RE2 has its features, and otherwise in our own linear-time matcher.

function unlessRefused<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** DataBrew takes text or a pattern in one parameter. What is not a valid pattern is text. */
export const lenientSource = (source: string): string =>
  unlessRefused(() => compilePattern(source)) ? source : escaped(source);

export const lenientPattern = (source: string): Pattern => compilePattern(lenientSource(source));

/** SQL that calls a function of text on each value. */
export function calling(frame: Frame, text: string, change: (text: string) => string | null): string {
  return frame.around.session.engine.textFunction(remembering(change))(text);
}

export function isFound(frame: Frame, text: string, pattern: Pattern): string {
  if (pattern.re2 !== undefined) return `regexp_matches(${text}, ${literal(pattern.re2)})`;
  return `(${calling(frame, text, (cell) => (pattern.find(cell) ? 'y' : 'n'))} = 'y')`;
}

export const matchesWhole = (frame: Frame, text: string, source: string): string =>
  isFound(frame, text, compilePattern(`\\A(?:${source})\\z`));

/** The first match, or null. */
export function firstMatch(frame: Frame, text: string, pattern: Pattern): string {
  if (pattern.re2 === undefined) return calling(frame, text, (cell) => pattern.find(cell)?.groups[0] ?? null);
  return `nullif(regexp_extract(${text}, ${literal(pattern.re2)}), '')`;
}

/** `$1` in the replacement is a group. If the pattern has no such group, the replacement is plain text. */
export function replaced(frame: Frame, text: string, source: string, written: string): string {
  if (escaped(source) === source && !/[\\$]/.test(written))
    return `replace(${text}, ${literal(source)}, ${literal(written)})`;
  const pattern = lenientPattern(source);
  const replacement = unlessRefused(() => pattern.replacer(written)) ? written : written.replace(/[\\$]/g, '\\$&');
  const rewrite = pattern.re2Replacement(replacement);
  if (rewrite === undefined) return calling(frame, text, pattern.replacer(replacement));
  return `regexp_replace(${text}, ${literal(pattern.re2!)}, ${literal(rewrite)}, 'g')`;
}

export interface Enclosed {
  /** Where the opening delimiter starts and ends. */
  readonly open: readonly [number, number];
  readonly close: readonly [number, number];
}

/** The first opening delimiter, and the first closing one after it. One that is left out is that end of the text. */
export function enclosed(text: string, opening?: Pattern, closing?: Pattern): Enclosed | undefined {
  const open = opening ? opening.find(text) : { start: 0, end: 0 };
  if (!open) return undefined;
  const rest = text.slice(open.end);
  const close = closing ? closing.find(rest) : { start: rest.length, end: rest.length };
  return close && { open: [open.start, open.end], close: [open.end + close.start, open.end + close.end] };
}
