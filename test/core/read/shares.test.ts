import { readdirSync } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import avro from 'avsc';
import { holdsPersonalData } from '../../../lib/core/detect';
import { Engine } from '../../../lib/core/engine/engine';
import { listFiles, openFiles, settleTypes } from '../../../lib/core/read';
import { fileWith, folderWith } from '../../support/files';

const FILLER = 'é oak '.repeat(2000);
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\r\n');

async function read(path, source, threads) {
  const engine = await Engine.open({ threads });
  try {
    const open = await openFiles(engine, await listFiles(path), { source, holdsPersonalData });
    const settled = settleTypes([open.survey], source);
    const { sql } = await open.relation(settled.schema);
    const rows = await engine.tuples(`SELECT * REPLACE (length(text) AS text) FROM (${sql})`);
    const scratchFiles = readdirSync(engine.scratch.folder);
    return { table: { ...settled, rows }, wasShared: scratchFiles.some((name) => name.includes('-')) };
  } finally {
    engine.close();
  }
}

async function readBothWays(path, source = {}) {
  const [alone, shared] = [await read(path, source, 1), await read(path, source, 3)];
  expect([alone.wasShared, shared.wasShared]).toEqual([false, true]);
  expect(shared.table).toEqual(alone.table);
  return shared.table;
}

const record = (at) =>
  JSON.stringify(at < 4000 ? { id: at, text: FILLER } : { late: { n: at }, text: FILLER, ID: at + 0.5 });

const RECORDS = 4400;
const avroFile = () => {
  const fields = [
    { name: 'id', type: 'int' },
    { name: 'text', type: 'string' },
  ];
  const records = Array.from({ length: RECORDS }, (_, id) => ({ id, text: FILLER }));
  return buffer(Readable.from(records).pipe(new avro.streams.BlockEncoder({ type: 'record', name: 'Row', fields })));
};

test.each([
  ['in.jsonl', () => lines(RECORDS, record)],
  ['in.json', () => `[${lines(RECORDS, record).replaceAll('\r\n', ',')}]`],
  ['in.avro', avroFile],
])(
  'threads share a large %s',
  async (name, content) => {
    const { rows } = await readBothWays(fileWith(name, await content()));
    expect(rows.map(([id]) => Math.floor(id))).toEqual([...Array(RECORDS).keys()]);
  },
  60_000,
);

test("a bad row in another thread's share is named, or quarantined", async () => {
  const path = fileWith(
    'in.jsonl',
    lines(RECORDS, (at) => (at === 4300 ? '{"id":' : record(at))),
  );
  await expect(read(path, {}, 2)).rejects.toThrow('line 4301: the JSON is not valid');
  expect(await readBothWays(path, { badRows: 'quarantine' })).toMatchObject({ rejected: 1 });
}, 60_000);

test('a shared array that is cut between two items is refused', async () => {
  const path = fileWith('in.json', `[${lines(RECORDS, record)}`);
  await expect(read(path, {}, 2)).rejects.toThrow('ends inside its JSON array');
}, 60_000);

test('threads share the files of a folder', async () => {
  const csv = (file) => `id,code,text,\n${lines(100, (at) => `${file * 100 + at},${at === 50 ? 'x' : at},${FILLER},`)}`;
  const files = Object.fromEntries(Array.from({ length: 45 }, (_, at) => [`part=${at}/a.csv`, csv(at)]));
  const folder = folderWith({ ...files, 'part=45/b.json.gz': gzipSync('{"more":true}'), 'part=45/c.csv': '' });
  const { rows, schema, notes } = await readBothWays(folder);
  expect(schema.columns.map(({ name }) => name)).toEqual(['id', 'code', 'text', 'more', 'part']);
  expect(rows).toHaveLength(4501);
  expect(notes.join()).toMatch(/Kept 1 column as text.*1 empty file/);
}, 60_000);
