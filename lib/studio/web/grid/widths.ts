import { useMemo, useRef, useState } from 'preact/hooks';
import type { Cell, GridColumn } from '../../protocol';
import { textOf } from './cell';
import type { Pages } from './pages';

const [NARROWEST, ROOMY, WIDEST] = [132, 320, 520];
/** A longer name is cut, or its short values would stand far apart. */
const WIDEST_HEADER = 240;
const CHARACTER = 7.2;
const MEASURED_ROWS = 40;
/** Padding, and in a header the menu button too. */
const [CELL_FRAME, HEADER_FRAME] = [26, 56];

/** In average characters. A capital is a fifth wider. */
function lengthOf(cell: Cell): number {
  const text = textOf(cell);
  return text.length + (text.match(/\p{Lu}/gu)?.length ?? 0) / 5;
}

export interface Widths {
  /** Where each column starts, and then where the last one ends. */
  readonly edges: readonly number[];
  /** Whether the column's cells have been seen. Until then, it and its neighbours may still grow. */
  isFitted(at: number): boolean;
  resize(name: string, width: number): void;
}

/** Columns fit their first rows, and keep that width while scrolling. Spare room goes to them in proportion. */
export function useWidths(
  columns: readonly GridColumn[],
  { cellAt, edition }: Pages,
  firstRow: number,
  room: number,
): Widths {
  const [dragged, setDragged] = useState<ReadonlyMap<string, number>>(new Map());
  const fitted = useRef(new Map<string, number>()).current;
  const fit = ({ name, change, personal = '' }: GridColumn, at: number) => {
    const cells = Array.from({ length: MEASURED_ROWS }, (_unused, row) => cellAt(firstRow + row, at) ?? []).flat();
    const lengths = cells.map(({ cell, before }) => lengthOf(cell) + (before === undefined ? 0 : lengthOf(before) + 3));
    const header = Math.min(WIDEST_HEADER, Math.max(name.length, personal.length + 1) * CHARACTER + HEADER_FRAME);
    const needed = Math.min(
      WIDEST,
      Math.max(fitted.get(name) ?? NARROWEST, header, Math.max(0, ...lengths) * CHARACTER + CELL_FRAME),
    );
    // The room that a preview takes is given back after it.
    if (!change && cells.length > 0) fitted.set(name, needed);
    return needed;
  };
  const widths = useMemo(() => columns.map(fit), [edition]);
  const total = widths.reduce((sum, width) => sum + width, 0);
  const slack = (width: number) => Math.max(0, width - ROOMY);
  // Wide columns give way when that brings every column into view.
  const squeeze = (total - room) / widths.reduce((sum, width) => sum + slack(width), 0);
  const adjusted = (width: number) => {
    if (total <= room) return (width * room) / total;
    return squeeze <= 1 ? width - squeeze * slack(width) : width;
  };
  const edges = [0];
  for (const [at, { name }] of columns.entries())
    edges.push(edges[at]! + (dragged.get(name) ?? Math.floor(adjusted(widths[at]!))));
  return {
    edges,
    isFitted: (at) => fitted.has(columns[at]?.name ?? ''),
    resize: (name, width) => setDragged((old) => new Map(old).set(name, Math.max(NARROWEST / 2, width))),
  };
}
