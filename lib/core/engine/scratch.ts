import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';

const open = new Set<Scratch>();
process.once('exit', () => {
  for (const scratch of open) scratch.remove();
});

/** A folder that only this user can read, for working files. It is removed on exit, or by the next run after a kill. */
export class Scratch {
  readonly folder: string;
  private files = 0;

  /** The process that made a scratch folder, given the folder's name. */
  static ownerOf(name: string): number | undefined {
    return Number(/^\.lakewash-(\d+)-\w{6}$/.exec(name)?.[1]) || undefined;
  }

  /** Removes the scratch folders that killed processes left. */
  static removeAbandoned(parent: string): void {
    for (const name of readdirSync(parent)) {
      const owner = Scratch.ownerOf(name);
      const folder = join(parent, name);
      try {
        if (owner && !isInUse(folder, owner)) rmSync(folder, { recursive: true, force: true });
      } catch {
        // It has just gone, or belongs to another user, whose next run removes it.
      }
    }
  }

  constructor(parent: string) {
    Scratch.removeAbandoned(parent);
    this.folder = mkdtempSync(join(parent, `.lakewash-${process.pid}-`));
    open.add(this);
  }

  /** A path that is not in use yet. */
  file(extension = ''): string {
    return join(this.folder, `${this.files++}${extension}`);
  }

  remove(): void {
    open.delete(this);
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function isInUse(folder: string, owner: number): boolean {
  // A restarted container gets the process id of the run that was killed.
  if (owner === process.pid) return isOpen(folder) || statSync(folder).mtimeMs >= performance.timeOrigin;
  try {
    return process.kill(owner, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** This process's own folders are safe even where the file system's clock lags. */
const isOpen = (folder: string): boolean => [...open].some((scratch) => basename(scratch.folder) === basename(folder));
