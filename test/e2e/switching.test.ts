import { Duration } from 'aws-cdk-lib';
import { LoadMode } from '../../lib';
import { cloudForEachTest } from './checked-cloud';
import { isWrite } from './harness/calls';
import { DeployedPipeline } from './harness/deployed-pipeline';
import { lambdaError } from './harness/functions';

let cloud;
cloudForEachTest((opened) => {
  cloud = opened;
});

const deploy = (spec, props) =>
  DeployedPipeline.deploy(cloud, spec, { replacedFileRetention: Duration.seconds(0), ...props });
const isCatalogWrite = (call) => call.service === 'glue' && isWrite(call);

/** Makes the change, and requires that `read` gives `before` and then `after` between every two of its catalog writes. */
async function expectOneSwitch(change, read, after) {
  const before = await read();
  const seen = [];
  cloud.onCall = async (call, next) => {
    const reply = await next(call);
    if (isCatalogWrite(call)) seen.push(await read().catch(String));
    return reply;
  };
  await change();
  const switched = seen.findIndex((rows) => JSON.stringify(rows) !== JSON.stringify(before));
  expect(switched).toBeGreaterThan(0);
  expect(seen).toEqual(seen.map((_rows, at) => (at < switched ? before : after)));
}

test('a column is queried between every two catalog calls of its widening, beside columns of every type', async () => {
  const pipeline = await deploy({ source: { columns: { small: 'int', part: 'float', raw: 'binary' } } });
  const others = {
    small: 1,
    part: 0.5,
    raw: 'AA==',
    ok: true,
    day: '2026-03-09',
    at: '2026-03-09 14:05:06',
    box: { order: ['a'] },
  };
  await pipeline.load('first.jsonl', JSON.stringify({ id: 1, cost: 4, ...others }));
  await expectOneSwitch(
    () => pipeline.load('second.jsonl', JSON.stringify({ id: 2, cost: 2.5, ...others })),
    () => pipeline.select('id, CAST(cost * 2 AS double), box."order", hour("at"), lakewash_load IS NULL'),
    [
      [1, 8, ['a'], 14, false],
      [2, 5, ['a'], 14, false],
    ],
  );
  expect(await pipeline.leftovers()).toEqual([]);
});

test('a replaced table with partitions switches at once, and so does a rebuild into other partitions', async () => {
  const pipeline = await deploy({ output: { partitionBy: ['bay'] } }, { mode: LoadMode.REPLACE });
  const read = () => pipeline.select('*');
  await pipeline.load('stock.csv', 'id,bay\n1,"a,b"\n2,c\n');
  await expectOneSwitch(() => pipeline.load('stock.csv', 'id,bay\n1,c\n2,\n'), read, [
    [1, 'c'],
    [2, null],
  ]);

  await deploy({ output: { partitionBy: ['id'] } }, { mode: LoadMode.REPLACE });
  await expectOneSwitch(() => pipeline.order('rebuild'), read, [
    ['c', 1],
    [null, 2],
  ]);
});

test('a widening reads after a crash at each catalog call, and a recovery finishes it at once', async () => {
  const pipeline = await deploy();
  const total = async () => (await pipeline.select('CAST(sum(cost) AS double)'))[0][0];
  await pipeline.load('first.csv', 'id,cost\n1,4\n');

  const crashes = [];
  const made = new Set();
  let [running, killedAfter, isDown] = [];
  cloud.onCall = async (call, next) => {
    const reply = await next(call);
    const { VersionId: _version, ...input } = call.input;
    if (isCatalogWrite(call) && made.size < made.add(JSON.stringify([call.operation, input])).size) {
      killedAfter = `${call.operation} ${input.TableName ?? input.TableInput?.Name ?? input.Name}`;
      running.kill();
    }
    return reply;
  };
  // The commit is run again after each crash. Once the table is a view, the execution breaks off with the lease held.
  cloud.onInvoke = async ({ sandbox, event }) => {
    running = sandbox;
    while (!isDown) {
      killedAfter = undefined;
      const outcome = await sandbox.run(event);
      if (!killedAfter) return outcome;
      crashes.push([killedAfter, await total()]);
      isDown = crashes.length === 6;
    }
    return lambdaError('UserError', 'This is not tried again.');
  };
  expect(await pipeline.deliver(await pipeline.upload('second.csv', 'id,cost\n2,2.5\n'))).toMatchObject({
    status: 'FAILED',
  });
  isDown = false;
  await pipeline.process(cloud.events.at(-1));

  expect(crashes).toEqual([
    ['CreateTable uploads__switching', 4],
    ['BatchCreatePartition uploads__switching', 4],
    ['UpdateTable uploads__switching', 4],
    ['UpdateTable uploads__switching', 4],
    ['UpdateTable uploads', 6.5],
    ['UpdateTable uploads', 6.5],
    ['BatchCreatePartition uploads', 6.5],
    ['BatchCreatePartition uploads', 6.5],
    ['BatchUpdatePartition uploads', 6.5],
    ['UpdateTable uploads', 6.5],
    ['DeleteTable uploads__switching', 6.5],
  ]);
  expect(await pipeline.leftovers()).toEqual([]);
});
