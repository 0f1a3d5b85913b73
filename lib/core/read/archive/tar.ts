import { appendFileSync, writeFileSync } from 'node:fs';
import { Parser } from 'tar/parse';
import type { ReadEntry } from 'tar/read-entry';
import { UserError } from '../../errors';
import { unpacked } from '../text/unpack';
import type { Unpack } from './model';

export const untar: Unpack = async (archive, fileFor, signal) => {
  const save = (entry: ReadEntry) => {
    const file = entry.type !== 'Directory' && fileFor(entry.path);
    if (!file) return entry.resume();
    if (!['File', 'OldFile', 'ContiguousFile'].includes(entry.type)) {
      throw new UserError(`${archive.name}/${entry.path} is a link or a special file. Unpack the archive first.`);
    }
    writeFileSync(file, '', { mode: 0o600 });
    return entry.on('data', (piece) => appendFileSync(file, piece));
  };
  let isWhole = false;
  // With no listener for errors, `write` throws them.
  const parser = new Parser({ strict: true, onReadEntry: save }).on('ignoredEntry', save).on('eof', () => {
    isWhole = true;
  });
  for await (const chunk of unpacked(archive.name, archive.magic, archive.path)) {
    signal?.throwIfAborted();
    parser.write(chunk);
  }
  if (!isWhole) throw new Error('The archive has no end mark.');
};
