import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { crc32, deflateRawSync } from 'node:zlib';
import avro from 'avsc';
import snappy from 'snappyjs';
import { parseSchema } from '../../../lib/core/read/avro/schema';
import { folderWith } from '../../support/files';
import { readAs, readPath } from './support';

const PACKERS = {
  null: (block) => block,
  deflate: deflateRawSync,
  snappy: (block) =>
    Buffer.concat([snappy.compress(block), Buffer.from(Uint32Array.of(crc32(block)).buffer).reverse()]),
  xz: (block) => block,
};

function container(type, values, codec = 'null', field = {}) {
  const schema = { type: 'record', name: 'Row', fields: [{ name: 'x', type, ...field }] };
  const parsed = parseSchema(JSON.stringify(schema));
  const written = Object.assign(Object.create(parsed), { schema: () => schema, getSchema: () => schema });
  const codecs = { [codec]: (block, done) => done(null, PACKERS[codec](block)) };
  const encoder = new avro.streams.BlockEncoder(written, { codec, codecs, blockSize: 256 });
  return buffer(Readable.from(values.map((x) => ({ field0: x }))).pipe(encoder));
}

const point = {
  type: 'record',
  name: 'Point',
  fields: [
    { name: 'a', type: 'double' },
    { name: 'day', type: { type: 'int', logicalType: 'date' } },
  ],
};

test.each([
  ['long', [2n ** 62n + 1n], 'bigint', ['4611686018427387905']],
  [['null', 'string'], [null, { string: '' }, { string: '42' }], 'string', [null, '', '42']],
  [['int', 'string'], [{ int: 1 }, { string: 'a' }], 'string', ['1', 'a']],
  [['int', 'double'], [{ int: 1 }, { double: 0.5 }], 'double', ['1.0', '0.5']],
  [{ type: 'array', items: 'bytes' }, [[Buffer.from([0x61, 0xff])]], 'array<binary>', ['["a\\\\xFF"]']],
  ['double', [Number.NaN, 0.1, -0], 'double', ['nan', '0.1', '-0.0']],
  ['bytes', [Buffer.from([0xff, 0x5c])], 'binary', ['\\xFF\\x5C']],
  [{ type: 'enum', name: 'E', symbols: ['A'] }, ['A'], 'string', ['A']],
  [{ type: 'bytes', logicalType: 'decimal', precision: 5, scale: 2 }, [Buffer.from([0xfb])], 'decimal(5,2)', ['-0.05']],
  [{ type: 'long', logicalType: 'timestamp-micros' }, [-1n], 'timestamp', ['1969-12-31 23:59:59.999999']],
  [{ type: 'int', logicalType: 'time-millis' }, [3_600_500], 'string', ['01:00:00.500']],
  [
    { type: 'map', values: { type: 'array', items: 'long' } },
    [{ entries: [{ key: 'k', value: [1n] }] }],
    'map<string,array<bigint>>',
    ['{"k":[1]}'],
  ],
  [point, [{ field0: 1.5, field1: 1 }], 'struct<a:double,day:date>', ['{"a":1.5,"day":"1970-01-02"}']],
])('case %#', async (type, written, expected, values) => {
  const { types, rows } = await readAs('in.avro', await container(type, written));
  expect([types, rows.flat()]).toEqual([[expected], values]);
});

test('a map keeps every key, as the library writes it', async () => {
  const tag = { type: 'enum', name: 'Tag', symbols: ['A', 'B'] };
  const fields = [
    { name: 'tag', type: tag },
    { name: 'x', type: ['null', { type: 'map', values: { type: 'array', items: 'Tag' } }] },
  ];
  const encoder = new avro.streams.BlockEncoder({ type: 'record', name: 'Row', namespace: 'shop', fields });
  const rows = [null, {}, JSON.parse('{"k":["A"],"__proto__":["B"]}')].map((x) => ({ tag: 'A', x }));
  const read = await readAs('in.avro', await buffer(Readable.from(rows).pipe(encoder)));
  expect(read.types[1]).toBe('map<string,array<string>>');
  expect(read.rows.map((row) => row[1])).toEqual([null, '{}', '{"k":["A"],"__proto__":["B"]}']);
});

const NUMBERS = Array.from({ length: 3000 }, (_, at) => at);

test.each(['deflate', 'snappy'])('%s blocks keep their order', async (codec) => {
  expect((await readAs('part-0', await container('int', NUMBERS, codec))).rows.flat()).toEqual(NUMBERS.map(String));
});

test('a snappy block with one changed letter is refused', async () => {
  const file = await container('string', ['paid in full'], 'snappy');
  file.write('h', file.indexOf('full'));
  await expect(readAs('in.avro', file)).rejects.toThrow('damaged');
});

test('a file that is cut short, recursive or in an unknown codec is refused', async () => {
  await expect(readAs('in.avro', (await container('int', NUMBERS)).subarray(0, -40))).rejects.toThrow('cut short');
  await expect(readAs('in.avro', await container(['null', 'Row'], [null]))).rejects.toThrow('recursive');
  await expect(readAs('in.avro', await container('int', [1], 'xz'))).rejects.toThrow('xz');
});

test('time stamps with nanoseconds keep them, as text', async () => {
  const read = async (ticks) =>
    readAs('in.avro', await container({ type: 'long', logicalType: 'timestamp-nanos' }, ticks));
  expect(await read([1000n])).toMatchObject({ types: ['timestamp'], notes: '' });
  expect(await read([1001n])).toMatchObject({
    types: ['string'],
    rows: [['1970-01-01T00:00:00.000001001']],
    notes: expect.stringMatching(/nanoseconds kept/),
  });
});

test('an empty block, or an encoding meant for text files, changes nothing', async () => {
  const file = await container('int', NUMBERS);
  const marker = file.subarray(-16);
  const firstBlock = file.indexOf(marker) + marker.length;
  const withEmpty = Buffer.concat([file.subarray(0, firstBlock), Buffer.alloc(2), marker, file.subarray(firstBlock)]);
  expect((await readAs('in.avro', withEmpty, { encoding: 'windows-1252' })).rows.flat()).toEqual(NUMBERS.map(String));
});

test('a block may be larger than the window, and a record may lack a name', async () => {
  const file = await container('string', ['a'.repeat(1_000_000), 'é']);
  file.write('""   ', file.indexOf('"Row"'));
  expect((await readAs('in.avro', file)).rows.map(([text]) => text.length)).toEqual([1_000_000, 1]);
});

test('names and defaults that the specification forbids are read', async () => {
  const inner = { type: 'record', name: 'Inner', fields: [{ name: 'a"é', type: 'int', default: null }] };
  expect(
    await readAs('in.avro', await container(inner, [{ field0: 1 }], 'null', { name: 'Unit Price' })),
  ).toMatchObject({
    names: ['Unit Price'],
    rows: [['{"a\\"é":1}']],
  });
});

test.each([
  [{ type: 'int', logicalType: 'date' }, 1, '31.01.2025', ['1970-01-02', '2025-01-31']],
  ['double', 1.5, '1.234,5', ['1.5', '1.234,5']],
])('%j is not read in the spelling of a CSV file beside it', async (type, value, cell, expected) => {
  const folder = folderWith({ 'a.avro': await container(type, [value]), 'b.csv': `x;y\n${cell};a` });
  expect((await readPath(folder)).rows.map(([x]) => x)).toEqual(expected);
});
