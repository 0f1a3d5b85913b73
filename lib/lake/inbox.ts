import { randomUUID } from 'node:crypto';
import { inBatches, inParallel } from '../aws/batches';
import type { S3Folder } from '../aws/s3-folder';
import { FORMAT_VERSION, known, type Versioned } from './stored';

/** The most source objects that one round looks at. */
const NAMES_PER_ROUND = 1000;
const READS_AT_ONCE = 32;

/** Asks for a look at the source as it is by then. It says nothing of versions, so order and repeats do not matter. */
export interface Request {
  /** Left out, everything in the source. */
  readonly names?: readonly string[];
  /** The first of the names that is gone was deleted, and loses its rows. */
  readonly deleted?: boolean;
  /** Load again what failed, or load again even what is up to date. */
  readonly again?: 'failed' | 'always';
  /** Forget what earlier loads settled, and redo them all in one commit. */
  readonly rebuild?: boolean;
  /** It failed in company, so it gets a round of its own. */
  readonly alone?: boolean;
}

export interface Waiting extends Request {
  readonly ticket: string;
}

const needsOwnRound = ({ alone, rebuild }: Request) => alone || rebuild;

/** Work that waits for a round. A request leaves only with the commit that answers it. */
export class Inbox {
  constructor(private readonly folder: S3Folder) {}

  add(request: Request): Promise<void> {
    return this.folder.write(`${new Date().toISOString()}-${randomUUID()}`, { version: FORMAT_VERSION, ...request });
  }

  /** The oldest requests, as many as one round takes. */
  async next(): Promise<Waiting[]> {
    const taken: Waiting[] = [];
    let names = 0;
    for (const tickets of inBatches(await this.oldestTickets(), READS_AT_ONCE)) {
      for (const request of await inParallel(tickets, (ticket) => this.read(ticket))) {
        if (!request) continue;
        if (needsOwnRound(request)) return taken.length > 0 ? taken : [request];
        taken.push(request);
        names += request.names?.length ?? 0;
        if (names >= NAMES_PER_ROUND) return taken;
      }
    }
    return taken;
  }

  async isEmpty(): Promise<boolean> {
    return (await this.oldestTickets()).length === 0;
  }

  remove(tickets: readonly string[]): Promise<void> {
    return this.folder.remove(tickets);
  }

  /** Nothing if it has been answered since it was listed. */
  private async read(ticket: string): Promise<Waiting | undefined> {
    const request = known(await this.folder.read<Request & Versioned>(ticket));
    return request && { ...request, ticket };
  }

  private async oldestTickets(): Promise<string[]> {
    for await (const page of this.folder.pages()) if (page.length > 0) return page.map(({ name }) => name);
    return [];
  }
}
