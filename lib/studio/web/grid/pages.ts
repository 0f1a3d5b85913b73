import { useEffect, useState } from 'preact/hooks';
import { BAND_COLUMNS, type Cell, type Grid, type GridRow, PAGE_ROWS } from '../../protocol';
import { TYPING_MS } from '../answers';
import { ask, type Input } from '../api';
import { project } from '../project';
import { selectedColumn } from '../view';

/** The first and the last. */
type Span = readonly [number, number];

export interface Pages {
  /** While loading, the last one. */
  readonly grid?: Grid;
  readonly error?: string;
  readonly isLoading: boolean;
  /** Changes with the request that the rows answer and with the bands that are here, and not with scrolling down. */
  readonly edition: string;
  /** The names of the columns in and near the view, and of the chosen one. Absent when that is all of them. */
  readonly nearColumns?: string[];
  rowAt(row: number): Pick<GridRow, 'number' | 'change'> | undefined;
  /** Nothing until it has been fetched. */
  cellAt(row: number, column: number): { readonly cell: Cell; readonly before?: Cell } | undefined;
  /** Says what is in view. */
  want(rows: Span, columns: Span): void;
}

interface Tile {
  readonly page: number;
  readonly band: number;
}

interface Loaded {
  readonly key?: string;
  readonly grid?: Grid;
  /** By page, then band. */
  readonly tiles: ReadonlyMap<number, ReadonlyMap<number, readonly GridRow[]>>;
  readonly error?: string;
  readonly isRevealed?: boolean;
}

const covering = ([first, last]: Span, size: number) => {
  const from = Math.floor(first / size);
  return Array.from({ length: Math.floor(last / size) - from + 1 }, (_unused, at) => from + at);
};

function withTiles(
  old: Loaded['tiles'] | undefined,
  fetched: readonly Tile[],
  grids: readonly Grid[],
): Loaded['tiles'] {
  const tiles = new Map(old);
  for (const [at, { page, band }] of fetched.entries())
    tiles.set(page, new Map(tiles.get(page)).set(band, grids[at]!.rows));
  return tiles;
}

/** The grid's cells, fetched a tile at a time as they come into view. */
export function usePages(request: Input<'grid'>): Pages {
  const key = JSON.stringify([request, project.value.revision]);
  const [loaded, setLoaded] = useState<Loaded>({ tiles: new Map() });
  const [wanted, setWanted] = useState('[[0],[0]]');
  const [pages, bands] = JSON.parse(wanted) as [number[], number[]];
  const isCurrent = loaded.key === key;

  useEffect(() => {
    const missing = pages
      .flatMap((page) => bands.map((band): Tile => ({ page, band })))
      .filter(({ page, band }) => !isCurrent || !loaded.tiles.get(page)?.has(band));
    if (missing.length === 0) return undefined;
    const waiting = new AbortController();
    const load = async () => {
      try {
        const grids = await Promise.all(missing.map((tile) => ask('grid', { ...request, ...tile }, waiting.signal)));
        if (waiting.signal.aborted) return;
        setLoaded((old) => ({
          key,
          grid: grids[0],
          isRevealed: request.reveal,
          tiles: withTiles(old.key === key ? old.tiles : undefined, missing, grids),
        }));
      } catch (error) {
        if (!waiting.signal.aborted) setLoaded((old) => ({ ...old, key, error: (error as Error).message }));
      }
    };
    const timer = setTimeout(load, !isCurrent && (request.draft || request.view.pattern) ? TYPING_MS / 2 : 0);
    return () => {
      clearTimeout(timer);
      waiting.abort();
    };
  }, [key, wanted]);

  // True values go at once, without waiting for the masked ones.
  const pageOf = (row: number) =>
    loaded.isRevealed && !request.reveal ? undefined : loaded.tiles.get(Math.floor(row / PAGE_ROWS));
  const names = loaded.grid?.columns.map(({ name }) => name) ?? [];
  const near = names.filter(
    (name, at) => bands.includes(Math.floor(at / BAND_COLUMNS)) || name === selectedColumn.value,
  );
  const bandsHere = new Set([...loaded.tiles.values()].flatMap((page) => [...page.keys()]));
  return {
    grid: loaded.grid,
    error: isCurrent ? loaded.error : undefined,
    isLoading: !isCurrent,
    edition: `${loaded.key} ${bandsHere.size}`,
    nearColumns: near.length < names.length ? near : undefined,
    rowAt: (row) => [...(pageOf(row)?.values() ?? [])][0]?.[row % PAGE_ROWS],
    cellAt(row, column) {
      const { cells, before } = pageOf(row)?.get(Math.floor(column / BAND_COLUMNS))?.[row % PAGE_ROWS] ?? {};
      return cells && { cell: cells[column % BAND_COLUMNS] ?? null, before: before?.[column % BAND_COLUMNS] };
    },
    want: (rows, columns) => setWanted(JSON.stringify([covering(rows, PAGE_ROWS), covering(columns, BAND_COLUMNS)])),
  };
}
