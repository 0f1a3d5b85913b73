import { literal } from '../../engine/sql';
import { compilePattern, escaped } from '../../pattern';
import type { Frame } from '../run/frame';
import { calling, lenientSource } from './patterns';

/** A way to cut text into a fixed number of pieces. */
export interface Cutting {
  readonly count: number;
  /** SQL for a list of the pieces of a text. */
  pieces(text: string): string;
}

/** Cuts after each of these numbers of characters. */
export function atOffsets(offsets: readonly number[]): Cutting {
  const starts = [0, ...offsets];
  const piece = (cell: string, start: number, end?: number) =>
    `nullif(substr(${cell}, ${start + 1}${end === undefined ? '' : `, ${end - start}`}), '')`;
  return { count: starts.length, pieces: (cell) => `[${starts.map((start, at) => piece(cell, start, offsets[at]))}]` };
}

export function inScript(frame: Frame, count: number, cut: (cell: string) => string[]): Cutting {
  return {
    count,
    pieces: (cell) => `from_json(${calling(frame, cell, (value) => JSON.stringify(cut(value)))}, '["VARCHAR"]')`,
  };
}

/** A delimiter is plain text unless it has an escape or a class, so `.` and `|` mean themselves. */
export const isPlain = (delimiter: string): boolean => !/\\.|\[.+\]|\(\?/.test(delimiter);
export const sourceOf = (delimiter: string): string =>
  isPlain(delimiter) ? escaped(delimiter) : lenientSource(delimiter);

/** Keeps `limit` cuts of a text that has been cut everywhere. `mark` is the delimiter after `parts[n]`; `kept` what stays of it. */
function limited(split: string, limit: number, mark: string, kept?: string): string {
  const piece = kept
    ? `CASE WHEN n < len(cut.parts) THEN cut.parts[n] || ${kept} ELSE cut.parts[n] END`
    : 'cut.parts[n]';
  const first = `list_transform(generate_series(1, ${limit}), lambda n: ${piece})`;
  const others = `list_transform(range(${limit + 1}, len(cut.parts)), lambda n: cut.parts[n] || ${mark})`;
  const rest = `CASE WHEN len(cut.parts) > ${limit} THEN concat(array_to_string(${others}, ''), cut.parts[-1]) END`;
  const pieces = `CASE WHEN len(cut.parts) <= ${kept ? 1 : limit + 1} THEN cut.parts ELSE list_append(${first}, ${rest}) END`;
  return `list_transform([${split}], lambda cut: ${pieces})[1]`;
}

export function atText(delimiter: string, limit: number, isKept: boolean): Cutting {
  const mark = literal(delimiter);
  return {
    count: limit + 1,
    pieces: (cell) => limited(`{parts: string_split(${cell}, ${mark})}`, limit, mark, isKept ? mark : undefined),
  };
}

/** Where two patterns match at one place, the one listed first wins. */
export function atPatterns(
  frame: Frame,
  delimiters: readonly { source: string; isKept: boolean }[],
  limit: number,
): Cutting {
  const anyOf = (chosen: typeof delimiters) => compilePattern(chosen.map(({ source }) => `(?:${source})`).join('|'));
  const pattern = anyOf(delimiters);
  const kept = delimiters.some(({ isKept }) => isKept) ? anyOf(delimiters.filter(({ isKept }) => isKept)) : undefined;
  // Having a replacement means that RE2 finds the same matches, none of them empty.
  if (pattern.re2Replacement('') !== undefined) {
    const re2 = literal(pattern.re2!);
    const keep =
      kept && `CASE WHEN regexp_full_match(cut.marks[n], ${literal(kept.re2!)}) THEN cut.marks[n] ELSE '' END`;
    const split = (cell: string) =>
      `{parts: regexp_split_to_array(${cell}, ${re2}), marks: regexp_extract_all(${cell}, ${re2})}`;
    return { count: limit + 1, pieces: (cell) => limited(split(cell), limit, 'cut.marks[n]', keep) };
  }
  return inScript(frame, limit + 1, (cell) => {
    const pieces: string[] = [];
    let from = 0;
    for (const { start, end, groups } of pattern.findAll(cell, limit + 1)) {
      if (end === 0 || pieces.length === limit) continue;
      const isKept = kept && (delimiters.length === 1 || kept.matches(groups[0]!));
      pieces.push(cell.slice(from, isKept ? end : start));
      from = end;
    }
    return [...pieces, cell.slice(from)];
  });
}
