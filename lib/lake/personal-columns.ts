import type { RunReport } from '../core/report/run-report';
import type { Pipeline } from '../core/spec/pipeline';
import { type Column, lookUpColumn } from '../core/table/relation';
import { catalogNames } from '../core/write/catalog-names';
import type { PersonalColumn } from './announcements';
import { isEmpty } from './evolve';
import { digest, type LoadRecord, type TableColumn, type TableState } from './stored';

/** The entity types that files written for `before` show in the open, now that the column is `after`. */
export function exposedEntities(before: TableColumn, after: TableColumn): string[] {
  if (before.personal || isEmpty(before)) return [];
  if (after.personal) return [after.personal];
  const leaves = Object.entries(after.leaves ?? {});
  return leaves.flatMap(([path, { personal }]) => (personal && !before.leaves?.[path]?.personal ? personal : []));
}

/** The columns that are personal as a whole, or have a field that is. */
export function personalColumns(columns: readonly Column[]): PersonalColumn[] {
  return columns.flatMap((column) => {
    const { name, type } = column;
    return exposedEntities({ name, type }, column).map((entity) => ({ column: name, entity, late: false }));
  });
}

/** What earlier loads, which had the columns `before`, have shown and should not have. */
export function lateColumns(before: readonly TableColumn[], now: readonly TableColumn[]): PersonalColumn[] {
  return now.flatMap((after) =>
    exposedEntities(lookUpColumn(before, after.name) ?? after, after).map((entity) => ({
      column: after.name,
      entity,
      late: true,
    })),
  );
}

/** A load's columns with the earlier columns and fields that it lacks, so that one which comes back is still personal. */
export function remembering(columns: readonly Column[], earlier: readonly Column[] = []): Column[] {
  const known = new Map(earlier.map((column) => [column.name.toLowerCase(), column]));
  for (const column of columns) {
    const name = column.name.toLowerCase();
    const before = column.cleared ? undefined : known.get(name);
    const leaves = { ...before?.leaves, ...column.leaves };
    known.set(name, { ...column, personal: column.personal ?? before?.personal, leaves });
  }
  return [...known.values()];
}

/**
 * Profiles and rules report values of the columns that are not known to be personal. These are the folders of such
 * reports: those of the `exposed` loads, unless their pipeline is known to have had neither, and those of failed loads.
 */
export function revealingReports(
  records: Iterable<LoadRecord>,
  exposed: ReadonlySet<string>,
  pipeline: Pipeline,
): Set<string> {
  const harmless = pipeline.output.profile || pipeline.rules ? undefined : digest(pipeline);
  const reports = new Set<string>();
  for (const { id, status, report, live } of records) {
    if (status === 'FAILED' && report) reports.add(report);
    if (live && exposed.has(id) && live.pipeline !== harmless) reports.add(live.report);
  }
  return reports;
}

/** A personal column whose action is `drop` is missing from new loads, but earlier ones still hold it. */
export function withDroppedMarked(
  columns: readonly TableColumn[],
  input: TableState['input'],
  written: ReadonlySet<string>,
): TableColumn[] {
  const names = catalogNames(input.columns.map(({ name }) => name));
  return columns.map((column) => {
    const source = written.has(column.name) ? undefined : input.columns[names.indexOf(column.name)];
    return source?.personal && !column.personal ? { ...column, personal: source.personal, dropped: true } : column;
  });
}

/** Keeps track of which column has held which entity type, so that each pair is announced once. */
export class Sightings {
  private readonly seen: Map<string, TableState['found'][number]>;

  constructor(found: TableState['found'] = []) {
    this.seen = new Map(found.map((pair) => [`${pair}`, pair]));
  }

  get found(): TableState['found'] {
    return [...this.seen.values()];
  }

  /** The pairs that are new, and those that earlier loads exposed. */
  add({ masked }: RunReport, others: readonly PersonalColumn[]): PersonalColumn[] {
    const current = masked.map(({ column, entity }) => ({ column: catalogNames([column])[0]!, entity, late: false }));
    return [...others, ...current].filter(({ column, entity, late }) => {
      const pair = [column, entity] as const;
      const isNew = late || !this.seen.has(`${pair}`);
      this.seen.set(`${pair}`, pair);
      return isNew;
    });
  }
}
