import { readFileSync } from 'node:fs';
import { GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { SecretValue, Size, Stack } from 'aws-cdk-lib';
import { Bucket } from 'aws-cdk-lib/aws-s3';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { DataLake, Pipeline, WashPipeline } from '../../../lib';
import { cloudForEachTest } from '../checked-cloud';
import { DeployedPipeline } from '../harness/deployed-pipeline';
import { clientSettings } from '../harness/moto';
import { createShop, createTopCustomers } from './catalog';
import { PASSWORD, USER } from './servers';
import { PLAIN, run, useServers } from './support';

const servers = useServers('mysql', 'postgres');
let cloud;
cloudForEachTest((opened) => {
  cloud = opened;
});

/** `propsFor` is given a function that turns a URL into a database prop, and the stack. */
async function deploy(pipeline, propsFor) {
  await cloud.deploy((app) => {
    const stack = new Stack(app, 'Test');
    const login = JSON.stringify({ username: USER, password: PASSWORD });
    const secret = new Secret(stack, 'Login', { secretStringValue: SecretValue.unsafePlainText(login) });
    const lake = new DataLake(stack, 'Lake', { databaseName: 'lake' });
    const props = propsFor((url) => ({ url: url.replace(`${USER}@`, ''), secret }), stack);
    new WashPipeline(stack, 'Pipeline', { lake, pipeline, ...props });
  });
  return new DeployedPipeline(cloud);
}

const washes = () => cloud.invocations.filter(({ step }) => step === 'wash').length;

test('the contacts walkthrough, deployed: MySQL is read in key ranges and written back masked', async () => {
  const { mysql } = servers;
  const database = await mysql.create(readFileSync('examples/contacts/tables.sql', 'utf8'));
  for (const name of ['accounts', 'contacts']) {
    await run(`examples/contacts/${name}.csv`, mysql.url(database, name), { ...PLAIN, output: { mode: 'append' } });
  }
  await mysql.sql(database, `UPDATE contacts SET lastName = 'Oko' WHERE id = 1; ANALYZE TABLE contacts`);
  const contacts = await deploy(Pipeline.fromFile('examples/contacts/contacts.yaml'), (at) => ({
    sourceDatabase: at(mysql.url(database, 'contacts')),
    targetDatabase: at(mysql.url(database, 'securedcontacts')),
    sliceSize: Size.kibibytes(9),
  }));
  // A row that arrives between the survey and the wash is loaded, and counted.
  cloud.onInvoke = async ({ step, sandbox, event }) => {
    if (step === 'settle')
      await mysql.sql(database, `INSERT INTO contacts VALUES (7, 2, 'Kit', 'Ames', NULL, 'kit@example.com')`);
    return sandbox.run(event);
  };
  await contacts.order('refresh');

  expect(washes()).toBe(2);
  const joined =
    'SELECT c.id, a.name, c.lastName, c.email FROM securedcontacts c JOIN accounts a ON a.id = c.accountid';
  expect(await mysql.sql(database, `${joined} WHERE c.id IN (2, 7) ORDER BY 1`)).toEqual([
    ['2', 'Harbor Supply', 'Whitfield', 'l**************g'],
    ['7', 'Ochoa & Daughters', 'Ames', 'k*************m'],
  ]);
  expect(await mysql.sql(database, 'SHOW COLUMNS FROM securedcontacts')).toEqual(
    await mysql.sql(database, 'SHOW COLUMNS FROM contacts'),
  );
  expect(await mysql.sql(database, 'SELECT count(*) FROM securedcontacts')).toEqual([['7']]);
  expect(await contacts.select('count(DISTINCT id), count(*), max(email)')).toEqual([[7, 7, 'p****************m']]);
  expect(cloud.sandboxes.log).not.toContain(PASSWORD);
});

test('a bookmark adds only new rows, catches a late one, and keeps personal keys out of working files', async () => {
  const { postgres } = servers;
  const database = await postgres.create(
    `CREATE TABLE visits (email text PRIMARY KEY, seen int NOT NULL);
     INSERT INTO visits VALUES ('a@example.com', 1), ('b@example.com', 2), ('c@example.com', 5), ('d@example.com', 5)`,
  );
  const visits = await deploy(Pipeline.fromSpec({ source: { bookmark: 'seen' } }), (at) => ({
    sourceDatabase: at(postgres.url(database, 'visits')),
    targetDatabase: at(postgres.url(database, 'masked')),
    sliceSize: Size.bytes(40),
  }));
  const mirrored = async () =>
    (await postgres.sql(database, 'SELECT min(seen) FROM masked GROUP BY email ORDER BY 1')).join(' ');
  await visits.order('refresh');
  // Two key ranges, and both again once the key has proved personal.
  expect(washes()).toBe(4);
  await visits.order('refresh');
  expect(washes()).toBe(4);
  expect(await mirrored()).toBe('1 2 5 5');

  await postgres.sql(
    database,
    `DELETE FROM visits WHERE seen < 3; INSERT INTO visits VALUES ('e@example.com', 4), ('f@example.com', 9)`,
  );
  await visits.order('refresh');
  expect(await mirrored()).toBe('4 5 5 9');
  expect(await visits.select('seen')).toEqual([[4], [5], [5], [9]]);
  expect((await visits.records()).map(({ name }) => name).sort()).toEqual(['seen after 5', 'seen from the start']);
});

test('a personal primary key gets the tokens that the command line gives it, and stays a key', async () => {
  const { postgres } = servers;
  const database = await postgres.create(
    `CREATE TABLE tickets (email text, ref text, qty int, PRIMARY KEY (email, ref));
     INSERT INTO tickets SELECT 'kit' || n % 3 || '@example.com', 'walk in at door ' || n, n FROM generate_series(1, 20) n;
     INSERT INTO tickets VALUES ('a@example.com', 'sent by b@example.com', 21), ('a@example.com', 'sent by c@example.com', 22)`,
  );
  const tickets = await deploy(Pipeline.fromSpec({}), (at) => ({
    sourceDatabase: at(postgres.url(database, 'tickets')),
    targetDatabase: at(postgres.url(database, 'deployed')),
  }));
  await tickets.order('refresh');
  const secret = new GetSecretValueCommand({ SecretId: tickets.settings.keySecret });
  const { SecretString: key } = await new SecretsManagerClient(clientSettings('gateway')).send(secret);
  await run(postgres.url(database, 'tickets'), postgres.url(database, 'local'), {}, { key });

  const rowsOf = (table) => postgres.sql(database, `SELECT * FROM ${table} ORDER BY qty`);
  expect(await rowsOf('deployed')).toEqual(await rowsOf('local'));
  const keys = `SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = 'deployed'::regclass`;
  expect(await postgres.sql(database, keys)).toEqual([['PRIMARY KEY (email, ref)']]);
  const before = washes();
  await tickets.order('refresh');
  expect(washes()).toBe(before + 1);
});

test("an upload fails, in both places, when the target is someone else's table", async () => {
  const { postgres } = servers;
  const database = await postgres.create('CREATE TABLE theirs (id int)');
  const uploads = await deploy(Pipeline.fromSpec({ output: { partitionBy: ['state'], table: 'uploads' } }), (at) => ({
    prefix: 'in/',
    targetDatabase: at(postgres.url(database, 'theirs')),
  }));
  expect(await uploads.deliver(await uploads.upload('a.csv', 'qty,state\n1,KS\n2,\n'))).toMatchObject({
    error: 'LoadFailed',
  });
  expect(await uploads.records()).toMatchObject([
    { status: 'FAILED', error: expect.stringContaining('not written by lakewash') },
  ]);
  expect(await cloud.list(uploads.settings.data)).toEqual([]);

  await postgres.sql(database, 'DROP TABLE theirs');
  await uploads.order('backfill');
  await uploads.load('b.csv', 'qty,state,note\n3,MT,Ask kit@example.com\n');
  expect(await postgres.sql(database, 'SELECT qty, state, note FROM theirs ORDER BY 1')).toEqual([
    ['1', 'KS', null],
    ['2', null, null],
    ['3', 'MT', 'Ask ####'],
  ]);
});

test('the top-customers walkthrough, deployed: a catalog table is checked on a schedule', async () => {
  const checked = await deploy(Pipeline.fromFile('examples/top-customers/pipeline.yaml'), (_at, stack) => ({
    sourceTable: { databaseName: 'shop', tableName: 'customer' },
    sourceBucket: Bucket.fromBucketName(stack, 'Raw', 'raw'),
  }));
  await createShop(cloud);
  await createTopCustomers(cloud);
  const [{ arn }] = cloud.ofType('AWS::StepFunctions::StateMachine');
  expect(await cloud.start(arn, { lakewash: 'refresh' })).toMatchObject({ error: 'LoadFailed' });
  const [{ report }] = await checked.records();
  const { rules } = JSON.parse(await cloud.read(`${checked.settings.home}reports/${report}report.json`));
  expect(rules.rulesetResults[0].ruleResults.map(({ status }) => status)).toEqual(['SUCCEEDED', 'FAILED', 'SUCCEEDED']);
});
