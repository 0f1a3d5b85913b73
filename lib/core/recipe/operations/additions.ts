import { identifier, literal } from '../../engine/sql';
import { UserError } from '../../errors';
import { sqlType } from '../../table/data-type';
import { nothing, string, textOf, typed } from '../../values/sql';
import { isAmong } from '../conditions';
import { operation } from '../declaration';
import { checked, choice, expression, integer, optional, text, texts } from '../parameters';
import type { Value } from '../run/field';
import type { Frame } from '../run/frame';
import { inPlace, rightmost, SOURCES, TARGET } from './builders';

const ONE_CHARACTER = checked(text(), (character) => {
  if ([...character].length !== 1) throw new UserError('must be one character.');
});

let macrosMade = 0;

/** The checked expression becomes a macro whose parameters are the columns that it names, so it can see nothing else. */
async function addSqlColumn(frame: Frame, written: string, targetColumn: string): Promise<void> {
  const { userCondition, userQuery } = await import('../../engine/user-sql');
  const { fromSparkSql } = await import('../../engine/spark-sql');
  const { fields, step, rows } = frame;
  const bracketed = `(${written}\n)`;
  // What may stand in a condition has no aggregate, window or subquery.
  await userCondition(rows.engine, `${bracketed} IS NULL`, fields, step.label);
  const { columns, uses } = await userQuery(
    rows.engine,
    `SELECT ${bracketed} FROM input`,
    { input: { columns: fields } },
    step.label,
  );
  const { type } = columns[0]!;
  const sources = frame.fieldsNamed(uses.map(({ name }) => name));
  const macro = `lakewash_expression_${macrosMade++}`;
  const body = `CAST(${fromSparkSql(bracketed).sql} AS ${sqlType(type)})`;
  await rows.engine.run(`CREATE TEMP MACRO ${macro}(${sources.map(({ name }) => identifier(name))}) AS ${body}`);

  const call = (values: readonly Value[]) => `${macro}(${values.map(({ sql }) => sql)})`;
  const result = frame.derive(
    sources,
    (...values) => typed(`try(${call(values)})`, type),
    type.kind === 'boolean' ? 'clear' : 'cut',
  );
  step.countNulled([`CASE WHEN ${result.sql} IS NULL THEN try(${call(sources)} IS NULL) IS NULL END`]);
  frame.add(targetColumn, result, rightmost(frame, sources));
}

export const ADDITIONS = {
  pad: inPlace(
    'Pads text to a length. Longer text is left whole.',
    (value, { length, character, side }) => {
      const cell = textOf(value);
      const padded = `${side === 'LEFT' ? 'lpad' : 'rpad'}(${cell}, ${length}, ${literal(character)})`;
      return string(`CASE WHEN length(${cell}) BETWEEN 1 AND ${length} THEN ${padded} ELSE ${cell} END`);
    },
    {
      parameters: {
        length: integer(undefined, 1, 10_000),
        character: optional(ONE_CHARACTER, '0'),
        side: optional(choice(['LEFT', 'RIGHT']), 'LEFT'),
      },
    },
  ),
  valuesToNull: operation({
    help: 'Turns the listed values into null.',
    parameters: { ...SOURCES, values: texts() },
    apply(frame, { sourceColumns, values }) {
      for (const field of frame.fieldsNamed(sourceColumns)) {
        frame.replace(field, frame.choose(isAmong(frame, field, values), frame.constant(nothing(field.type)), field));
      }
    },
  }),
  sql: operation({
    help: "A Spark SQL or DuckDB expression over the row's columns. It can reach no file, setting or other row. It is null where it fails.",
    parameters: { expression: expression(), ...TARGET },
    apply: (frame, { expression, targetColumn }) => addSqlColumn(frame, expression, targetColumn),
  }),
};
