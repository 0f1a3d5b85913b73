import { randomUUID } from 'node:crypto';
import { inParallel } from '../../aws/batches';
import { isPassing } from '../../aws/errors';
import { explained } from '../../aws/explained';
import { UserError } from '../../core/errors';
import type { Request, Waiting } from '../inbox';
import { type LakeTable, layoutOf } from '../lake-table';
import { isolated } from '../outcome';
import { Round } from '../round';
import type { OutlinedLoad } from '../round-files';
import { EVERYTHING, type Found } from '../source';
import { digest, type Layout, type LoadRecord } from '../stored';
import { scheduleProbes } from './probe';
import { scheduleRound, withinLimits } from './schedule';
import { cutWithinLimits } from './size-limits';

const CUTS_AT_ONCE = 4;

type Planned =
  /** Another round holds the table, and will answer the waiting requests. */
  | { readonly next: 'leave' }
  | { readonly next: 'finish' | 'commit' }
  | { readonly next: 'probe' | 'survey'; readonly tasks: number };

/** A name as the source and the table have it now. */
interface Looked {
  readonly id: string;
  readonly name: string;
  readonly found?: Found;
  readonly record?: LoadRecord;
}

/** Takes the lease, compares the source with the records, and cuts what has changed into tasks. */
export async function planRound(table: LakeTable, id: string): Promise<Planned> {
  const { home } = table;
  if (!(await home.lease.take(id))) return { next: 'leave' };
  if (await home.openCommit()) return { next: 'commit' };
  const requests = await namedRequests(table);
  if (requests.length === 0) return { next: 'finish' };

  const pipeline = await table.pipeline();
  const stored = (await home.state())?.layout;
  const rebuild = requests.some((request) => request.rebuild);
  const replacesAll = rebuild || table.mode === 'replace';
  const names = rebuild ? await namesToRebuild(table, stored) : requests.flatMap((request) => request.names!);
  const looked = await inParallel([...new Set(names)], async (name): Promise<Looked> => {
    const id = digest(name);
    return {
      id,
      name,
      record: await home.record(id),
      found: await explained(name || 'The source', () => table.source.find(name)).catch(refusing),
    };
  });

  const due = rebuild ? looked : dueLoads(table, looked, requests, digest(pipeline));
  const outlineLoad = async ({ id, name, found }: Looked): Promise<OutlinedLoad> => {
    const cut = await isolated(() => {
      if (!found) throw new UserError('Its source is gone, so the table cannot be rebuilt. Upload it again.');
      if (stored && pipeline.output.data === false) {
        throw new UserError('The table has data, which output.data: false would take out. Set another output.table.');
      }
      if (stored && !replacesAll) requireSameLayout(stored, layoutOf(table.mode, pipeline));
      return cutWithinLimits(table, found, pipeline);
    });
    return { id, name, sourceVersion: found?.version ?? '', origin: found?.origin, cut };
  };
  const outline = withinLimits({
    loads: await inParallel(due, outlineLoad, CUTS_AT_ONCE),
    removed: deletedLoads(looked, requests),
    replacesAll,
    rebuild,
    tickets: requests.map(({ ticket }) => ticket),
    // What had failed before gets another try under the rebuilt table.
    requeue: rebuild ? [{ again: 'failed' }] : [],
  });

  const round = new Round(table, id);
  await round.save('pipeline', pipeline);
  const probes = await scheduleProbes(round, outline);
  return probes > 0 ? { next: 'probe', tasks: probes } : { next: 'survey', tasks: await scheduleRound(round, outline) };
}

/** A source that cannot be read as it is set up fails its load, and is looked at afresh the next time. */
function refusing(error: unknown): Found {
  if (isPassing(error)) throw error;
  return { version: randomUUID(), cut: () => Promise.reject(error) };
}

/** The next requests, after those for the whole source have been turned into requests by name. */
async function namedRequests({ home: { inbox }, source }: LakeTable): Promise<Waiting[]> {
  for (;;) {
    const requests = await inbox.next();
    const unnamed = requests.filter(({ names, rebuild }) => !names && !rebuild);
    if (unnamed.length === 0) return requests;
    for (const { ticket, again } of unnamed) {
      for await (const names of source.names()) await inbox.add({ names, again });
      await inbox.remove([ticket]);
    }
  }
}

async function namesToRebuild({ home, mode, source }: LakeTable, stored: Layout | undefined): Promise<string[]> {
  if (mode === 'replace') return [EVERYTHING];
  if (stored?.mode === mode) return (await home.records()).filter(({ live }) => live).map(({ name }) => name);
  const pages = [];
  for await (const page of source.names()) pages.push(page);
  return pages.flat();
}

function dueLoads({ mode }: LakeTable, looked: Looked[], requests: readonly Request[], pipeline: string): Looked[] {
  const askedAgain = (again: Request['again']) =>
    new Set(requests.flatMap((request) => (request.again === again ? request.names! : [])));
  const [always, ifFailed] = [askedAgain('always'), askedAgain('failed')];
  return looked.filter(({ name, found, record }) => {
    if (!found || always.has(name)) return found;
    const { status, live, refused } = record ?? {};
    const isLoaded = status === 'SUCCEEDED' && live?.sourceVersion === found.version;
    if (isLoaded && (live.pipeline === pipeline || (mode === 'append' && live.width > 0))) return false;
    return ifFailed.has(name) || refused?.sourceVersion !== found.version || refused.pipeline !== pipeline;
  });
}

function deletedLoads(looked: readonly Looked[], requests: readonly Request[]): string[] {
  const gone = new Map(looked.flatMap(({ name, found, record }) => (record && !found ? [[name, record]] : [])));
  const records = requests.map(({ names, deleted }) => deleted && gone.get(names!.find((name) => gone.has(name))!));
  return [...new Set(records.flatMap((record) => (record && record.status !== 'REMOVED' ? record.id : [])))];
}

function requireSameLayout(stored: Layout, wanted: Layout): void {
  const changed = (['mode', 'format', 'partitionBy'] as const).find((key) => `${stored[key]}` !== `${wanted[key]}`);
  if (changed) {
    throw new UserError(
      `The table was written with another ${changed}. Run "lakewash backfill --rebuild" to change it.`,
    );
  }
}
