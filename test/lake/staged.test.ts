import { join } from 'node:path';
import { deployedTable } from '../../lambda/shared/deployed-table';
import { runPipeline } from '../../lib/core/run/run';
import { withSession } from '../../lib/core/session';
import { parsePipeline } from '../../lib/core/spec/pipeline';
import { publishStaged } from '../../lib/lake/staged';
import { fileWith, folderWith } from '../support/files';
import { World } from './support/world';

async function publish(content, { partitionBy, signal, ...changes } = {}) {
  const pipeline = parsePipeline({ output: { table: 'things', partitionBy } });
  const staging = join(folderWith(), 'out');
  const report = await withSession({}, (session) =>
    runPipeline(session, [fileWith('a.csv', content)], staging, pipeline),
  );
  await publishStaged(deployedTable(), pipeline, staging, { ...report, ...changes }, signal);
}

test('a local run replaces the table, unless it failed a rule', async () => {
  const world = new World();
  await publish('id,note\n1,kit@example.com\n');
  expect(await world.rows()).toEqual([{ id: '1', note: '####' }]);
  await publish('id\n2\n');
  await publish('id\n3\n', { status: 'FAILED' });
  expect(await world.rows()).toEqual([{ id: '2' }]);
  expect(world.leftovers()).toEqual([]);
});

test('a local run that breaks off leaves the table and no files', async () => {
  const world = new World();
  await publish('id\n1\n');
  world.onWrite = (_operation, { Key }) => {
    if (Key?.endsWith('draft.json')) throw new Error('Connection reset');
  };
  await expect(publish('id\n2\n')).rejects.toThrow('Connection reset');
  expect([await world.rows(), world.leftovers()]).toEqual([[{ id: '1' }], []]);
});

test.each(['report.html', '.parquet'])('a run that is stopped at its %s leaves no files and no lease', async (file) => {
  const world = new World();
  const stop = new AbortController();
  world.onWrite = (_operation, { Key }) => Key?.endsWith(file) && stop.abort(new Error('Stopped'));
  await expect(publish('id\n1\n', { signal: stop.signal })).rejects.toThrow('Stopped');
  expect([world.glue.table, world.leftovers()]).toEqual([undefined, []]);
  expect(await deployedTable().home.lease.take('next')).toBe(true);
});

test('a local run that is killed holds the table for five minutes', async () => {
  const world = new World();
  const terms = [];
  world.onWrite = (_operation, { Key, Body }) => Key?.endsWith('lease.json') && terms.push(JSON.parse(Body).until);
  await publish('id\n1\n');
  expect(Math.max(...terms)).toBeLessThanOrEqual(Date.now() + 5 * 60_000);
});

test('a local run refuses a partition value that queries would take for null', async () => {
  new World();
  await expect(publish('id,bay\n1,\\N\n2,east\n', { partitionBy: ['bay'] })).rejects.toThrow(/would read as null/);
});

test('a local run is refused while another holds the table', async () => {
  new World();
  await deployedTable().home.lease.take('other');
  await expect(publish('id\n1\n')).rejects.toThrow(/Another run is writing/);
});
