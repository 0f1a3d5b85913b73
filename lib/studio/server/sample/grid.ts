import { compareStages, rowsOf, type Stage } from '../../../core/run/stage';
import { athenaType, isNumeric } from '../../../core/table/data-type';
import type { Column } from '../../../core/table/relation';
import { BAND_COLUMNS, type ChangeCounts, type Grid, type GridColumn, type GridRow, PAGE_ROWS } from '../../protocol';
import { readCells, shownColumns } from './cells';

interface Paging {
  readonly page: number;
  readonly band: number;
  readonly reveal: boolean;
  /** Leaves out the rows that the previewed step does not touch. */
  readonly changesOnly: boolean;
}

/** A row of the grid: its place after the step, before it, or both. */
interface Line {
  readonly after?: number;
  readonly before?: number;
  readonly change?: GridRow['change'];
  /** The names of the columns whose cell changed. */
  readonly changed?: readonly string[];
}

interface Layout {
  readonly columns: readonly GridColumn[];
  readonly lines: readonly Line[];
  readonly changes?: ChangeCounts;
}

const gridColumn = ({ name, type, personal, reason }: Column): GridColumn => ({
  name,
  type: athenaType(type),
  isNumber: isNumeric(type),
  personal,
  reason,
});

async function plainLayout(stage: Stage): Promise<Layout> {
  return { columns: shownColumns(stage).map(gridColumn), lines: (await rowsOf(stage)).map((after) => ({ after })) };
}

/** Removed rows and columns stay in view, where they were, unless the step makes a wholly new table. */
async function changedLayout(before: Stage, after: Stage): Promise<Layout> {
  const { rows, gone, isNewTable } = await compareStages(before, after);
  const paired = rows.map(({ before, changed }, after): Line => {
    if (before === undefined) return { after, change: 'added' };
    return { after, before, changed: changed.length > 0 ? changed : undefined };
  });
  const removed = gone.map((before): Line => ({ before, change: 'removed' }));
  const isReordered = rows.flatMap((row) => row.before ?? []).some((place, at, all) => place < all[at - 1]!);
  const lines = isNewTable ? paired : [...paired, ...removed];
  if (!isReordered && paired.every((line) => !line.change)) lines.sort((a, b) => a.before! - b.before!);

  const earlier = shownColumns(before).map(gridColumn);
  const types = new Map(earlier.map(({ name, type }) => [name, type]));
  const touched = new Set(paired.flatMap((line) => line.changed ?? []));
  const columns = shownColumns(after)
    .map(gridColumn)
    .map((column): GridColumn => {
      if (!types.has(column.name)) return { ...column, change: 'added' };
      return touched.has(column.name) || types.get(column.name) !== column.type
        ? { ...column, change: 'changed' }
        : column;
    });
  const names = new Set(columns.map(({ name }) => name));
  for (const [at, column] of earlier.entries()) {
    if (!isNewTable && !names.has(column.name)) columns.splice(at, 0, { ...column, change: 'removed' });
  }
  const changes = {
    columnsBefore: earlier.map(({ name }) => name),
    changedCells: paired.reduce((sum, line) => sum + (line.changed?.length ?? 0), 0),
    addedRows: paired.filter((line) => line.change).length,
    removedRows: removed.length,
    isReordered,
    notes: after.outcome?.notes ?? [],
  };
  return { columns, lines, changes };
}

const layouts = new WeakMap<Stage, Layout>();

/** One page of one band of a stage. With `before`, it shows what the step between them does. */
export async function gridPage(
  stage: Stage,
  before: Stage | undefined,
  { page, band, reveal, changesOnly }: Paging,
): Promise<Pick<Grid, 'columns' | 'rowCount' | 'rows' | 'changes'>> {
  if (before && !layouts.has(stage)) layouts.set(stage, await changedLayout(before, stage));
  const { columns, changes, ...layout } = before ? layouts.get(stage)! : await plainLayout(stage);
  const lines = before && changesOnly ? layout.lines.filter((line) => line.change || line.changed) : layout.lines;
  const shown = lines.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
  const inBand = columns.slice(band * BAND_COLUMNS, (band + 1) * BAND_COLUMNS);
  const names = inBand.map(({ name }) => name);

  const losesColumns = inBand.some(({ change }) => change === 'removed');
  const earlierPlaces = shown.flatMap((line) =>
    losesColumns || line.change || line.changed ? (line.before ?? []) : [],
  );
  const laterPlaces = shown.flatMap((line) => line.after ?? []);
  const earlierRows = await readCells(before ?? stage, earlierPlaces, names, reveal);
  const laterRows = await readCells(stage, laterPlaces, names, reveal);
  const rows = shown.map((line): GridRow => {
    const [earlier, later] = [earlierRows.get(line.before!), laterRows.get(line.after!)];
    const cellIn = (name: string) => (later?.cells.has(name) ? later : earlier)?.cells.get(name) ?? null;
    const changed = new Set(line.changed);
    const was = names.flatMap((name, at) => (changed.has(name) ? [[at, earlier!.cells.get(name)]] : []));
    return {
      number: (later ?? earlier)!.number,
      cells: names.map(cellIn),
      change: line.change,
      before: line.changed && Object.fromEntries(was),
    };
  });
  return { columns, rowCount: lines.length, rows, changes };
}
