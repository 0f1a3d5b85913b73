import { accessSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../core/errors';
import { replaceFile } from '../core/replace-file';

/** Refuses a flag's path before any work is done if it cannot be written, and gives the function that writes it. */
export function reportFile(flag: string, path: string): (text: string) => void {
  const explained = (action: () => void) => {
    try {
      action();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ENOSPC' || code === 'EDQUOT') throw error;
      throw new UserError(
        `${flag}: ${path} cannot be written (${code}). Name a file in a folder that you can write to.`,
      );
    }
  };
  explained(() => {
    mkdirSync(dirname(path), { recursive: true });
    accessSync(existsSync(path) ? path : `${dirname(path)}/`, constants.W_OK);
  });
  // A device or a pipe, such as /dev/stdout, cannot be replaced.
  const write = statSync(path, { throwIfNoEntry: false })?.isFile() === false ? writeFileSync : replaceFile;
  return (text) => explained(() => write(path, text));
}
