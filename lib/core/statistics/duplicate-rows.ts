import type { Engine } from '../engine/engine';
import { columnList, type Relation } from '../table/relation';
import type { Counts } from './model';

/** A column in which no two rows agree rules out duplicate rows. */
export const hasKey = (columns: readonly Counts[]): boolean =>
  columns.some((column) => column.duplicateValuesCount === 0 && column.missingValuesCount <= 1);

/** Rows less distinct rows. Only rows that share a hash are digested. */
export async function countDuplicateRows(engine: Engine, { sql, columns }: Relation): Promise<number> {
  const cells = columnList(columns);
  const shared = await engine.materialize(
    `SELECT hash(${cells}) AS hashed, count(*) AS n FROM (${sql}) GROUP BY 1 HAVING count(*) > 1`,
  );
  const suspects = await engine.count(`SELECT sum(n) FROM ${shared}`);
  const sharing = { columns, sql: `FROM (${sql}) WHERE hash(${cells}) IN (SELECT hashed FROM ${shared})` };
  const duplicates =
    suspects && suspects - (await engine.count(`SELECT count(DISTINCT digest) FROM (${rowDigests(sharing)})`));
  await engine.run(`DROP TABLE ${shared}`);
  return duplicates;
}

/** SQL for a digest of each row, by which rows of any width are compared in little memory. */
export const rowDigests = ({ sql, columns }: Relation): string =>
  `SELECT md5(create_sort_key(row(${columnList(columns)}), 'ASC NULLS LAST')) AS digest FROM (${sql})`;
