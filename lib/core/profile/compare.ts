import { lookUpColumn } from '../table/relation';
import { grouped } from '../wording';
import { driftBetween } from './drift';
import { figure, percent } from './figures';
import type { ColumnProfile, Insight, Profile } from './model';

const NOTABLE_DRIFT = 0.1;
const NOTABLE_MISSING_SHARE = 0.01;
const NOTABLE_DISTINCT_RATIO = 1.5;

interface Change {
  /** Absent for a change to the whole dataset. */
  readonly column?: string;
  readonly kind:
    | 'rows'
    | 'duplicateRows'
    | 'added'
    | 'removed'
    | 'type'
    | 'personal'
    | 'missing'
    | 'distinct'
    | 'values'
    | 'range';
  /** What changed, and how it stood in each dataset, for people to read. */
  readonly subject: string;
  readonly before: string;
  readonly after: string;
}

export interface Comparison {
  readonly changes: readonly Change[];
  /** Titles of the insights that only one of the datasets has. */
  readonly newInsights: readonly string[];
  readonly clearedInsights: readonly string[];
}

/** What changed from one profile to another. Columns are matched by name. */
export function compareProfiles(before: Profile, after: Profile): Comparison {
  const count = (kind: Change['kind'], subject: string, field: 'totalRows' | 'duplicateRowsCount'): Change => ({
    kind,
    subject,
    before: grouped(before[field]),
    after: grouped(after[field]),
  });
  const changes: Change[] = [
    count('rows', 'rows', 'totalRows'),
    count('duplicateRows', 'duplicate rows', 'duplicateRowsCount'),
    ...before.columns
      .filter(({ name }) => !lookUpColumn(after.columns, name))
      .map(
        ({ name, type }): Change => ({ column: name, kind: 'removed', subject: 'removed', before: type, after: '' }),
      ),
    ...after.columns.flatMap((column): Change[] => {
      const earlier = lookUpColumn(before.columns, column.name);
      if (!earlier) return [{ column: column.name, kind: 'added', subject: 'added', before: '', after: column.type }];
      return changesTo(earlier, column, before.sampleSize, after.sampleSize);
    }),
  ];
  return {
    changes: changes.filter((change) => change.before !== change.after),
    newInsights: onlyIn(after.insights, before.insights),
    clearedInsights: onlyIn(before.insights, after.insights),
  };
}

function changesTo(before: ColumnProfile, after: ColumnProfile, rowsBefore: number, rowsAfter: number): Change[] {
  const changes: Change[] = [];
  const note = (kind: Change['kind'], subject: string, text: (column: ColumnProfile, rows: number) => string) =>
    changes.push({
      column: after.name,
      kind,
      subject,
      before: text(before, rowsBefore),
      after: text(after, rowsAfter),
    });
  note('type', 'type', ({ type }) => type);
  note('personal', 'personal data', ({ entity }) => entity?.entityTypes.join(', ') ?? 'none');

  const missing = [before.missingValuesCount / rowsBefore, after.missingValuesCount / rowsAfter] as const;
  if (Math.abs(missing[0] - missing[1]) >= NOTABLE_MISSING_SHARE || (missing[0] === 0) !== (missing[1] === 0))
    note('missing', 'missing', (column, rows) => percent(column.missingValuesCount, rows));

  // More rows bring more values, up to the same ratio.
  const growth = after.distinctValuesCount / before.distinctValuesCount;
  const expected = [1, rowsAfter / rowsBefore];
  const isComplete = (column: ColumnProfile) => column.mostCommonValues?.length === column.distinctValuesCount;
  const isLabels = after.measured === 'length' && isComplete(before) && isComplete(after);
  const slack = isLabels ? 1 : NOTABLE_DISTINCT_RATIO;
  if (isLabels || growth > slack * Math.max(...expected) || growth < Math.min(...expected) / slack)
    note('distinct', 'distinct values', (column) => grouped(column.distinctValuesCount));

  const drift = driftBetween(before, after);
  if (drift && drift.distance >= NOTABLE_DRIFT) {
    changes.push({
      column: after.name,
      kind: 'values',
      subject: drift.subject,
      before: drift.before,
      after: drift.after,
    });
  }
  if (
    before.measured === 'value' &&
    after.measured === 'value' &&
    before.range !== undefined &&
    after.range !== undefined
  ) {
    const shift = Math.max(
      Math.abs(Number(after.min) - Number(before.min)),
      Math.abs(Number(after.max) - Number(before.max)),
    );
    if (shift > before.range / 2) note('range', 'range', ({ min, max }) => `${figure(min!)} to ${figure(max!)}`);
  }
  return changes;
}

function onlyIn(insights: readonly Insight[], others: readonly Insight[]): string[] {
  const keyOf = ({ kind, column }: Insight) => `${kind} ${column?.toLowerCase()}`;
  const shared = new Set(others.map(keyOf));
  return insights.filter((insight) => !shared.has(keyOf(insight))).map((insight) => insight.title);
}
