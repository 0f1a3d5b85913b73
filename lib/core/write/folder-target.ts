import {
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join, relative, sep } from 'node:path';
import { Scratch } from '../engine/scratch';
import { UserError } from '../errors';
import { makeFolder } from '../make-folder';
import type { RunReport } from '../report/run-report';
import type { Target } from '../session/job';

/** Holds the lock, the list of lakewash's files, and folders in the middle of being swapped. */
const STATE = '.lakewash';
const MANIFEST_VERSION = 1;
/** Swapped whole, in this order. */
const FOLDERS = ['quarantine', 'data'];

/**
 * An output folder on this machine. A run is staged inside it and moved into place by renames, so `data/` is always one
 * run's whole output. A manifest lists the files that lakewash wrote; no other file is ever removed or overwritten.
 */
export class FolderTarget implements Target {
  readonly staging: string;
  private readonly scratch: Scratch;
  private readonly state: string;
  private readonly created: string | undefined;
  private published = false;

  constructor(private readonly folder: string) {
    this.state = join(folder, STATE);
    try {
      this.created = makeFolder(this.state);
      this.scratch = new Scratch(this.state);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ENOSPC') throw error;
      const cause =
        code === 'ENOTDIR' || code === 'EEXIST' ? 'it is a file, or lies below one' : `it cannot be written (${code})`;
      throw new UserError(`${folder} cannot be the output folder: ${cause}. Choose another --out.`);
    }
    this.staging = this.scratch.folder;
    // Each run stages before it looks, so of two that start together at least one sees the other.
    const other = readdirSync(this.state).find(
      (name) => Scratch.ownerOf(name) !== undefined && join(this.state, name) !== this.staging,
    );
    if (other) {
      this.scratch.remove();
      throw new UserError(
        `Another run (process ${Scratch.ownerOf(other)}) is writing to ${folder}. Wait for it, or choose another --out.`,
      );
    }
    this.finishInterruptedSwap();
  }

  /** Refuses, before any work is done, to replace someone else's report or a file that the run is reading. */
  protect(inputs: readonly string[]): void {
    const ours = this.manifest();
    this.checkOwnership(['report.json', 'report.html'], ours);
    if (ours.size === 0) return;
    const root = realpathSync.native(this.folder);
    const input = inputs.find((path) => ours.has(relative(root, realpathSync.native(path)).replaceAll(sep, '/')));
    if (input)
      throw new UserError(
        `${input} is both an input and earlier output that this run would replace. Choose another --out.`,
      );
  }

  async publish(report: RunReport): Promise<void> {
    const folders = report.status === 'SUCCEEDED' ? FOLDERS : [];
    const isReplaced = (file: string) => !file.includes('/') || folders.includes(file.split('/')[0]!);
    const staged = filesBelow(this.staging).filter(isReplaced);
    const ours = this.manifest();
    this.checkOwnership(staged, ours);

    for (const name of folders) {
      for (const file of filesBelow(this.folder, name).filter((file) => !ours.has(file))) {
        cpSync(join(this.folder, file), join(this.staging, file), { preserveTimestamps: true, verbatimSymlinks: true });
      }
    }
    // From here on nothing waits, so a signal handler cannot come between the renames.
    this.saveManifest([...ours, ...staged]);
    const stale = [...ours].filter((file) => !file.includes('/') && (folders.length > 0 || staged.includes(file)));
    for (const file of stale) rmSync(join(this.folder, file), { force: true });
    for (const name of folders) {
      if (existsSync(join(this.folder, name))) renameSync(join(this.folder, name), join(this.state, name));
      if (existsSync(join(this.staging, name))) renameSync(join(this.staging, name), join(this.folder, name));
    }
    for (const file of staged.filter((name) => !name.includes('/')))
      renameSync(join(this.staging, file), join(this.folder, file));
    for (const name of folders) this.discard(name);
    this.saveManifest([...staged, ...[...ours].filter((file) => folders.length === 0 && !stale.includes(file))]);
    this.published = true;
  }

  async close(): Promise<void> {
    this.scratch.remove();
    const isUnused = !this.published && readdirSync(this.state).length === 0;
    if (isUnused && this.created && filesBelow(this.created).length === 0) rmSync(this.created, { recursive: true });
  }

  private checkOwnership(files: readonly string[], ours: ReadonlySet<string>): void {
    const inTheWay = files.find((file) => !ours.has(file) && existsSync(join(this.folder, file)));
    if (!inTheWay) return;
    throw new UserError(
      `${join(this.folder, inTheWay)} was not written by lakewash, so it is not replaced. Move it, or choose another --out.`,
    );
  }

  /** After a kill between two renames, puts the earlier folder back. */
  private finishInterruptedSwap(): void {
    for (const name of FOLDERS.filter((candidate) => existsSync(join(this.state, candidate)))) {
      if (existsSync(join(this.folder, name))) this.discard(name);
      else renameSync(join(this.state, name), join(this.folder, name));
    }
  }

  /** Moved before it is removed, so that a half-removed folder is never put back. */
  private discard(name: string): void {
    if (!existsSync(join(this.state, name))) return;
    const doomed = this.scratch.file();
    renameSync(join(this.state, name), doomed);
    rmSync(doomed, { recursive: true });
  }

  private manifest(): Set<string> {
    const path = join(this.state, 'manifest.json');
    if (!existsSync(path)) return new Set();
    const { version, files } = JSON.parse(readFileSync(path, 'utf8')) as { version: number; files: string[] };
    if (version > MANIFEST_VERSION)
      throw new UserError(`${this.folder} was written by a newer lakewash. Upgrade, or choose another --out.`);
    return new Set(files);
  }

  private saveManifest(files: readonly string[]): void {
    const draft = this.scratch.file();
    writeFileSync(draft, JSON.stringify({ version: MANIFEST_VERSION, files: [...new Set(files)] }));
    renameSync(draft, join(this.state, 'manifest.json'));
  }
}

/** Paths from `root`, with forward slashes. A link counts as a file, and is not followed. */
function filesBelow(root: string, folder = ''): string[] {
  const entry = lstatSync(join(root, folder), { throwIfNoEntry: false });
  if (!entry) return [];
  if (!entry.isDirectory())
    throw new UserError(
      `${join(root, folder)} is a file or a link where lakewash needs a folder. Move it, or choose another --out.`,
    );
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((child) => {
    const path = folder ? `${folder}/${child.name}` : child.name;
    return child.isDirectory() ? filesBelow(root, path) : path;
  });
}
