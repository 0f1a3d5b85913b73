import { readdirSync } from 'node:fs';
import { Duration, Size } from 'aws-cdk-lib';
import { cloudForEachTest } from './checked-cloud';
import { errorReply } from './harness/calls';
import { stepOf } from './harness/cloud';
import { DeployedPipeline } from './harness/deployed-pipeline';
import { crash, crashAfterEveryWrite, firstTries, stopFaults, throttle, timeOut } from './harness/faults';
import { lambdaError, TIMED_OUT } from './harness/functions';

let cloud;
let pipeline;
cloudForEachTest((opened) => {
  cloud = opened;
});

const ids = (from, to) => Array.from({ length: to - from + 1 }, (_unused, at) => from + at);
const csv = (rows, cost) =>
  `id,cost,note\n${rows.map((id) => `${id},${cost},"mail kit${id}@example.com\nsoon"\n`).join('')}`;
const masked = (rows, cost) => rows.map((id) => [id, cost, 'mail ####\nsoon']);
const table = () => pipeline.select('id, CAST(cost AS double), note');

// The second upload is cut into slices, deduplicated across them and widens a column of the first, so it passes through every step.
const [FIRST, SECOND] = [ids(1, 3), ids(4, 1500)];
const BEFORE = masked(FIRST, 4);
const AFTER = [...BEFORE, ...masked(SECOND, 2.5)];
const uploadSecond = () => pipeline.upload('second.csv', csv([...SECOND, ...SECOND.slice(0, 100)], 2.5));

beforeEach(async () => {
  const props = {
    sliceSize: Size.kibibytes(36),
    maxUnsplitSize: Size.kibibytes(56),
    replacedFileRetention: Duration.seconds(0),
  };
  pipeline = await DeployedPipeline.deploy(cloud, { recipe: [{ removeDuplicates: { sourceColumn: 'id' } }] }, props);
  await pipeline.load('first.csv', csv(FIRST, 4));
});

const everyStep = () => new Set(cloud.ofType('AWS::Lambda::Function').map(stepOf));

test.each([
  ['a crash', crash],
  ['a timeout', timeOut],
  ['a throttle', throttle],
])('%s at every step is retried, and no row is lost, doubled or unmasked', async (_fault, inject) => {
  const hit = new Set();
  inject(cloud, firstTries(hit));
  await pipeline.process(await uploadSecond());
  expect(hit).toEqual(everyStep());
  expect(cloud.invocations.some(({ step, event }) => step === 'wash' && event.task === 1)).toBe(true);
  expect(await table()).toEqual(AFTER);
  expect(await pipeline.leftovers()).toEqual([]);
});

test('after a crash at any write, a reader sees the load whole or not at all', async () => {
  const hit = new Set();
  const seen = [];
  crashAfterEveryWrite(cloud, async (step) => {
    hit.add(step);
    if (step === 'commit' || step === 'finish') seen.push(await table().catch(String));
  });
  await pipeline.process(await uploadSecond());
  expect(hit).toEqual(everyStep());
  const switched = seen.findIndex((rows) => rows.length !== BEFORE.length);
  expect(switched).toBeGreaterThan(0);
  expect(seen).toEqual(seen.map((_rows, at) => (at < switched ? BEFORE : AFTER)));
  expect(await table()).toEqual(AFTER);
  expect(await pipeline.leftovers()).toEqual([]);
});

test('a function that crashed removes its working files, though its next task is done already', async () => {
  const left = [];
  crash(cloud, (step) => step === 'wash');
  const runAndCrash = cloud.onInvoke;
  cloud.onInvoke = async (invocation) => {
    const { step, event, sandbox } = invocation;
    if (step !== 'wash') return sandbox.run(event);
    await runAndCrash(invocation);
    left.push(readdirSync(sandbox.temp).length);
    await cloud.sandboxes.use(sandbox.lambda, (another) => another.run(event));
    return sandbox.run(event).finally(() => left.push(readdirSync(sandbox.temp).length));
  };
  await pipeline.load('third.csv', csv([2000], 7));
  expect(left).toEqual([1, 0]);
});

test('a slice that fails on every try publishes nothing, and a backfill loads it later', async () => {
  crash(cloud, (step, { task }) => step === 'wash' && task === 1);
  expect(await pipeline.deliver(await uploadSecond())).toMatchObject({ status: 'FAILED', error: 'LoadFailed' });
  expect(pipeline.announced('failed')).toMatchObject([{ source: 'second.csv' }]);
  expect(await table()).toEqual(BEFORE);
  expect(await pipeline.leftovers()).toEqual([]);

  stopFaults(cloud);
  await pipeline.order('backfill');
  expect(await table()).toEqual(AFTER);
});

test('an execution that dies in its commit, holding the table, is completed by the hourly sweep if no recovery comes', async () => {
  cloud.onCall = async (call, next) =>
    call.operation === 'BatchCreatePartition' ? errorReply(call, 400, 'AccessDeniedException', 'Refused') : next(call);
  cloud.onInvoke = async ({ step, sandbox, event }) => (step === 'finish' ? TIMED_OUT : sandbox.run(event));
  expect(await pipeline.deliver(await uploadSecond())).toMatchObject({ status: 'FAILED' });
  stopFaults(cloud);
  await pipeline.load('third.csv', csv([2000], 7));
  expect(await table()).toEqual(BEFORE);

  cloud.sandboxes.clockAheadMs = Duration.hours(1).toMilliseconds();
  const sweep = cloud.ofType('AWS::Events::Rule').find(({ properties }) => properties.ScheduleExpression);
  expect(await cloud.fire(sweep)).toMatchObject([{ status: 'SUCCEEDED' }]);
  expect(await table()).toEqual([...AFTER, ...masked([2000], 7)]);
  expect(await pipeline.leftovers()).toEqual([]);
});

test('an event that cannot be noted goes to the dead-letter queue', async () => {
  timeOut(cloud, (step) => step === 'enqueue');
  const event = await uploadSecond();
  expect(await pipeline.deliver(event)).toMatchObject({ status: 'FAILED', error: 'EventLost' });
  const letters = cloud.calls.filter(({ operation }) => operation === 'SendMessage');
  expect(letters.map(({ input }) => JSON.parse(input.MessageBody))).toMatchObject([event]);
});

test('a recovery that fails too only frees the table, and a failed load starts none', async () => {
  const statusChange = () => cloud.events.findLast(({ source }) => source === 'aws.states');
  await pipeline.deliver(await pipeline.upload('bad.orc', 'ORC'));
  expect(cloud.rulesFor(statusChange())).toEqual([]);

  const broken = lambdaError('UserError', 'This is not tried again.');
  cloud.onInvoke = async ({ step, sandbox, event }) => (/settle|finish/.test(step) ? broken : sandbox.run(event));
  await pipeline.deliver(await pipeline.upload('third.csv', csv([2000], 7)));
  expect(await cloud.deliver(statusChange())).toMatchObject([{ status: 'FAILED' }]);
  expect(await cloud.deliver(statusChange())).toEqual([]);
  stopFaults(cloud);
  await pipeline.order('sweep');
  expect(await table()).toEqual([...BEFORE, ...masked([2000], 7)]);
});
