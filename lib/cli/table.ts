import stringWidth from 'string-width';
import { printable, type Style, styled } from './terminal';

export type Cell = string | { readonly text: string; readonly style?: Style; readonly right?: boolean };

const GAP = '  ';
const NARROWEST = 12;
const READABLE = 24;

const screenWidth = () => process.stdout.columns || Number.POSITIVE_INFINITY;

/** Lays out rows under a bold first row. On a terminal, the widest columns are cut until the table fits. */
export function table(rows: readonly (readonly Cell[])[]): string {
  const cells = rows.map((row) =>
    row.map((cell) => {
      const { text, style, right } = typeof cell === 'string' ? { text: cell, style: undefined, right: false } : cell;
      const safe = printable(text);
      return { text: safe, width: stringWidth(safe), style, right };
    }),
  );
  const natural = (cells[0] ?? []).map((_cell, at) =>
    cells.reduce((widest, row) => Math.max(widest, row[at]?.width ?? 0), 0),
  );
  const widths = fitted(natural, screenWidth());
  const lines = cells.map((row, line) =>
    row.map(({ text, width, style, right }, at) => {
      const room = widths[at]!;
      const shown = width > room ? cut(text, room) : text;
      const padding = ' '.repeat(room - (width > room ? stringWidth(shown) : width));
      const coloured = styled(line === 0 ? 'bold' : style, shown);
      return right ? padding + coloured : coloured + padding;
    }),
  );
  return lines.map((line) => line.join(GAP).trimEnd()).join('\n');
}

/** On a terminal, columns that do not fit go to further tables, each of which repeats the first column. */
export function foldedTable(rows: readonly (readonly Cell[])[]): string {
  const textOf = (cell: Cell) => (typeof cell === 'string' ? cell : cell.text);
  const needs = (at: number) =>
    rows.reduce((most, row) => Math.max(most, Math.min(READABLE, textOf(row[at]!).length)), 0) + GAP.length;
  const parts: number[][] = [];
  let used = 0;
  for (let at = 1; at < rows[0]!.length; at++) {
    if (at === 1 || used + needs(at) > screenWidth()) {
      parts.push([0]);
      used = needs(0);
    }
    parts.at(-1)!.push(at);
    used += needs(at);
  }
  return parts.map((part) => table(rows.map((row) => part.map((at) => row[at]!)))).join('\n\n');
}

function fitted(widths: readonly number[], room: number): number[] {
  const capped = (cap: number) => widths.map((width) => Math.min(width, cap));
  let cap = Math.min(
    room,
    widths.reduce((widest, width) => Math.max(widest, width), 0),
  );
  while (cap > NARROWEST && capped(cap).reduce((sum, width) => sum + width + GAP.length, -GAP.length) > room) cap--;
  return capped(cap);
}

function cut(text: string, room: number): string {
  const characters = [...text.slice(0, room * 2)].slice(0, room - 1);
  while (stringWidth(characters.join('')) >= room) characters.pop();
  return `${characters.join('')}…`;
}
