import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../support/cli';
import { fileWith, folderWith } from '../support/files';
import { jsonLines, KEY } from '../support/wash';
import { lakewash } from './call';

const PEOPLE =
  'id,contact,note\n1,ana.ruiz@example.com,😀 call 212-555-0147 or 212-555-0148\n2,bo.lind@example.org,nothing to add here\n';
const people = fileWith('people.csv', PEOPLE);

test('run prints what was masked where, and writes the same report that --json prints', async () => {
  const out = folderWith();
  expect((await lakewash(['run', people, '--out', out])).stdout).toMatch(
    /2 rows read, 2 written in 1 file\..*contact +EMAIL +redact +2\n.*Report: \S+report\.html\n$/s,
  );
  const { stdout, status } = await lakewash(['run', people, '--out', out, '--json']);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'SUCCEEDED',
    rows: { read: 2, added: 0, written: 2, removed: 0, rejected: 0 },
    findings: { EMAIL: 2, PHONE_NUMBER: 2 },
    files: ['data/part-00000-00000.parquet'],
  });
  expect(readFileSync(join(out, 'report.json'), 'utf8')).toBe(stdout);
  expect(stdout + readFileSync(join(out, 'report.html'), 'utf8')).not.toMatch(/ana\.ruiz|555-0147/);
});

test('scan counts cells, and --cells lists spans', async () => {
  expect(JSON.parse((await lakewash(['scan', people, '--json'])).stdout)).toMatchObject({
    rows: 2,
    columns: [
      { name: 'id', type: 'bigint', personal: null, entities: {} },
      { name: 'contact', personal: 'EMAIL', entities: { EMAIL: 2 } },
      { name: 'note', personal: null, entities: { PHONE_NUMBER: 1 }, entityTypes: ['PHONE_NUMBER'] },
    ],
  });
  expect(jsonLines((await lakewash(['scan', people, '--cells'])).stdout)).toEqual([
    { row: 1, column: 'contact', type: 'EMAIL', start: 0, end: 20 },
    { row: 1, column: 'note', type: 'PHONE_NUMBER', start: 8, end: 20 },
    { row: 1, column: 'note', type: 'PHONE_NUMBER', start: 24, end: 36 },
    { row: 2, column: 'contact', type: 'EMAIL', start: 0, end: 19 },
  ]);
});

