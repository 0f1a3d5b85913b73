import { randomUUID } from 'node:crypto';
import { EventBridgeClient } from '@aws-sdk/client-eventbridge';
import { GlueClient } from '@aws-sdk/client-glue';
import { S3Client } from '@aws-sdk/client-s3';
import { SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { mockClient } from 'aws-sdk-client-mock';
import { parsePipeline } from '../../../lib/core/spec/pipeline';
import { FakeGlue } from './fake-glue';
import { FakeS3 } from './fake-s3';
import { rowsOf, snapshot } from './query';

Object.assign(process.env, {
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_REGION: 'us-east-1',
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  AWS_ENDPOINT_URL: 'http://127.0.0.1:9',
  POWERTOOLS_LOG_LEVEL: 'SILENT',
  POWERTOOLS_METRICS_DISABLED: 'true',
});

const KEY = 'a masking key that is long enough for tests';
const WRITES = /^(Put|Delete|Create|Update|Batch)/;
const TRIES = 3;
const AFTER_MAP = { probe: 'cut', survey: 'settle', wash: 'reconcile' };

let current: World;
for (const client of [S3Client, GlueClient, SecretsManagerClient, EventBridgeClient]) {
  const { send } = mockClient(client);
  // The recorded calls would keep every body in memory.
  afterEach(() => send.resetHistory());
  send.callsFake((command) => current.answer(command.constructor.name.replace(/Command$/, ''), command.input));
}

/** One deployed pipeline: the real handlers, against fakes, in the state machine's order. */
export class World {
  s3 = new FakeS3();
  glue = new FakeGlue();
  events = [];
  /** Every state's input, and every error that left a handler. */
  payloads = [];
  /** The name of the latest execution. */
  execution;
  /** Called before and after each write to AWS. It may throw, or wait. */
  onWrite;
  /** Called before each handler. It may throw, or wait. */
  onStep;

  constructor(pipeline = {}, settings = {}) {
    current = this;
    this.s3.versioned.add('uploads');
    this.deploy(pipeline, settings);
  }

  deploy(pipeline, settings = this.settings) {
    this.settings = settings;
    const checked = parsePipeline({ ...pipeline, output: { table: 'things', ...pipeline.output } });
    this.s3.put('assets/pipeline.json', JSON.stringify(checked));
    process.env.LAKEWASH_DEPLOYMENT = JSON.stringify({
      database: 'db',
      table: 'things',
      data: 's3://clean/t/',
      home: 's3://work/t/',
      source: 's3://uploads/in/',
      pipeline: 's3://assets/pipeline.json',
      keySecret: 'key',
      mode: 'append',
      sliceBytes: 1 << 20,
      wholeBytes: 1 << 24,
      keepReplacedSeconds: 0,
      ...settings,
    });
  }

  async answer(operation, input) {
    const isWrite = WRITES.test(operation);
    if (isWrite) await this.onWrite?.(operation, input, 'before');
    const service = [this.s3, this.glue, this].find((fake) => operation in fake);
    const output = service[operation](input);
    if (isWrite) await this.onWrite?.(operation, input, 'after');
    return output;
  }

  GetSecretValue() {
    return { SecretString: KEY };
  }

  PutEvents({ Entries }) {
    this.events.push(...Entries.map(({ DetailType, Detail }) => ({ type: DetailType, ...JSON.parse(Detail) })));
    return { FailedEntryCount: 0 };
  }

  /** Stores an object, and gives its event. */
  put(name, content) {
    this.s3.put(`uploads/in/${name}`, content);
    return { 'detail-type': 'Object Created', detail: { object: { key: `in/${name}` } } };
  }

  delete(name, reason = 'DeleteObject') {
    this.s3.objects.delete(`uploads/in/${name}`);
    return { 'detail-type': 'Object Deleted', detail: { object: { key: `in/${name}` }, reason } };
  }

  upload(name, content) {
    return this.execute(this.put(name, content));
  }

  async step(name, input) {
    const { handler } = await import(`../../../lambda/${name}`);
    this.payloads.push(input);
    for (let tries = 1; ; tries++) {
      try {
        await this.onStep?.(name, input);
        return JSON.parse(JSON.stringify(await handler(input)));
      } catch (error) {
        this.payloads.push(error.stack);
        if (error.name === 'Killed' || tries === TRIES) throw error;
      }
    }
  }

  async map(name, progress) {
    for (const task of progress.tasks.toReversed()) await this.step(name, { ...progress, task }).catch(unlessKilled);
    return progress;
  }

  async round(start) {
    let progress = await this.step('plan', start);
    while (progress.next in AFTER_MAP)
      progress = await this.step(AFTER_MAP[progress.next], await this.map(progress.next, progress));
    if (progress.next === 'rewrite') await this.map('rewrite', progress);
    return progress.next === 'leave' || progress.next === 'finish' ? progress : this.step('commit', progress);
  }

  /** Gives how the execution ended. */
  async execute(input) {
    this.execution = randomUUID();
    let progress = await this.step('enqueue', { input, execution: this.execution });
    do {
      const before = { ...progress, next: undefined };
      progress = await this.round(before).catch((error) => ({ ...before, error: unlessKilled(error) }));
      if (progress.next !== 'leave') progress = await this.step('finish', progress);
    } while (progress.next === 'plan');
    return progress.error ? `StepFailed: ${progress.error}` : progress.failed ? 'LoadFailed' : 'Done';
  }

  /** The table's rows, in a fixed order. */
  async rows(seen = snapshot(this)) {
    return (await rowsOf(seen)).sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  }

  async column(name) {
    return (await this.rows()).map((row) => row[name]);
  }

  types() {
    return Object.fromEntries(this.glue.table.StorageDescriptor.Columns.map(({ Name, Type }) => [Name, Type]));
  }

  record(name) {
    const records = this.s3.paths('work/t/loads/').map((path) => JSON.parse(this.s3.objects.get(path).body));
    return records.find((record) => record.name === name);
  }

  /** Files that neither the table nor a record needs. */
  leftovers() {
    const used = new Set(snapshot(this).parts.flatMap(({ objects }) => objects.map(([path]) => path)));
    const working = this.s3.paths('work/t/').filter((path) => /\/(inbox|rounds|shuffles|trash|commit)\b/.test(path));
    return [...this.s3.paths('clean/').filter((path) => !used.has(path)), ...working];
  }

  expireLease() {
    const lease = JSON.parse(this.s3.objects.get('work/t/lease.json')?.body ?? '{"version":1}');
    this.s3.put('work/t/lease.json', JSON.stringify({ ...lease, until: 1 }));
  }
}

/** An error of this name stands for the whole execution being stopped. */
export const killed = () => Object.assign(new Error('Killed'), { name: 'Killed' });

function unlessKilled(error) {
  if (error.name === 'Killed') throw error;
  return error.message;
}
