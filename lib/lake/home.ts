import { inParallel } from '../aws/batches';
import type { S3Folder } from '../aws/s3-folder';
import type { Commit } from './commit-record';
import { Inbox } from './inbox';
import { Lease } from './lease';
import { type CheckedState, known, type LoadRecord, type TableState } from './stored';

const STATE = 'table.json';
const CHECKED = 'checked.json';
const COMMIT = 'commit.json';

/** The private folder that holds everything known about one table. Only the holder of the lease changes it. */
export class Home {
  readonly lease: Lease;
  readonly inbox: Inbox;
  readonly reports: S3Folder;
  /** Rows that were set aside, with their true values. */
  readonly quarantine: S3Folder;
  /** Rows on their way to key buckets, with their true values. */
  readonly shuffles: S3Folder;
  /** Other working files, by round. */
  readonly rounds: S3Folder;
  /** Notes of folders to delete later. */
  readonly trash: S3Folder;
  private readonly loads: S3Folder;

  constructor(readonly root: S3Folder) {
    this.lease = new Lease(root);
    this.inbox = new Inbox(root.folder('inbox/'));
    this.reports = root.folder('reports/');
    this.quarantine = root.folder('quarantine/');
    this.shuffles = root.folder('shuffles/');
    this.rounds = root.folder('rounds/');
    this.trash = root.folder('trash/');
    this.loads = root.folder('loads/');
  }

  async state(): Promise<TableState | undefined> {
    return known(await this.root.read<TableState>(STATE));
  }

  saveState(state: TableState): Promise<void> {
    return this.root.write(STATE, state);
  }

  async checked(): Promise<CheckedState | undefined> {
    return known(await this.root.read<CheckedState>(CHECKED));
  }

  saveChecked(checked: CheckedState): Promise<void> {
    return this.root.write(CHECKED, checked);
  }

  async record(id: string): Promise<LoadRecord | undefined> {
    return known(await this.loads.read<LoadRecord>(`${id}.json`));
  }

  async records(): Promise<LoadRecord[]> {
    return inParallel(await this.loads.names(), async (name) => known((await this.loads.read<LoadRecord>(name))!));
  }

  saveRecord(record: LoadRecord): Promise<void> {
    return this.loads.write(`${record.id}.json`, record);
  }

  /** A commit that was decided and is not yet fully carried out. */
  async openCommit(): Promise<Commit | undefined> {
    return known(await this.root.read<Commit>(COMMIT));
  }

  beginCommit(commit: Commit): Promise<void> {
    return this.root.write(COMMIT, commit);
  }

  endCommit(): Promise<void> {
    return this.root.remove([COMMIT]);
  }

  reportUrl({ report }: Pick<LoadRecord, 'report'>): string | undefined {
    return report && `${this.reports.url}${report}report.html`;
  }
}
