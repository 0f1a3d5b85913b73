import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { folderWith } from '../support/files';
import { lakewash } from './call';

const cwd = folderWith({
  'codes.csv': 'id,code\n1,AB12\n2,\n3,zz\n',
  'strict.dqdl':
    'Rules = [ ColumnValues "code" matches "[A-Z]{2}\\d{2}", RowCount < 9 labels=["name"="<a> & \\"b\\""] ]',
  'lenient.dqdl':
    'Rules = [ IsComplete "code" labels=["onFailure"="quarantine"], RowCount > 9 labels=["onFailure"="warn"] ]',
  'wrong.dqdl': 'Rules = [ IsComplete "cod" ]',
});
const check = (rules, ...flags) => lakewash(['check', 'codes.csv', '--rules', rules, ...flags], { cwd });

test('the exit status tells a failed rule from a warning and from a wrong rule', async () => {
  expect(await check('strict.dqdl')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/FAILED .* 1 row failed: 3/),
  });
  expect(await check('lenient.dqdl')).toMatchObject({ status: 0, stdout: expect.stringContaining('warning') });
  expect(await check('wrong.dqdl')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "code"?'),
  });
  expect((await lakewash(['check', 'codes.csv'], { cwd })).status).toBe(2);
});

test('--junit writes XML in which names stay text', async () => {
  await check('strict.dqdl', '--junit', 'reports/rules.xml');
  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => tags.push({ tag: name, ...attributes }));
  parser.write(readFileSync(join(cwd, 'reports/rules.xml'), 'utf8')).close();
  expect(tags).toMatchObject([
    { tests: '2', failures: '1' },
    { tag: 'testsuite', name: 'strict' },
    { tag: 'testcase' },
    { tag: 'failure' },
    { tag: 'testcase', name: '<a> & "b"' },
    { tag: 'system-out' },
  ]);
});

test('--junit never overwrites an input', async () => {
  expect((await check('strict.dqdl', '--junit', 'codes.csv')).status).toBe(2);
  expect(readFileSync(join(cwd, 'codes.csv'), 'utf8')).toContain('AB12');
});

test('a failed rule publishes nothing, and a quarantining one holds back only its rows', async () => {
  const run = (rules, out) => lakewash(['run', 'codes.csv', '--rules', rules, '--out', out, '--json'], { cwd });
  expect((await run('strict.dqdl', 'strict')).status).toBe(1);
  expect(existsSync(join(cwd, 'strict/data'))).toBe(false);
  expect(JSON.parse((await run('lenient.dqdl', 'lenient')).stdout).rows).toMatchObject({
    read: 3,
    written: 2,
    rejected: 1,
  });
});

test('check accepts what suggest prints as JSON', async () => {
  const folder = folderWith({ 'rules.json': (await lakewash(['suggest', 'codes.csv', '--json'], { cwd })).stdout });
  expect((await check(join(folder, 'rules.json'))).status).toBe(0);
});

test("check and suggest see the rows after the pipeline's recipe, as a run's rules do", async () => {
  const folder = folderWith({
    'p.yaml': 'recipe: [rename: { sourceColumn: id, targetColumn: key }]\nrules: IsUnique "key"',
  });
  const call = (command) => lakewash([command, 'codes.csv', '--pipeline', join(folder, 'p.yaml')], { cwd });
  expect((await call('check')).status).toBe(0);
  expect((await call('suggest')).stdout).toContain('IsUnique "key"');
});