test('a list that is given twice counts whole', async () => {
  const { stdout } = await lakewash(['preview', people, '--entities', 'EMAIL', '--entities', 'PHONE_NUMBER']);
  expect(stdout).toMatch(/1 +#### +😀 call #### or ####/);
});

test('recipe operations shows the fields of a record', async () => {
  expect((await lakewash(['recipe', 'operations', 'Sort'])).stdout).toMatch(/\nexpressions .*\n {2}sourceColumn/);
});

test("scan takes Glue's sample and threshold, and explains itself", async () => {
  const scan = async (...flags) => JSON.parse((await lakewash(['scan', people, '--json', ...flags])).stdout);
  expect((await scan('--threshold-fraction', '0.6')).columns.map((column) => column.entityTypes)).toEqual([
    [],
    ['EMAIL'],
    [],
  ]);
  expect(await scan('--sample-fraction', '0.5')).toMatchObject({ rows: 2, scannedRows: 1 });
  for (const { reason } of jsonLines((await lakewash(['scan', people, '--cells', '--explain'])).stdout))
    expect(reason).toMatch(/\w{3}/);
});

test('preview masks, samples, and keeps escape codes from the terminal', async () => {
  const { stdout } = await lakewash([
    'preview',
    fileWith('a.csv', `${PEOPLE}3,kit@example.com,\x1b[2Jboo\n`),
    '--sample',
    'last:1',
  ]);
  expect(stdout).toMatch(/3 +3 +#### +�\[2Jboo\n/);
  expect(stdout).not.toContain('nothing');
});

test('a preview that is wider than the terminal goes on below', async () => {
  const names = Array.from({ length: 30 }, (_unused, at) => `column_${at}`);
  const input = fileWith('wide.csv', `${names}\n${names.map((_name, at) => at)}\n`);
  const { stdout } = await lakewash(['preview', input], { columns: 60 });
  expect(stdout.match(/column_\d+/g)).toEqual(names);
  expect(stdout.split('\n').filter((line) => line.length > 60)).toEqual([]);
});

test('reveal undoes encrypt and fpe with the key alone', async () => {
  const env = { LAKEWASH_KEY: KEY };
  const out = folderWith();
  const pipeline = fileWith('p.yaml', 'privacy: { action: encrypt, actions: { EMAIL: fpe } }');
  await lakewash(['run', people, '--out', out, '--pipeline', pipeline, '--format', 'csv'], { env });
  const masked = readFileSync(join(out, 'data/part-00000-00000.csv'), 'utf8');
  expect(masked).not.toMatch(/example|555-0147/);
  expect((await lakewash(['reveal', join(out, 'data')], { env })).stdout).toBe(PEOPLE);
  const opened = folderWith();
  expect((await lakewash(['reveal', join(out, 'data'), '--out', opened, '--format', 'csv'], { env })).stdout).toMatch(
    /^2 rows/,
  );
  expect(readFileSync(join(opened, 'data/part-00000-00000.csv'), 'utf8')).toBe(PEOPLE);
  expect((await lakewash(['reveal', join(out, 'data'), '--out', out], { env })).stderr).toMatch(/both an input and/);
  expect((await lakewash(['reveal', /enc1\{.*?\}/.exec(masked)[0]], { env })).stdout).toBe('212-555-0147\n');
  expect(await lakewash(['reveal', join(out, 'data')], { env: { LAKEWASH_KEY: `not ${KEY}` } })).toMatchObject({
    status: 2,
    stdout: '',
  });
});

test('a failed rule exits 1 even if nobody reads the result', async () => {
  const rules = fileWith('r.dqdl', 'Rules = [ RowCount > 9 ]');
  const child = spawn(process.execPath, [CLI, 'check', people, '--rules', rules], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  child.stdout.destroy();
  expect((await once(child, 'exit'))[0]).toBe(1);
});

(existsSync('/dev/full') ? test : test.skip)('a result that is redirected to a full disk says so', () => {
  const full = openSync('/dev/full', 'w');
  const options = { stdio: ['ignore', full, 'pipe'], encoding: 'utf8', env: { ...process.env, LAKEWASH_DEBUG: '' } };
  const { status, stderr } = spawnSync(process.execPath, [CLI, 'scan', people], options);
  closeSync(full);
  expect([status, stderr]).toEqual([3, expect.stringMatching(/^lakewash: The disk is full\.[^\n]*\n$/)]);
});

test.each([
  [['run', 'missing.csv', '--out', 'out'], /missing\.csv/],
  [['run', people], /--out/],
  [['run', people, '--out', people], /cannot be the output folder/],
  [['run', people, '--out', 'out', '--files', '0'], /^lakewash: --files: must be 1 or more/],
  [
    ['run', people, '--out', 'out', '--out-delimiter', ';;', '-p', fileWith('p.yaml', '')],
    /^lakewash: --out-delimiter: /,
  ],
  [['run', people, '--out', 'out', '-p', fileWith('p.yaml', 'output: { files: 0 }')], /p\.yaml: output\.files/],
  [['run', people, '--out', 'out', '--out-delimiter', ';'], /--format csv/],
  [['run', people, '--out', 'out', '--report-folder', 'reports'], /into a database/],
  [['run', people, '--out', 'out', '--format', 'xml'], /--format: .*parquet, csv, jsonl/],
  [['run', people, '--out', ''], /--out .* must not be empty/],
  [['run', people, '--out', 'out', '--entities', ''], /--entities .* must not be empty/],
  [['run', people, '--out', 'out', '--entities', ' ,'], /--entities .* must not be empty/],
  [['run', people, '--out', 'out', '--rules', 'a', '--rules', 'b'], /--rules .* given twice/],
  [['reveal', people, '--out', 's3://bucket/true'], /only to a local folder/],
  [['init', people], /is a file/],
  [['run', people, '--out', 'out', '--partition-by', 'contcat'], /Did you mean "contact"/],
  [['run', people, '--out', 'ftp://host/x'], /ftp:\/\/ cannot be written/],
  [
    ['run', 'missing.csv', '--out', 'out', '-p', fileWith('p.yaml', 'privacy: { custom: [{ name: A, regex: "(" }] }')],
    /privacy\.custom\[0\]/,
  ],
  [['preview', people, '--sample', 'some'], /first:N/],
  [['scan', people, '--pipeline', '.'], /it is a folder/],
  [['rnu'], /Did you mean run/],
])('%j exits 2 with one message', async (args, message) => {
  const { status, stdout, stderr } = await lakewash(args, { cwd: folderWith() });
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^lakewash: /);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n +at /);
});
