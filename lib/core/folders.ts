import { existsSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/**
 * Makes a folder and its missing parents, and gives the first that it made. Use it for paths that users choose: Node's
 * recursive `mkdir` never returns where a parent exists but answers ENOENT, as /proc does.
 */
export function makeFolder(path: string): string | undefined {
  const folder = resolve(path);
  if (existsSync(folder)) return undefined;
  const parent = dirname(folder);
  const first = parent === folder ? undefined : makeFolder(parent);
  try {
    mkdirSync(folder);
    return first ?? folder;
  } catch (error) {
    // Another process may have made it meanwhile.
    if (!existsSync(folder)) throw error;
    return first;
  }
}
