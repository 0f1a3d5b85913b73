import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import validateStates from 'asl-validator';
import { CfnParameter, Duration, Size, Stack, Validations } from 'aws-cdk-lib';
import { Annotations, Match } from 'aws-cdk-lib/assertions';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { Vpc } from 'aws-cdk-lib/aws-ec2';
import { Schedule } from 'aws-cdk-lib/aws-events';
import { SnsTopic } from 'aws-cdk-lib/aws-events-targets';
import { Database } from 'aws-cdk-lib/aws-glue';
import { AccountRootPrincipal, Role } from 'aws-cdk-lib/aws-iam';
import { Key } from 'aws-cdk-lib/aws-kms';
import { Architecture } from 'aws-cdk-lib/aws-lambda';
import { Bucket, EventType } from 'aws-cdk-lib/aws-s3';
import { SqsDestination } from 'aws-cdk-lib/aws-s3-notifications';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { Queue } from 'aws-cdk-lib/aws-sqs';
import { AwsSolutionsChecks } from 'cdk-nag';
import { DataLake, LoadMode, OnDelete, Pipeline, WashPipeline } from '../../lib';
import { allowed, deploy, deploymentOf, newApp, newStack, resourcesOf, rulesOf, text } from './support';

const newRole = (stack, id = 'Analyst') => new Role(stack, id, { assumedBy: new AccountRootPrincipal() });
const table = (name) => Pipeline.fromSpec({ output: { table: name } });
const patterns = (stack) => rulesOf(stack).flatMap((rule) => (rule.ScheduleExpression ? [] : rule.EventPattern));

describe('by default', () => {
  let stack: Stack;
  let pipeline: WashPipeline;
  beforeAll(() => {
    ({ stack, pipeline } = deploy());
  });

  test('the table is named after the prefix, and stored where it always will be', () => {
    expect(deploymentOf(stack)).toMatchObject({
      database: 'shop_lake',
      table: 'orders',
      source: 's3://<LakeUploads>/orders/',
      data: 's3://<LakeClean>/clean/shop_lake/orders/',
      home: 's3://<LakeWork>/work/shop_lake/orders/',
    });
  });

  test('it fits a new account, and needs no custom resource', () => {
    for (const lambda of resourcesOf(stack, 'AWS::Lambda::Function')) {
      expect(lambda).toMatchObject({ Runtime: 'nodejs24.x', Architectures: ['x86_64'] });
      expect(lambda.MemorySize).toBeLessThanOrEqual(3008);
      expect(lambda.ReservedConcurrentExecutions).toBeUndefined();
    }
    expect(resourcesOf(stack, 'AWS::S3::Bucket')[0].NotificationConfiguration).toEqual({
      EventBridgeConfiguration: { EventBridgeEnabled: true },
    });
  });

  test('the state machine is valid, bounds its maps and retries throttles everywhere', () => {
    const written = text(resourcesOf(stack, 'AWS::StepFunctions::StateMachine')[0].DefinitionString);
    const definition = JSON.parse(written);
    expect(validateStates(definition, { checkArn: false, checkPaths: true }).errors).toEqual([]);
    const states = Object.values(definition.States);
    const maps = states.filter(({ Type }) => Type === 'Map');
    expect(maps.map((map) => `${map.ItemProcessor.ProcessorConfig.Mode} ${map.MaxConcurrency}`)).toEqual(
      Array(maps.length).fill('DISTRIBUTED 8'),
    );
    const children = maps.map(({ ItemProcessor }) => ItemProcessor.States[ItemProcessor.StartAt]);
    expect(children.every((child) => child.Catch)).toBe(true);
    for (const call of [...states.filter(({ Resource }) => Resource?.endsWith('lambda:invoke')), ...children]) {
      expect(call.Retry.flatMap((retry) => retry.ErrorEquals)).toEqual(
        expect.arrayContaining(['Lambda.TooManyRequestsException', 'Lambda.ResourceNotReadyException']),
      );
    }
  });

  test('no table but its own stand-in can be deleted', () => {
    const deletable = allowed(pipeline.commitRole).flatMap(
      (pair) => /^glue:DeleteTable .*:table\/(.*)/.exec(pair)?.[1] ?? [],
    );
    expect(deletable).toEqual(['shop_lake/orders__switching']);
  });

  test('the role that sees true values cannot publish, and the role that publishes cannot see them', () => {
    expect(
      allowed(pipeline.role).filter((pair) => /^(glue|events):|Delete.*Clean|Put.*Uploads|\*$(?<= \*)/.test(pair)),
    ).toEqual([]);
    const reads = allowed(pipeline.commitRole).filter((pair) => /^(s3:Get|secretsmanager)/.test(pair));
    expect(reads.filter((pair) => !/<LakeWork>.*\/(\w+\.json|inbox\/|loads\/|rounds\/|trash\/)\*$/.test(pair))).toEqual(
      [],
    );
  });
});

