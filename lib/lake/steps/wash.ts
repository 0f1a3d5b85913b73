import { mkdir } from 'node:fs/promises';
import type { S3Folder } from '../../aws/s3-folder';
import type { ProfileStore } from '../../core/profile/in-parts';
import { carryOut, type Workplace, washFirst } from '../../core/run/passes';
import type { Part } from '../../core/run/passes/model';
import { NOTHING_DONE } from '../../core/run/receipts';
import { Buckets } from '../buckets';
import { layoutOf } from '../lake-table';
import { uploadStaged } from '../load-files';
import type { Round } from '../round';
import type { PartDone } from '../round-files';
import type { Slice } from '../source';
import { withEmptyMarked } from '../table-files';
import { firstWork, parcelId, type Work } from '../work';
import { eachSlice, openJob, type Running } from './each-slice';
import { partsOfTask } from './passes';
import { admitBucket, admitFiles, bucketsFor } from './size-limits';

interface WashJob {
  readonly work: Work;
  readonly number: number;
  readonly slice?: Slice;
}

/** The first pass washes the slices. Any later one goes on with what the pass before it sent on. */
export async function washTask(round: Round, task: number, pass: number): Promise<void> {
  const { failures, now } = await round.get('settlement');
  const jobs: WashJob[] =
    pass > 0
      ? partsOfTask(await round.get('agenda'), pass, task)
      : (await round.get('task', task)).flatMap(({ load, of, number, slice }) =>
          failures[load] ? [] : { work: firstWork(load, of), number, slice },
        );
  await eachSlice(round, jobs, {
    find: ({ work, number }) => round.find('receipt', work.load, work.id, number),
    save: ({ work, number }, outcome) => round.save('receipt', outcome, work.load, work.id, number),
    run: (job) => washPart(round, job, now),
  });
}

async function washPart(round: Round, job: Running<WashJob>, now: number): Promise<PartDone> {
  const { session, pipeline, work, number } = job;
  const { table } = round;
  const folder = round.folderOf(work.load);
  const staging = session.engine.scratch.file();
  await mkdir(staging);
  const sent: PartDone['sent'][number][] = [];
  const part = await partOf(round, job, sent);
  const settled = await round.get('settled', work.load);
  const place: Workplace = { session, pipeline, settled, part, staging, slice: number, now };
  const receipt = await (work.parcel
    ? washBucket(round, place, work.load, work.parcel)
    : washOwnSlice(round, place, job));
  admitFiles(receipt.files.length, work.parts);
  await uploadStaged(table, staging, folder);
  const columns = await withEmptyMarked(session.engine, staging, receipt, layoutOf(table.mode, pipeline));
  return { ...receipt, columns, sent };
}

async function washOwnSlice(round: Round, place: Workplace, job: Running<WashJob>) {
  const { work, number } = job;
  const slice = job.slice ?? (await round.get('slice', work.load, number));
  const opened = await openJob(round, { ...job, slice });
  const receipt = await washFirst(place, opened);
  if (receipt) return { ...receipt, read: opened.survey.rows };
  await round.save('slice', slice, work.load, number);
  return { ...NOTHING_DONE, read: 0 };
}

async function washBucket(round: Round, place: Workplace, load: string, parcel: NonNullable<Work['parcel']>) {
  const { number, of } = place.part;
  const buckets = new Buckets(place.session.engine, privateFolder(round, load).folder(`${parcel.id}/`));
  const collect = () => buckets.open(parcel.senders, number, of, (bytes) => admitBucket(round.table, parcel, bytes));
  return { ...NOTHING_DONE, ...(await carryOut(place, parcel.task, collect)), read: 0 };
}

/** All that passes from part to part holds true values. */
const privateFolder = (round: Round, load: string) => round.table.home.shuffles.folder(round.folderOf(load));

/** Adds what the part sends on to `sent`. */
async function partOf(
  round: Round,
  { session, work, number }: Running<WashJob>,
  sent: PartDone['sent'][number][],
): Promise<Part> {
  const folder = privateFolder(round, work.load);
  const answerOf = (id: string) => `${id}.answer.json`;
  return {
    number,
    of: work.parts,
    answers: await Promise.all(work.answers.map(async (id) => (await folder.read<unknown[]>(answerOf(id)))!)),
    answer: (rows) => folder.write(answerOf(work.id), rows),
    profileStore: profileStoreIn(folder.folder('profile/')),
    order: (address) => sent.push({ address, bytes: 0 }),
    async send(parcel) {
      const address = { task: parcel.task, reason: parcel.reason, mostParts: parcel.mostParts };
      const buckets = new Buckets(session.engine, folder.folder(`${parcelId(work, sent.length)}/`));
      const expected = (bytes: number) => bucketsFor(round.table, address, work.parts, bytes * work.parts);
      sent.push({ address, bytes: await buckets.store(number, parcel, expected) });
    },
  };
}

function profileStoreIn(folder: S3Folder): ProfileStore {
  const objects = new Map<string, ReturnType<S3Folder['head']>>();
  return {
    upload: (name, path) => folder.upload(name, path),
    async read(name, range) {
      const object = await (objects.get(name) ?? objects.set(name, folder.head(name)).get(name));
      if (!object) throw new Error(`The working file ${folder.url}${name} is missing.`);
      const { start, end } = range ?? { start: 0, end: object.bytes };
      return start < end ? folder.readRange(object, start, end) : new Uint8Array();
    },
  };
}
