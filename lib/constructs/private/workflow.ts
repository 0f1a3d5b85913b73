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
    const nextIs = (step: string) => Condition.stringEquals('$.next', step);
    const outcome = this.outcome();
    const survey = this.fanOut('Survey', settle);

    plan.next(
      new Choice(this, 'What is there to do?')
        .when(nextIs('probe'), this.fanOut('Probe', cut))
        .when(nextIs('survey'), survey)
        .when(nextIs('commit'), commit)
        .when(nextIs('finish'), this.finish)
        .otherwise(outcome),
    );
    cut.next(survey);
    const wash = this.fanOut('Wash', reconcile);
    settle.next(
      new Choice(this, 'Are rows needed together?')
        .when(nextIs('shuffle'), this.fanOut('Shuffle', wash))
        .otherwise(wash),
    );
    reconcile.next(this.fanOut('Rewrite', commit));
    commit.next(this.finish).next(new Choice(this, 'Is more waiting?').when(nextIs('plan'), plan).otherwise(outcome));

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
        errors: ['Lambda.TooManyRequestsException'],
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
  private fanOut(step: StepName, next: IChainable): Choice {
    const item = (task: string) => ({ 'run.$': '$.run', 'turn.$': '$.turn', 'task.$': task });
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
    return new Choice(this, `How much to ${step.toLowerCase()}?`)
      .when(Condition.isPresent('$.tasks[1]'), map.addCatch(next, dropped).next(next))
      .when(Condition.isPresent('$.tasks[0]'), one.addCatch(next, dropped).next(next))
      .otherwise(next);
  }

  private outcome(): Choice {
    const stepFailed = new Fail(this, 'A step failed', {
      error: 'StepFailed',
      cause: 'A step used up its retries; the history says which. The work waits for the next upload or sweep.',
    });
    const loadFailed = new Fail(this, 'A load failed', {
      error: 'LoadFailed',
      cause: 'At least one load failed and was not published. "lakewash runs" says which, and why.',
    });
    return new Choice(this, 'How did it go?')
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
