import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { globSync } from 'tinyglobby';
import { FolderTarget } from '../../../lib/core/write/folder-target';
import { CLI } from '../../support/cli';
import { fileWith, folderWith } from '../../support/files';
import { wash } from '../../support/wash';

const visible = (folder) => globSync('**', { cwd: folder }).sort();
const contents = (folder) => visible(folder).map((file) => [file, readFileSync(join(folder, file), 'utf8')]);

test("a rerun replaces the earlier output and keeps other people's files", async () => {
  const out = folderWith({ 'notes.txt': 'mine', 'data/readme.txt': 'mine too' });
  await wash('a,b\n1,x\n2,y\n', { output: { partitionBy: ['b'] } }, { out });
  await wash('a\n3\n', { output: { format: 'csv' } }, { out });
  expect(visible(out)).toEqual([
    'data/part-00000-00000.csv',
    'data/readme.txt',
    'notes.txt',
    'report.html',
    'report.json',
  ]);
  expect(readFileSync(join(out, 'data/readme.txt'), 'utf8')).toBe('mine too');
});

test.each(['report.json', 'data/part-00000-00000.jsonl'])("another's %s is never overwritten", async (name) => {
  const out = folderWith({ [name]: 'mine' });
  await expect(wash('a\n1\n', {}, { out })).rejects.toThrow(`${name} was not written by lakewash`);
  expect(contents(out)).toEqual([[name, 'mine']]);
});

test('a failed run leaves the earlier output, and makes no new folder', async () => {
  const { out } = await wash('a,b\n1,2\n');
  const before = contents(out);
  const broken = 'a,b\n1,2\n3,"open\n';
  await expect(wash(broken, {}, { out })).rejects.toThrow(/line 3/);
  await expect(wash(broken, {}, { out: join(out, 'new/deep') })).rejects.toThrow(/line 3/);
  expect(contents(out)).toEqual(before);
  expect(existsSync(join(out, 'new'))).toBe(false);
});

test('a folder that cannot be made is refused', async () => {
  const file = fileWith('taken', '');
  expect(() => new FolderTarget(file)).toThrow(/it is a file/);
  expect(() => new FolderTarget(join(file, 'out'))).toThrow(/lies below one/);
  if (process.platform === 'linux') expect(() => new FolderTarget('/proc/none/out')).toThrow(/cannot be written/);
});

test('output that is also the input is not replaced', async () => {
  const { out } = await wash('a\n1\n', { output: { format: 'csv' } });
  await expect(wash('', {}, { out, inputs: [join(out, 'data')] })).rejects.toThrow(/both an input and earlier output/);
});

test('a second run into a folder is refused while the first is writing', async () => {
  const out = folderWith();
  const first = new FolderTarget(out);
  await expect(wash('a\n1\n', {}, { out })).rejects.toThrow(/Another run/);
  await first.close();
  expect((await wash('a\n1\n', {}, { out })).rows).toEqual([{ a: 1 }]);
});

test('data that was moved aside when a run was killed comes back', async () => {
  const { out, report } = await wash('a\n1\n');
  renameSync(join(out, 'data'), join(out, '.lakewash/data'));
  await new FolderTarget(out).close();
  expect(readFileSync(join(out, report.files[0]), 'utf8')).toBe('{"a":1}\n');
});

test.each(['SIGKILL', 'SIGINT'])(
  'after %s in mid-write the earlier output is whole, and no working file outlives the next run',
  async (signal) => {
    const { out } = await wash('a\n1\n');
    const before = contents(out);
    const temp = folderWith();
    const input = fileWith(
      'input.csv',
      `note\n${'Marta Okonkwo wrote from kit@example.com about a late order\n'.repeat(600_000)}`,
    );
    const start = (path) =>
      spawn(process.execPath, [CLI, 'run', path, '--out', out], { env: { ...process.env, TMPDIR: temp } });
    const child = start(input);
    const closed = once(child, 'close');
    while (
      child.exitCode === null &&
      globSync('.lakewash/*/data', { cwd: out, dot: true, onlyDirectories: true }).length === 0
    )
      await setTimeout(5);
    child.kill(signal);
    expect(await closed).toEqual(signal === 'SIGINT' ? [130, null] : [null, 'SIGKILL']);
    expect(contents(out)).toEqual(before);

    writeFileSync(input, 'a\n2\n');
    expect(await once(start(input), 'close')).toEqual([0, null]);
    expect([readdirSync(temp), readdirSync(join(out, '.lakewash'))]).toEqual([[], ['manifest.json']]);
  },
);

test.each([4, 2000])('Parquet that is damaged at byte %i is refused as bad input', async (at) => {
  const { out, report } = await wash(['n', ...Array(5000).keys()].join('\nrow '), { output: { format: 'parquet' } });
  const damaged = readFileSync(join(out, report.files[0])).fill(0xff, at, at + 200);
  await expect(wash(damaged, {}, { name: 'input.parquet' })).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringContaining('is damaged'),
  });
});
