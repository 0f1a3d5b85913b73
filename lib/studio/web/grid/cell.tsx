import type { Cell, Mark } from '../../protocol';

export const marksIn = (cell: Cell | undefined): Mark[] =>
  Array.isArray(cell) ? cell.filter((piece) => typeof piece !== 'string') : [];

export function textOf(cell: Cell | undefined): string {
  if (!cell || typeof cell === 'string') return cell ?? '';
  return cell.map((piece) => (typeof piece === 'string' ? piece : piece.text)).join('');
}

/** Line breaks and other control characters are made visible, so that a cell stays on one line and in one direction. */
const visible = (text: string) => text.replace(/\r?\n/g, ' ↵ ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '·');

/** Or trimming would seem to change nothing. */
const withPaddingShown = (text: string) => text.replace(/^ +| +$/g, (spaces) => '·'.repeat(spaces.length));

export function CellText({ cell }: { cell: Cell }) {
  if (cell === null || cell === '') return <span class="missing">{cell === null ? 'null' : 'empty'}</span>;
  if (typeof cell === 'string') return <bdi>{visible(withPaddingShown(cell))}</bdi>;
  return (
    <bdi>
      {cell.map((piece, at) =>
        typeof piece === 'string' ? (
          visible(piece)
        ) : (
          <mark key={at} class="finding" title={[piece.entity, piece.reason].filter(Boolean).join(': ')}>
            {visible(piece.text)}
          </mark>
        ),
      )}
    </bdi>
  );
}
