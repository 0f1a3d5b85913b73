import { type DataType, STRING } from '../../table/data-type';
import { lookUpColumn } from '../../table/relation';
import { BOOLEAN, DOUBLE } from '../../values/sql';
import { operation } from '../declaration';
import { column, integer } from '../parameters';
import type { Field } from '../run/field';
import type { Frame } from '../run/frame';
import { cast, dataType, typeNamed } from '../sql/casts';
import { fromColumn, inPlace, SOURCE, SOURCES, TARGET } from './builders';
import { sort } from './sort';

/** `place` gives the index among the other columns. */
function move(frame: Frame, name: string, place: (others: readonly Field[], moved: Field) => number): void {
  const moved = frame.field(name);
  const others = frame.fields.filter((field) => field !== moved);
  frame.fields = others.toSpliced(place(others, moved), 0, moved);
}

const moveBeside = (help: string, offset: number) =>
  operation({
    help,
    parameters: { ...SOURCE, targetColumn: column() },
    apply(frame, { sourceColumn, targetColumn }) {
      const target = frame.field(targetColumn);
      move(frame, sourceColumn, (others, moved) =>
        moved === target ? frame.fields.indexOf(moved) : others.indexOf(target) + offset,
      );
    },
  });

const castTo = (help: string, type: DataType) =>
  inPlace(help, (value, _parameters, frame) => cast(frame, value, type), { flow: 'parse' });

export const COLUMNS = {
  changeDataType: inPlace(
    'Converts a column. A cell that does not fit becomes null, and a fraction is cut off to make a whole number.',
    (value, { columnDataType }, frame) => cast(frame, value, typeNamed(columnDataType)),
    { parameters: { columnDataType: dataType("One of these, or any of Athena's types.") }, flow: 'parse' },
  ),
  delete: operation({
    help: 'Removes columns.',
    parameters: SOURCES,
    apply: (frame, { sourceColumns }) => frame.drop(frame.fieldsNamed(sourceColumns)),
  }),
  duplicate: fromColumn('Copies a column.', (value) => value, { flow: 'carry' }),
  rename: operation({
    help: 'Renames a column.',
    parameters: { ...SOURCE, ...TARGET },
    apply(frame, { sourceColumn, targetColumn }) {
      const source = frame.field(sourceColumn);
      const others = frame.fields.filter((field) => field !== source);
      if (lookUpColumn(others, targetColumn))
        throw frame.fault(`there is a column "${targetColumn}" already. Delete or rename it first.`);
      frame.fields = frame.fields.with(frame.fields.indexOf(source), frame.named(source, targetColumn));
    },
  }),
  moveAfter: moveBeside('Moves a column to the right of another.', 1),
  moveBefore: moveBeside('Moves a column to the left of another.', 0),
  moveToEnd: operation({
    help: 'Makes a column the last.',
    parameters: SOURCE,
    apply: (frame, { sourceColumn }) => move(frame, sourceColumn, (others) => others.length),
  }),
  moveToIndex: operation({
    help: 'Moves a column to a given place.',
    parameters: { ...SOURCE, targetIndex: integer('The first place is 0.') },
    apply: (frame, { sourceColumn, targetIndex }) => move(frame, sourceColumn, () => targetIndex),
  }),
  moveToStart: operation({
    help: 'Makes a column the first.',
    parameters: SOURCE,
    apply: (frame, { sourceColumn }) => move(frame, sourceColumn, () => 0),
  }),
  sort,
  toBooleanColumn: castTo('Converts a column to boolean.', BOOLEAN),
  toDoubleColumn: castTo('Converts a column to double.', DOUBLE),
  toNumberColumn: castTo('Converts a column to double.', DOUBLE),
  toStringColumn: castTo('Converts a column to text.', STRING),
};
