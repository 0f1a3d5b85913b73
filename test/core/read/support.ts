import { readFileSync } from 'node:fs';
import { holdsPersonalData } from '../../../lib/core/detect';
import { Engine } from '../../../lib/core/engine/engine';
import { identifier } from '../../../lib/core/engine/sql';
import { listFiles, openFiles, settleTypes } from '../../../lib/core/read';
import { athenaType, isNested, sqlType } from '../../../lib/core/table/data-type';
import { fileWith } from '../../support/files';

export let engine;
beforeAll(async () => {
  engine = await Engine.open();
});
afterAll(() => engine.close());

export async function parquet(query, options = 'FORMAT parquet') {
  const path = engine.scratch.file('.parquet');
  await engine.run(`COPY (${query}) TO '${path}' (${options})`);
  return readFileSync(path);
}

/** Every cell as text, nested ones as JSON. It also checks that the query gives exactly the settled types. */
export async function rowsOf(open, schema) {
  const { sql, columns } = await open.relation(schema);
  const described = await engine.describe(sql);
  expect(described.map(({ type }) => sqlType(type))).toEqual(columns.map(({ type }) => sqlType(type)));
  const cells = columns.map(
    ({ name, type }) => `CAST(${isNested(type) ? 'to_json' : ''}(${identifier(name)}) AS VARCHAR)`,
  );
  const rows = await engine.tuples(`SELECT ${cells} FROM (${sql})`);
  expect(rows.length).toBe(open.survey.rows);
  return rows;
}

export async function readFiles(files, source = {}, { earlier, firstRows } = {}) {
  const open = await openFiles(engine, files, { source, holdsPersonalData, firstRows });
  const { schema, notes, rejected } = JSON.parse(JSON.stringify(settleTypes([open.survey], source, earlier)));
  return {
    open,
    schema,
    rejected,
    notes: notes.join('\n'),
    names: schema.columns.map(({ name }) => name),
    types: schema.columns.map(({ type }) => athenaType(type)),
    rows: await rowsOf(open, schema),
  };
}

export const readPath = async (path, source, more) => readFiles(await listFiles(path), source, more);
export const readAs = (name, content, source, more) => readPath(fileWith(name, content), source, more);
export const readCsv = (content, source, more) => readAs('in.csv', content, source, more);

/** Reads values as one column of a file, beside a row number. */
export async function readColumn(values, { name = 'x', delimiter = ',', source, earlier } = {}) {
  const lines = values.map((value, at) => `r${at}${delimiter}"${value}"`);
  const read = await readCsv([`row${delimiter}${name}`, ...lines].join('\n'), source, { earlier });
  return { ...read, type: read.types[1], values: read.rows.map((row) => row[1]) };
}
