import { inParallel } from '../aws/batches';
import type { Commit } from './commit-record';
import type { TableStore } from './lake-table';
import type { Round } from './round';
import { FORMAT_VERSION, known, type LoadRecord, type Versioned } from './stored';

/** `trash/<due time>-<round>`: folders that no record points at any more. */
interface Trash extends Versioned {
  readonly data: readonly string[];
  /** Below both the reports and the quarantine. */
  readonly reports: readonly string[];
}

const dataFolders = (record?: LoadRecord) => (record?.live ? [record.live.folder] : []);
const reportFolders = (record?: LoadRecord) => [record?.report ?? [], record?.live?.report ?? []].flat();

/** Notes what a commit has replaced. It stays a while, since running queries may still read it. */
export async function discardLater(
  { table, id }: Round<TableStore>,
  { changes, exposed, withdrawn }: Commit,
): Promise<void> {
  const replaced = (foldersOf: typeof dataFolders) =>
    changes.flatMap(({ before, after }) => foldersOf(before).filter((folder) => !foldersOf(after).includes(folder)));
  const trash: Trash = { version: FORMAT_VERSION, data: replaced(dataFolders), reports: replaced(reportFolders) };
  const due = new Date(Date.now() + table.keepReplacedSeconds * 1000);
  if (trash.data.length + trash.reports.length > 0) await table.home.trash.write(`${due.toISOString()}-${id}`, trash);
  if (exposed) await emptyTrash(table, () => true);
  await inParallel(withdrawn, (folder) => table.home.reports.folder(folder).empty());
}

/** Deletes what is due, and what rounds wrote but did not commit. Only for the lease holder, with no commit open. */
export async function cleanUp(table: TableStore): Promise<void> {
  const now = new Date().toISOString();
  await emptyTrash(table, (name) => name.slice(0, now.length) <= now);
  const { rounds } = table.home;
  const files = await rounds.names();
  for (const round of new Set(files.map((name) => name.split('/')[0]))) await dropUncommitted(table, `${round}/`);
  await rounds.remove(files);
}

async function emptyTrash({ data, home }: TableStore, isDue: (name: string) => boolean): Promise<void> {
  for (const name of (await home.trash.names()).filter(isDue)) {
    const trash = known((await home.trash.read<Trash>(name))!);
    const folders = [
      ...trash.data.map((folder) => data.folder(folder)),
      ...trash.reports.flatMap((folder) => [home.reports.folder(folder), home.quarantine.folder(folder)]),
    ];
    await inParallel(folders, (folder) => folder.empty());
    await home.trash.remove([name]);
  }
}

async function dropUncommitted({ data, home }: TableStore, round: string): Promise<void> {
  const places = [
    { root: data, foldersOf: dataFolders },
    { root: home.reports, foldersOf: reportFolders },
    { root: home.quarantine, foldersOf: reportFolders },
  ];
  const listings = await inParallel(places, ({ root }) => root.folder(round).folders());
  const ids = new Set(listings.flat().map((folder) => folder.split(/[-/]/)[0]!));
  const records = await inParallel([...ids], (id) => home.record(id));
  const unused = places.flatMap(({ root, foldersOf }, at) => {
    const kept = new Set(records.flatMap(foldersOf));
    return listings[at]!.flatMap((folder) => (kept.has(round + folder) ? [] : root.folder(round + folder)));
  });
  await inParallel(unused, (folder) => folder.empty());
}
