import { compilePattern } from '../../pattern';
import { type DataType, STRING } from '../../table/data-type';
import { joined, string, textOf } from '../../values/sql';
import { asking, type Operation, operation } from '../declaration';
import {
  boolean,
  checked,
  filled,
  integer,
  optional,
  record,
  records,
  type Shape,
  text,
  toggle,
  type Values,
} from '../parameters';
import type { Field } from '../run/field';
import type { Frame } from '../run/frame';
import { atOffsets, atPatterns, atText, type Cutting, inScript, isPlain, sourceOf } from '../sql/cutting';
import { enclosed, lenientSource } from '../sql/patterns';
import { rightmost, SOURCE, SOURCES, spreadInto, TARGET, withShared } from './builders';

const PIECES: DataType = { kind: 'array', element: STRING };
const MOST_PIECES = 1000;

const LIMIT = {
  limit: optional(integer('How many cuts at most. The last column holds the rest.', 1, MOST_PIECES - 1), 1),
};
const DELIMITER = { pattern: text(), includeInSplit: optional(boolean('Keeps the delimiter.'), false) };

function splitting<S extends Shape>(
  declaration: Pick<Operation, 'help' | 'scope' | 'fromDataBrew'>,
  parameters: S,
  plan: (parameters: Values<S>, frame: Frame, source: Field) => Cutting | Promise<Cutting>,
) {
  return withShared<typeof SOURCE, S>(SOURCE, parameters, declaration, async (frame, { sourceColumn }, own) => {
    const source = frame.field(sourceColumn);
    const { count, pieces } = await plan(own, frame, source);
    const list = frame.derive([source], (value) => ({ sql: pieces(textOf(value)), type: PIECES }), 'cut');
    const parts = Array.from({ length: count }, (_unused, at) => {
      const piece = frame.derive([list], (value) => string(`${value.sql}[${at + 1}]`), 'carry');
      return [`${source.name}_${at + 1}`, piece] as const;
    });
    spreadInto(frame, source, parts);
    frame.retire([source]);
  });
}

export const SPLITTING = {
  merge: operation({
    help: 'Joins columns into one, which takes their place. Missing values are skipped.',
    parameters: { ...SOURCES, ...TARGET, delimiter: optional(text(), '') },
    apply(frame, { sourceColumns, targetColumn, delimiter }) {
      const sources = sourceColumns.map((name) => frame.field(name));
      const result = frame.derive(sources, (...values) => joined(values, delimiter), 'cut');
      const merged = frame.add(targetColumn, result, rightmost(frame, sources));
      frame.retire(sources.filter((source) => source.name !== merged.name));
    },
  }),
  splitColumnSingleDelimiter: splitting(
    {
      help: 'Replaces a column with its pieces between delimiters, named `column_1`, `column_2` and so on.',
      // Console exports, which have `isText`, set `includeInSplit` on splits that are plainly meant to lose the delimiter.
      fromDataBrew: ({ isText, includeInSplit, ...written }) =>
        isText === undefined ? { ...written, includeInSplit } : { ...written, regex: !boolean().read(isText) },
    },
    {
      ...DELIMITER,
      ...LIMIT,
      regex: optional(boolean('Whether `pattern` is a pattern. Default: only if it has an escape or a class.')),
    },
    ({ pattern, limit, includeInSplit, regex = !isPlain(pattern) }, frame) =>
      regex
        ? atPatterns(frame, [{ source: lenientSource(pattern), isKept: includeInSplit }], limit)
        : atText(pattern, limit, includeInSplit),
  ),
  splitColumnMultipleDelimiter: splitting(
    { help: 'Replaces a column with its pieces between any of several delimiters.' },
    {
      patternOptions: checked(records(DELIMITER), filled),
      ...LIMIT,
      includeInSplit: toggle('Keeps every delimiter that does not say.'),
    },
    ({ patternOptions, limit, includeInSplit }, frame) => {
      const delimiters = patternOptions.map((option) => ({
        source: sourceOf(option.pattern),
        isKept: option.includeInSplit ?? includeInSplit,
      }));
      return atPatterns(frame, delimiters, limit);
    },
  ),
  splitColumnBetweenDelimiter: splitting(
    { help: 'Replaces a column with three: before an opening delimiter, between it and a closing one, and after.' },
    {
      patternOption1: record(DELIMITER, 'The opening delimiter.'),
      patternOption2: record(DELIMITER, 'The closing delimiter.'),
    },
    ({ patternOption1: opening, patternOption2: closing }, frame) => {
      const patterns = [opening, closing].map(({ pattern }) => compilePattern(sourceOf(pattern)));
      return inScript(frame, 3, (cell) => {
        const { open, close } = enclosed(cell, ...patterns) ?? {};
        if (!open || !close) return [cell];
        const middle = cell.slice(open[opening.includeInSplit ? 0 : 1], close[closing.includeInSplit ? 1 : 0]);
        return [cell.slice(0, open[0]), middle, cell.slice(close[1])];
      });
    },
  ),
  splitColumnBetweenPositions: splitting(
    { help: 'Replaces a column with three, cut at two offsets.' },
    {
      startPosition: integer('Characters before the first cut.'),
      endPosition: integer('Characters before the second cut.'),
    },
    ({ startPosition, endPosition }) => atOffsets([startPosition, Math.max(startPosition, endPosition)]),
  ),
  splitColumnFromStart: splitting(
    { help: 'Replaces a column with two, cut at an offset from the left.' },
    { position: integer('Characters in the first piece.') },
    ({ position }) => atOffsets([position]),
  ),
  splitColumnFromEnd: splitting(
    { help: 'Replaces a column with two, cut at an offset from the right.' },
    { position: integer('Characters in the second piece.') },
    ({ position }) => ({
      count: 2,
      pieces: (cell) =>
        `[nullif(left(${cell}, greatest(0, length(${cell}) - ${position})), ''), nullif(right(${cell}, ${position}), '')]`,
    }),
  ),
  splitColumnWithIntervals: splitting(
    { help: 'Replaces a column with pieces of one width, as many as its longest value needs.', scope: asking },
    {
      startPosition: optional(integer('Characters before the first cut; 0 for a full first piece.'), 0),
      interval: integer('The width.', 1),
    },
    async ({ startPosition, interval }, frame, source) => {
      const { table } = await frame.store();
      const [lengths] = await frame.ask<[number | null]>(
        `SELECT max(length(${textOf(source)})) AS longest FROM ${table}`,
        (partials) => `SELECT max(longest)::DOUBLE FROM ${partials}`,
      );
      const longest = lengths![0] ?? 0;
      const first = startPosition || interval;
      const cuts = Math.max(0, Math.ceil((longest - first) / interval));
      if (cuts >= MOST_PIECES) throw frame.fault(`it would make over ${MOST_PIECES} columns. Use a wider interval.`);
      return atOffsets(Array.from({ length: cuts }, (_unused, at) => first + at * interval));
    },
  ),
};
