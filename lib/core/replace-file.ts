import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { makeFolder } from './make-folder';

/** Where a path leads through any links, whether or not its last parts exist yet. */
export function realPath(path: string): string {
  return existsSync(path) || path === dirname(path)
    ? realpathSync(path)
    : join(realPath(dirname(path)), basename(path));
}

/** Writes beside the file and renames, so that after a crash or a full disk it is as it was. */
export function replaceFile(path: string, text: string): void {
  const file = realPath(path);
  const draft = join(dirname(file), `.${basename(file)}.${process.pid}`);
  makeFolder(dirname(file));
  try {
    writeFileSync(draft, text, { mode: statSync(file, { throwIfNoEntry: false })?.mode, flush: true });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
