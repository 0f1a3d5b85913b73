import type { Dataset } from '../dataset';
import { identifier } from '../engine/sql';
import { formatCipher, textCipher } from '../mask/ciphers';
import { Keys } from '../mask/keys';
import { changeLeaves } from '../mask/nested';
import type { RunReport } from '../report/run-report';
import type { Session } from '../session';
import { isNested, STRING } from '../table/data-type';
import { findColumn, type Relation } from '../table/relation';
import type { OutputFormat } from '../write/spec';
import { writeFiles } from '../write/write-files';
import { reportRun } from './receipts';

export interface Revealing {
  /** The columns that `fpe` masked whole. Nothing in their values shows it. */
  readonly fpe: readonly string[];
  readonly format: OutputFormat;
}

/** Writes `data/`, with true values, below a private folder. */
export async function revealInto(
  session: Session,
  dataset: Dataset,
  { fpe, format }: Revealing,
  staging: string,
): Promise<RunReport> {
  const relation = revealed(session, dataset.relation, fpe);
  const { rows, ...result } = await writeFiles(session, relation, { format }, { staging, slice: 0 });
  return reportRun(dataset, [{ ...result, written: rows, added: 0, removed: 0, rejected: 0, masked: [] }]);
}

/** Opens every `encrypt` ciphertext, wherever it stands, and the named columns that `fpe` masked whole. */
function revealed({ engine, key }: Session, relation: Relation, fpeColumns: readonly string[]): Relation {
  const keys = new Keys(key);
  const openText = engine.textFunction(textCipher(keys).decrypt);
  const openFormat = engine.textFunction(formatCipher(keys).decrypt);
  const formatted = fpeColumns.map((name) => findColumn(relation.columns, name, '--fpe'));
  const values = relation.columns.map((column) => {
    const value = { sql: identifier(column.name), type: column.type };
    const isFormatted = formatted.includes(column);
    if (isFormatted && !isNested(column.type))
      return { sql: openFormat(`CAST(${value.sql} AS VARCHAR)`), type: STRING };
    const open = isFormatted ? openFormat : openText;
    return changeLeaves(value, (leaf) => (leaf.type.kind === 'string' ? { ...leaf, sql: open(leaf.sql) } : leaf));
  });
  const selected = relation.columns.map(({ name }, at) => `${values[at]!.sql} AS ${identifier(name)}`);
  return {
    sql: `SELECT ${selected.join(', ')} FROM (${relation.sql})`,
    columns: relation.columns.map(({ name }, at) => ({ name, type: values[at]!.type })),
  };
}