test.each([
  ['defaults', () => ({})],
  [
    'a key and Lake Formation',
    (stack) => ({ encryptionKey: new Key(stack, 'Key', { enableKeyRotation: true }), lakeFormation: true }),
  ],
])('cdk-nag and CDK find nothing with %s', (_name, lakeProps) => {
  const { stack } = deploy(
    { onDelete: OnDelete.REMOVE },
    lakeProps,
    newStack({ '@aws-cdk/core:validateAgainstDefaultRules': true }),
  );
  const app = stack.node.root;
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  const { pluginReports } = JSON.parse(readFileSync(join(app.synth().directory, 'validation-report.json'), 'utf8'));
  expect(pluginReports.flatMap(({ violations }) => violations)).toEqual([]);
});

describe('grants', () => {
  test('an analyst reaches the table and query results, and nothing else', () => {
    const { stack, pipeline } = deploy();
    const role = newRole(stack);
    pipeline.grantQuery(role);
    const pairs = allowed(role);
    expect(pairs.filter((pair) => /Uploads|LakeWork|MaskingKey| \*$/.test(pair))).toEqual([]);
    expect(pairs.filter((pair) => /^s3:\w+Object/.test(pair)).sort()).toEqual([
      's3:GetObject <LakeClean>/clean/shop_lake/orders/*',
      's3:GetObject <LakeResults>/results/*',
      's3:PutObject <LakeResults>/results/*',
    ]);
    expect(
      pairs.filter((pair) => /^glue:(?!Get|BatchGet)|table\/(?!shop_lake\/orders(__switching)?$)/.test(pair)),
    ).toEqual([]);
  });

  test('an uploader can write below the prefix but not read', () => {
    const { stack, pipeline } = deploy({}, (stack) => ({ encryptionKey: new Key(stack, 'Key') }));
    const role = newRole(stack);
    pipeline.grantUpload(role);
    expect(allowed(role).sort()).toEqual([
      'kms:Decrypt <Key>',
      'kms:GenerateDataKey <Key>',
      's3:AbortMultipartUpload <LakeUploads>/orders/*',
      's3:PutObject <LakeUploads>/orders/*',
    ]);
  });

  test('an operator can start runs and read records, but not the quarantine', () => {
    const { stack, pipeline } = deploy();
    const role = newRole(stack);
    pipeline.grantOperate(role);
    const reads = allowed(role).filter((pair) => pair.startsWith('s3:Get'));
    expect(reads.map((pair) => pair.split('/').at(-2)).sort()).toEqual(['inbox', 'loads', 'reports']);
    expect(allowed(role)).toContain('states:StartExecution <OrdersWorkflowStateMachine>');
  });

  test('Lake Formation grants are made once for each analyst and database', () => {
    const { stack, lake, pipeline } = deploy({}, { lakeFormation: true, lakeFormationLocation: true });
    const role = newRole(stack);
    pipeline.grantQuery(role);
    new WashPipeline(stack, 'Returns', { lake, prefix: 'returns' }).grantQuery(role);
    const grants = resourcesOf(stack, 'AWS::LakeFormation::PrincipalPermissions').map(
      ({ Permissions }) => Permissions[0],
    );
    expect(grants.sort()).toEqual([
      'CREATE_TABLE',
      'CREATE_TABLE',
      'DATA_LOCATION_ACCESS',
      'DATA_LOCATION_ACCESS',
      'SELECT',
    ]);
  });
});

