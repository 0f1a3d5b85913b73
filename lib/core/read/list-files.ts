import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../errors';
import { asUnreadable, notFound } from './faults';
import type { InputFile } from './model';
import { dataPaths, inNaturalOrder, isHiddenPath, partitionOfPath } from './names';

/** The files that a file, folder or glob stands for, in reading order. */
export async function listFiles(input: string): Promise<InputFile[]> {
  try {
    const found = statSync(input, { throwIfNoEntry: false });
    if (found?.isFile()) return [{ path: resolve(input), name: input }];
    if (found && !found.isDirectory()) throw new UserError(`${input} is not a regular file. Save it to a file first.`);
    return found ? filesInFolder(input) : await filesMatching(input);
  } catch (error) {
    throw asUnreadable(error, (error as NodeJS.ErrnoException).path ?? input);
  }
}

function inputFile(folder: string, path: string): InputFile {
  return { path: resolve(folder, path), name: join(folder, path), partition: partitionOfPath(path) };
}

function filesInFolder(folder: string): InputFile[] {
  const visited = new Set<string>();
  const walk = (prefix: string): string[] => {
    const real = realpathSync(join(folder, prefix));
    if (visited.has(real)) return [];
    visited.add(real);
    return readdirSync(real, { withFileTypes: true }).flatMap((entry) => {
      if (isHiddenPath(entry.name)) return [prefix + entry.name];
      const target = entry.isSymbolicLink() ? statSync(join(real, entry.name)) : entry;
      if (target.isDirectory()) return walk(`${prefix}${entry.name}/`);
      return target.isFile() ? [prefix + entry.name] : [];
    });
  };
  const paths = dataPaths(walk(''));
  if (paths.length > 0) return paths.map((path) => inputFile(folder, path));
  throw new UserError(`${folder} holds no data files. Names that start with "." or "_" are skipped.`);
}

async function filesMatching(input: string): Promise<InputFile[]> {
  const parts = (process.platform === 'win32' ? input.replaceAll('\\', '/') : input).split('/');
  const firstWild = parts.findIndex((part) => /[*?[{]/.test(part));
  if (firstWild < 0) throw notFound(input);
  const folder = firstWild === 0 ? '.' : `${parts.slice(0, firstWild).join('/')}/`;
  const pattern = parts.slice(firstWild).join('/').replace(/[()]/g, '\\$&').replace(/\/$/, '');
  const { glob } = await import('tinyglobby');
  const matches = await glob([pattern, `${pattern}/**`], { cwd: folder, expandDirectories: false });
  const paths = matches.filter((path) => !isHiddenPath(path));
  if (paths.length === 0) throw new UserError(`No file matches ${input}. Check the pattern.`);
  return inNaturalOrder(paths, (path) => path).map((path) => inputFile(folder, path));
}
