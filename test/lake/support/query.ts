import { writeFileSync } from 'node:fs';
import { shownTable } from '../../../lib/aws/athena-view';
import { Engine } from '../../../lib/core/engine/engine';
import { athenaType, parseAthenaType } from '../../../lib/core/table/data-type';
import { readBack } from '../../../lib/lake/table-files';

let engine: Engine;
const files = new Map();
beforeAll(async () => {
  engine = await Engine.open({ threads: 1 });
});
afterAll(() => engine.close());

async function readFile({ body, ETag }, name, format, Columns) {
  if (!files.has(ETag)) {
    const path = engine.scratch.file(name.slice(name.indexOf('.')));
    writeFileSync(path, body);
    const declared = Columns.map(({ Name, Type }) => ({ name: Name, type: parseAthenaType(Type) }));
    const from = `FROM ${readBack([path], format, declared)}`;
    files.set(ETag, { columns: await engine.describe(from), rows: await engine.rows(from) });
  }
  return files.get(ETag);
}

/** What a query would see at this moment. It is taken at once, and read later by `rowsOf`. */
export function snapshot({ s3, glue }) {
  const { table: shown, partitions } = glue.entries[shownTable(glue.table) ?? 'things'];
  if (shownTable(shown)) throw new Error('The table is a view of a view.');
  const table = structuredClone(shown);
  const places = !table ? [] : table.PartitionKeys.length > 0 ? [...partitions.values()] : [table];
  const parts = places.map(({ Values = [], StorageDescriptor: { Location, Columns } }) => ({
    Values,
    Columns,
    objects: s3.paths(Location.slice('s3://'.length)).map((path) => [path, s3.objects.get(path)]),
  }));
  return { table, parts };
}

/** Reads as Athena does, and as strictly: columns go by name, and a type that differs anywhere is an error. */
export async function rowsOf({ table, parts }) {
  const rows = [];
  for (const { Values, Columns, objects } of parts) {
    const wanted = table.StorageDescriptor.Columns;
    const requireTypes = (where, present) => {
      const wrong = wanted.find(({ Name, Type }) => present.some(([name, type]) => name === Name && type !== Type));
      if (wrong) throw new Error(`The table has ${wrong.Name} as ${wrong.Type}, and ${where} does not.`);
    };
    requireTypes(
      'a partition',
      Columns.map(({ Name, Type }) => [Name, Type]),
    );
    const keys = table.PartitionKeys.map(({ Name }, at) => [Name, Values[at]]).filter(
      ([name]) => name !== 'lakewash_load',
    );
    for (const [path, object] of objects) {
      const format = table.Parameters.classification === 'json' ? 'jsonl' : 'parquet';
      const file = await readFile(object, path.split('/').at(-1), format, Columns);
      requireTypes(
        'a file',
        file.columns.map(({ name, type }) => [name, athenaType(type)]),
      );
      for (const row of file.rows) {
        rows.push(Object.fromEntries([...wanted.map(({ Name }) => [Name, row[Name] ?? null]), ...keys]));
      }
    }
  }
  return rows;
}
