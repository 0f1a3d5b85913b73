import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * Makes a folder and any that it lies in, and returns the outermost that it made. Node's `recursive` option never returns
 * where a file system takes no new folders, as /proc.
 */
export function makeFolder(path: string): string | undefined {
  const parent = dirname(path);
  const made = parent === path || existsSync(parent) ? undefined : makeFolder(parent);
  try {
    mkdirSync(path);
    return made ?? path;
  } catch (error) {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return made;
    throw error;
  }
}