describe('buckets', () => {
  test('a bucket, a key, the lake and an analyst in other stacks form no cycle', () => {
    const app = newApp();
    const [storage, washing, people] = ['Storage', 'Washing', 'People'].map((id) => new Stack(app, id));
    const encryptionKey = new Key(storage, 'Key');
    const sourceBucket = new Bucket(storage, 'Source', { encryptionKey });
    const lake = new DataLake(storage, 'Lake', { encryptionKey, lakeFormation: true });
    const pipeline = new WashPipeline(washing, 'Orders', { lake, sourceBucket, prefix: 'orders/' });
    pipeline.grantQuery(newRole(people));
    pipeline.grantUpload(newRole(storage));
    app.synth();
    expect([storage, washing, people].map(({ dependencies }) => dependencies.map(String))).toEqual([
      [],
      ['Storage'],
      ['Storage'],
    ]);
  });

  test("an imported bucket's notifications are merged with, not replaced", () => {
    const { stack } = deploy((stack) => ({ sourceBucket: Bucket.fromBucketName(stack, 'Source', 'theirs') }));
    expect(resourcesOf(stack, 'Custom::S3BucketNotifications')).toMatchObject([
      { BucketName: 'theirs', Managed: false, NotificationConfiguration: { EventBridgeConfiguration: {} } },
    ]);
  });

  test('a notification added to the upload bucket keeps its events on', () => {
    const { stack, lake } = deploy();
    lake.uploadBucket.addEventNotification(EventType.OBJECT_CREATED, new SqsDestination(new Queue(stack, 'Queue')));
    const [{ NotificationConfiguration }] = resourcesOf(stack, 'Custom::S3BucketNotifications');
    expect(Object.keys(NotificationConfiguration).sort()).toEqual(['EventBridgeConfiguration', 'QueueConfigurations']);
  });

  test.each([
    ['', false],
    ['clean', false],
    ['work/x/', false],
    ['cleaning/', true],
    ['in/', true],
  ])('with one bucket for everything, watching "%s" is allowed: %s', (prefix, isAllowed) => {
    const oneBucket = (stack) => {
      const bucket = new Bucket(stack, 'One', { bucketName: 'one' });
      return { uploadBucket: Bucket.fromBucketName(stack, 'Same', 'one'), cleanBucket: bucket, workBucket: bucket };
    };
    const make = () => deploy({ prefix }, oneBucket);
    if (isAllowed) expect(make).not.toThrow();
    else expect(make).toThrow(/would start runs without end/);
  });
});

describe('triggers', () => {
  test('deletions count only when someone asked for them, and keys may come encoded', () => {
    const { stack } = deploy({ prefix: 'May orders', onDelete: OnDelete.REMOVE });
    const key = [{ prefix: 'May orders/' }, { prefix: 'May+orders/' }, { prefix: 'May%20orders/' }];
    expect(patterns(stack)).toMatchObject([
      { 'detail-type': ['Object Created'], detail: { object: { key } } },
      { 'detail-type': ['Object Deleted'], detail: { object: { key }, reason: ['DeleteObject'] } },
    ]);
  });

  test('a schedule takes the place of uploads', () => {
    const { stack } = deploy({ mode: LoadMode.REPLACE, schedule: Schedule.rate(Duration.days(1)) });
    const rules = rulesOf(stack);
    expect(
      rules.map((rule) => [rule.ScheduleExpression, rule.Targets[0].Input, !!rule.Targets[0].DeadLetterConfig]),
    ).toEqual([
      ['rate(1 day)', '{"lakewash":"refresh"}', true],
      ['rate(1 hour)', '{"lakewash":"sweep"}', true],
    ]);
    expect(rules[1].EventPattern).toEqual({
      source: ['lakewash'],
      'detail-type': ['Work Waiting'],
      detail: { table: ['shop_lake.orders'] },
    });
  });
});

