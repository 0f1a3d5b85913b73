import { Duration, Stack } from 'aws-cdk-lib';
import { Connections, Port, SecurityGroup, Vpc } from 'aws-cdk-lib/aws-ec2';
import { Schedule } from 'aws-cdk-lib/aws-events';
import { Bucket } from 'aws-cdk-lib/aws-s3';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { DataLake, LoadMode, Pipeline, WashPipeline } from '../../lib';
import { fileWith } from '../support/files';
import { allowed, deploy, deploymentOf, newApp, resourcesOf, rulesOf } from './support';

const contacts = (stack, url = 'mysql://db.example.com:3306/crm/Contacts') => ({
  url,
  secret: Secret.fromSecretNameV2(stack, `Secret${stack.node.children.length}`, 'crm'),
});

test('a database in another stack is read on a schedule and written back to, with no cycle', () => {
  const app = newApp();
  const [storage, stack] = [new Stack(app, 'Storage'), new Stack(app, 'Washing')];
  const vpc = new Vpc(storage, 'Vpc');
  const securityGroups = [new SecurityGroup(storage, 'Server', { vpc })];
  const server = { connections: new Connections({ securityGroups, defaultPort: Port.tcp(3306) }) };
  const pipeline = new WashPipeline(stack, 'Crm', {
    lake: new DataLake(stack, 'Lake'),
    vpc,
    sourceDatabase: { ...contacts(stack), server },
    targetDatabase: { ...contacts(stack, 'mysql://db.example.com:3306/crm/secured'), server },
    schedule: Schedule.rate(Duration.days(1)),
  });

  expect(deploymentOf(stack)).toMatchObject({
    table: 'contacts',
    mode: 'replace',
    sourceSecret: 'crm',
    target: { secret: 'crm' },
  });
  expect(resourcesOf(stack, 'AWS::EC2::SecurityGroupIngress')).toMatchObject([{ FromPort: 3306 }]);
  expect(rulesOf(stack).filter((rule) => !rule.ScheduleExpression)).toEqual([]);
  expect(allowed(pipeline.role).join()).not.toContain('Uploads');
  expect(allowed(pipeline.commitRole)).toContain('s3:GetObject <LakeClean>/clean/washing_lake/contacts/*');
  expect(storage.dependencies).toEqual([]);
});

test('a catalog table is read with its files', () => {
  const { stack, pipeline } = deploy((stack) => ({
    sourceTable: { databaseName: 'raw', tableName: 'customers' },
    sourceBucket: new Bucket(stack, 'Raw'),
  }));
  expect(deploymentOf(stack)).toMatchObject({ source: 'glue://raw/customers', table: 'customers', mode: 'replace' });
  expect(allowed(pipeline.role).join()).toMatch(/glue:GetPartitions [^,]*table\/raw\/customers/);
});

test('datasets come from files, URLs and buckets', () => {
  const datasets = { states: fileWith('states.csv', 'code\nKS\n'), rates: 's3://theirs/rates/', shops: 'gone.csv' };
  const { stack, pipeline } = deploy((stack) => ({
    pipeline: Pipeline.fromSpec({ datasets }),
    datasets: { shops: { bucket: new Bucket(stack, 'Shops'), path: 'shops.csv' } },
  }));
  expect(deploymentOf(stack).datasets).toEqual({
    states: [expect.stringMatching(/^s3:.*\/\w{64}\.csv$/)],
    rates: ['s3://theirs/rates/'],
    shops: ['s3://<Shops>/shops.csv'],
  });
  expect(allowed(pipeline.role).join()).toMatch(/s3:GetObject [^,]*:theirs\/rates\/\*/);
});

test('a dataset that the recipe reads, and nothing maps, is refused at synth', () => {
  const union = { secondaryDatasetNames: ['older'], datasetsColumns: [['id'], ['id']], targetColumnNames: ['id'] };
  expect(() => deploy(() => ({ pipeline: Pipeline.fromSpec({ recipe: [{ union }] }) }))).toThrow(
    /reads the dataset "older"/,
  );
});

test.each([
  [(stack) => ({ sourceDatabase: contacts(stack, 'mysql://db/crm') }), /must end in \/database\/table/],
  [
    (stack) => ({
      sourceDatabase: contacts(stack, 'mysql://a@db/crm/t'),
      targetDatabase: contacts(stack, 'mysql://b@db/crm/t?sslmode=require'),
    }),
    /is the table that is read/,
  ],
  [
    (stack) => ({ sourceDatabase: contacts(stack, 'mysql://me:hunter2@db/crm/t') }),
    /^(?!.*hunter2).*holds a password/s,
  ],
  [(stack) => ({ sourceDatabase: contacts(stack), mode: LoadMode.APPEND }), /needs source\.bookmark/],
  [(stack) => ({ sourceDatabase: contacts(stack), runOnUpload: true }), /has no uploads/],
  [(stack) => ({ targetDatabase: contacts(stack, 'oracle://db/crm/t') }), /must start with mysql/],
  [() => ({ sourceTable: { databaseName: 'raw', tableName: 't' } }), /needs sourceBucket/],
  [
    (stack) => ({ sourceTable: { databaseName: 'shop_lake', tableName: 't' }, sourceBucket: new Bucket(stack, 'B') }),
    /is the table that the pipeline writes/,
  ],
  [() => ({ pipeline: Pipeline.fromSpec({ datasets: { shops: 'gone.csv' } }) }), /"shops" is not a local file/],
])('a wrong source is refused at synth: %#', (props, message) => {
  expect(() => deploy((stack) => ({ prefix: undefined, ...props(stack) }))).toThrow(message);
});
