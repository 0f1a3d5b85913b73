import {
  DeleteObjectCommand,
  GetObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  S3Client,
} from '@aws-sdk/client-s3';
import { App, type cx_api } from 'aws-cdk-lib';
import { functionOf } from './actions';
import { type AwsCall, type Json, jsonReply, type Layer } from './calls';
import { inputOf, matchesPattern } from './event-pattern';
import { type Execution, execute, nameExecutions } from './executions';
import { type Outcome, type Sandbox, Sandboxes } from './functions';
import { Gateway, oneWriteAtATime } from './gateway';
import { glueRules } from './glue-rules';
import { clientSettings, freshMoto } from './moto';
import { Permissions } from './permissions';
import { createResources, publishFileAssets, secretsByName } from './resources';
import { busEvent, s3Events } from './s3-events';
import { runFolder } from './servers';
import { ResolvedStack, type Resource } from './template';

export interface Invocation {
  /** The handler's name, such as `wash`. */
  readonly step: string;
  readonly event: Json;
  readonly sandbox: Sandbox;
}

export const stepOf = (lambda: Resource): string => /(\w+)\.\w+$/.exec(lambda.properties.Handler)![1]!;

export function s3Location(url: string): { Bucket: string; Key: string } {
  const [, Bucket, Key] = /^s3:\/\/([^/]+)\/?(.*)$/s.exec(url)!;
  return { Bucket: Bucket!, Key: Key! };
}

const CONTEXT = { 'aws:cdk:enable-asset-metadata': true, 'aws:cdk:disable-asset-staging': true };

/** An empty AWS account on this machine, to deploy stacks into. One may be open at a time. */
export class Cloud {
  readonly s3 = new S3Client(clientSettings('gateway'));
  readonly permissions = new Permissions(() => this.resources);
  readonly gateway = new Gateway(() => this.layers);
  readonly calls: AwsCall[] = [];
  readonly invocations: (Invocation & { outcome: Outcome })[] = [];
  readonly executions: Execution[] = [];
  /** Everything put on the event bus. Nothing is delivered until a test says so. */
  readonly events: Json[] = [];
  resources: Resource[] = [];
  /** Sees every AWS call first. Tests replace it to inject faults. */
  onCall: Layer = (call, next) => next(call);
  /** Runs every invocation. Tests replace it to inject faults. */
  onInvoke = ({ sandbox, event }: Invocation): Promise<Outcome> => sandbox.run(event);

  private readonly layers: Layer[] = [
    (call, next) => {
      this.calls.push(call);
      return this.onCall(call, next);
    },
    this.permissions.enforce,
    (call, next) => this.playService(call) ?? next(call),
    oneWriteAtATime(),
    glueRules,
    nameExecutions,
    secretsByName(() => this.resources),
    s3Events(
      () => this.resources,
      (event) => this.events.push(event),
    ),
  ];

  private constructor(readonly sandboxes: Sandboxes) {}

  /** The caller kills the sandboxes, which may serve one cloud after another. */
  static async open(sandboxes = new Sandboxes()): Promise<Cloud> {
    const cloud = new Cloud(sandboxes);
    await Promise.all([freshMoto(), cloud.gateway.listen()]);
    return cloud;
  }

  async close(): Promise<void> {
    this.sandboxes.reset();
    await this.gateway.close();
  }

  /** Synthesizes the stacks that `define` adds and deploys them, or updates them if they are there. Gives their outputs. */
  async deploy(define: (app: App) => void): Promise<Record<string, string>> {
    // The CDK's own template checks take seconds to load. The construct tests and `cdk synth` run them.
    process.env.CDK_VALIDATION = 'false';
    const app = new App({ outdir: runFolder('assembly'), context: CONTEXT });
    define(app);
    return this.deployAssembly(app.synth());
  }

  async deployAssembly(assembly: cx_api.CloudAssembly): Promise<Record<string, string>> {
    const stacks: ResolvedStack[] = [];
    for (const stack of assembly.stacks) stacks.push(new ResolvedStack(stack, stacks));
    const existing = new Set(this.resources.map(({ arn }) => arn));
    this.resources = stacks.flatMap((stack) => stack.resources);
    await publishFileAssets(assembly);
    await createResources(this.resources.filter(({ arn }) => !existing.has(arn)));
    return Object.assign({}, ...stacks.map((stack) => stack.outputs));
  }

