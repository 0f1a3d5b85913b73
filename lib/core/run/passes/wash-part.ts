import type { RecipeOptions } from '../../recipe';
import { scopeOf } from '../../recipe/catalogue';
import type { Share, Step } from '../../recipe/model';
import { operationOf } from '../../recipe/operations';
import type { Field } from '../../recipe/run/field';
import { enabledRules, onlyRules, type RuleNeed, ruleNeeds } from '../../rules/whole-table';
import type { Session } from '../../session';
import type { Pipeline } from '../../spec/pipeline';
import { HIDDEN_PREFIX } from '../../table/relation';
import { ruleReason, stepReason } from '../spread';
import type { Wash } from '../wash';
import { ORDER, type Part, type RowsTask } from './model';
import { keyOf, keysIn, Packer } from './parcels';

export const ROW_NUMBER = `${HIDDEN_PREFIX}row_number`;
export const PARTIALS = 'partials';

/** Rows that still have their `ORDER`, each with its `ROW_NUMBER` in the whole load. */
export const numbered = (sql: string): string => `SELECT *, ${ORDER}[1] AS ${ROW_NUMBER} FROM (${sql})`;

/** A step has sent a question, and the part starts again when it is answered. */
export class Asked extends Error {}

const labelOf = ({ operation }: Step, at: number) => `recipe step ${at + 1} (${operation})`;

/** Takes a share of a load's rows as far through the pipeline as it can go without the others. */
export class PartWash {
  private readonly steps: readonly Step[];
  private readonly packer: Packer;
  private readonly isInOrder: boolean;
  /** The index of the step that is being applied. */
  private stepAt = 0;

  constructor(
    private readonly session: Session,
    private readonly wash: Wash,
    private readonly pipeline: Pipeline,
    private readonly task: RowsTask,
    private readonly part: Part,
  ) {
    this.steps = pipeline.recipe?.steps ?? [];
    this.packer = new Packer(pipeline, part.number, task);
    this.isInOrder = task.by !== 'keys';
  }

  async run(rowBytes?: number): Promise<void> {
    if ((await this.edit()) && (await this.check())) await this.write(rowBytes);
  }

  /** False when the rows were sent on, here and below. */
  private async edit(): Promise<boolean> {
    const { wash, steps } = this;
    const carry = this.isInOrder ? [] : [ORDER];
    const { from, isHalfDone } = this.task;
    const stop = await wash.edit({ from, isHalfDone, carry, share: this.share(), mayRun: this.gate() });
    if (!stop) return true;
    const { at } = stop;
    const step = steps[at]!;
    // The step's conditions may name any column, and its first half has left only what is needed.
    const scope = { ...scopeOf(step), ...((step.conditions || stop.isHalfDone) && { reads: undefined }) };
    await this.part.send(this.packer.together(wash.relation, scope, stop, stepReason(step, at), labelOf(step, at)));
    return false;
  }

  /** Lets a step run if all the rows that it needs together are here. */
  private gate(): RecipeOptions['mayRun'] {
    const { from, by } = this.task;
    // The slots by whose values the rows were shared out. An edit puts a column in a new slot.
    let sharedBy: string[] | undefined;
    return (at: number, fields: readonly Field[]) => {
      this.stepAt = at;
      const step = this.steps[at]!;
      const scope = scopeOf(step);
      // Rows from another dataset land here whatever their keys.
      if (operationOf(step).datasets) sharedBy = undefined;
      if (scope.kind !== 'keys') return scope.kind === 'row' || scope.kind === 'asks' || (at === from && by === 'sort');
      const keys = keysIn(fields, scope, labelOf(step, at)).map(({ sql }) => sql);
      if (at === from && by === 'keys') sharedBy = keys;
      return sharedBy?.every((slot) => keys.includes(slot)) ?? false;
    };
  }

  private share(): Share {
    const { part } = this;
    const answers = [...part.answers];
    return {
      part: part.number,
      isLast: part.number === part.of - 1,
      order: this.isInOrder ? undefined : ORDER,
      ask: async (sql, whole) => {
        const answer = answers.shift();
        if (answer) return answer;
        const reason = stepReason(this.steps[this.stepAt]!, this.stepAt);
        await part.send({ task: { kind: 'question', sql: whole(PARTIALS) }, reason, sql, mostParts: 1 });
        throw new Asked();
      },
    };
  }

  private async check(): Promise<boolean> {
    const { wash, packer, part, task, isInOrder } = this;
    const { rules } = this.pipeline;
    const at = this.steps.length;
    if (!rules || task.from > at) return true;
    const { quarantining, apart } = ruleNeeds(rules, wash.inThisLoad.columns);
    const isSharedForRules = task.from === at && !isInOrder;
    // Reports number the failing rows, so rules start from rows in order.
    if (!isSharedForRules && (!isInOrder || quarantining)) {
      await part.send(isInOrder ? this.forQuarantine(quarantining!) : packer.inOrder(wash.relation, at, 'Rules'));
      return false;
    }

    const enabled = enabledRules(rules);
    const placesOf = (need: RuleNeed) => need.rules.map((rule) => enabled.indexOf(rule));
    for (const need of apart)
      await part.send(packer.forRules(wash.inThisLoad, placesOf(need), need.keys, need.reads, ruleReason(need)));
    const sent = apart.flatMap(placesOf);
    if (!isInOrder) wash.relation = { ...wash.relation, sql: numbered(wash.relation.sql) };
    await wash.check(
      { rowNumbers: isInOrder ? undefined : ROW_NUMBER },
      onlyRules(rules, (rule) => !sent.includes(rule)),
    );
    return true;
  }

  private forQuarantine(need: RuleNeed) {
    const reason = ruleReason(need);
    const scope = { kind: 'keys', columns: need.keys } as const;
    return this.packer.together(
      this.wash.relation,
      scope,
      { at: this.steps.length, isHalfDone: false },
      reason,
      reason,
    );
  }

  private async write(rowBytes?: number): Promise<void> {
    const { session, wash, pipeline, part } = this;
    const { files, profile } = pipeline.output;
    if (!this.isInOrder || part.of > (files ?? Infinity)) {
      const reason = files ? `output.files: ${files}` : 'Writing in order';
      return part.send(this.packer.inOrder(wash.relation, this.steps.length + 1, reason, files));
    }
    const profiled = await wash.write({ ...pipeline.output, files: files && Math.floor(files / part.of) }, rowBytes);
    if (!profile) return;
    const { profileSlice } = await import('../../profile/in-parts');
    const counts = await profileSlice(session, profiled, pipeline, { store: part.profileStore, slice: part.number });
    await part.send({
      ...counts,
      key: keyOf(counts.key),
      task: { kind: 'counts', slices: part.of },
      reason: 'output.profile',
    });
  }
}
