import { identifier } from '../engine/sql';
import { blamingUserSql } from '../engine/user-sql';
import type { Session } from '../session';
import type { Pipeline } from '../spec/pipeline';
import type { Relation } from '../table/relation';
import { judgeRules } from './judge';
import { POSITION } from './kept-table';
import type { RuleMeasures } from './measures';
import { checksOf } from './model';
import { type PlannedRule, Planner, type RuleContext } from './planner';
import { Quarantine } from './quarantine';
import type { RulesReport } from './report';
import { Scan } from './scan';

export interface MeasureOptions extends RuleContext {
  /** A hidden column with each row's number in the whole input. Default: rows are counted in order. */
  readonly rowNumbers?: string;
  /** Only the measures are wanted: the relation comes back as it is, and no row is set aside. */
  readonly reportOnly?: boolean;
}

export interface Measured {
  readonly measures: RuleMeasures;
  /** The rows that were measured, hidden columns included, less those that quarantining rules failed. */
  readonly relation: Relation;
  readonly quarantined: number;
  /** A scratch file of JSON Lines, `{ row, rules, values }`, with their true values. */
  readonly quarantineFile?: string;
}

/** Measures `pipeline.rules` on one slice, reading it once. */
export async function measureRules(
  session: Session,
  relation: Relation,
  pipeline: Pipeline,
  options: MeasureOptions = {},
): Promise<Measured> {
  const { engine } = session;
  const rowNumber = options.rowNumbers && identifier(options.rowNumbers);
  const scan = new Scan(engine, rowNumber);
  const planner = new Planner(session, relation.columns, pipeline, scan, options);
  const planned: PlannedRule[] = [];
  for (const { rules, origin } of pipeline.rules?.rulesets ?? []) {
    for (const rule of rules) planned.push(await planner.rule(rule, origin));
  }
  const rows = scan.numbers(['count(*)'], 'true');
  const quarantine = options.reportOnly ? undefined : await Quarantine.watch(engine, scan, planned);

  // The rows are passed on from this one reading, so that what is written is exactly what was checked.
  const passedOn = await scan.table.read(relation.sql, !options.reportOnly, session.progress('checking'));
  const custom = planned.filter(({ rule }) => checksOf(rule.test).some(({ type }) => type === 'CustomSql'));
  await (custom.length > 0
    ? blamingUserSql(custom.map(({ label }) => label).join(' or '), () => scan.run())
    : scan.run());

  const measures: RuleMeasures = {
    rows: rows()[0]!,
    numberedInWhole: rowNumber !== undefined,
    rules: planned.map(({ tests, columns, personal }) => ({
      columns,
      personal,
      tests: tests.map((test) => test.read()),
    })),
  };
  if (!passedOn || scan.table.isPartial) await scan.table.drop();
  if (!passedOn || !quarantine) return { measures, relation, quarantined: 0 };
  const { stays, ...held } = await quarantine.setAside(passedOn, relation.columns, rowNumber);
  return {
    measures,
    relation: { ...relation, sql: `SELECT * EXCLUDE (${POSITION}) FROM (${passedOn}) WHERE ${stays}` },
    ...held,
  };
}

/** Measures and judges `pipeline.rules` on all of a table's rows, setting none aside. */
export async function checkRules(
  session: Session,
  relation: Relation,
  pipeline: Pipeline,
  options?: MeasureOptions,
): Promise<RulesReport> {
  const { measures } = await measureRules(session, relation, pipeline, { ...options, reportOnly: true });
  return judgeRules(pipeline.rules!, [measures]);
}
