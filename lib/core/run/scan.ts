import type { Dataset } from '../dataset';
import { Finder, type Search } from '../mask/finder';
import { type Finding, findingsFunction } from '../mask/findings-column';
import type { Session } from '../session';
import type { Pipeline } from '../spec/pipeline';
import { athenaType } from '../table/data-type';
import type { Relation } from '../table/relation';
import { sampled } from '../table/sample';

const DEFAULT_THRESHOLD = 0.1;

interface ScannedColumn {
  readonly name: string;
  readonly type: string;
  /** The entity type, when the cells are the entity itself. */
  readonly personal: string | null;
  /** How many cells hold each entity type. */
  readonly entities: Readonly<Record<string, number>>;
  /** Glue's column-level result: the types held by at least `thresholdFraction` of the scanned rows. */
  readonly entityTypes: readonly string[];
  /** Why the column was classified as it was. */
  readonly reason?: string;
}

export interface ScanReport {
  readonly rows: number;
  /** Fewer than `rows` under `sampleFraction`. */
  readonly scannedRows: number;
  readonly columns: readonly ScannedColumn[];
  readonly notes: readonly string[];
}

/** Counts the personal data in each column. */
export async function scanColumns(session: Session, dataset: Dataset, { privacy }: Pipeline): Promise<ScanReport> {
  const { sampleFraction = 1, thresholdFraction = DEFAULT_THRESHOLD } = privacy;
  const finder = new Finder(session.engine, privacy);
  const scannedRows = Math.ceil(dataset.rows * sampleFraction);
  const relation =
    sampleFraction < 1 ? sampled(dataset.relation, { kind: 'random', rows: scannedRows }) : dataset.relation;

  const tallies = dataset.columns.map(() => ({}) as Record<string, number>);
  const calls = dataset.columns.flatMap((column, at) =>
    finder
      .searches(column)
      .map(
        (search) =>
          `sum(len(list_distinct(${Finder.eachValue(column, search, cellCounter(finder, search, tallies[at]!))})))`,
      ),
  );
  if (calls.length > 0)
    await session.engine.run(`SELECT ${calls} FROM (${relation.sql})`, session.progress('scanning'));

  const columns = dataset.columns.map(({ name, type, personal, reason }, at) => {
    const counts = Object.entries(tallies[at]!).sort(([a], [b]) => (a < b ? -1 : 1));
    const entityTypes = counts
      .filter(([, cells]) => cells / scannedRows >= thresholdFraction)
      .map(([entity]) => entity);
    return {
      name,
      type: athenaType(type),
      personal: personal ?? null,
      entities: Object.fromEntries(counts),
      entityTypes,
      reason,
    };
  });
  return { rows: dataset.rows, scannedRows, columns, notes: dataset.notes };
}

function cellCounter(finder: Finder, search: Search, tally: Record<string, number>): (text: string) => string {
  const lastSeenIn = new Float64Array(search.entities.length);
  let visit = 0;
  return finder.engine.cellFunction((batch) =>
    search.scan(batch, (_cell, { count, triples }) => {
      visit++;
      for (let at = 0; at < count * 3; at += 3) {
        const index = triples[at]!;
        const entity = search.entities[index]!;
        if (lastSeenIn[index] !== visit) tally[entity] = (tally[entity] ?? 0) + 1;
        lastSeenIn[index] = visit;
      }
    }),
  );
}

/** One span that a run would mask. Rows count from 1; offsets are UTF-16 units into the cell, `end` excluded. */
export interface CellFinding {
  readonly row: number;
  readonly column: string;
  readonly type: string;
  readonly start: number;
  readonly end: number;
  /** In a nested column: the place, and which of the row's values there, from 0. Offsets are into that value. */
  readonly path?: string;
  readonly item?: number;
  readonly reason?: string;
}

/** Streams the spans in row order, a batch at a time. With `explain`, each says why it was flagged. */
export async function* scanCells(
  session: Session,
  relation: Relation,
  { privacy }: Pipeline,
  explain = false,
): AsyncGenerator<CellFinding[]> {
  const finder = new Finder(session.engine, privacy);
  const places = relation.columns.flatMap((column) => finder.searches(column).map((search) => ({ column, search })));
  if (places.length === 0) return;
  const lists = places.map(({ column, search }) => {
    const list = Finder.eachValue(column, search, findingsFunction(finder, privacy, search, explain));
    return search.leaf.path === '' ? `${list}[1]` : `to_json(CAST(${list} AS JSON[]))`;
  });
  let rowsBefore = 0;
  for await (const chunk of session.engine.chunks(`SELECT ${lists} FROM (${relation.sql})`)) {
    const found: CellFinding[] = [];
    chunk.visitRows((cells, rowInChunk) => {
      for (const [at, json] of cells.entries()) {
        if (json === null) continue;
        const { column, search } = places[at]!;
        const { path } = search.leaf;
        const parsed = JSON.parse(json as string);
        for (const [item, findings] of ((path ? parsed : [parsed]) as (Finding[] | null)[]).entries()) {
          for (const { entityType: type, actionUsed, start, end, reason } of findings ?? []) {
            if (actionUsed === 'DETECT') continue;
            found.push({
              row: rowsBefore + rowInChunk + 1,
              column: column.name,
              type,
              start,
              end,
              ...(path && { path, item }),
              reason,
            });
          }
        }
      }
    });
    rowsBefore += chunk.rowCount;
    if (found.length > 0) yield found;
  }
}
