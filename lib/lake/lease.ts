import { setTimeout as sleep } from 'node:timers/promises';
import type { S3Folder } from '../aws/s3-folder';
import { FORMAT_VERSION, known, type Versioned } from './stored';

const NAME = 'lease.json';
const MINUTE = 60_000;
const TERM_MINUTES = 30;
/** Longer than a Lambda can run, so a step that has checked the lease ends before another round can take it. */
const STEP_MS = 20 * MINUTE;
const POLL_MS = 500;
const FREE = { holder: undefined, until: 0, busyUntil: undefined };

interface Stored extends Versioned {
  readonly holder?: string;
  readonly until: number;
  /** The length of the holder's term. */
  readonly minutes?: number;
  /** Set while a step of the holder changes the table. */
  readonly busyUntil?: number;
  /** The last run that is known to have ended. A function that outlives it gets no lease. */
  readonly ended?: string;
}

/** Another round has taken the table over, and does this round's work again. */
export class LeaseLost extends Error {
  override readonly name = 'LeaseLost';
}

const isOfRun = (round: string | undefined, run: string | undefined) => round?.startsWith(`${run}-`) ?? false;

/** The right to change one table. It runs out by itself, so a round that was killed does not block the table for good. */
export class Lease {
  constructor(private readonly folder: S3Folder) {}

  /** False when another round holds it. */
  async take(round: string, minutes = TERM_MINUTES): Promise<boolean> {
    const isFree = ({ until, ended }: Stored) => until < Date.now() && !isOfRun(round, ended);
    const lease = await this.change((found) =>
      isFree(found) ? { ...FREE, holder: round, ...term({ minutes }) } : renewal(found, round),
    );
    return lease.holder === round;
  }

  /** Makes sure that the round holds the lease for one more step. False when it has lost it. */
  async keep(round: string): Promise<boolean> {
    return (await this.change((found) => renewal(found, round))).holder === round;
  }

  /** Does work that must not overlap another round's, even if this round's execution is stopped. Not if the lease is lost. */
  async guard<Result>(round: string, work: () => Promise<Result>): Promise<Result | undefined> {
    const mark = (busyUntil?: number) =>
      this.change((found) => (found.holder === round ? { ...term(found), busyUntil } : undefined));
    return (await mark(Date.now() + STEP_MS)).holder === round ? work().finally(mark) : undefined;
  }

  async release(round: string): Promise<void> {
    await this.change(({ holder }) => (holder === round ? FREE : undefined));
  }

  /** Frees the lease from a run that has ended. If one of its functions may still be going, guarded work is waited for. */
  async revoke(run: string, mayBeGoing: boolean): Promise<void> {
    const freed = ({ holder, busyUntil = 0 }: Stored) => {
      if (!isOfRun(holder, run)) return mayBeGoing ? { ended: run } : undefined;
      return mayBeGoing && busyUntil > Date.now() ? undefined : { ...FREE, ended: run };
    };
    while (isOfRun((await this.change(freed)).holder, run)) await sleep(POLL_MS);
  }

  /** Applies what `edit` gives, if anything, asking again when another writer came between. */
  private async change(edit: (lease: Stored) => Partial<Stored> | undefined): Promise<Stored> {
    for (;;) {
      const found = await this.folder.readTagged<Stored>(NAME);
      const lease: Stored = known(found?.value) ?? { version: FORMAT_VERSION, until: 0 };
      const edits = edit(lease);
      const changed = { ...lease, ...edits };
      if (!edits || (await this.folder.writeIf(NAME, changed, found?.etag))) return changed;
    }
  }
}

const term = ({ minutes = TERM_MINUTES }: Partial<Stored>) => ({ minutes, until: Date.now() + minutes * MINUTE });

const renewal = (lease: Stored, round: string) =>
  lease.holder === round && lease.until <= Date.now() + STEP_MS ? term(lease) : undefined;
