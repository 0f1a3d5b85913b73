import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { UserError } from '../core/errors';
import type { RunReport } from '../core/report/run-report';
import type { Pipeline } from '../core/spec/pipeline';
import { parseAthenaType } from '../core/table/data-type';
import { requireCatalogable, requireReadable } from './catalog-entries';
import { layoutOf, type TableStore } from './lake-table';
import { partitionsOf, uploadStaged } from './load-files';
import { Round } from './round';
import { EVERYTHING } from './source';
import { commitRound } from './steps/commit';
import { finishRound } from './steps/finish';
import { digest, FORMAT_VERSION, type TableState } from './stored';
import { RULE_FAILED, Verdicts } from './verdicts';

/** The lease is renewed all the while, so it can be short. */
const LEASE_MINUTES = 5;
const LEASE_CHECK_MS = 60_000;

/** Makes a run that was staged on this machine the whole table, through the same commit as a deployed pipeline's. */
export async function publishStaged(
  table: TableStore,
  pipeline: Pipeline,
  staging: string,
  report: RunReport,
  signal?: AbortSignal,
): Promise<void> {
  const { home } = table;
  const layout = layoutOf('replace', pipeline);
  const typed = report.columns.map((column) => ({ ...column, type: parseAthenaType(column.type) }));
  const columns = requireCatalogable(typed, layout);
  const partitions = requireReadable(partitionsOf(report.files), layout, columns);
  await table.destination.exists();
  const round = new Round(table, randomBytes(8).toString('hex'));
  if (!(await home.lease.take(round.id, LEASE_MINUTES))) {
    throw new UserError(
      `Another run is writing to ${table.data.url}. Wait for it; one that was killed holds on for ${LEASE_MINUTES} minutes.`,
    );
  }
  // A failed renewal shows when the round is resumed.
  const renewal = setInterval(() => home.lease.keep(round.id).catch(() => false), LEASE_CHECK_MS);
  try {
    await commitRound(round);
    // Clean-up finds a round by its working files.
    await round.save('pipeline', pipeline);
    const load = { id: digest(EVERYTHING), name: EVERYTHING, sourceVersion: round.id, slices: 1 };
    const folder = round.folderOf(load.id);
    for (const name of ['report.json', 'report.html']) await home.reports.upload(folder + name, join(staging, name));

    const records = new Map((await home.records()).map((record) => [record.id, record]));
    const verdicts = new Verdicts(round, { tickets: [], requeue: [], rebuild: false }, digest(pipeline), records);
    const passed = report.status === 'SUCCEEDED';
    if (passed) {
      await uploadStaged(table, staging, folder, signal);
      verdicts.succeed(load, report, { rows: report.rows.written, width: columns.length, partitions });
    } else verdicts.fail(load, RULE_FAILED, report);
    const input = { schema: { columns: [] }, columns: [] };
    const state: TableState = { version: FORMAT_VERSION, layout, input, columns, found: [] };
    signal?.throwIfAborted();
    await round.save('draft', { commit: verdicts.commit(passed ? state : undefined) });
    await commitRound(await Round.resume(table, round.id));
  } finally {
    await finishRound(table, round.id).finally(() => clearInterval(renewal));
  }
}
