import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import { putEvents } from '../../lib/aws/events';
import type { LakeEvent } from '../../lib/lake/announcements';
import {
  EVENT_SOURCE,
  EVENT_TYPES,
  METRIC_DIMENSION,
  METRIC_NAMESPACE,
  type MetricName,
} from '../../lib/lake/deployment';
import { sum } from '../../lib/lake/numbers';

const logger = new Logger({ serviceName: EVENT_SOURCE });

const MEASURES: Record<MetricName, [LakeEvent['type'], (detail: LakeEvent['detail']) => number]> = {
  LoadsSucceeded: ['succeeded', () => 1],
  LoadsFailed: ['failed', () => 1],
  RuleFailures: ['ruleFailed', () => 1],
  RowsWritten: ['succeeded', ({ rows }) => rows!.written],
  RowsRejected: ['succeeded', ({ rows }) => rows!.rejected],
  Findings: ['succeeded', ({ findings }) => sum(Object.values(findings!))],
  LatePersonalColumns: ['personalData', ({ columns }) => columns!.filter(({ late }) => late).length],
};

/** Tells EventBridge, the log and CloudWatch metrics what a commit did. */
export async function announce(table: string, events: readonly LakeEvent[]): Promise<void> {
  if (events.length === 0) return;
  const entries = events.map(({ type, detail }) => ({ type: EVENT_TYPES[type], detail: { table, ...detail } }));
  await putEvents(EVENT_SOURCE, entries);
  for (const { type, detail } of entries) logger.info(type, { detail });

  const metrics = new Metrics({
    namespace: METRIC_NAMESPACE,
    serviceName: EVENT_SOURCE,
    defaultDimensions: { [METRIC_DIMENSION]: table },
  });
  for (const [name, [counted, measure]] of Object.entries(MEASURES)) {
    const values = events.filter(({ type }) => type === counted).map(({ detail }) => measure(detail));
    metrics.addMetric(name, MetricUnit.Count, sum(values));
  }
  metrics.publishStoredMetrics();
}
