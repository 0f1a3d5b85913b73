import { Stack } from 'aws-cdk-lib';
import type { Grant, IGrantable } from 'aws-cdk-lib/aws-iam';
import type { Construct } from 'constructs';
import { UserError } from '../../core/errors';
import { standInName } from '../../lake/deployment';
import type { WashPipelineProps } from '../wash-pipeline-props';
import { LakeBucket } from './lake-bucket';
import {
  allow,
  allowDecrypt,
  allowDelete,
  allowEncrypt,
  allowListBucket,
  allowListFolder,
  allowRead,
  allowSecret,
  allowWrite,
  tableArns,
  together,
} from './permissions';
import { Place, RESULTS_PREFIX } from './places';
import type { Settings } from './settings';

const TABLE_WRITES = [
  'glue:GetTable',
  'glue:CreateTable',
  'glue:UpdateTable',
  'glue:GetPartitions',
  'glue:CreatePartition',
  'glue:DeletePartition',
  'glue:BatchCreatePartition',
  'glue:BatchUpdatePartition',
  'glue:UpdatePartition',
  'glue:BatchDeletePartition',
];

const TABLE_READS = [
  'glue:GetDatabase',
  'glue:GetDatabases',
  'glue:GetTable',
  'glue:GetTables',
  'glue:GetPartition',
  'glue:GetPartitions',
  'glue:BatchGetPartition',
];

const QUERIES = [
  'athena:GetWorkGroup',
  'athena:StartQueryExecution',
  'athena:StopQueryExecution',
  'athena:GetQueryExecution',
  'athena:BatchGetQueryExecution',
  'athena:ListQueryExecutions',
  'athena:GetQueryResults',
  'athena:GetQueryResultsStream',
  'athena:GetQueryRuntimeStatistics',
];

type AccessProps = Settings &
  Pick<WashPipelineProps, 'lake' | 'sourceKey' | 'sourceDatabase' | 'sourceTable' | 'targetDatabase'>;

/** What each kind of principal may do with one pipeline's files and table. */
export class Access {
  private readonly tableArns: string[];

  constructor(
    private readonly scope: Construct,
    private readonly props: AccessProps,
  ) {
    this.tableArns = tableArns(scope, props.databaseName, props.tableName, standInName(props.tableName));
  }

  washer(role: IGrantable): void {
    const { lake, data, home } = this.props;
    this.readSource(role);
    allowSecret(role, lake.maskingKey);
    allowRead(role, data);
    allowWrite(role, data);
    this.readRecords(role);
    for (const name of ['lease.json', 'inbox/', 'rounds/', 'quarantine/', 'shuffles/'])
      allowWrite(role, home.folder(name));
    allowRead(role, home.folder('shuffles/'));
    allowRead(role, home.folder('shuffles/'), 's3:GetObjectVersion');
    allowDelete(role, home.folder('inbox/'));
  }

  committer(role: IGrantable): void {
    const { lake, data, home, targetDatabase, databaseName, tableName } = this.props;
    allow(role, TABLE_WRITES, this.tableArns);
    allow(role, ['glue:DeleteTable'], tableArns(this.scope, databaseName, standInName(tableName)));
    if (targetDatabase) {
      allowSecret(role, targetDatabase.secret);
      allowRead(role, data);
    }
    const bus = Stack.of(this.scope).formatArn({ service: 'events', resource: 'event-bus', resourceName: 'default' });
    allow(role, ['events:PutEvents'], [bus]);
    allowListFolder(role, data);
    allowDelete(role, data);
    this.readRecords(role);
    allowRead(role, home.folder('trash/'));
    allowWrite(role, home);
    allowDelete(role, home);
    if (lake.lakeFormation) allow(role, ['lakeformation:GetDataAccess'], ['*']);
  }

  uploader(grantee: IGrantable): Grant {
    const { origin, sourceKey } = this.props;
    if (!origin.files) throw new UserError(`${this.scope.node.path} reads a database, so it takes no uploads.`);
    return together(allowWrite(grantee, origin.files), allowEncrypt(grantee, sourceKey));
  }

  analyst(grantee: IGrantable): Grant {
    const { lake, data } = this.props;
    const results = new Place(lake.resultsBucket, RESULTS_PREFIX);
    const workGroup = { service: 'athena', resource: 'workgroup', resourceName: lake.workGroup.name };
    return together(
      allow(grantee, QUERIES, [Stack.of(lake).formatArn(workGroup)]),
      allow(grantee, TABLE_READS, this.tableArns),
      allow(grantee, ['s3:GetBucketLocation'], [data.bucket.bucketArn, results.bucket.bucketArn]),
      allowRead(grantee, data),
      allowListFolder(grantee, data),
      allowRead(grantee, results),
      allowWrite(grantee, results),
      allow(grantee, ['s3:ListMultipartUploadParts'], [results.objectsArn]),
      // Athena checks the results bucket as a whole. One of the user's may hold other things, so its listing is narrowed.
      (results.bucket instanceof LakeBucket ? allowListBucket : allowListFolder)(grantee, results),
      lake.lakeFormation ? allow(grantee, ['lakeformation:GetDataAccess'], ['*']) : undefined,
    );
  }

  operator(grantee: IGrantable): Grant {
    const { home } = this.props;
    const reads = ['loads/', 'reports/', 'inbox/'].map((name) => allowRead(grantee, home.folder(name)));
    return together(allowListFolder(grantee, home), ...reads);
  }

  private readSource(role: IGrantable): void {
    const { origin, sourceKey, sourceDatabase, sourceTable: table } = this.props;
    if (sourceDatabase) allowSecret(role, sourceDatabase.secret);
    if (table) {
      const names = [table.tableName, standInName(table.tableName)];
      allow(role, ['glue:GetTable', 'glue:GetPartitions'], tableArns(this.scope, table.databaseName, ...names));
    }
    if (!origin.files) return;
    allowRead(role, origin.files);
    allowRead(role, origin.files, 's3:GetObjectVersion');
    allowListBucket(role, origin.files);
    allowDecrypt(role, sourceKey);
  }

  /** All of the home folder but the parts that hold true values. */
  private readRecords(role: IGrantable): void {
    const { home } = this.props;
    allowListBucket(role, home);
    const files = ['lease.json', 'table.json', 'checked.json', 'commit.json', 'keys.json'];
    for (const name of [...files, 'inbox/', 'loads/', 'rounds/']) allowRead(role, home.folder(name));
  }
}
