import { Stack } from 'aws-cdk-lib';
import { DataLake, Pipeline, WashPipeline, type WashPipelineProps } from '../../../lib';
import { DEPLOYMENT_VARIABLE, type Deployment, EVENT_TYPES, type Order } from '../../../lib/lake/deployment';
import type { LoadRecord } from '../../../lib/lake/stored';
import type { Json } from './calls';
import { type Cloud, stepOf } from './cloud';
import type { Execution } from './executions';
import { query } from './trino';

/** The one `WashPipeline` in a cloud, as its users see it. */
export class DeployedPipeline {
  /** Deploys a lake and a pipeline that watches `in/` and writes `lake.uploads`, or updates them. */
  static async deploy(
    cloud: Cloud,
    spec: Json = {},
    props: Partial<WashPipelineProps> = {},
  ): Promise<DeployedPipeline> {
    await cloud.deploy((app) => {
      const stack = new Stack(app, 'Test');
      const lake = new DataLake(stack, 'Lake', { databaseName: 'lake' });
      const pipeline = Pipeline.fromSpec({ ...spec, output: { table: 'uploads', ...spec.output } });
      new WashPipeline(stack, 'Pipeline', { lake, prefix: 'in/', pipeline, ...props });
    });
    return new DeployedPipeline(cloud);
  }

  constructor(private readonly cloud: Cloud) {}

  get settings(): Deployment {
    const variables = this.cloud
      .ofType('AWS::Lambda::Function')
      .map(({ properties }) => properties.Environment?.Variables);
    return JSON.parse(variables.find((some) => some?.[DEPLOYMENT_VARIABLE])[DEPLOYMENT_VARIABLE]);
  }

  get table(): string {
    return `"${this.settings.database}"."${this.settings.table}"`;
  }

  /** Puts a file below the prefix, and gives its event without delivering it. */
  upload(name: string, content: string | Uint8Array): Promise<Json> {
    return this.cloud.put(this.settings.source + name, content);
  }

  /** Delivers an event, which must start exactly one execution. */
  async deliver(event: Json): Promise<Execution> {
    const executions = await this.cloud.deliver(event);
    if (executions.length !== 1) throw new Error(`The event started ${executions.length} executions.`);
    return executions[0]!;
  }

  /** Delivers an event whose execution must succeed. */
  async process(event: Json): Promise<void> {
    await this.requireSuccess(await this.deliver(event));
  }

  async load(name: string, content: string | Uint8Array): Promise<void> {
    await this.process(await this.upload(name, content));
  }

  /** Runs only the first step for each event, as when another execution holds the table. A `sweep` does the rest. */
  async enqueue(...events: Json[]): Promise<void> {
    const lambda = this.cloud.ofType('AWS::Lambda::Function').find((some) => stepOf(some) === 'enqueue')!;
    for (const event of events) {
      if (this.cloud.rulesFor(event).length !== 1) throw new Error(`Not one rule fires for ${JSON.stringify(event)}`);
      const { failed, payload } = await this.cloud.invoke(lambda, { input: event });
      if (failed) throw new Error(payload.errorMessage);
    }
  }

  /** The details of the events of one type that the pipeline has raised. */
  announced(type: keyof typeof EVENT_TYPES): Json[] {
    return this.cloud.events.filter((event) => event['detail-type'] === EVENT_TYPES[type]).map(({ detail }) => detail);
  }

  /** Data files that no query reads, and working files. */
  async leftovers(): Promise<string[]> {
    const { data, home } = this.settings;
    const read = new Set((await this.select('DISTINCT "$path"')).flat());
    const places = [data, ...['inbox/', 'rounds/', 'shuffles/', 'trash/', 'commit.json'].map((name) => home + name)];
    return (await Promise.all(places.map((url) => this.cloud.list(url)))).flat().filter((url) => !read.has(url));
  }

  /** Starts the state machine as the command line or a schedule does. It must succeed. */
  async order(lakewash: Order['lakewash']): Promise<void> {
    const [stateMachine] = this.cloud.ofType('AWS::StepFunctions::StateMachine');
    await this.requireSuccess(await this.cloud.start(stateMachine!.arn, { lakewash }));
  }

  /** Queries the table in Trino, giving each row as a list. */
  async select(columns: string, rest = 'ORDER BY 1'): Promise<unknown[][]> {
    return (await query(`SELECT ${columns} FROM ${this.table} ${rest}`)).map(Object.values);
  }

  /** The columns' types as Trino has them, by name. */
  async types(): Promise<Record<string, string>> {
    return Object.fromEntries((await query(`DESCRIBE ${this.table}`)).map(({ Column, Type }) => [Column, Type]));
  }

  async records(): Promise<LoadRecord[]> {
    const urls = await this.cloud.list(`${this.settings.home}loads/`);
    return Promise.all(urls.map(async (url) => JSON.parse(await this.cloud.read(url))));
  }

  private async requireSuccess({ status, error, cause }: Execution): Promise<void> {
    if (status === 'SUCCEEDED') return;
    const reasons = (await this.records()).flatMap((record) => record.error ?? []);
    const log = this.cloud.sandboxes.log.match(/^Invoke Error.*/gm) ?? [];
    throw new Error([`The execution ended as ${status}: ${error}. ${cause}`, ...reasons, ...log].join('\n'));
  }
}
