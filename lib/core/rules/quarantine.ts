import type { Engine } from '../engine/engine';
import { identifier, literal, literalList } from '../engine/sql';
import type { Column } from '../table/relation';
import { jsonValue } from '../write/formats';
import { POSITION } from './kept-table';
import type { PlannedRule } from './planner';
import type { Scan } from './scan';

export interface SetAside {
  /** A condition that is true for the rows that stay. */
  readonly stays: string;
  readonly quarantined: number;
  readonly quarantineFile?: string;
}

/** Notes the rows that quarantining rules fail while the scan runs, and then writes them to a scratch file. */
export class Quarantine {
  static async watch(engine: Engine, scan: Scan, planned: readonly PlannedRule[]): Promise<Quarantine> {
    const rules = planned.filter(({ rule }) => rule.onFailure === 'quarantine');
    const failures = await engine.materialize(`SELECT 0::BIGINT AS ${POSITION}, 0 AS rule WHERE false`);
    for (const [at, { tests }] of rules.entries()) {
      for (const { eachRow } of tests) {
        scan.include(`INSERT INTO ${failures} SELECT rowid, ${at + 1} FROM ${scan.table.name} WHERE NOT ${eachRow}`);
      }
    }
    return new Quarantine(
      engine,
      failures,
      rules.map(({ name }) => name),
    );
  }

  private constructor(
    private readonly engine: Engine,
    private readonly failures: string,
    private readonly ruleNames: readonly string[],
  ) {}

  /** `rows` has `POSITION`, and `rowNumber` is SQL over it. */
  async setAside(rows: string, columns: readonly Column[], rowNumber = `${POSITION} + 1`): Promise<SetAside> {
    const { engine, failures } = this;
    const [counts] = await engine.tuples(`SELECT count(DISTINCT ${POSITION}), max(${POSITION}) FROM ${failures}`);
    const [quarantined, last] = counts!.map(Number) as [number, number];
    if (quarantined === 0) return { stays: 'true', quarantined };

    // A bit for each row, because a join would not keep the rows in order.
    await engine.run(`SET VARIABLE ${failures} = (SELECT bitstring_agg(${POSITION}, 0, ${last + 1}) FROM ${failures})`);
    const stays = `get_bit(getvariable('${failures}'), CAST(least(${POSITION}, ${last + 1}) AS INTEGER)) = 0`;

    const quarantineFile = engine.scratch.file('.jsonl');
    const names = `list_transform(list_sort(list(DISTINCT rule)), lambda place: ${literalList(this.ruleNames)}[place])`;
    const byRow = `SELECT ${POSITION}, ${names} AS rules FROM ${failures} GROUP BY ${POSITION}`;
    const values = `to_json(struct_pack(${columns.map((column) => `${identifier(column.name)} := ${jsonValue(column)}`)}))`;
    const held = `SELECT ${POSITION}, ${rowNumber} AS row, ${values} AS cells FROM (${rows}) WHERE NOT ${stays}`;
    const lines = `SELECT row, rules, cells AS "values" FROM (${held}) JOIN (${byRow}) USING (${POSITION}) ORDER BY ${POSITION}`;
    await engine.run(`COPY (${lines}) TO ${literal(quarantineFile)} (FORMAT json)`);
    return { stays, quarantined, quarantineFile };
  }
}
