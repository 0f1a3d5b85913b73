import type { RunReport } from '../core/report/run-report';
import type { LakeEvent, PersonalColumn } from './announcements';
import type { Change, Commit } from './commit-record';
import type { Request } from './inbox';
import type { TableStore } from './lake-table';
import type { Failure } from './outcome';
import type { Round } from './round';
import type { Plan, PlannedLoad } from './round-files';
import { FORMAT_VERSION, type LiveRows, type LoadRecord, type TableState } from './stored';

export const RULE_FAILED: Failure = { failure: 'refused', message: 'A quality rule failed. The report says which.' };

/** Collects what becomes of each load of a round. */
export class Verdicts {
  private readonly changes = new Map<string, Change>();
  private readonly events: LakeEvent[] = [];
  private readonly requeue: Request[];
  private withdrawn: readonly string[] = [];
  private exposed = false;
  private listsAll = false;
  private readonly stamp = { version: FORMAT_VERSION, finishedAt: new Date().toISOString() } as const;

  constructor(
    private readonly round: Round<TableStore>,
    private readonly plan: Pick<Plan, 'tickets' | 'requeue' | 'rebuild'>,
    private readonly pipeline: string,
    private readonly records: ReadonlyMap<string, LoadRecord>,
  ) {
    this.requeue = [...plan.requeue];
  }

  succeed(
    load: PlannedLoad,
    { rows, findings }: RunReport,
    files: Pick<LiveRows, 'rows' | 'width' | 'partitions'>,
  ): void {
    const { id, name, sourceVersion } = load;
    const folder = this.round.folderOf(id);
    const live = { ...files, sourceVersion, pipeline: this.pipeline, folder, report: folder };
    this.record({ ...this.stamp, id, name, status: 'SUCCEEDED', rows, report: folder, live });
    this.announce('succeeded', id, { rows, findings });
  }

  /** `report` is that of a load that failed a rule. */
  fail({ id, name, sourceVersion }: PlannedLoad, { failure, message: error }: Failure, report?: RunReport): void {
    this.record({
      ...this.stamp,
      id,
      name,
      status: 'FAILED',
      error,
      refused: failure === 'refused' ? { sourceVersion, pipeline: this.pipeline } : undefined,
      rows: report?.rows,
      report: report && this.round.folderOf(id),
      live: this.records.get(id)?.live,
    });
    this.announce('failed', id, { error });
    if (report) this.announce('ruleFailed', id, { rows: report.rows });
  }

  remove({ id, name }: LoadRecord): void {
    this.record({ ...this.stamp, id, name, status: 'REMOVED' });
    this.announce('removed', id);
  }

  /** Leaves the load to a later round. */
  postpone({ name }: Pick<PlannedLoad, 'name'>, alone = false): void {
    if (!this.plan.rebuild) this.requeue.push({ names: [name], again: 'always', alone });
    else if (!this.requeue.some((request) => request.rebuild)) this.requeue.push({ rebuild: true });
  }

  foundPersonal(id: string, columns: readonly PersonalColumn[]): void {
    if (columns.length > 0) this.announce('personalData', id, { columns });
  }

  /** The loads that have rows in the table after these verdicts. */
  liveLoads(): (LoadRecord & { readonly live: LiveRows })[] {
    const ids = new Set([...this.records.keys(), ...this.changes.keys()]);
    return [...ids].map((id) => this.latest(id)).flatMap((one) => (one.live ? { ...one, live: one.live } : []));
  }

  /** Registers a load's rows anew, with no change to its status. */
  move(id: string, live: LiveRows): void {
    this.changes.set(id, { before: this.records.get(id), after: { ...this.latest(id), live } });
  }

  /** Registers every load anew. The records must be all that there are. */
  moveAll(): void {
    for (const { id, live } of this.liveLoads()) this.move(id, live);
    this.listsAll = true;
  }

  /** `reports` are the folders of those that may show the exposed values too. */
  markExposed(reports: ReadonlySet<string>): void {
    this.exposed = true;
    this.withdrawn = [...reports];
    for (const id of this.records.keys()) {
      const record = this.latest(id);
      if (reports.has(record.report!)) this.record({ ...record, report: undefined });
    }
  }

  commit(state?: TableState): Commit {
    const { requeue, exposed, withdrawn } = this;
    // A load's folder is known only now, as the same commit may rewrite it.
    const events = this.events.map(({ type, detail }) => {
      const files =
        type === 'succeeded' ? this.round.table.data.url + this.latest(detail.load).live!.folder : undefined;
      return { type, detail: { ...detail, files } };
    });
    const changes = [...this.changes.values()];
    const isWhole = this.listsAll || state?.layout.mode === 'replace';
    const { tickets } = this.plan;
    return { version: FORMAT_VERSION, state, changes, isWhole, exposed, withdrawn, events, tickets, requeue };
  }

  private latest(id: string): LoadRecord {
    return this.changes.get(id)?.after ?? this.records.get(id)!;
  }

  private record(after: LoadRecord): void {
    this.changes.set(after.id, { before: this.records.get(after.id), after });
  }

  private announce(type: LakeEvent['type'], load: string, detail: Partial<LakeEvent['detail']> = {}): void {
    const record = this.latest(load);
    const report = this.round.table.home.reportUrl(record);
    this.events.push({ type, detail: { commit: this.round.id, load, source: record.name, report, ...detail } });
  }
}
