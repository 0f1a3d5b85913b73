// biome-ignore-all lint/a11y: the grid takes the focus and the keys for all its cells, and a real table cannot be virtualised.
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Profile } from '../../../core/profile/model';
import { grouped } from '../../../core/wording';
import type { Grid } from '../../protocol';
import { showCellMenu, showColumnMenu } from '../recipe/column-menu';
import { copy } from '../ui/code-block';
import { selectedColumn, sidePanel } from '../view';
import { CellText, textOf } from './cell';
import { ColumnHeader } from './header';
import type { Pages } from './pages';
import { useWidths } from './widths';

// These three are also in grid.css.
const [ROW_HEIGHT, HEADER_HEIGHT, NUMBER_WIDTH] = [30, 92, 64];
const SPARE_ROWS = 8;
export const HEADER_ROW = -1;

const range = (from: number, to: number) => Array.from({ length: Math.max(0, to - from) }, (_unused, at) => from + at);
const within = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));
const idOf = (row: number, column: number) => `cell-${row + 1}-${column}`;

interface TableProps {
  readonly grid: Grid;
  readonly pages: Pages;
  readonly profile?: Profile;
  readonly activeRow: number;
  onActiveRow(row: number): void;
}

/** Only the rows and columns in view are in the page. */
export function GridTable({ grid: { columns, rowCount }, pages, profile, activeRow, onActiveRow }: TableProps) {
  const element = useRef<HTMLDivElement>(null);
  const [port, setPort] = useState({ top: 0, left: 0, width: 0, height: 0 });
  const measure = () => {
    const { scrollTop: top, scrollLeft: left, clientWidth, clientHeight } = element.current!;
    setPort({ top, left, width: clientWidth - NUMBER_WIDTH, height: clientHeight - HEADER_HEIGHT });
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);

  const firstRow = within(Math.floor(port.top / ROW_HEIGHT) - SPARE_ROWS, 0, rowCount);
  const endRow = within(Math.ceil((port.top + port.height) / ROW_HEIGHT) + SPARE_ROWS, firstRow, rowCount);
  const { edges, isFitted, resize } = useWidths(columns, pages, firstRow, port.width);
  const shown = range(0, columns.length).filter(
    (at) => edges[at + 1]! > port.left - port.width / 2 && edges[at]! < port.left + port.width * 1.5,
  );
  const [firstColumn = 0, lastColumn = 0] = [shown[0], shown.at(-1)];
  useEffect(
    () => pages.want([firstRow, endRow], [firstColumn, lastColumn]),
    [firstRow, endRow, firstColumn, lastColumn],
  );
  const activeColumn = columns.findIndex(({ name }) => name === selectedColumn.value);

  const scrollTo = (row: number, column: number) => {
    const view = element.current!;
    if (column >= 0) view.scrollLeft = within(view.scrollLeft, edges[column + 1]! - port.width, edges[column]!);
    if (row >= 0) view.scrollTop = within(view.scrollTop, (row + 1) * ROW_HEIGHT - port.height, row * ROW_HEIGHT);
  };
  const touched = columns.findIndex(({ change }) => change);
  const target = touched >= 0 ? touched : activeColumn;
  useEffect(() => {
    if (port.width === 0) return;
    // A new column is seen best beside the one that it was made from.
    if (touched > 0) scrollTo(HEADER_ROW, touched - 1);
    scrollTo(HEADER_ROW, target);
  }, [touched, activeColumn, port.width > 0, isFitted(target)]);

  const select = (row: number, column: number) => {
    selectedColumn.value = columns[column]!.name;
    onActiveRow(row);
    scrollTo(row, column);
  };
  const showMenuOf = (row: number, column: number) => {
    const { cell } = pages.cellAt(row, column) ?? {};
    const anchor = document.getElementById(idOf(row, column)) ?? element.current!;
    if (cell === undefined) showColumnMenu(columns[column]!, anchor);
    else showCellMenu(columns[column]!, cell, anchor);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const column = Math.max(0, activeColumn);
    const isCommand = event.ctrlKey || event.metaKey;
    const page = Math.floor(port.height / ROW_HEIGHT);
    const far = isCommand ? rowCount : 0;
    const move = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, activeColumn < 0 ? 0 : 1],
      PageUp: [-page, 0],
      PageDown: [page, 0],
      Home: [-far, -columns.length],
      End: [far, columns.length],
    }[event.key];
    if (move)
      select(within(activeRow + move[0]!, HEADER_ROW, rowCount - 1), within(column + move[1]!, 0, columns.length - 1));
    else if (event.key === 'Enter') showMenuOf(activeRow, column);
    else if (isCommand && event.key === 'c' && getSelection()?.isCollapsed)
      void copy(textOf(pages.cellAt(activeRow, column)?.cell));
    else return;
    event.preventDefault();
  };

  const isInView =
    shown.includes(activeColumn) && (activeRow === HEADER_ROW || (activeRow >= firstRow && activeRow < endRow));
  const cellProps = (row: number, column: number, kind: string) => ({
    id: idOf(row, column),
    'aria-colindex': column + 2,
    class: `${kind} ${column === activeColumn ? (row === activeRow ? 'chosen active' : 'chosen') : ''}`,
    style: { left: `${NUMBER_WIDTH + edges[column]!}px`, width: `${edges[column + 1]! - edges[column]!}px` },
  });
  const width = `${NUMBER_WIDTH + edges.at(-1)!}px`;

  return (
    <div
      ref={element}
      class="grid"
      role="grid"
      aria-label="Sample"
      aria-readonly="true"
      aria-busy={pages.isLoading}
      aria-rowcount={rowCount + 1}
      aria-colcount={columns.length + 1}
      aria-activedescendant={isInView ? idOf(activeRow, activeColumn) : undefined}
      tabIndex={0}
      onScroll={measure}
      onKeyDown={onKeyDown}
    >
      <div class="grid-head" role="row" aria-rowindex={1} style={{ width }}>
        <div class="row-number" role="columnheader" aria-colindex={1}>
          Row
        </div>
        {shown.map((at) => (
          <div
            key={columns[at]!.name}
            role="columnheader"
            {...cellProps(HEADER_ROW, at, `grid-column ${columns[at]!.change ?? ''}`)}
            onClick={() => {
              select(HEADER_ROW, at);
              sidePanel.value = 'Column';
            }}
            onContextMenu={(event) => {
              event.preventDefault();
              showColumnMenu(columns[at]!, event.currentTarget);
            }}
          >
            <ColumnHeader
              column={columns[at]!}
              profile={profile}
              onResize={(size) => resize(columns[at]!.name, size)}
            />
          </div>
        ))}
      </div>
      <div class="grid-body" role="rowgroup" style={{ width, height: `${rowCount * ROW_HEIGHT}px` }}>
        {range(firstRow, endRow).map((index) => {
          const row = pages.rowAt(index);
          return (
            <div
              key={index}
              class="grid-row"
              role="row"
              aria-rowindex={index + 2}
              style={{ top: `${index * ROW_HEIGHT}px` }}
            >
              <div class={`row-number ${row?.change ?? ''}`} role="rowheader" aria-colindex={1}>
                {row?.number ? grouped(row.number) : row ? '+' : '…'}
              </div>
              {shown.map((at) => {
                const { isNumber, change } = columns[at]!;
                const { cell, before } = pages.cellAt(index, at) ?? {};
                const state =
                  row?.change ?? (before !== undefined ? 'changed' : change === 'changed' ? '' : (change ?? ''));
                return (
                  <div
                    key={at}
                    role="gridcell"
                    {...cellProps(index, at, `grid-cell ${state} ${isNumber ? 'figure' : ''}`)}
                    onClick={() => select(index, at)}
                    onContextMenu={(event) => {
                      event.preventDefault();
                      select(index, at);
                      showMenuOf(index, at);
                    }}
                  >
                    {before !== undefined && (
                      <del>
                        <CellText cell={before} />
                      </del>
                    )}
                    {cell !== undefined && <CellText cell={cell} />}
                  </div>
                );
              })}
            </div>
          );
        })}
      </div>
    </div>
  );
}
