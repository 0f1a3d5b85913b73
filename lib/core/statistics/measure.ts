import type { Engine } from '../engine/engine';
import type { Column, Relation } from '../table/relation';
import type { ColumnStatistics } from './model';
import { PageFile } from './sorted-numbers';
import { summarise } from './summarise';
import { EMPTY_TALLY, type Tally } from './tally';
import { tallyNumbers } from './tally-numbers';
import { tallyTexts } from './tally-texts';
import { countValues, isCountedAsNumber } from './value-counts';

// Everything in this folder holds true values. A profile or a rule decides what may be shown.

/** Each column's tally, from a table of value counts. The sorted numbers go to `file`. */
export async function tallyColumns(
  engine: Engine,
  table: string,
  columns: readonly Column[],
  file: PageFile,
): Promise<Tally[]> {
  const areNumbers = columns.map(({ type }) => isCountedAsNumber(type));
  const numbers = areNumbers.includes(true) ? await tallyNumbers(engine, table, file) : undefined;
  const texts = areNumbers.includes(false) ? await tallyTexts(engine, table, columns) : undefined;
  return columns.map((_column, place) => numbers?.get(place) ?? texts?.get(place) ?? EMPTY_TALLY);
}

/** Every statistic of every column, exactly, from one scan and in bounded memory. */
export async function measure(
  engine: Engine,
  relation: Relation,
): Promise<{ rows: number; columns: ColumnStatistics[]; tallies: Tally[] }> {
  const { table, rows } = await countValues(engine, relation);
  const file = new PageFile(engine.scratch.file());
  const tallies = await tallyColumns(engine, table, relation.columns, file);
  await engine.run(`DROP TABLE ${table}`);
  const columns: ColumnStatistics[] = [];
  for (const [place, column] of relation.columns.entries())
    columns.push(await summarise(column, tallies[place]!, rows, file.read));
  file.remove();
  return { rows, columns, tallies };
}
