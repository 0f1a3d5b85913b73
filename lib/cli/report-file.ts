import { accessSync, constants, existsSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../core/errors';
import { makeFolder } from '../core/make-folder';
import { replaceFile } from '../core/replace-file';

/** Refuses a flag's path before any work is done if it cannot be written, and gives the function that writes it. */
export function reportFile(flag: string, path: string, extension: string): (text: string) => void {
  const explained = <Result>(action: () => Result) => {
    try {
      return action();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ENOSPC' || code === 'EDQUOT') throw error;
      throw new UserError(
        `${flag}: ${path} cannot be written (${code}). Name a file in a folder that you can write to.`,
      );
    }
  };
  const present = explained(() => {
    makeFolder(dirname(path));
    accessSync(existsSync(path) ? path : `${dirname(path)}/`, constants.W_OK);
    return statSync(path, { throwIfNoEntry: false });
  });
  // In `--html *.csv`, the first input is taken for the flag's value.
  if (present?.isFile() && present.size > 0 && !/\.(html?|xml)$/i.test(path))
    throw new UserError(`${flag} would overwrite ${path}. Give it a name that ends in ${extension}.`);
  // A device or a pipe, such as /dev/stdout, cannot be replaced.
  const write = present?.isFile() === false ? writeFileSync : replaceFile;
  return (text) => explained(() => write(path, text));
}
