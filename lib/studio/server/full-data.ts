import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { profileDataset, profileRelation } from '../../core/profile';
import type { Profile } from '../../core/profile/model';
import type { RunReport } from '../../core/report/run-report';
import { checkRules } from '../../core/rules';
import type { MeasureOptions } from '../../core/rules/measure';
import { RULES_VERSION, type Rule } from '../../core/rules/model';
import { printCheck } from '../../core/rules/print';
import type { RuleResult } from '../../core/rules/report';
import { describeRule } from '../../core/rules/sentence';
import { suggestRules } from '../../core/rules/suggest';
import { openCleaned } from '../../core/run/cleaned';
import { runPipeline } from '../../core/run/run';
import type { Session } from '../../core/session';
import type { Pipeline } from '../../core/spec/pipeline';
import type { Relation } from '../../core/table/relation';
import type { ListedRule } from '../protocol';

export interface Task {
  readonly inputs: readonly string[];
  readonly pipeline: Pipeline;
}

export interface Checked {
  readonly rows: number;
  /** One for each rule. Null for one that is not judged. */
  readonly results: readonly (RuleResult | null)[];
}

export interface FinishedRun {
  readonly out: string;
  readonly report: RunReport;
  readonly html: string;
  readonly seconds: number;
}

export const rulesOf = ({ rules }: Pipeline): Rule[] => rules?.rulesets.flatMap((ruleset) => ruleset.rules) ?? [];

export function listedRule(rule: Rule, reason?: string): ListedRule {
  return { rule, dqdl: printCheck(rule), sentence: describeRule(rule), reason };
}

export async function profileAll(session: Session, task: Task): Promise<Profile> {
  const { dataset, relation, pipeline } = await openCleaned(session, task.inputs, task.pipeline);
  return relation === dataset.relation
    ? profileDataset(session, dataset, pipeline)
    : profileRelation(session, relation, pipeline);
}

export async function suggestForAll(session: Session, task: Task): Promise<ListedRule[]> {
  const { relation, pipeline } = await openCleaned(session, task.inputs, task.pipeline);
  return (await suggestRules(session, relation, pipeline)).map(({ rule, reason }) => listedRule(rule, reason));
}

export async function checkAll(session: Session, task: Task): Promise<Checked> {
  const { dataset, relation, pipeline } = await openCleaned(session, task.inputs, task.pipeline);
  return checkRows(session, relation, pipeline, rulesOf(pipeline), { files: dataset.files });
}

export async function checkRows(
  session: Session,
  relation: Relation,
  pipeline: Pipeline,
  list: readonly Rule[],
  options: MeasureOptions,
): Promise<Checked> {
  const rules = { version: RULES_VERSION, rulesets: [{ name: 'rules', origin: 'Rule', rules: list }] } as const;
  const { sampleSize, rulesetResults } = await checkRules(session, relation, { ...pipeline, rules }, options);
  const judged = rulesetResults[0]!.ruleResults.values();
  return {
    rows: sampleSize,
    results: list.map((rule) => (rule.disabled || rule.analyzer ? null : judged.next().value!)),
  };
}

export async function runAll(session: Session, { inputs, pipeline }: Task, out: string): Promise<FinishedRun> {
  const started = performance.now();
  const report = await runPipeline(session, inputs, out, pipeline);
  const seconds = (performance.now() - started) / 1000;
  return { out, report, seconds, html: await readFile(join(out, 'report.html'), 'utf8') };
}
