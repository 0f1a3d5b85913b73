import { Duration } from 'aws-cdk-lib';
import { EventField, Rule, RuleTargetInput, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction, SfnStateMachine } from 'aws-cdk-lib/aws-events-targets';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import type { IStateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import { EVENT_SOURCE, type Order, type Recovery, WORK_WAITING } from '../../lake/deployment';
import { sendEventsToEventBridge } from './lake-bucket';
import type { Place } from './places';

interface TriggersProps {
  /** `database.table`. */
  readonly table: string;
  readonly stateMachine: IStateMachine;
  /** The function of its first step. */
  readonly enqueue: IFunction;
  readonly deadLetterQueue: IQueue;
  /** Left out, uploads start nothing. */
  readonly watched?: Place;
  readonly deletions: boolean;
  readonly schedule?: Schedule;
}

/** The rules that start the state machine. */
export class Triggers extends Construct {
  constructor(scope: Construct, id: string, props: TriggersProps) {
    super(scope, id);
    const { stateMachine, deadLetterQueue, watched, schedule } = props;
    const start = (order?: Order) => [
      new SfnStateMachine(stateMachine, { deadLetterQueue, input: order && RuleTargetInput.fromObject(order) }),
    ];
    if (watched) {
      sendEventsToEventBridge(watched.bucket);
      const key = spellings(watched.prefix).map((prefix) => ({ prefix }));
      const rule = (name: string, type: string, detail = {}) => {
        const place = { bucket: { name: [watched.bucket.bucketName] }, ...(watched.prefix && { object: { key } }) };
        const eventPattern = { source: ['aws.s3'], detailType: [type], detail: { ...place, ...detail } };
        new Rule(this, name, { eventPattern, targets: start() });
      };
      rule('Uploads', 'Object Created');
      if (props.deletions) rule('Deletions', 'Object Deleted', { reason: ['DeleteObject'] });
    }
    if (schedule) new Rule(this, 'Schedule', { schedule, targets: start({ lakewash: 'refresh' }) });
    new Rule(this, 'Sweep', {
      schedule: Schedule.rate(Duration.hours(1)),
      eventPattern: { source: [EVENT_SOURCE], detailType: [WORK_WAITING], detail: { table: [props.table] } },
      targets: start({ lakewash: 'sweep' }),
    });
    this.recoverFromBadEnds(props);
  }

  /** A new execution frees the lease and carries on. If that one ends badly too, the lease is only freed, so there is no loop. */
  private recoverFromBadEnds({ stateMachine, enqueue, deadLetterQueue }: TriggersProps): void {
    const recovery: Recovery = {
      lakewash: 'recover',
      execution: EventField.fromPath('$.detail.executionArn'),
      status: EventField.fromPath('$.detail.status'),
    };
    const isRecovery = { wildcard: '*"recover"*' };
    const badEnd = (input: object) => ({
      source: ['aws.states'],
      detailType: ['Step Functions Execution Status Change'],
      detail: {
        stateMachineArn: [stateMachine.stateMachineArn],
        status: ['FAILED', 'ABORTED', 'TIMED_OUT'],
        error: [{ 'anything-but': 'LoadFailed' }, { exists: false }, null],
        input: [input],
      },
    });
    new Rule(this, 'Recovery', {
      eventPattern: badEnd({ 'anything-but': isRecovery }),
      targets: [new SfnStateMachine(stateMachine, { deadLetterQueue, input: RuleTargetInput.fromObject(recovery) })],
    });
    new Rule(this, 'Release', {
      eventPattern: badEnd(isRecovery),
      targets: [
        new LambdaFunction(enqueue, { deadLetterQueue, event: RuleTargetInput.fromObject({ input: recovery }) }),
      ],
    });
  }
}

/** The prefix as it is, and as it starts a URL-encoded key. */
function spellings(prefix: string): string[] {
  const encoded = new URLSearchParams({ p: prefix }).toString().slice('p='.length).replaceAll('%2F', '/');
  return [...new Set([prefix, encoded, encoded.replaceAll('+', '%20')])];
}
