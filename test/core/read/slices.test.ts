import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { holdsPersonalData } from '../../../lib/core/detect';
import { openFiles, settleTypes } from '../../../lib/core/read';
import { chainCuts, probeRange } from '../../../lib/core/read/slices/cuts';
import { fetchSlice } from '../../../lib/core/read/slices/fetch';
import { planCuts } from '../../../lib/core/read/slices/plan';
import { fileWith } from '../../support/files';
import { engine, readFiles, rowsOf } from './support';

const overTheWire = (value) => JSON.parse(JSON.stringify(value));

function remote(name, content) {
  const bytes = Buffer.from(content);
  const read = async (start, end) => {
    if (start < 0 || start >= end || end > bytes.length) throw new Error(`Bad range ${start}-${end}`);
    return bytes.subarray(start, end);
  };
  return { name, size: bytes.length, read };
}

async function readSliced(name, content, sliceBytes, source = {}) {
  const file = remote(name, content);
  const plan = overTheWire(await planCuts(engine, file, { source, holdsPersonalData, sliceBytes }));
  const probes = [];
  for (let index = 0; index < plan.ranges; index++) probes.push(overTheWire(await probeRange(file, plan, index)));
  const slices = overTheWire(plan.slices ?? chainCuts(name, plan, probes));
  const opened = [];
  for (const slice of slices) {
    opened.push(
      await openFiles(engine, [await fetchSlice(engine.scratch, file, slice)], { source, holdsPersonalData }),
    );
  }
  const { schema, notes, rejected } = settleTypes(overTheWire(opened.map(({ survey }) => survey)), source);
  const rows = [];
  for (const open of opened) rows.push(...(await rowsOf(open, schema)));
  return { slices, result: { schema: overTheWire(schema), rows, rejected, notes: notes.sort() } };
}

async function expectSameAsWhole(name, content, sliceBytes, source) {
  const { schema, rows, rejected, notes } = await readFiles([{ name, path: fileWith(name, content) }], source);
  const { slices, result } = await readSliced(name, content, sliceBytes, source);
  expect(result).toEqual({ schema, rows, rejected, notes: notes.split('\n').filter(Boolean).sort() });
  return slices;
}

const settings = { seed: Number(process.env.SEED ?? 5), numRuns: Number(process.env.RUNS ?? 40) };
// No cut is made this close to the end.
const TAIL = `9,${'x'.repeat(4100)},1\n`;

test('any slice size gives the one-machine result for CSV, however its quotes fall', async () => {
  const piece = fc.constantFrom(
    '"',
    '"',
    '""',
    '\\"',
    ',',
    ',',
    '\n',
    '\n',
    '\r\n',
    '\r',
    ' ',
    'é',
    '1',
    '2.5',
    '3,"a\n4,b,5\n",6\n',
    'Source: x\n',
  );
  const body = fc.string({ unit: piece, maxLength: 60, size: 'max' });
  await fc.assert(
    fc.asyncProperty(body, fc.integer({ min: 1, max: 70 }), fc.boolean(), async (text, sliceBytes, isLatin) => {
      const content = Buffer.from(
        `Café list\n\nid,a,b\n${'1,x,2\n'.repeat(4)}${text}\n${TAIL}\nSource: ours\n`,
        isLatin ? 'latin1' : 'utf8',
      );
      const source = { badRows: 'quarantine', delimiter: ',', skipRows: 2, encoding: isLatin ? 'latin1' : undefined };
      await expectSameAsWhole('in.csv', content, sliceBytes, source);
    }),
    settings,
  );
});

test('and for a dump with escaped line breaks', async () => {
  const cell = fc.string({ unit: fc.constantFrom('a', '\\\n', '\\\t', '\\\\', '\\N'), minLength: 1, maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(cell, cell)), fc.integer({ min: 1, max: 30 }), async (rows, sliceBytes) => {
      const lines = [['a', 'b'], ...rows, ['a', 'x'.repeat(4100)]].map((cells) => `1\t${cells.join('\t')}\n`);
      await expectSameAsWhole('in.tsv', lines.join(''), sliceBytes, { escape: '\\', header: false });
    }),
    { ...settings, numRuns: settings.numRuns / 4 },
  );
});

test('any slice size gives the one-machine result for JSON Lines', async () => {
  const line = fc.constantFrom(
    '{"a":1}',
    '{"a":2.5,"b":"x"}',
    '{"o":{"p":1}}',
    '{"o":{"q":[1]}}',
    '{"o":{"P":2}}',
    '{"o":{"77":1}}',
    '{"a":',
    '',
    '{"b":"2025-03-09"}\r',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 60 }), async (lines, sliceBytes) => {
      await expectSameAsWhole('in.jsonl', ['{"id":1}', ...lines].join('\n'), sliceBytes, { badRows: 'quarantine' });
    }),
    settings,
  );
});

test('large slices, which the engine reads in place', async () => {
  const content = `id,text\r\n${Array.from({ length: 30_000 }, (_, id) => `${id},"line one\r\n${id},""two"""\r\n`).join('')}`;
  expect(await expectSameAsWhole('in.csv', content, 300_000)).toHaveLength(4);
});

test('an error names the line in the whole file', async () => {
  const content = `id,a,b\n${'1,"x\ny",2\n'.repeat(500)}1,2,3,4\n${TAIL}`;
  await expect(readSliced('in.csv', content, 700)).rejects.toThrow('in.csv, line 1002:');
});

test('Parquet is cut between row groups, and each slice fetches only its own', async () => {
  const path = engine.scratch.file('.parquet');
  await engine.run(
    `COPY (SELECT i, md5(i::VARCHAR) AS hash FROM range(10000) t(i)) TO '${path}' (ROW_GROUP_SIZE 2048)`,
  );
  const content = readFileSync(path);
  const slices = await expectSameAsWhole('in.parquet', content, 1000);
  expect(slices).toHaveLength(5);
  for (const { ranges } of slices)
    expect(ranges.reduce((sum, { start, end }) => sum + end - start, 0)).toBeLessThan(content.length / 4);
});

test.each([
  ['in.csv.gz', gzipSync('a,b\n1,2'), 'compressed'],
  ['in.json', '[{"a":1},\n{"a":2}]', 'JSON'],
  ['in.csv', Buffer.from('\ufeffa,b\n1,2', 'utf16le'), 'utf-16le'],
])('%s is one slice, and says why', async (name, content, reason) => {
  const plan = await planCuts(engine, remote(name, content), { source: {}, holdsPersonalData, sliceBytes: 4 });
  expect(plan.unsplittable).toContain(reason);
  expect(await expectSameAsWhole(name, content, 4)).toHaveLength(1);
});
