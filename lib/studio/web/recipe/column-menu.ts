import { Search, ShieldCheck } from 'lucide-preact';
import type { Cell, GridColumn } from '../../protocol';
import { textOf } from '../grid/cell';
import { saveSetting } from '../project';
import { copy } from '../ui/code-block';
import { type MenuItem, showMenu } from '../ui/dialog';
import type { Values } from '../ui/parameter-values';
import { screen, selectedColumn } from '../view';
import { startStep } from './drafts';
import { openPalette } from './palette';

const LONGEST_FILTER = 200;

const item = (label: string, operation: string, preset?: Values): MenuItem => ({
  label,
  run: () => startStep(operation, preset),
});

const FOR_TEXT = [
  item('Capital case', 'CAPITAL_CASE'),
  item('Upper case', 'UPPER_CASE'),
  item('Lower case', 'LOWER_CASE'),
  item('Trim spaces', 'REMOVE_COMBINED', { removeLeadingAndTrailingWhitespace: true }),
  item('Replace text', 'REPLACE_TEXT'),
  item('Add a prefix', 'ADD_PREFIX'),
  item('Take the last characters', 'RIGHT'),
  item('Split', 'SPLIT_COLUMN_SINGLE_DELIMITER'),
];
const FOR_NUMBERS = [item('Round', 'ROUND'), item('Multiply', 'MULTIPLY'), item('Flag outliers', 'FLAG_OUTLIERS')];
const FOR_DATES = [item('Format the date', 'FORMAT_DATE'), item('Take the year', 'YEAR'), item('Add time', 'DATE_ADD')];
const FOR_ROWS = [
  item('Filter rows', 'REMOVE_VALUES'),
  item('Sort', 'SORT'),
  item('Fill missing values', 'FILL_WITH_CUSTOM'),
  item('Remove duplicates', 'REMOVE_DUPLICATES'),
];

function suitedTo({ type, isNumber }: GridColumn): MenuItem[] {
  if (type === 'string') return FOR_TEXT;
  if (type === 'date' || type === 'timestamp') return FOR_DATES;
  if (type.startsWith('array')) return [item('Unnest', 'UNNEST_ARRAY')];
  if (type.startsWith('struct')) return [item('Unnest', 'UNNEST_STRUCT')];
  return isNumber ? FOR_NUMBERS : [];
}

/** A masked cell's text is not its value, and a long or nested one makes no filter. */
function filtersBy({ name, type }: GridColumn, cell: Cell): MenuItem[] {
  const filter = (label: string, condition: string, ...values: string[]): MenuItem => ({
    label,
    run: () => startStep('REMOVE_VALUES', {}, { condition, column: name, values }),
  });
  if (!cell) return [filter('Remove rows where it is missing', 'IS_MISSING')];
  if (typeof cell !== 'string' || cell.length > LONGEST_FILTER || type.includes('<')) return [];
  return [filter('Keep only rows with this value', 'IS_NOT', cell), filter('Remove rows with this value', 'IS', cell)];
}

export function showCellMenu(column: GridColumn, cell: Cell, anchor: Element): void {
  showMenu(`Menu of a cell of ${column.name}`, anchor, [
    filtersBy(column, cell),
    [
      { label: 'Copy', run: () => copy(textOf(cell)) },
      { label: 'Change the column…', run: () => showColumnMenu(column, anchor) },
    ],
  ]);
}

export function showColumnMenu(column: GridColumn, anchor: Element): void {
  const { name } = column;
  selectedColumn.value = name;
  const mask = async () => {
    if (await saveSetting(`Mask ${name}`, ['privacy', 'columns', name], { type: 'redact' })) screen.value = 'Privacy';
  };
  showMenu(`Menu of ${name}`, anchor, [
    [
      item('Rename', 'RENAME', { targetColumn: name }),
      item('Change type', 'CHANGE_DATA_TYPE'),
      item('Duplicate', 'DUPLICATE'),
      item('Delete', 'DELETE'),
    ],
    suitedTo(column),
    FOR_ROWS,
    [
      { label: 'Mask the whole column', icon: ShieldCheck, run: mask },
      { label: 'All operations…', icon: Search, run: openPalette },
    ],
  ]);
}
