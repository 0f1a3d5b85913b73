import type { Duration, Size } from 'aws-cdk-lib';
import type { IAlarmAction } from 'aws-cdk-lib/aws-cloudwatch';
import type { IConnectable, ISecurityGroup, IVpc, SubnetSelection } from 'aws-cdk-lib/aws-ec2';
import type { Schedule } from 'aws-cdk-lib/aws-events';
import type { IDatabase } from 'aws-cdk-lib/aws-glue';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { Architecture } from 'aws-cdk-lib/aws-lambda';
import type { ILogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import type { DataLake } from './data-lake';
import type { Pipeline } from './pipeline';

/** How uploads become the table. */
export enum LoadMode {
  /** Each object is one load, added to the table. Uploading it again replaces its rows. */
  APPEND = 'append',
  /** The table is made afresh from everything below the prefix. */
  REPLACE = 'replace',
}

/** What deleting an uploaded object does to the table. */
export enum OnDelete {
  /** Nothing. */
  KEEP = 'keep',
  /** Its rows are taken out, unless a lifecycle rule deleted it. */
  REMOVE = 'remove',
}

/** A MySQL, MariaDB or PostgreSQL table. */
export interface DatabaseTable {
  /** `mysql://host:port/database/table` or `postgres://host:port/database/table`, with no password in it. */
  readonly url: string;

  /** Holds the user and password as RDS's JSON, or just the password of the URL's user. */
  readonly secret: ISecret;

  /**
   * The server, such as an RDS instance, whose default port is opened to the pipeline. Needs `vpc`.
   *
   * @default - no security group is changed
   */
  readonly server?: IConnectable;
}

/** A table in the Glue Data Catalog. */
export interface CatalogTable {
  /** Its database. */
  readonly databaseName: string;

  /** Its name. */
  readonly tableName: string;
}

/** A file or folder in S3. */
export interface DatasetLocation {
  /** Its bucket. */
  readonly bucket: IBucket;

  /** Its key, or a prefix that ends in `/`. */
  readonly path: string;
}

/** Settings of a `WashPipeline`. */
export interface WashPipelineProps {
  /** The storage to use. It may be in another stack. */
  readonly lake: DataLake;

  /**
   * The folder whose uploads start a run, such as `orders/`.
   *
   * @default - the whole bucket
   */
  readonly prefix?: string;

  /**
   * What is done to each upload.
   *
   * @default - redact the default entity types, and write Parquet
   */
  readonly pipeline?: Pipeline;

  /**
   * The bucket to watch, from this stack, another, or imported. Its existing notifications are kept.
   *
   * @default - the lake's upload bucket
   */
  readonly sourceBucket?: IBucket;

  /**
   * The key that the uploads are encrypted with, where the bucket does not say.
   *
   * @default - the source bucket's own key
   */
  readonly sourceKey?: IKey;

  /**
   * A database table to read in place of uploads, on `schedule` or by `lakewash backfill`.
   *
   * @default - uploads are read
   */
  readonly sourceDatabase?: DatabaseTable;

  /**
   * A catalog table to read in place of uploads. `sourceBucket` and `prefix` say where its files are.
   *
   * @default - uploads are read
   */
  readonly sourceTable?: CatalogTable;

  /**
   * A database table that gets the masked rows as well.
   *
   * @default - only the catalog table is written
   */
  readonly targetDatabase?: DatabaseTable;

  /**
   * Where the datasets that a recipe joins or a rule compares with are, by name. These win over the pipeline's.
   *
   * @default - the pipeline's own `datasets`; local files among them are uploaded as assets
   */
  readonly datasets?: { [name: string]: DatasetLocation };

  /**
   * The catalog database of the table.
   *
   * @default - the lake's
   */
  readonly database?: IDatabase;

  /**
   * How uploads become the table.
   *
   * @default - the pipeline's `output.mode`; else `APPEND` for uploads and bookmarks, and `REPLACE` for other tables
   */
  readonly mode?: LoadMode;

  /**
   * What deleting an uploaded object does to the table.
   *
   * @default OnDelete.KEEP
   */
  readonly onDelete?: OnDelete;

  /**
   * When to look at the whole source. `APPEND` loads what is new; `REPLACE` makes the table afresh.
   *
   * @default - never
   */
  readonly schedule?: Schedule;

  /**
   * Whether an upload starts a run.
   *
   * @default - true, unless there is a schedule
   */
  readonly runOnUpload?: boolean;

  /**
   * The functions' processor.
   *
   * @default Architecture.X86_64
   */
  readonly architecture?: Architecture;

  /**
   * The memory of the functions that read data. New accounts allow no more than the default.
   *
   * @default - 3,008 MiB, and less for the steps that only read or mask
   */
  readonly memorySize?: Size;

  /**
   * The disk of the functions that read data.
   *
   * @default Size.gibibytes(10)
   */
  readonly ephemeralStorageSize?: Size;

  /**
   * The most slices that this pipeline washes at once. New accounts run 10 functions in all.
   *
   * @default 8
   */
  readonly maxConcurrency?: number;

  /**
   * The input that one function takes. Larger objects are cut, and smaller ones are batched.
   *
   * @default Size.mebibytes(256)
   */
  readonly sliceSize?: Size;

  /**
   * The most input that one function takes when it cannot be cut. More is refused before any of it is read.
   *
   * @default - a fifth of `ephemeralStorageSize`
   */
  readonly maxUnsplitSize?: Size;

  /**
   * How long the files of a replaced load stay, for queries that are still reading them.
   *
   * @default Duration.hours(1)
   */
  readonly replacedFileRetention?: Duration;

  /**
   * Runs the functions in this network. It must reach S3, Glue, Secrets Manager and EventBridge.
   *
   * @default - outside any VPC
   */
  readonly vpc?: IVpc;

  /**
   * The functions' subnets.
   *
   * @default - the VPC's private subnets
   */
  readonly vpcSubnets?: SubnetSelection;

  /**
   * The functions' security groups.
   *
   * @default - one new group that allows all outbound traffic
   */
  readonly securityGroups?: ISecurityGroup[];

  /**
   * Gets the logs of the functions and the state machine. Not with `logRetention`.
   *
   * @default - a new log group
   */
  readonly logGroup?: ILogGroup;

  /**
   * How long the new log group keeps logs.
   *
   * @default RetentionDays.THREE_MONTHS
   */
  readonly logRetention?: RetentionDays;

  /**
   * What the pipeline's alarms do, such as telling an SNS topic.
   *
   * @default - they only change state
   */
  readonly alarmActions?: IAlarmAction[];
}
