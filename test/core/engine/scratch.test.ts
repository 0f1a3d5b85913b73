import { spawnSync } from 'node:child_process';
import { readdirSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Scratch } from '../../../lib/core/engine/scratch';
import { folderWith } from '../../support/files';

const scratchOf = (pid) => `.lakewash-${pid}-abcdef`;
const backdate = (path) => utimesSync(path, 0, 0);

test('the folder of a process that has ended is removed, and no other', () => {
  const [ended, running] = [spawnSync(process.execPath, ['--version']).pid, process.ppid].map(scratchOf);
  const parent = folderWith({ [`${ended}/0`]: '', [`${running}/0`]: '', '.lakewash-notes/0': '' });
  Scratch.removeAbandoned(parent);
  expect(readdirSync(parent).sort()).toEqual([running, '.lakewash-notes']);
});

test('so is that of an earlier process with this id, as in a restarted container', () => {
  const earlier = scratchOf(process.pid);
  const parent = folderWith({ [`${earlier}/0`]: '' });
  backdate(join(parent, earlier));
  const ours = new Scratch(parent);
  backdate(ours.folder);
  Scratch.removeAbandoned(parent);
  expect(readdirSync(parent)).toEqual([basename(ours.folder)]);
});
