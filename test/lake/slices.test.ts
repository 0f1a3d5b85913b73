import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { withSession } from '../../lib/core/session';
import { rowsOf, snapshot } from './support/query';
import { World } from './support/world';

const NOTES = ['plain', '"two\nlines, kit@example.com"', '"say ""hi""\n3,4,5"', '5" nail', '', 'call 212-555-0147'];

/** Long enough to be cut before the bytes in which a footer is looked for. */
function table(notes) {
  const rows = Array.from({ length: 3000 }, (_row, at) => {
    return `${at},${at === 2900 ? '2.75' : at % 9},${NOTES[notes[at % notes.length]]},${'-'.repeat(30)}\n`;
  });
  return `id,cost,note,pad\n${rows.join('')}`;
}

async function load(name, content, settings = {}, pipeline = {}) {
  const world = new World(pipeline, settings);
  expect(await world.upload(name, content)).toBe('Done');
  const { rows: counts, findings } = world.events[0];
  const result = { rows: await rowsOf(snapshot(world)), types: world.types(), counts, findings };
  return { result, files: world.s3.paths('clean/').length };
}

test('any slice size gives the rows, order, types and counts of one machine', async () => {
  const notes = fc.array(fc.nat(NOTES.length - 1), { minLength: 1, maxLength: 7 });
  const property = fc.asyncProperty(notes, fc.integer({ min: 20_000, max: 40_000 }), async (picked, sliceBytes) => {
    const whole = await load('a.csv', table(picked));
    const sliced = await load('a.csv', table(picked), { sliceBytes });
    expect([whole.files, sliced.files > 1]).toEqual([1, true]);
    expect(sliced.result).toEqual(whole.result);
  });
  await fc.assert(property, { seed: 7, numRuns: 2 });
});

test('Parquet is cut between row groups', async () => {
  const bytes = await withSession({}, async ({ engine }) => {
    const path = engine.scratch.file('.parquet');
    await engine.run(`COPY (SELECT range AS id FROM range(7000)) TO '${path}' (ROW_GROUP_SIZE 2048)`);
    return readFileSync(path);
  });
  const sliced = await load('a.parquet', bytes, { sliceBytes: 1000 });
  expect(sliced.files).toBe(4);
  expect(sliced.result).toEqual((await load('a.parquet', bytes)).result);
});

test('small objects share a task', async () => {
  const world = new World();
  const steps = [];
  world.onStep = (name) => steps.push(name);
  for (let id = 0; id < 9; id++) world.put(`${id}.csv`, `id\n${id}\n`);
  await world.execute({ lakewash: 'backfill' });
  expect(await world.rows()).toHaveLength(9);
  expect(steps.filter((name) => name === 'wash')).toHaveLength(1);
});

test.each([1, 2, 20])('output.files: %i is kept to across slices', async (files) => {
  const sliced = await load('a.csv', table([0]), { sliceBytes: 30_000 }, { output: { files } });
  expect(sliced.files).toBeLessThanOrEqual(files);
  expect(sliced.result.rows).toHaveLength(3000);
});

test.each([
  ['a.csv.gz', gzipSync(table([0])), {}, /in\/a\.csv\.gz cannot be cut, as it is compressed.*maxUnsplitSize/],
  ['a.csv', table([0]), { output: { files: 1 } }, /output\.files: 1.*maxUnsplitSize/],
])('%s is refused at planning when one function cannot take it', async (name, content, pipeline, message) => {
  const world = new World(pipeline, { sliceBytes: 1000, wholeBytes: 2000 });
  const steps = [];
  world.onStep = (step) => steps.push(step);
  expect(await world.upload(name, content)).toBe('LoadFailed');
  expect(world.record(name).error).toMatch(message);
  expect(steps).not.toContain('survey');
});

test('a gzip file is judged by what it unpacks to', async () => {
  const world = new World({}, { sliceBytes: 1000, wholeBytes: 20_000 });
  expect(await world.upload('a.csv.gz', gzipSync(table([0])))).toBe('LoadFailed');
  expect(world.record('a.csv.gz').error).toMatch(/unpacks to about/);
});

test('a full disk fails the load at once, with the fix', async () => {
  const world = new World();
  world.onWrite = (_operation, { Bucket }) => {
    if (Bucket === 'clean') throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' });
  };
  expect(await world.upload('a.csv', 'id\n1\n')).toBe('LoadFailed');
  expect(world.record('a.csv').error).toMatch(/ephemeralStorageSize/);
});

test.each(['probe', 'survey', 'wash'])('a slice that never gets through %s keeps the whole load out', async (step) => {
  const world = new World({}, { sliceBytes: 30_000 });
  world.onStep = (name, { task }) => {
    if (name === step && task === 1) throw new Error('Timed out');
  };
  expect(await world.upload('a.csv', table([0]))).toBe('LoadFailed');
  expect([world.glue.table, world.leftovers()]).toEqual([undefined, []]);
});
