import type { Comparison } from '../core/profile/compare';
import { coverage, figure, percent } from '../core/profile/figures';
import type { ColumnProfile, Insight, Profile } from '../core/profile/model';
import { counted, grouped } from '../core/wording';
import { type Cell, table } from './table';
import { printable, styled } from './terminal';

const BARS = '▁▂▃▄▅▆▇█';
const SPARK_WIDTH = 20;
const INSIGHTS_OF_A_KIND = 5;
const LONGEST_VALUE = 24;

/** The profile for a terminal: a line for each column, then the insights, where the eye lands. */
export function profileSummary(profile: Profile): string {
  const right = (text: string): Cell => ({ text, right: true });
  const lines = profile.columns.map((column): Cell[] => [
    column.name,
    { text: column.type, style: 'dim' },
    right(column.missingValuesCount ? percent(column.missingValuesCount, profile.sampleSize) : ''),
    right(grouped(column.distinctValuesCount)),
    { text: sparkline(column), style: 'green' },
    column.personal ? { text: `${column.personal}, not shown`, style: 'yellow' } : gist(column, profile.sampleSize),
  ]);
  const header = ['Column', 'Type', right('Missing'), right('Distinct'), 'Spread', 'Values'];
  const totals = `${coverage(profile)}, ${counted(profile.columns.length, 'column')}, ${counted(profile.duplicateRowsCount, 'duplicate row')}.`;
  return [table([header, ...lines]), totals, ...insightLines(profile.insights)].join('\n\n');
}

function sparkline({ measured, valueDistribution, mostCommonValues }: ColumnProfile): string {
  const bars = (measured === 'value' || measured === 'date' ? valueDistribution : mostCommonValues) ?? [];
  const counts = bars.slice(0, SPARK_WIDTH).map(({ count }) => count);
  const most = Math.max(...counts);
  return counts.map((count) => (count ? BARS[Math.ceil((count / most) * BARS.length) - 1] : ' ')).join('');
}

function gist({ measured, min, median, max, mostCommonValues = [] }: ColumnProfile, rows: number): string {
  if (min !== undefined && measured !== 'length') return `${figure(min)} to ${figure(max!)}, median ${figure(median!)}`;
  if (measured === 'length' && mostCommonValues[0]?.count === 1 && rows > 2)
    return `${min === max ? '' : `${min} to `}${counted(Number(max), 'character')}`;
  const cut = (text: string) =>
    text.length > LONGEST_VALUE ? `${[...text].slice(0, LONGEST_VALUE - 1).join('')}…` : text;
  return mostCommonValues
    .slice(0, 2)
    .map(({ value, count }) => `${cut(String(value))} ${percent(count, rows)}`)
    .join(', ');
}

function insightLines(insights: readonly Insight[]): string[] {
  const seen = new Map<string, number>();
  const shown = insights.filter(
    ({ kind }) => seen.set(kind, (seen.get(kind) ?? 0) + 1).get(kind)! <= INSIGHTS_OF_A_KIND,
  );
  const lines = shown.map(({ severity, title, detail, fix }) => {
    if (severity === 'info') return `${styled('dim', 'i')} ${printable(title)}`;
    const how = fix.steps ? [...new Set(fix.steps.map(({ Action }) => Action.Operation))].join(', ') : fix.rule;
    const advice = styled('dim', printable(`Fix: ${fix.summary} (${fix.sample ? `--sample ${fix.sample}` : how})`));
    return `${styled('yellow', '!')} ${styled('bold', printable(title))}\n  ${printable(detail)}\n  ${advice}`;
  });
  if (shown.length < insights.length)
    lines.push(`${grouped(insights.length - shown.length)} more like these are in --html and --json.`);
  return lines.length > 0 ? [lines.join('\n')] : [];
}

export function comparisonSummary({ changes, newInsights, clearedInsights }: Comparison): string {
  const lines = changes.map(({ column = '', subject, before, after }) => [column, subject, before, after]);
  const insights = [
    ...newInsights.map((title) => `${styled('yellow', 'New:')} ${printable(title)}`),
    ...clearedInsights.map((title) => `${styled('green', 'Cleared:')} ${printable(title)}`),
  ];
  const changed =
    lines.length > 0 ? table([['Column', 'Change', 'Before', 'After'], ...lines]) : 'Nothing notable changed.';
  return [changed, insights.join('\n')].filter(Boolean).join('\n\n');
}