  ofType(type: string): Resource[] {
    return this.resources.filter((resource) => resource.type === type);
  }

  /** Writes an object, and gives the event that S3 raises. */
  async put(url: string, content: string | Uint8Array): Promise<Json> {
    await this.s3.send(new PutObjectCommand({ ...s3Location(url), Body: Buffer.from(content) }));
    return this.lastEventFor(url);
  }

  /** Deletes an object, and gives the event that S3 raises. */
  async delete(url: string): Promise<Json> {
    await this.s3.send(new DeleteObjectCommand(s3Location(url)));
    return this.lastEventFor(url);
  }

  async read(url: string): Promise<string> {
    return (await this.s3.send(new GetObjectCommand(s3Location(url)))).Body!.transformToString();
  }

  /** The URLs of the objects below a prefix. */
  async list(url: string): Promise<string[]> {
    const { Bucket, Key: Prefix } = s3Location(url);
    const urls: string[] = [];
    for await (const { Contents = [] } of paginateListObjectsV2({ client: this.s3 }, { Bucket, Prefix })) {
      urls.push(...Contents.map(({ Key }) => `s3://${Bucket}/${Key}`));
    }
    return urls;
  }

  rulesFor(event: Json): Resource[] {
    const fires = ({ properties: { EventPattern } }: Resource) => EventPattern && matchesPattern(EventPattern, event);
    return this.ofType('AWS::Events::Rule').filter(fires);
  }

  /** Hands an event to the rules that it matches, and waits for the executions that they start. */
  async deliver(event: Json): Promise<Execution[]> {
    return (await Promise.all(this.rulesFor(event).map((rule) => this.fire(rule, event)))).flat();
  }

  /** Runs the functions and state machines that a rule targets. */
  async fire(rule: Resource, event?: Json): Promise<Execution[]> {
    const executions: Execution[] = [];
    for (const target of rule.properties.Targets ?? []) {
      const lambda = this.ofType('AWS::Lambda::Function').find(({ arn }) => arn === target.Arn);
      if (lambda) await this.invoke(lambda, inputOf(target, event));
      if (target.Arn.includes(':stateMachine:')) executions.push(await this.start(target.Arn, inputOf(target, event)));
    }
    return executions;
  }

  async start(stateMachineArn: string, input: Json): Promise<Execution> {
    const execution = await execute(stateMachineArn, input);
    this.executions.push(execution);
    const { executionArn, status, error = null } = execution;
    const detail = { executionArn, stateMachineArn, status, error, input: JSON.stringify(input) };
    this.events.push(busEvent('aws.states', 'Step Functions Execution Status Change', detail));
    return execution;
  }

  /** Runs a function once. */
  invoke(lambda: Resource, event: Json): Promise<Outcome> {
    return this.sandboxes.use(lambda, async (sandbox) => {
      const invocation = { step: stepOf(lambda), event, sandbox };
      const outcome = await this.onInvoke(invocation);
      this.invocations.push({ ...invocation, outcome });
      return outcome;
    });
  }

  private lastEventFor(url: string): Json {
    return this.events.findLast(({ detail }) => `s3://${detail.bucket?.name}/${detail.object?.key}` === url);
  }

  /** Lambda, SQS and EventBridge are played here, not by moto. */
  private playService(call: AwsCall): ReturnType<Layer> | undefined {
    if (call.service === 'lambda') {
      return this.invoke(this.resources.find(({ arn }) => arn === functionOf(call))!, call.input).then(
        ({ payload, failed }) => jsonReply(payload, 200, failed ? { 'x-amz-function-error': 'Unhandled' } : {}),
      );
    }
    if (call.operation === 'SendMessage') return Promise.resolve(jsonReply({ MessageId: crypto.randomUUID() }));
    if (call.operation !== 'PutEvents') return undefined;
    const events = call.input.Entries.map((entry: Json) =>
      busEvent(entry.Source, entry.DetailType, JSON.parse(entry.Detail)),
    );
    this.events.push(...events);
    return Promise.resolve(
      jsonReply({ FailedEntryCount: 0, Entries: events.map(({ id }: Json) => ({ EventId: id })) }),
    );
  }
}
