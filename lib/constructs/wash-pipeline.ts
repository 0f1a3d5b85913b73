import { Duration, Stack } from 'aws-cdk-lib';
import { type Alarm, type Dashboard, Metric, type MetricOptions } from 'aws-cdk-lib/aws-cloudwatch';
import type { Connections, IConnectable } from 'aws-cdk-lib/aws-ec2';
import { type OnEventOptions, Rule } from 'aws-cdk-lib/aws-events';
import type { IDatabase } from 'aws-cdk-lib/aws-glue';
import type { Grant, IGrantable, IPrincipal, IRole } from 'aws-cdk-lib/aws-iam';
import { type ILogGroup, LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { type IQueue, Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { type IStringParameter, StringParameter } from 'aws-cdk-lib/aws-ssm';
import type { IStateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import {
  type DirectoryEntry,
  directoryEntryName,
  EVENT_SOURCE,
  EVENT_TYPES,
  METRIC_DIMENSION,
  METRIC_NAMESPACE,
  type MetricName,
} from '../lake/deployment';
import type { DataLake } from './data-lake';
import { Access } from './private/access';
import { Datasets } from './private/datasets';
import { Functions } from './private/functions';
import { grantSelect, grantTableCreation } from './private/lake-formation';
import { createAlarms, createDashboard } from './private/monitoring';
import { allow, together } from './private/permissions';
import { pipelineAsset } from './private/pipeline-asset';
import { acknowledge } from './private/security-exceptions';
import { deploymentOf, resolveSettings } from './private/settings';
import { Triggers } from './private/triggers';
import { Workflow } from './private/workflow';
import { OnDelete, type WashPipelineProps } from './wash-pipeline-props';

const DEFAULT_CONCURRENCY = 8;

/**
 * Turns the files below a prefix into a masked, cleaned and checked table that Athena can query.
 *
 * Each object is loaded exactly once, and becomes visible only when all of it is written.
 */
export class WashPipeline extends Construct implements IGrantable, IConnectable {
  /** The bucket that is read, unless the source is a database. */
  readonly sourceBucket?: IBucket;
  /** The folder that is read, unless the source is a database. */
  readonly prefix?: string;
  /** The table's database. */
  readonly database: IDatabase;
  /** The table's name. The first load creates the table. */
  readonly tableName: string;
  /** Runs the loads. */
  readonly stateMachine: IStateMachine;
  /** The role that reads uploads and the masking key. */
  readonly role: IRole;
  /** The role that changes the catalog. It can read neither uploads nor the key. */
  readonly commitRole: IRole;
  /** The principal of `role`. */
  readonly grantPrincipal: IPrincipal;
  /** Gets the logs of the functions and the state machine. */
  readonly logGroup: ILogGroup;
  /** Gets events that could not be delivered or noted. */
  readonly deadLetterQueue: IQueue;
  /** Go off when a load fails, an execution breaks, or an event is lost. */
  readonly alarms: Alarm[];

  private readonly lake: DataLake;
  private readonly access: Access;
  private readonly network?: Connections;
  private readonly directoryEntry: IStringParameter;
  private readonly qualifiedName: string;

  constructor(scope: Construct, id: string, props: WashPipelineProps) {
    super(scope, id);
    const settings = resolveSettings(this, props);
    const { origin, data, home, database, databaseName, tableName } = settings;
    this.lake = props.lake;
    this.sourceBucket = origin.files?.bucket;
    this.prefix = origin.files?.prefix;
    this.database = database;
    this.tableName = tableName;
    this.qualifiedName = `${databaseName}.${tableName}`;
    this.access = new Access(this, { ...props, ...settings });

    const retention = props.logRetention ?? RetentionDays.THREE_MONTHS;
    const { removalPolicy } = this.lake;
    const logGroup = props.logGroup ?? new LogGroup(this, 'Logs', { retention, removalPolicy });
    this.logGroup = logGroup;
    const deadLetterQueue = this.createDeadLetterQueue();
    this.deadLetterQueue = deadLetterQueue;

    const asset = pipelineAsset(this, settings.pipeline);
    const datasets = new Datasets(this, 'Datasets', props.pipeline?._checked, props.datasets);
    const deployment = deploymentOf(props, settings, { pipeline: asset.s3ObjectUrl, datasets: datasets.urls });
    const { roles, steps, connections } = new Functions(this, 'Functions', { ...props, deployment, logGroup });
    this.role = roles.wash;
    this.commitRole = roles.commit;
    this.grantPrincipal = roles.wash;
    this.network = connections;
    this.access.washer(roles.wash);
    this.access.committer(roles.commit);
    allow(roles.wash, ['s3:GetObject'], [asset.bucket.arnForObjects(asset.s3ObjectKey)]);
    datasets.allowReading(roles.wash);
    if (this.lake.lakeFormation) grantTableCreation(this, roles.commit, this.lake, database);

    const maxConcurrency = props.maxConcurrency ?? DEFAULT_CONCURRENCY;
    const { stateMachine } = new Workflow(this, 'Workflow', { steps, maxConcurrency, deadLetterQueue, logGroup });
    this.stateMachine = stateMachine;
    stateMachine.node.addDependency(database);
    new Triggers(this, 'Triggers', {
      table: this.qualifiedName,
      stateMachine,
      enqueue: steps.Enqueue,
      deadLetterQueue,
      watched: origin.isWatched ? origin.files : undefined,
      deletions: props.onDelete === OnDelete.REMOVE,
      schedule: props.schedule,
    });
    this.directoryEntry = this.createDirectoryEntry(databaseName, { data: data.url, home: home.url });

    this.alarms = createAlarms(this);
    for (const alarm of this.alarms) alarm.addAlarmAction(...(props.alarmActions ?? []));
    acknowledge(this, 'AwsSolutions-IAM5', 'AwsSolutions-L1', 'AwsSolutions-SF2', 'AwsSolutions-SQS3');
  }

  /** The functions' network connections. Only with `vpc`. */
  get connections(): Connections {
    if (!this.network) throw new Error(`${this.node.path} is not in a VPC, so it has no connections. Set vpc.`);
    return this.network;
  }

  /** Lets the grantee put files below the prefix, but not read any: `s3:PutObject`, `s3:AbortMultipartUpload` and the key. */
  grantUpload(grantee: IGrantable): Grant {
    return this.access.uploader(grantee);
  }

  /**
   * Lets the grantee query the table in the lake's workgroup: running queries, reading this table's catalog entry and
   * files, and using the results folder. Uploads, working files, quarantine and the masking key stay out of reach.
   */
  grantQuery(grantee: IGrantable): Grant {
    if (this.lake.lakeFormation) grantSelect(this, grantee, this.database);
    return this.access.analyst(grantee);
  }

  /** Lets the grantee use `lakewash runs` and `lakewash backfill`, and read reports. */
  grantOperate(grantee: IGrantable): Grant {
    return together(
      this.access.operator(grantee),
      allow(grantee, ['ssm:GetParameter'], [this.directoryEntry.parameterArn]),
      this.stateMachine.grantStartExecution(grantee),
      this.stateMachine.grantExecution(grantee, 'states:DescribeExecution'),
    );
  }

  /** A rule for each load that is published. */
  onSucceeded(id: string, options?: OnEventOptions): Rule {
    return this.on(EVENT_TYPES.succeeded, id, options);
  }

  /** A rule for each load that is not published, whatever the reason. */
  onFailed(id: string, options?: OnEventOptions): Rule {
    return this.on(EVENT_TYPES.failed, id, options);
  }

  /** A rule for each load that fails a quality rule. */
  onRuleFailed(id: string, options?: OnEventOptions): Rule {
    return this.on(EVENT_TYPES.ruleFailed, id, options);
  }

  /** A rule for the first time that a column is found to hold a kind of personal data. */
  onPersonalData(id: string, options?: OnEventOptions): Rule {
    return this.on(EVENT_TYPES.personalData, id, options);
  }

  /** A rule for each load whose rows are taken out. */
  onRemoved(id: string, options?: OnEventOptions): Rule {
    return this.on(EVENT_TYPES.removed, id, options);
  }

  /** One of this pipeline's metrics, summed over five minutes unless the options say otherwise. */
  metric(metricName: string, options?: MetricOptions): Metric {
    const dimensionsMap = { service: EVENT_SOURCE, [METRIC_DIMENSION]: this.qualifiedName };
    const metric = new Metric({ namespace: METRIC_NAMESPACE, metricName, dimensionsMap, statistic: 'Sum', ...options });
    return metric.attachTo(this);
  }

  /** Loads that were published. */
  metricLoadsSucceeded(options?: MetricOptions): Metric {
    return this.metric('LoadsSucceeded' satisfies MetricName, options);
  }

  /** Loads that were not published. */
  metricLoadsFailed(options?: MetricOptions): Metric {
    return this.metric('LoadsFailed' satisfies MetricName, options);
  }

  /** Loads that failed a quality rule. */
  metricRuleFailures(options?: MetricOptions): Metric {
    return this.metric('RuleFailures' satisfies MetricName, options);
  }

  /** Rows that were published. */
  metricRowsWritten(options?: MetricOptions): Metric {
    return this.metric('RowsWritten' satisfies MetricName, options);
  }

  /** Rows that went to quarantine. */
  metricRowsRejected(options?: MetricOptions): Metric {
    return this.metric('RowsRejected' satisfies MetricName, options);
  }

  /** Pieces of personal data that were found. */
  metricFindings(options?: MetricOptions): Metric {
    return this.metric('Findings' satisfies MetricName, options);
  }

  /** Columns that proved personal after earlier loads had shown them. */
  metricLatePersonalColumns(options?: MetricOptions): Metric {
    return this.metric('LatePersonalColumns' satisfies MetricName, options);
  }

  /** Adds a CloudWatch dashboard of the alarms, loads, rows and findings. */
  addDashboard(dashboardName?: string): Dashboard {
    return createDashboard(this, dashboardName);
  }

  private on(type: string, id: string, { target, eventPattern, ...options }: OnEventOptions = {}): Rule {
    const rule = new Rule(this, id, { ...options, eventPattern, targets: target && [target] });
    rule.addEventPattern({ source: [EVENT_SOURCE], detailType: [type], detail: { table: [this.qualifiedName] } });
    return rule;
  }

  /** EventBridge cannot use a key without a grant in that key's policy, and the events hold no data. */
  private createDeadLetterQueue(): IQueue {
    return new Queue(this, 'DeadLetters', {
      encryption: QueueEncryption.SQS_MANAGED,
      enforceSSL: true,
      retentionPeriod: Duration.days(14),
    });
  }

  /** Its fixed name also stops a second pipeline from deploying onto the same table. */
  private createDirectoryEntry(database: string, places: Pick<DirectoryEntry, 'data' | 'home'>): IStringParameter {
    const entry: DirectoryEntry = { stateMachineArn: this.stateMachine.stateMachineArn, ...places };
    return new StringParameter(this, 'DirectoryEntry', {
      parameterName: directoryEntryName(database, this.tableName),
      simpleName: false,
      stringValue: Stack.of(this).toJsonString(entry),
    });
  }
}
