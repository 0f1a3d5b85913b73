import { copyFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { classifiedRows, type OpenSlice, type Settled } from '../dataset/survey';
import { Masker } from '../mask/masker';
import type { Profile } from '../profile/model';
import type { AppliedRecipe, RecipeOptions, Stop } from '../recipe';
import { judgeRules, type Measured, type MeasureOptions, measureRules } from '../rules';
import type { Session } from '../session';
import type { Pipeline } from '../spec/pipeline';
import type { Relation } from '../table/relation';
import { type Written, writeFiles } from '../write/write-files';
import type { Receipt } from './receipts';

export interface WashPlace {
  /** Gets `data/`, and `quarantine/` when rows are set aside. */
  readonly staging: string;
  /** The slice's number, which orders its files among those of other slices. */
  readonly slice: number;
  /** The time that recipes and rules about freshness go by, in milliseconds. Default: now. */
  readonly now?: number;
}

/** recipe -> check -> mask -> write, for a slice that is the whole input. */
export async function washSlice(
  session: Session,
  slice: OpenSlice,
  settled: Settled,
  pipeline: Pipeline,
  place: WashPlace,
): Promise<Receipt> {
  const wash = new Wash(session, await classifiedRows(slice, settled), settled, pipeline, place);
  await wash.quarantine(slice.rejectedFile, 'bad-rows');
  await wash.edit();
  await wash.check({ files: slice.files });
  await wash.finishWhole(slice.rowBytes);
  return wash.receipt();
}

/** Some rows on their way through a pipeline. Any stage may be left out, and the receipt tells of those that ran. */
export class Wash {
  private readonly masker: Masker;
  private readonly now: number;
  private applied?: AppliedRecipe;
  private checked?: Measured;
  private written?: Written;
  private profile?: Profile;

  constructor(
    private readonly session: Session,
    /** The rows as the stages so far leave them, with true values. */
    public relation: Relation,
    private readonly settled: Settled,
    private readonly pipeline: Pipeline,
    private readonly place: WashPlace,
  ) {
    this.masker = new Masker(session, pipeline.privacy);
    this.now = place.now ?? Date.now();
  }

  /** What rules see: no column that only earlier loads have. */
  get inThisLoad(): Relation {
    const { sql, columns } = this.relation;
    return { sql, columns: columns.filter(({ name }) => !this.settled.absent?.includes(name)) };
  }

  /** Applies the recipe, or as much of it as `options` allow. */
  async edit(options?: RecipeOptions): Promise<Stop | undefined> {
    const { session, pipeline } = this;
    if (!pipeline.recipe) return undefined;
    const { applyRecipe } = await import('../recipe');
    this.applied = await applyRecipe(session, this.relation, pipeline, this.masker, {
      readOnce: !pipeline.rules && pipeline.output.data !== false,
      slice: this.place.slice,
      now: new Date(this.now).toISOString(),
      ...options,
    });
    this.relation = this.applied.relation;
    return this.applied.stop;
  }

  async check(options: MeasureOptions, rules = this.pipeline.rules): Promise<void> {
    if (!rules) return;
    const { session, pipeline, now } = this;
    this.checked = await measureRules(session, this.inThisLoad, { ...pipeline, rules }, { ...options, now });
    this.relation = { ...this.relation, sql: this.checked.relation.sql };
    await this.quarantine(this.checked.quarantineFile, 'failed-rules');
  }

  /** Masks and writes. Gives the rows that a profile should describe. */
  async write(output: Pipeline['output'], rowBytes?: number): Promise<Relation> {
    const { session, relation } = this;
    // With no output, true values are profiled, unless an edit may have hidden a finding from the profile's own masking.
    const profilesMasked =
      output.profile && (output.data !== false || relation.columns.some((column) => column.maskedTwin));
    let masked = this.masker.apply(relation, this.settled.columns);
    if (profilesMasked)
      masked = { ...masked, sql: `FROM ${await session.engine.materialize(masked.sql, session.progress('washing'))}` };
    const write = () => writeFiles(session, masked, output, this.place, rowBytes);
    // A thread sleeps while JavaScript masks its batch, so one more helps. It only slows a recipe's sort.
    const { engine } = session;
    const onlyMasks = this.pipeline.privacy.mask !== false && !this.pipeline.recipe && engine.threads > 1;
    this.written = await (onlyMasks ? engine.withLimit('threads', engine.threads + 1, write) : write());
    return profilesMasked ? masked : relation;
  }

  /** Writes and profiles rows that are all that the run has. Nothing is written if a rule has failed them. */
  async finishWhole(rowBytes?: number): Promise<void> {
    const { session, pipeline, checked } = this;
    const hasFailed = checked && judgeRules(pipeline.rules!, [checked.measures]).status !== 'SUCCEEDED';
    const profiled = await this.write(hasFailed ? { ...pipeline.output, data: false } : pipeline.output, rowBytes);
    if (pipeline.output.profile)
      this.profile = await (await import('../profile')).profileRelation(session, profiled, pipeline);
  }

  async quarantine(file: string | undefined, name: string): Promise<void> {
    if (file === undefined) return;
    const { staging, slice } = this.place;
    await mkdir(join(staging, 'quarantine'), { recursive: true, mode: 0o700 });
    await copyFile(file, join(staging, 'quarantine', `${name}-${slice}.jsonl`));
  }

  /** Call it once the rows have been read to their end. */
  receipt(): Receipt {
    const { checked, written, pipeline } = this;
    const outcome = this.applied?.outcome();
    return {
      columns: written?.columns ?? [],
      files: written?.files ?? [],
      notes: [...(outcome?.notes ?? []), ...(written?.notes ?? [])],
      written: written?.rows ?? 0,
      added: outcome?.added ?? 0,
      removed: outcome?.removed ?? 0,
      rejected: checked?.quarantined ?? 0,
      masked: this.masker.counts(),
      steps: outcome?.steps,
      checks: checked && { rules: pipeline.rules!, measures: checked.measures },
      profile: this.profile,
    };
  }
}
