import { Duration } from 'aws-cdk-lib';
import type { ILogGroup } from 'aws-cdk-lib/aws-logs';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import {
  Choice,
  Condition,
  DefinitionBody,
  DistributedMap,
  Errors,
  Fail,
  type IChainable,
  JitterType,
  JsonPath,
  LogLevel,
  Pass,
  StateMachine,
  Succeed,
  TaskInput,
  type TaskStateBase,
} from 'aws-cdk-lib/aws-stepfunctions';
import { LambdaInvoke, SqsSendMessage } from 'aws-cdk-lib/aws-stepfunctions-tasks';
import { Construct } from 'constructs';
import type { Functions, StepName } from './functions';

const KEEP_ERROR = { resultPath: '$.error' };
/** Lambda is throttling, or is waking a function that has been idle for weeks, which can take minutes. */
const NOT_STARTED = ['TooManyRequests', 'ResourceNotReady', 'ResourceConflict', 'CodeArtifactUserPending'].map(
  (name) => `Lambda.${name}Exception`,
);

const nextIs = (step: StepName) => Condition.stringEquals('$.next', step.toLowerCase());

interface WorkflowProps {
  readonly steps: Functions['steps'];
  readonly maxConcurrency: number;
  readonly deadLetterQueue: IQueue;
  readonly logGroup: ILogGroup;
}

/** The state machine: note the request, then run rounds for as long as this execution gets the lease and finds work. */
export class Workflow extends Construct {
  readonly stateMachine: StateMachine;
  private readonly finish: TaskStateBase;
  /** Each state that is entered is paid for, so one choice does all the routing. */
  private readonly whatNext = new Choice(this, 'What next?');

  constructor(
    scope: Construct,
    id: string,
    private readonly props: WorkflowProps,
  ) {
    super(scope, id);
    this.finish = this.invoke('Finish');
    const [plan, cut, settle, reconcile, commit] = [
      this.roundStep('Plan'),
      this.roundStep('Cut'),
      this.roundStep('Settle'),
      this.roundStep('Reconcile'),
      this.roundStep('Commit'),
    ];
    this.fanOut('Probe', cut);
    this.fanOut('Survey', settle);
    this.fanOut('Wash', reconcile);
    this.fanOut('Rewrite', commit);
    for (const step of [plan, cut, settle, reconcile, this.finish]) step.next(this.whatNext);
    commit.next(this.finish);
    this.whatNext.when(nextIs('Plan'), plan).when(nextIs('Commit'), commit).when(nextIs('Finish'), this.finish);
    this.addEndings();

    const payload = TaskInput.fromObject({ 'input.$': '$', 'execution.$': '$$.Execution.Id' });
    const enqueue = this.invoke('Enqueue', 'Enqueue', { payload }).addCatch(this.deadLetter(), KEEP_ERROR);
    this.stateMachine = new StateMachine(this, 'StateMachine', {
      definitionBody: DefinitionBody.fromChainable(enqueue.next(plan)),
      logs: { destination: props.logGroup, level: LogLevel.ALL, includeExecutionData: false },
    });
  }

  private invoke(step: StepName, id: string = step, more: { payload?: TaskInput; resultPath?: string } = {}) {
    const lambdaFunction = this.props.steps[step];
    const outputPath = more.resultPath ? undefined : '$.Payload';
    return new LambdaInvoke(this, id, { lambdaFunction, outputPath, retryOnServiceExceptions: false, ...more })
      .addRetry({ errors: ['UserError', 'LeaseLost'], maxAttempts: 0 })
      .addRetry({
        errors: NOT_STARTED,
        interval: Duration.seconds(1),
        maxDelay: Duration.minutes(1),
        jitterStrategy: JitterType.FULL,
        maxAttempts: 100,
      })
      .addRetry({ errors: [Errors.ALL], interval: Duration.seconds(2), backoffRate: 3, maxAttempts: 3 });
  }

  /** Whatever goes wrong, the lease is given back. */
  private roundStep(step: StepName): TaskStateBase {
    return this.invoke(step).addCatch(this.finish, KEEP_ERROR);
  }

  /** Runs `$.tasks`: one directly, more in a map. A failed task is let through, since the next step reads its receipt. */
  private fanOut(step: StepName, next: IChainable): void {
    const item = (task: string) => ({ 'run.$': '$.run', 'turn.$': '$.turn', 'pass.$': '$.pass', 'task.$': task });
    const dropped = { resultPath: JsonPath.DISCARD };
    const one = this.invoke(step, step, { payload: TaskInput.fromObject(item('$.tasks[0]')), ...dropped });
    // A map's results must fit in one payload, so each is an empty object.
    const failed = new Pass(this, `${step} task failed`, { result: { value: {} } });
    const map = new DistributedMap(this, `${step} all`, {
      itemsPath: '$.tasks',
      itemSelector: item('$$.Map.Item.Value'),
      maxConcurrency: this.props.maxConcurrency,
      ...dropped,
    }).itemProcessor(this.invoke(step, `${step} task`).addCatch(failed));
    const hasTask = (at: number) => Condition.and(nextIs(step), Condition.isPresent(`$.tasks[${at}]`));
    this.whatNext
      .when(hasTask(1), map.addCatch(next, dropped).next(next))
      .when(hasTask(0), one.addCatch(next, dropped).next(next))
      .when(nextIs(step), next);
  }

  private addEndings(): void {
    const stepFailed = new Fail(this, 'A step failed', {
      error: 'StepFailed',
      cause: 'A step used up its retries; the history says which. The work waits for the next upload or sweep.',
    });
    const loadFailed = new Fail(this, 'A load failed', {
      error: 'LoadFailed',
      cause: 'At least one load failed and was not published. "lakewash runs" says which, and why.',
    });
    this.whatNext
      .when(Condition.isPresent('$.error'), stepFailed)
      .when(Condition.numberGreaterThan('$.failed', 0), loadFailed)
      .otherwise(new Succeed(this, 'Done'));
  }

  private deadLetter(): IChainable {
    const messageBody = TaskInput.fromJsonPathAt('$');
    return new SqsSendMessage(this, 'Keep the event', { queue: this.props.deadLetterQueue, messageBody }).next(
      new Fail(this, 'The event was not taken', { error: 'EventLost', cause: 'It is in the dead-letter queue.' }),
    );
  }
}
