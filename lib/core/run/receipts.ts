import type { Settled } from '../dataset/survey';
import type { Profile } from '../profile/model';
import type { StepOutcome } from '../recipe/model';
import { type MaskedCount, REPORT_VERSION, type RowCounts, type RunReport, reportColumn } from '../report/run-report';
import { judgeRules } from '../rules/judge';
import type { RuleMeasures } from '../rules/measures';
import type { Rules } from '../rules/model';
import type { Column } from '../table/relation';
import { counted } from '../wording';

/** What one function did with its share of a run. */
export interface Receipt {
  readonly written: number;
  readonly added: number;
  readonly removed: number;
  readonly rejected: number;
  /** The output's columns, partition columns included. None if it wrote nothing. */
  readonly columns: readonly Column[];
  /** Paths below the staging folder. */
  readonly files: readonly string[];
  readonly masked: readonly MaskedCount[];
  readonly notes: readonly string[];
  readonly steps?: readonly StepOutcome[];
  /** Of the whole run. */
  readonly profile?: Profile;
  readonly checks?: { readonly rules: Rules; readonly measures: RuleMeasures };
}

const CELL_COUNT = /(?<=^|\), )(\d[\d,]*) cells?\b/;

export const NOTHING_DONE: Receipt = {
  written: 0,
  added: 0,
  removed: 0,
  rejected: 0,
  columns: [],
  files: [],
  masked: [],
  notes: [],
};

/** Merges the receipts of a run's slices and passes, in order. It fails if a row is unaccounted for. */
export function reportRun(settled: Settled, receipts: readonly Receipt[]): RunReport {
  const checks = receipts.flatMap((receipt) => receipt.checks ?? []);
  const rules =
    checks[0] &&
    judgeRules(
      checks[0].rules,
      checks.map(({ measures }) => measures),
    );
  const passed = !rules || rules.status === 'SUCCEEDED';
  const rows = countRows(settled, receipts);
  const masked = mergeMasked(receipts.flatMap((receipt) => receipt.masked));
  const findings: Record<string, number> = {};
  for (const { entity, count } of masked) findings[entity] = (findings[entity] ?? 0) + count;
  return {
    version: REPORT_VERSION,
    status: passed ? 'SUCCEEDED' : 'FAILED',
    rows: passed ? rows : { ...rows, written: 0, rejected: rows.rejected + rows.written },
    columns: (receipts.find(({ columns }) => columns.length > 0)?.columns ?? []).map(reportColumn),
    findings,
    masked,
    files: passed ? receipts.flatMap((receipt) => receipt.files).sort() : [],
    notes: [...new Set([...settled.notes, ...mergeNotes(receipts.flatMap((receipt) => receipt.notes))])],
    steps: mergeSteps(receipts),
    rules,
    profile: receipts.find(({ profile }) => profile)?.profile,
  };
}

function countRows(settled: Settled, receipts: readonly Receipt[]): RowCounts {
  const total = (count: Exclude<keyof RowCounts, 'read'>) => receipts.reduce((sum, receipt) => sum + receipt[count], 0);
  const rows = {
    read: settled.rows + settled.rejected,
    added: total('added'),
    written: total('written'),
    removed: total('removed'),
    rejected: total('rejected') + settled.rejected,
  };
  if (rows.read + rows.added === rows.written + rows.removed + rows.rejected) return rows;
  throw new Error(
    `Rows do not add up (${JSON.stringify(rows)}), so nothing was published. Did the input change during the run?`,
  );
}

/** Notes that differ only in a count of cells become one. */
function mergeNotes(notes: readonly string[]): string[] {
  const merged = new Map<string, { note: string; cells: number }>();
  for (const note of notes) {
    const key = note.replace(CELL_COUNT, '');
    const cells = Number(CELL_COUNT.exec(note)?.[1]?.replaceAll(',', '') ?? 0);
    merged.set(key, { note, cells: cells + (merged.get(key)?.cells ?? 0) });
  }
  return [...merged.values()].map(({ note, cells }) => note.replace(CELL_COUNT, counted(cells, 'cell')));
}

function mergeMasked(counts: readonly MaskedCount[]): MaskedCount[] {
  const merged = new Map<string, MaskedCount>();
  for (const entry of counts) {
    const key = JSON.stringify([entry.column, entry.entity, entry.action]);
    merged.set(key, { ...entry, count: entry.count + (merged.get(key)?.count ?? 0) });
  }
  return [...merged.values()];
}

function mergeSteps(receipts: readonly Receipt[]): StepOutcome[] | undefined {
  if (!receipts.some(({ steps }) => steps)) return undefined;
  const merged = new Map<number, StepOutcome>();
  for (const outcome of receipts.flatMap(({ steps }) => steps ?? [])) {
    const total = (count: 'added' | 'removed' | 'nulled') => outcome[count] + (merged.get(outcome.step)?.[count] ?? 0);
    merged.set(outcome.step, { ...outcome, added: total('added'), removed: total('removed'), nulled: total('nulled') });
  }
  return [...merged.values()];
}
