import { classifyColumns, createDetector, findInText, surveyPrivacy } from '../detect';
import type { Detector, PrivacySurvey } from '../detect/model';
import type { Engine } from '../engine/engine';
import { identifier } from '../engine/sql';
import { DEFAULT_REDACTION } from '../mask/actions/declaration';
import type { Pipeline } from '../spec/pipeline';
import type { ColumnStatistics } from '../statistics/model';
import { isNested, STRING } from '../table/data-type';
import type { Column, Relation } from '../table/relation';
import type { ColumnProfile } from './model';

const LONGEST_SHOWN = 1000;

/** Text that is not personal as a whole, so its values are searched and may be shown. */
export const isOpenText = ({ type, personal }: Column): boolean => type.kind === 'string' && !personal;

/** Decides what a profile may show. It redacts whatever action the pipeline takes, even with masking off. */
export class Discretion {
  readonly detector: Detector;

  constructor(private readonly privacy: Pipeline['privacy']) {
    this.detector = createDetector(privacy);
  }

  /** Surveys the columns that a run leaves unmasked, since their values may be personal all the same. */
  survey(engine: Engine, relation: Relation): Promise<PrivacySurvey> {
    const columns = this.unjudged(relation.columns);
    return surveyPrivacy(engine, { ...relation, columns }, { columns }, this.detector);
  }

  /** Marks those columns, from the surveys of all slices in their order. */
  classified(columns: readonly Column[], surveys: readonly PrivacySurvey[]): Column[] {
    const verdicts = classifyColumns(this.unjudged(columns), surveys, this.privacy);
    const judged = new Map(verdicts.map((column) => [column.name, column]));
    return columns.map((column) => judged.get(column.name) ?? column);
  }

  /** What to count. A personal column becomes text, so that its statistics are of lengths. */
  static measurable({ sql, columns }: Relation): Relation {
    const isRecast = ({ personal, type }: Column) => personal && !isNested(type);
    const selected = columns.map((column) => {
      // A recipe's edits can hide a finding, so edited text is read from its masked twin.
      const value = identifier(column.maskedTwin ?? column.name);
      return `${isRecast(column) ? `CAST(${value} AS VARCHAR)` : value} AS ${identifier(column.name)}`;
    });
    return {
      sql: `SELECT ${selected} FROM (${sql})`,
      columns: columns.map((column) => (isRecast(column) ? { ...column, type: STRING } : column)),
    };
  }

  /** A text of a column that is not personal, with its findings redacted, cut to a readable length. */
  shown(column: Column, text: string): string {
    const findings = findInText(this.detector, text, { header: column.header ?? column.name, text: column.text });
    const start = text.slice(0, LONGEST_SHOWN).replace(/[\ud800-\udbff]$/, '');
    const within = findings.filter((finding) => finding.start < start.length);
    const kept = [{ end: 0 }, ...within].map(({ end }, at) => start.slice(end, within[at]?.start));
    return kept.join(DEFAULT_REDACTION) + (start.length < text.length ? '…' : '');
  }

  disclosed(column: Column, { mostCommonValues, ...statistics }: ColumnStatistics): ColumnProfile {
    if (column.personal) {
      const kept =
        column.type.kind === 'string' ? { ...statistics, mostCommonShapes: undefined } : countsOnly(statistics);
      return { ...kept, personal: column.personal };
    }
    if (column.type.kind !== 'string') return { ...statistics, mostCommonValues };
    // One-off values that only fill up the list say little, and may be names typed among labels, so they get the full search.
    const hasMore = statistics.distinctValuesCount > (mostCommonValues?.length ?? 0);
    const shown = mostCommonValues?.map(({ value, count }) => ({
      value: this.shown(
        hasMore && count === 1 && column.text === 'labels' ? { ...column, text: 'prose' } : column,
        String(value),
      ),
      count,
    }));
    return { ...statistics, mostCommonValues: shown };
  }

  private unjudged(columns: readonly Column[]): Column[] {
    return columns.filter((column) => !column.personal && (this.privacy.mask === false || column.cleared));
  }
}

/** All that is shown of a number or date that proved personal only after it was counted. A new statistic stays out. */
const COUNTS = [
  'name',
  'type',
  'missingValuesCount',
  'validValuesCount',
  'distinctValuesCount',
  'uniqueValuesCount',
  'duplicateValuesCount',
  'entropy',
] as const;

const countsOnly = (statistics: ColumnStatistics) =>
  Object.fromEntries(COUNTS.map((field) => [field, statistics[field]])) as Pick<
    ColumnStatistics,
    (typeof COUNTS)[number]
  >;
