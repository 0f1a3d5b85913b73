import { DescribeExecutionCommand, SFNClient, StartExecutionCommand } from '@aws-sdk/client-sfn';
import { GetParameterCommand, SSMClient } from '@aws-sdk/client-ssm';
import { mockClient } from 'aws-sdk-client-mock';
import { awsError } from '../lake/support/fake-s3';
import { World } from '../lake/support/world';
import { lakewash } from './call';

let world: World;
let ending: string;

mockClient(SSMClient)
  .rejects(awsError('ParameterNotFound'))
  .on(GetParameterCommand, { Name: '/lakewash/db/things' })
  .resolves({ Parameter: { Value: JSON.stringify({ stateMachineArn: 'machine', home: 's3://work/t/' }) } });
mockClient(SFNClient)
  .on(StartExecutionCommand)
  .callsFake(async ({ input }) => {
    ending = await world.execute(JSON.parse(input));
    return { executionArn: 'execution' };
  })
  .on(DescribeExecutionCommand)
  .callsFake(() => (ending === 'Done' ? { status: 'SUCCEEDED' } : { status: 'FAILED', error: ending }));

beforeEach(async () => {
  world = new World();
  await world.upload('done.csv', 'id\n1\n');
});

test('backfill loads what was there, and skips what is done', async () => {
  world.put('old.csv', 'id\n2\n3\n');
  const { stdout } = await lakewash(['backfill', 'db.things', '--json']);
  expect(JSON.parse(stdout).loads).toMatchObject([{ source: 'old.csv', status: 'SUCCEEDED', rowsInTable: 2 }]);
  expect((await lakewash(['backfill', 'db.things'])).stdout).toBe('Everything was loaded already.\n');
});

test('a rebuild names the source that is gone', async () => {
  world.delete('done.csv');
  const { stdout, ...failure } = await lakewash(['backfill', 'db.things', '--rebuild']);
  expect(stdout).toMatch(/FAILED +1 +done\.csv\n +Its source is gone/);
  expect(failure).toEqual({ status: 2, stderr: expect.stringMatching(/lakewash: 1 load failed\.\n$/) });
});

test('runs lists status, rows and report', async () => {
  await world.upload('bad.orc', 'ORC');
  const { stdout } = await lakewash(['runs', 'DB.things']);
  expect(stdout).toMatch(/SUCCEEDED +1 +done\.csv\n +s3:\/\/work\/t\/reports\/.*report\.html/);
  expect(stdout).toContain('2 loads, with 1 row in the table.');
  const failed = JSON.parse((await lakewash(['runs', 'db.things', '--status', 'failed', '--json'])).stdout);
  expect(failed.loads).toMatchObject([{ source: 'bad.orc', error: expect.stringContaining('ORC') }]);
});

test.each([
  ['things', /Write database\.table/],
  ['db.other', /No deployed pipeline writes db\.other in us-east-1/],
])('%s is refused', async (table, message) => {
  expect(await lakewash(['runs', table])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
