import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../support/files';
import { lakewash } from './call';

const ROWS = 'id,city,email\n1,OLATHE,kit@example.com\n2,Olathe,bo@example.org\n3,\x1b[31mred,\n';
const cwd = folderWith({
  'new.csv': ROWS,
  'old.csv': 'id,city\n1,OLATHE\n',
  'rules.dqdl': 'Rules = [ IsComplete "email", RowCount = 3 ]',
});
const profile = (...args) => lakewash(['profile', 'new.csv', ...args], { cwd });

test('the terminal gets columns, sparklines and insights, with no personal value or control code', async () => {
  const { status, stdout } = await profile();
  expect(status).toBe(0);
  expect(stdout).toMatch(/id +bigint +3 +███ +1 to 3, median 2/);
  expect(stdout).toContain('! city has 1 value spelt in more than one way');
  expect(stdout).not.toContain('example.');
  expect(stdout).not.toContain('\x1b');
});

test('a failed rule exits 1, and is in the JSON and the page, whatever the sample', async () => {
  const { status, stdout } = await profile(
    '--rules',
    'rules.dqdl',
    '--sample',
    'first:2',
    '--json',
    '--html',
    'out/a.html',
  );
  expect(status).toBe(1);
  const { sampleSize, rules } = JSON.parse(stdout);
  expect(sampleSize).toBe(2);
  expect(rules.rulesetResults[0].ruleResults).toMatchObject([{ failedRows: [3] }, { status: 'SUCCEEDED' }]);
  expect(readFileSync(join(cwd, 'out/a.html'), 'utf8')).toContain('<h1>1 rule failed</h1>');
});

test('--compare says what changed since the other dataset', async () => {
  const { stdout } = await profile('--compare', 'old.csv');
  expect(stdout).toMatch(/rows +1 +3\n/);
  expect(stdout).toMatch(/email +added +string/);
});

test.each([
  [['--sample', 'middle:5', '--html', 'never.html'], 'is not a sample'],
  [['--compare', 'absent.csv', '--html', 'never.html'], 'absent.csv'],
  [['--html', './new.csv'], 'would overwrite'],
  [['--html', 'old.csv'], 'would overwrite'],
  [['--html', '.'], 'cannot be written'],
  [['--html', 'new.csv/a.html'], 'cannot be written'],
])('%j is refused', async (args, message) => {
  expect(await profile(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(readFileSync(join(cwd, 'new.csv'), 'utf8')).toBe(ROWS);
  expect(existsSync(join(cwd, 'never.html'))).toBe(false);
});
