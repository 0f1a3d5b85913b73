import { tmpdir } from 'node:os';
import { Scratch } from '../../core/engine/scratch';
import { UserError } from '../../core/errors';
import type { RunReport } from '../../core/report/run-report';
import { writeReports } from '../../core/report/write-reports';
import { reportRun } from '../../core/run/receipts';
import { LOAD_COLUMN, requireReadable } from '../catalog-entries';
import { mergeColumns, sameType } from '../evolve';
import { keepOnly, partitionsOf, uploadFolder } from '../load-files';
import { sum } from '../numbers';
import { isFailure, isolated, type Outcome } from '../outcome';
import type { Round } from '../round';
import type { PlannedLoad } from '../round-files';
import type { Layout, TableColumn } from '../stored';
import { partsDone } from './passes';

export interface WashedLoad {
  readonly load: PlannedLoad;
  readonly report: RunReport;
  readonly columns: readonly TableColumn[];
  readonly partitions: readonly string[];
}

/** Checks that a load's receipts and files account for every row, and stores its report. */
export async function inspectLoad(round: Round, load: PlannedLoad, layout: Layout): Promise<Outcome<WashedLoad>> {
  const receipts = await partsDone(round, load);
  if (isFailure(receipts)) return receipts;
  const settled = await round.get('settled', load.id);
  const rows = round.table.source.isLive ? sum(receipts.result.map(({ read }) => read)) : settled.rows;
  const scratch = new Scratch(tmpdir());
  try {
    const washed = await isolated(async () => {
      const report = reportRun({ ...settled, rows }, receipts.result);
      const columns = columnsOfAll(
        receipts.result.map((receipt) => receipt.columns).filter(({ length }) => length > 0),
      );
      await writeReports(scratch.folder, report);
      const partitions = requireReadable(partitionsOf(report.files), layout, columns);
      return requireFit({ load, report, columns, partitions }, layout);
    });
    if (isFailure(washed)) return washed;
    const folder = round.folderOf(load.id);
    await keepOnly(round.table.data.folder(folder), washed.result.report.files);
    await uploadFolder(scratch.folder, round.table.home.reports.folder(folder));
    return washed;
  } finally {
    scratch.remove();
  }
}

function columnsOfAll(slices: readonly (readonly TableColumn[])[]): TableColumn[] {
  const [first = []] = slices;
  const agrees = (columns: readonly TableColumn[]) =>
    columns.length === first.length &&
    columns.every(({ name, type }, at) => name === first[at]!.name && sameType(type, first[at]!.type));
  if (!slices.every(agrees)) throw new Error('The slices of one load were written with different columns.');
  return slices.reduce(mergeColumns, []) as TableColumn[];
}

function requireFit(washed: WashedLoad, { partitionBy }: Layout): WashedLoad {
  const { columns, partitions } = washed;
  if (columns.some(({ name }) => name === LOAD_COLUMN)) {
    throw new UserError(`The table has its own column "${LOAD_COLUMN}". Rename or delete the one in the data.`);
  }
  const keys = partitions[0]?.split('/').map((folder) => folder.split('=')[0]);
  const unclear = keys && partitionBy.find((name, at) => name !== keys[at]);
  if (unclear) throw new UserError(`partitionBy: several columns are called "${unclear}" in the catalog. Rename one.`);
  return washed;
}
