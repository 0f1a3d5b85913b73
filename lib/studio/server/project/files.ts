import { existsSync, rmSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { UserError } from '../../../core/errors';
import { realPath, replaceFile } from '../../../core/replace-file';
import { readSettingsFile } from '../../../core/spec/document';

/** Texts by absolute path. Null stands for no file. */
export type Files = Record<string, string | null>;

export const textAt = (path: string): string | null => (existsSync(path) ? readSettingsFile(path) : null);

export function isWithin(folder: string, path: string): boolean {
  const way = relative(realPath(folder), realPath(path));
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export function saveFiles(files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    try {
      if (text === null) rmSync(path, { force: true });
      else replaceFile(path, text);
    } catch (error) {
      throw new UserError(`${path} cannot be saved (${(error as NodeJS.ErrnoException).code}).`);
    }
  }
}
