import type { Engine } from '../engine/engine';
import { columnList, type Relation } from '../table/relation';
import type { Counts } from './model';

/** A column in which no two rows agree rules out duplicate rows. */
export const hasKey = (columns: readonly Counts[]): boolean =>
  columns.some((column) => column.duplicateValuesCount === 0 && column.missingValuesCount <= 1);

/** SQL for the values of `hash` that several rows share. Only those rows can be equal, and few need comparing in full. */
export const sharedHashes = (hash: string, rows: string): string =>
  `SELECT ${hash} AS hashed FROM ${rows} GROUP BY 1 HAVING count(*) > 1`;

/** A join of wider rows can take more memory than the engine has. */
const WIDEST_JOIN = 100;

/** Rows less distinct rows. Where they are narrow, only rows that share a hash are digested. */
export async function countDuplicateRows(engine: Engine, relation: Relation): Promise<number> {
  const { sql, columns } = relation;
  const repeatsIn = (rows: Relation) =>
    engine.count(`SELECT count(*) - count(DISTINCT digest) FROM (${rowDigests(rows)})`);
  if (columns.length > WIDEST_JOIN) return repeatsIn(relation);
  const hash = `hash(${columnList(columns)})`;
  const shared = await engine.materialize(sharedHashes(hash, `(${sql})`));
  const sharing = { columns, sql: `FROM (${sql}) WHERE ${hash} IN (SELECT hashed FROM ${shared})` };
  const duplicates = (await engine.count(`SELECT count(*) FROM ${shared}`)) && (await repeatsIn(sharing));
  await engine.run(`DROP TABLE ${shared}`);
  return duplicates;
}

/** SQL for a digest of each row, by which rows of any width are compared in little memory. */
export const rowDigests = ({ sql, columns }: Relation): string =>
  `SELECT md5(create_sort_key(row(${columnList(columns)}), 'ASC NULLS LAST')) AS digest FROM (${sql})`;