test('events, alarms and the dashboard are about this table', () => {
  const stack = newStack();
  const topic = new Topic(stack, 'Topic');
  const { pipeline } = deploy({ alarmActions: [new SnsAction(topic)] }, {}, stack);
  for (const on of ['onSucceeded', 'onFailed', 'onRuleFailed', 'onPersonalData'])
    pipeline[on](on, { target: new SnsTopic(topic) });
  pipeline.addDashboard();

  expect(patterns(stack).slice(1)).toEqual(
    ['Load Succeeded', 'Load Failed', 'Rule Failed', 'Personal Data Found'].map((type) => ({
      source: ['lakewash'],
      'detail-type': [type],
      detail: { table: ['shop_lake.orders'] },
    })),
  );
  const alarms = resourcesOf(stack, 'AWS::CloudWatch::Alarm');
  expect(alarms.map(({ AlarmActions }) => text(AlarmActions[0]))).toEqual(Array(3).fill('<Topic>'));
  expect(alarms[0].Dimensions).toContainEqual({ Name: 'Table', Value: 'shop_lake.orders' });
  expect(text(resourcesOf(stack, 'AWS::CloudWatch::Dashboard')[0].DashboardBody)).toContain('RowsWritten');
});

test('it runs on arm64 in a VPC', () => {
  const { stack, pipeline } = deploy((stack) => ({ architecture: Architecture.ARM_64, vpc: new Vpc(stack, 'Vpc') }));
  for (const lambda of resourcesOf(stack, 'AWS::Lambda::Function')) {
    expect(lambda).toMatchObject({ Architectures: ['arm64'], VpcConfig: { SubnetIds: expect.any(Array) } });
  }
  expect(pipeline.connections.securityGroups).toHaveLength(1);
  expect(readFileSync(join(stack.node.root.outdir, 'Shop.assets.json'), 'utf8')).toMatch(/lambda[/\\]+arm64/);
});

test('a table may be in a database that is passed in', () => {
  const { stack } = deploy((stack) => ({
    pipeline: table('Sales.Top'),
    database: Database.fromDatabaseArn(stack, 'Db', 'arn:aws:glue:us-east-1:111122223333:database/sales'),
  }));
  expect(deploymentOf(stack)).toMatchObject({ database: 'sales', table: 'top' });
});

test.each([
  [() => ({ pipeline: table('other.orders') }), /in the database "other", but the pipeline's is "shop_lake"/],
  [() => ({ pipeline: Pipeline.fromSpec({ privacy: { entitys: [] } }) }), /Did you mean "entities"/],
  [() => ({ pipeline: Pipeline.fromFile('missing.yaml') }), /missing\.yaml: there is no such file/],
  [(stack) => ({ pipeline: table(new CfnParameter(stack, 'P').valueAsString) }), /known only at deployment/],
  [() => ({ prefix: '/orders' }), /prefix is a folder/],
  [() => ({ prefix: 'orders/*' }), /prefix is a folder/],
  [() => ({ mode: 'merge' }), /mode must be append or replace, but is merge/],
  [() => ({ memorySize: Size.gibibytes(11), maxConcurrency: 0 }), /memorySize.*11264.*\n.*maxConcurrency/],
  [() => ({ sliceSize: Size.gibibytes(2) }), /half of memorySize/],
  [() => ({ securityGroups: [] }), /need vpc/],
  [() => ({ onDelete: OnDelete.REMOVE, runOnUpload: false }), /needs the bucket's events/],
])('bad settings are refused at synth: %#', (props, message) => {
  expect(() => deploy(props)).toThrow(message);
});

test('synth says that a step across rows sees one object at a time', () => {
  const pipeline = Pipeline.fromSpec({ recipe: [{ deleteDuplicateRows: {} }] });
  const warning = Match.stringLikeRegexp('Step 1 .DELETE_DUPLICATE_ROWS. looks across rows');
  Annotations.fromStack(deploy({ pipeline }).stack).hasWarning('*', warning);
  Annotations.fromStack(deploy({ pipeline, mode: LoadMode.REPLACE }).stack).hasNoWarning('*', warning);
});

test('a misspelt operation is refused at synth, with its step and the nearest name', () => {
  expect(() => Pipeline.fromSpec({ recipe: [{ upperCsae: { sourceColumn: 'a' } }] })).toThrow(
    /1.*upperCsae.*upperCase/is,
  );
});

test('two pipelines cannot write one table', () => {
  const { stack, lake } = deploy();
  expect(() => new WashPipeline(stack, 'More', { lake, prefix: 'more/', pipeline: table('orders') })).toThrow(
    /Shop\/Orders already writes the table "orders"/,
  );
});
