import { coverage, percent } from '../../profile/figures';
import { findingOf } from '../../rules/finding';
import { counted, grouped, listed } from '../../wording';
import type { ReportContents } from '../contents';
import { Icon, PairList, type Pairs } from '../parts';
import { ruleResults } from './rules';

const FAILURES_NAMED = 3;

function tallyOf({ profile, rules, run }: ReportContents) {
  const results = rules ? ruleResults(rules) : [];
  const failed = results.filter(({ status }) => status === 'FAILED');
  const stopping = failed.filter(({ onFailure }) => onFailure === 'fail');
  const faults = profile?.insights.filter(({ severity }) => severity === 'warning').length ?? 0;
  const masked = (run?.masked ?? []).reduce((sum, { action, count }) => sum + (action === 'keep' ? 0 : count), 0);
  return { results, failed, stopping, faults, masked };
}

/** The outcome in a few words. */
export function headlineOf(contents: ReportContents): { tone: 'good' | 'warning' | 'bad'; text: string } {
  const { run, rules } = contents;
  const { failed, stopping, faults } = tallyOf(contents);
  const rulesFailed = `${counted(stopping.length, 'rule')} failed`;
  if (run?.status === 'FAILED')
    return { tone: 'bad', text: `${stopping.length > 0 ? rulesFailed : 'The run failed'}, so nothing was published` };
  if (stopping.length > 0) return { tone: 'bad', text: rulesFailed };
  const concerns = faults + failed.length;
  const tone = concerns > 0 || run?.rows.rejected ? 'warning' : 'good';
  const toLookAt = concerns > 0 ? `${counted(concerns, 'thing')} to look at` : undefined;
  if (run) {
    const extras = [run.rows.rejected ? `${grouped(run.rows.rejected)} set aside` : [], toLookAt ?? []].flat();
    return {
      tone,
      text: `${counted(run.rows.written, 'row')} published${extras.length > 0 ? `, with ${listed(extras)}` : ''}`,
    };
  }
  return { tone, text: toLookAt ?? (rules ? 'Every rule passed' : 'Nothing looks wrong') };
}

function figuresOf(contents: ReportContents): Pairs {
  const { run, profile } = contents;
  const { results, failed, masked } = tallyOf(contents);
  const passed = [
    'Rules passed',
    results.length > 0 && `${grouped(results.length - failed.length)} of ${grouped(results.length)}`,
  ] as const;
  if (run) {
    const { read, added, removed, rejected, written } = run.rows;
    return [
      ['Rows read', grouped(read)],
      ['Added', added > 0 && grouped(added)],
      ['Removed', grouped(removed)],
      ['Set aside', grouped(rejected)],
      ['Written', grouped(written)],
      ['Findings masked', grouped(masked)],
      passed,
    ];
  }
  if (!profile) return [passed];
  const { sampleSize, columns, duplicateRowsCount } = profile;
  const missing = columns.reduce((sum, column) => sum + column.missingValuesCount, 0);
  return [
    [profile.sample ? 'Rows sampled' : 'Rows', grouped(sampleSize)],
    ['Columns', grouped(columns.length)],
    ['Missing cells', percent(missing, sampleSize * columns.length)],
    ['Duplicate rows', grouped(duplicateRowsCount)],
    ['Personal columns', grouped(columns.filter(({ entity }) => entity).length)],
    passed,
  ];
}

export function Verdict({ contents }: { contents: ReportContents }) {
  const { subject, profile, run } = contents;
  const { tone, text } = headlineOf(contents);
  const { stopping } = tallyOf(contents);
  const scope =
    profile &&
    (profile.sample ? `${coverage(profile)} were profiled` : `Every ${run ? 'written ' : ''}row was profiled`);
  const output =
    run?.status === 'SUCCEEDED' && `${counted(run.columns.length, 'column')} in ${counted(run.files.length, 'file')}`;
  return (
    <>
      <div class={`verdict ${tone}`}>
        <Icon tone={tone} />
        <div>
          <h1>{text}</h1>
          <p class="muted">{[subject, output, scope].filter(Boolean).join(' · ')}</p>
          {stopping.length > 0 && (
            <ul>
              {stopping.slice(0, FAILURES_NAMED).map((result) => (
                <li key={result.name}>
                  <a href="#rules">{result.name}</a>{' '}
                  <span class="muted">
                    {result.failedCount ? `fails in ${counted(result.failedCount, 'row')}` : `(${findingOf(result)})`}
                  </span>
                </li>
              ))}
            </ul>
          )}
        </div>
      </div>
      <PairList class="panel figures" pairs={figuresOf(contents)} />
    </>
  );
}
