import { UserError } from '../errors';
import { isUpperBound, meets, tidied } from './condition';
import { LISTED_ROWS, type Measure, NO_ROWS, type RowTally, type RuleMeasures, verdictOn } from './measures';
import { type Condition, isGroup, onColumn, type Rule, type Rules, type Test } from './model';
import { withoutPersonalWording } from './personal-wording';
import { nameOf, printCheck } from './print';
import type { Outcome, RuleResult, RulesetResult, RulesReport, Status } from './report';
import { describeRule } from './sentence';
import { isRowCheck } from './types';
import { passedIn, share, type Tally } from './types/declaration';

const statusOf = (passed: boolean): Status => (passed ? 'SUCCEEDED' : 'FAILED');
const hasPassed = ({ status }: { status: Status }) => status === 'SUCCEEDED';
const firstRows = (rows: readonly number[]) => [...new Set(rows)].sort((a, b) => a - b).slice(0, LISTED_ROWS);

/** Merges the measures of every slice, given in the input's order. The run may publish if `status` is `SUCCEEDED`. */
export function judgeRules(rules: Rules, slices: readonly RuleMeasures[]): RulesReport {
  let sampleSize = 0;
  const offsets = slices.map(({ rows, numberedInWhole }) => {
    sampleSize += rows;
    return numberedInWhole ? 0 : sampleSize - rows;
  });
  let next = 0;
  const rulesetResults = rules.rulesets.map(({ name, description, rules }): RulesetResult => {
    const judged = rules.map((rule) => ({ rule, at: next++ })).filter(({ rule }) => !rule.disabled);
    const results = (isAnalyzer: boolean) =>
      judged
        .filter(({ rule }) => Boolean(rule.analyzer) === isAnalyzer)
        .map(({ rule, at }) => judgeRule(rule, at, slices, offsets));
    const ruleResults = results(false);
    const analyzerResults = results(true).map(({ name, value, message }) => ({ name, value, message }));
    return {
      name,
      description,
      status: statusOf(ruleResults.every((result) => hasPassed(result) || result.onFailure !== 'fail')),
      ruleResults,
      ...(analyzerResults.length > 0 && { analyzerResults }),
    };
  });
  return { version: '1.0', status: statusOf(rulesetResults.every(hasPassed)), sampleSize, rulesetResults };
}

function judgeRule(rule: Rule, at: number, all: readonly RuleMeasures[], allOffsets: readonly number[]): RuleResult {
  // A rule that is measured over buckets of its own is disabled in the other slices.
  const isMeasured = (_item: unknown, slice: number) => all[slice]!.rules[at]!.tests.length > 0;
  const [slices, offsets] = [all.filter(isMeasured), allOffsets.filter(isMeasured)];
  const { columns, personal = [] } = slices[0]!.rules[at]!;
  const outcomeOf = (test: Test, index: number) =>
    judgeTest(
      test,
      slices.map((slice) => slice.rules[at]!.tests[index]!),
      offsets,
    );
  const columnResults = columns?.map((name, index) => ({ name, ...outcomeOf(onColumn(rule.test, name), index) }));
  const name = nameOf(rule);
  const result = {
    ...(columnResults ? overColumns(columnResults) : outcomeOf(rule.test, 0)),
    description: describeRule(rule),
    definition: rule.definition ?? { Name: name, Dqdl: printCheck(rule) },
    labels: rule.labels,
    columnResults,
  };
  const { status } = result;
  return {
    ...withoutPersonalWording({ name, ...result }, rule, personal),
    status,
    onFailure: rule.onFailure ?? 'fail',
  };
}

function overColumns(results: readonly Outcome[]): Outcome {
  const status = statusOf(results.every(hasPassed));
  const { value, message } = results.length === 1 ? results[0]! : ({} as Partial<Outcome>);
  if (results[0]!.failedCount === undefined) return { status, value, message };
  const failedCount = results.reduce((sum, result) => sum + result.failedCount!, 0);
  return {
    status,
    value,
    message,
    failedCount,
    failedRows: firstRows(results.flatMap((result) => result.failedRows!)),
  };
}

function judgeTest(test: Test, measures: readonly Measure[], offsets: readonly number[]): Outcome {
  if (isGroup(test) && !test.eachRow) {
    const partResults = test.parts.map((part, at) => ({
      name: printCheck({ test: part }),
      ...judgeTest(
        part,
        measures.map((measure) => measure.parts![at]!),
        offsets,
      ),
    }));
    return {
      status: statusOf(test.join === 'and' ? partResults.every(hasPassed) : partResults.some(hasPassed)),
      partResults,
    };
  }
  const tally = measures[0]!.tally && mergedTally(measures, offsets);
  const failures = tally && { failedCount: tally.failed, failedRows: tally.failedRows };
  if (isGroup(test) || isRowCheck(test)) return { ...byThreshold(tally!, test.threshold), ...failures };

  const { verdict } = measures[0]!;
  if (verdict && measures.length > 1) {
    throw new UserError(
      `${test.type} of a personal or text column must be measured on the whole table, not in slices.`,
    );
  }
  const { passed, ...measured } =
    verdict ??
    verdictOn(
      test,
      measures.map(({ state = [] }) => state),
      tally ?? NO_ROWS,
    );
  return { status: statusOf(passed), ...measured, ...failures };
}

function mergedTally(measures: readonly Measure[], offsets: readonly number[]): RowTally {
  const sum = (count: keyof Tally) => measures.reduce((all, { tally }) => all + tally![count], 0);
  const failedRows = firstRows(measures.flatMap(({ tally }, at) => tally!.failedRows.map((row) => row + offsets[at]!)));
  return { rows: sum('rows'), missing: sum('missing'), failed: sum('failed'), failedRows };
}

/** A row with no value never counts against a threshold: it passes, except where few rows should. */
function byThreshold(tally: Tally, threshold?: Condition): Outcome {
  const passing = passedIn(tally) + (threshold && isUpperBound(threshold) ? 0 : tally.missing);
  const [first] = threshold?.operands ?? [];
  const unit = first?.kind === 'number' ? first.unit : undefined;
  const measured = unit === 'rows' ? passing : share(passing, tally.rows, unit ? 100 : 1);
  if (measured === undefined) return { status: 'SUCCEEDED', message: 'There are no rows to judge.' };
  const value = tidied(measured);
  return { status: statusOf(threshold ? meets(value, threshold) : tally.failed === 0), value };
}
