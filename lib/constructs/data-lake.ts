import { Annotations, Duration, RemovalPolicy } from 'aws-cdk-lib';
import { CfnWorkGroup } from 'aws-cdk-lib/aws-athena';
import { Database, type IDatabase } from 'aws-cdk-lib/aws-glue';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { type ISecret, Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import type { DataLakeProps } from './data-lake-props';
import { LakeBucket, type LakeBucketProps } from './private/lake-bucket';
import { sqlName } from './private/names';
import { RESULTS_PREFIX } from './private/places';
import { acknowledge } from './private/security-exceptions';
import { validateLake } from './private/validate-lake';

const REMOVE_DATA = 'lakewash:removeData';

/**
 * The storage that pipelines share: buckets, a catalog database, an Athena workgroup and the masking key.
 *
 * All of it is private, encrypted, and kept when the stack is deleted.
 */
export class DataLake extends Construct {
  /** Where files with true values arrive. */
  readonly uploadBucket: IBucket;
  /** Holds the tables' files. */
  readonly cleanBucket: IBucket;
  /** Holds load records, reports, quarantined rows and working files. */
  readonly workBucket: IBucket;
  /** Holds Athena's query results. */
  readonly resultsBucket: IBucket;
  /** The catalog database that tables go into. */
  readonly database: IDatabase;
  /** The Athena workgroup that analysts query in. */
  readonly workGroup: CfnWorkGroup;
  /** The key for tokens and encryption. */
  readonly maskingKey: ISecret;
  /** The customer managed key, if one was given. */
  readonly encryptionKey?: IKey;
  /** Whether pipelines add Lake Formation grants. */
  readonly lakeFormation: boolean;
  /** Whether the clean bucket is registered with Lake Formation. */
  readonly lakeFormationLocation: boolean;
  /** The removal policy that is in force. */
  readonly removalPolicy: RemovalPolicy;

  constructor(scope: Construct, id: string, props: DataLakeProps = {}) {
    super(scope, id);
    validateLake(this, props);
    const { encryptionKey, serverAccessLogsBucket } = props;
    const removalPolicy = this.confirmed(props.removalPolicy ?? RemovalPolicy.RETAIN);
    this.removalPolicy = removalPolicy;
    this.encryptionKey = encryptionKey;
    this.lakeFormation = props.lakeFormation ?? false;
    this.lakeFormationLocation = props.lakeFormationLocation ?? false;

    const bucket = (name: string, own: Partial<LakeBucketProps> = {}) =>
      new LakeBucket(this, name, { encryptionKey, serverAccessLogsBucket, removalPolicy, ...own });
    this.uploadBucket = props.uploadBucket ?? bucket('Uploads', { versioned: true });
    this.cleanBucket = props.cleanBucket ?? bucket('Clean');
    this.workBucket = props.workBucket ?? bucket('Work');
    this.resultsBucket =
      props.resultsBucket ?? bucket('Results', { expiration: props.resultsRetention ?? Duration.days(7) });

    const name = sqlName(this.node.path);
    this.database =
      props.database ?? new Database(this, 'Database', { databaseName: props.databaseName ?? name, removalPolicy });
    this.workGroup = this.createWorkGroup(props.workGroupName ?? name, props);
    this.maskingKey = props.maskingKey ?? this.createMaskingKey();
  }

  private confirmed(policy: RemovalPolicy): RemovalPolicy {
    if (policy !== RemovalPolicy.DESTROY || String(this.node.tryGetContext(REMOVE_DATA)) === 'true') return policy;
    Annotations.of(this).addWarningV2(
      'lakewash:dataRetained',
      `The data and the masking key are retained. To delete them with the stack, also set the context key ${REMOVE_DATA} to true.`,
    );
    return RemovalPolicy.RETAIN;
  }

  private createWorkGroup(name: string, { maxScanSize }: DataLakeProps): CfnWorkGroup {
    const kmsKey = this.resultsBucket.encryptionKey?.keyArn;
    return new CfnWorkGroup(this, 'WorkGroup', {
      name,
      recursiveDeleteOption: true,
      workGroupConfiguration: {
        enforceWorkGroupConfiguration: true,
        publishCloudWatchMetricsEnabled: true,
        bytesScannedCutoffPerQuery: maxScanSize?.toBytes(),
        resultConfiguration: {
          outputLocation: this.resultsBucket.s3UrlForObject(RESULTS_PREFIX),
          encryptionConfiguration: { encryptionOption: kmsKey ? 'SSE_KMS' : 'SSE_S3', kmsKey },
        },
      },
    });
  }

  private createMaskingKey(): ISecret {
    const secret = new Secret(this, 'MaskingKey', {
      description: 'The lakewash masking key. If it changes, old and new tokens stop matching.',
      // CloudFormation makes a new key whenever these settings change.
      generateSecretString: { passwordLength: 64, excludePunctuation: true },
      encryptionKey: this.encryptionKey,
      removalPolicy: this.removalPolicy,
    });
    acknowledge(secret, 'AwsSolutions-SMG4');
    return secret;
  }
}
