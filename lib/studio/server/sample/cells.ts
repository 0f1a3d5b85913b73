import { findInText, type TextFinding } from '../../../core/detect';
import { FINDINGS_TYPE } from '../../../core/mask/findings-column';
import { actionFor, everyAction } from '../../../core/mask/policy';
import { type RowReader, rowReaders, type Stage } from '../../../core/run/stage';
import { type Column, lookUpColumn } from '../../../core/table/relation';
import type { Cell, Mark } from '../../protocol';
import { perColumns } from './stages';

const LONGEST_CELL = 2000;
/** Stands for a value that a run leaves as it is, or drops. */
const HIDDEN = '••••';

/** The stage's columns, and the findings column if there is one. */
export function shownColumns({ relation, pipeline: { privacy } }: Stage): Column[] {
  const name = privacy.mask === false ? undefined : privacy.findingsColumn;
  return [...relation.columns, ...(name === undefined ? [] : [{ name, type: FINDINGS_TYPE }])];
}

/** Reads the named columns, and the others that masking them takes. */
const readersOf = perColumns((stage, names) => {
  const { columns } = stage.relation;
  const { privacy } = stage.pipeline;
  if (names.some((name) => name === privacy.findingsColumn)) return rowReaders(stage);
  const subjects = everyAction(privacy).flatMap((action) => (action.type === 'shiftDate' && action.subject) || []);
  // The masker refuses to drop every column that it is given.
  const lasting = columns.find(
    (column) => !column.personal || actionFor(privacy, column.personal, column).type !== 'drop',
  );
  const needed = new Set([...names, ...subjects].map((name) => lookUpColumn(columns, name))).add(lasting);
  return rowReaders(
    stage,
    columns.filter((column) => needed.has(column)),
  );
});

export interface ShownRow {
  readonly number: number | null;
  /** By column name. */
  readonly cells: ReadonlyMap<string, Cell>;
}

/** Some cells, by their row's place. Unless `reveal` is set, every text in them comes from what a run would write. */
export async function readCells(
  stage: Stage,
  places: readonly number[],
  names: readonly string[],
  reveal: boolean,
): Promise<Map<number, ShownRow>> {
  if (places.length === 0) return new Map();
  const columns = shownColumns(stage).filter(({ name }) => names.includes(name));
  const { plain, masked } = readersOf(
    stage,
    columns.map(({ name }) => name),
  );
  const [trueRows, maskedRows] = [await plain.read(places), await masked.read(places)];
  const indexesIn = (reader: RowReader) =>
    columns.map(({ name }) => reader.columns.findIndex((other) => other.name === name));
  const [trueIndexes, maskedIndexes] = [indexesIn(plain), indexesIn(masked)];
  return new Map(
    [...trueRows].map(([place, { number, texts }]) => {
      const written = maskedRows.get(place)!.texts;
      const cells = columns.map((column, at) => {
        const cell = cellOf(stage, column, texts[trueIndexes[at]!], written[maskedIndexes[at]!], reveal);
        return [column.name, shortened(cell)] as const;
      });
      return [place, { number, cells: new Map(cells) }];
    }),
  );
}

type Text = string | null | undefined;

function cellOf(
  { pipeline: { privacy }, masker }: Stage,
  column: Column,
  truth: Text,
  masked: Text,
  reveal: boolean,
): Cell {
  const plain = (reveal ? (truth ?? masked) : masked) ?? null;
  if (!truth || privacy.mask === false || column.cleared) return plain;
  const mark = (entity: string, reason: string | undefined, text: string | null): Mark => {
    const action = actionFor(privacy, entity, column).type;
    const isHidden = !reveal && (action === 'keep' || (action === 'drop' && column.personal));
    return { text: isHidden ? HIDDEN : (text ?? ''), entity, action, reason };
  };
  if (column.personal) return [mark(column.personal, column.reason, plain)];
  if (column.type.kind !== 'string' || plain === null) return plain;

  const findings = findInText(masker.finder.detector, truth, {
    header: column.header ?? column.name,
    text: column.text,
  });
  if (findings.length === 0) return plain;
  const gaps = [{ end: 0 }, ...findings].map(({ end }, at) => truth.slice(end, findings[at]?.start));
  const fillings = reveal ? findings.map(({ start, end }) => truth.slice(start, end)) : between(gaps, plain);
  const marked = ({ type, reason }: TextFinding, text: string) => mark(type, reason, text);
  if (!fillings) return [marked(findings[0]!, plain)];
  return [gaps[0]!, ...findings.flatMap((finding, at) => [marked(finding, fillings[at]!), gaps[at + 1]!])];
}

/** What stands between the gaps in `text`, if it has them all in order. */
function between(gaps: readonly string[], text: string): string[] | undefined {
  if (!text.startsWith(gaps[0]!) || !text.endsWith(gaps.at(-1)!)) return undefined;
  let position = gaps[0]!.length;
  const fillings = [];
  for (const [at, gap] of gaps.slice(1).entries()) {
    const start = at === gaps.length - 2 ? text.length - gap.length : text.indexOf(gap, position);
    if (start < position) return undefined;
    fillings.push(text.slice(position, start));
    position = start + gap.length;
  }
  return fillings;
}

function shortened(cell: Cell): Cell {
  let room = LONGEST_CELL;
  const cut = (text: string) => {
    const kept = text.length > room ? `${text.slice(0, room)}…` : text;
    room -= text.length;
    return kept;
  };
  if (cell === null || typeof cell === 'string') return cell && cut(cell);
  return cell.flatMap((piece) => {
    if (room < 0) return [];
    return typeof piece === 'string' ? cut(piece) : { ...piece, text: cut(piece.text) };
  });
}
