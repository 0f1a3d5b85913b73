import { Duration } from 'aws-cdk-lib';
import {
  type Alarm,
  AlarmStatusWidget,
  Dashboard,
  GraphWidget,
  type IMetric,
  MathExpression,
  type Metric,
  type MetricOptions,
  TreatMissingData,
} from 'aws-cdk-lib/aws-cloudwatch';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import type { IStateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import type { Construct } from 'constructs';
import type { MetricName } from '../../lake/deployment';

/** A pipeline, as far as it is watched. */
interface Watched extends Construct {
  readonly stateMachine: IStateMachine;
  readonly deadLetterQueue: IQueue;
  readonly alarms: Alarm[];
  metric(name: MetricName, options?: MetricOptions): Metric;
}

const period = Duration.minutes(5);

/** Alarms that go off at the first occurrence. */
export function createAlarms(pipeline: Watched): Alarm[] {
  const { stateMachine, deadLetterQueue } = pipeline;
  const alarm = (id: string, metric: Metric | MathExpression, alarmDescription: string) =>
    metric.createAlarm(pipeline, id, {
      alarmDescription,
      threshold: 1,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
  const brokenRuns = new MathExpression({
    expression: 'FILL(failed, 0) + FILL(aborted, 0) + FILL(timedOut, 0)',
    usingMetrics: {
      failed: stateMachine.metricFailed(),
      aborted: stateMachine.metricAborted(),
      timedOut: stateMachine.metricTimedOut(),
    },
    period,
  });
  return [
    alarm('LoadsFailedAlarm', pipeline.metric('LoadsFailed', { period }), 'A load failed. "lakewash runs" says why.'),
    alarm('ExecutionsAlarm', brokenRuns, 'An execution failed or was stopped. Its history says where.'),
    alarm(
      'DeadLettersAlarm',
      deadLetterQueue.metricApproximateNumberOfMessagesVisible({ period }),
      'An event did not reach the pipeline. "lakewash backfill" loads what was missed.',
    ),
  ];
}

export function createDashboard(pipeline: Watched, dashboardName?: string): Dashboard {
  const graph = (title: string, ...left: IMetric[]) => new GraphWidget({ title, left, width: 12 });
  const metrics = (...names: MetricName[]) => names.map((name) => pipeline.metric(name));
  return new Dashboard(pipeline, 'Dashboard', {
    dashboardName,
    widgets: [
      [new AlarmStatusWidget({ alarms: pipeline.alarms, width: 24 })],
      [
        graph('Loads', ...metrics('LoadsSucceeded', 'LoadsFailed', 'RuleFailures')),
        graph('Rows', ...metrics('RowsWritten', 'RowsRejected')),
      ],
      [
        graph('Personal data', ...metrics('Findings', 'LatePersonalColumns')),
        graph('Execution time', pipeline.stateMachine.metricTime({ statistic: 'Maximum' })),
      ],
    ],
  });
}
