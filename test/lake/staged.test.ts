import { join } from 'node:path';
import { deployedTable } from '../../lambda/shared/deployed-table';
import { runPipeline } from '../../lib/core/run/run';
import { withSession } from '../../lib/core/session';
import { parsePipeline } from '../../lib/core/spec/pipeline';
import { publishStaged } from '../../lib/lake/staged';
import { fileWith, folderWith } from '../support/files';
import { World } from './support/world';

async function publish(content, changes = {}) {
  const pipeline = parsePipeline({ output: { table: 'things' } });
  const staging = join(folderWith(), 'out');
  const report = await withSession({}, (session) =>
    runPipeline(session, [fileWith('a.csv', content)], staging, pipeline),
  );
  await publishStaged(deployedTable(), pipeline, staging, { ...report, ...changes });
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

test('a local run is refused while another holds the table', async () => {
  new World();
  await deployedTable().home.lease.take('other');
  await expect(publish('id\n1\n')).rejects.toThrow(/Another run is writing/);
});
