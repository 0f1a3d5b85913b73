import { UserError } from '../../errors';
import { DATE, TIMESTAMP, typed } from '../../values/sql';
import { byKeys, operation } from '../declaration';
import { anyColumns, checked, optional, text, type Values } from '../parameters';
import type { Frame } from '../run/frame';
import { POSITION } from '../run/rows';
import { readLooseDate } from '../sql/dates';
import { BOUNDS, checkBounds, randomBetween, randomShare, SEED } from '../sql/random';
import { SOURCES } from './builders';

function secondsAt(written: string): number {
  const date = readLooseDate(written);
  if (!date) throw new UserError('must be a date, such as 2020-12-31.');
  return Date.parse(`${date.iso.slice(0, 19)}Z`) / 1000;
}

const DATE_BOUND = checked(text('Such as 2020-12-31 or 2020-12-31 23:59:59.'), secondsAt);
const SHUFFLING = { ...SOURCES, groupByColumns: optional(anyColumns(), []), ...SEED };

/** Each group's rows are ranked in their own order and in a random one, and rows of equal rank are paired. */
function shuffle(frame: Frame, table: string, { sourceColumns, groupByColumns, seed }: Values<typeof SHUFFLING>): void {
  const groups = frame.fieldsNamed(groupByColumns).map(({ sql }) => sql);
  const ranked = (order: string) =>
    `SELECT *, rowid AS ${POSITION}, row_number() OVER (ORDER BY ${[...groups, order]}) AS turn FROM ${table}`;
  const moved = new Map<string, string>();
  const move = (slot: string) => moved.get(slot) ?? moved.set(slot, frame.rows.newSlot()).get(slot)!;
  const fields = frame.fieldsNamed(sourceColumns);
  const shuffled = fields.map((field) => ({ ...field, sql: move(field.sql), twin: field.twin && move(field.twin) }));
  const givers = `SELECT turn, ${[...moved].map(([from, to]) => `${from} AS ${to}`)} FROM (${ranked(randomShare(frame, seed, 0, 'rowid'))})`;
  frame.rows.from(`FROM (${ranked('rowid')}) JOIN (${givers}) USING (turn)`);
  for (const [at, field] of fields.entries()) frame.replace(field, shuffled[at]!);
}

export const RANDOMIZING = {
  replaceWithRandomBetween: operation({
    help: 'Replaces values with random numbers between two bounds; whole ones if both are.',
    parameters: { ...SOURCES, ...BOUNDS, ...SEED },
    check: checkBounds,
    apply(frame, parameters) {
      for (const [draw, field] of frame.fieldsNamed(parameters.sourceColumns).entries()) {
        frame.replace(field, frame.constant(randomBetween(randomShare(frame, parameters.seed, draw), parameters)));
      }
    },
  }),
  replaceWithRandomDateBetween: operation({
    help: 'Replaces values with random times between two bounds; with dates in a column of dates.',
    parameters: { ...SOURCES, startDate: DATE_BOUND, endDate: DATE_BOUND, ...SEED },
    check({ startDate, endDate }) {
      if (secondsAt(startDate) > secondsAt(endDate)) throw new UserError('startDate is after endDate.');
    },
    apply(frame, { sourceColumns, startDate, endDate, seed }) {
      const bounds = { lowerBound: secondsAt(startDate), upperBound: secondsAt(endDate) };
      for (const [draw, field] of frame.fieldsNamed(sourceColumns).entries()) {
        const time = `make_timestamp(${randomBetween(randomShare(frame, seed, draw), bounds).sql} * 1000000)`;
        frame.replace(field, frame.constant(typed(time, field.type.kind === 'date' ? DATE : TIMESTAMP)));
      }
    },
  }),
  shuffleRows: operation({
    help: 'Moves the values of some columns, together, to other rows of the same group. They stay personal.',
    parameters: SHUFFLING,
    scope: ({ groupByColumns }) => byKeys(groupByColumns),
    apply: (frame, parameters) => frame.acrossRows((table) => shuffle(frame, table, parameters)),
  }),
};
