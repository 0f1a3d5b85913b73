import * as z from 'zod';
import { createDetector, findInText } from '../../../core/detect';
import { detectionShape } from '../../../core/detect/spec';
import { profileRelation } from '../../../core/profile';
import type { Profile } from '../../../core/profile/model';
import type { Rule } from '../../../core/rules/model';
import { printCheck } from '../../../core/rules/print';
import { scanColumns } from '../../../core/run/scan';
import type { Stage } from '../../../core/run/stage';
import type { Pipeline } from '../../../core/spec/pipeline';
import { validate } from '../../../core/spec/validate';
import { SOURCE_ROW } from '../../../core/table/sample';
import type { Grid, StepFault } from '../../protocol';
import { checkRows, listedRule } from '../full-data';
import { gridPage } from '../sample/grid';
import { perColumns, type Stages } from '../sample/stages';
import type { Studio } from '../studio';
import { call, checkedRule, checkedStep, place, stepSchema, withoutPlace } from './call';

const LARGEST_SAMPLE = 100_000;

const patternSchema = z.object({ name: z.string(), regex: z.string(), contextWords: z.array(z.string()).optional() });

/** Which rows, and how far into the recipe. */
const viewSchema = z.object({
  sample: z.object({
    kind: z.enum(['first', 'last', 'random']),
    rows: z.int().min(1).max(LARGEST_SAMPLE),
    seed: place.optional(),
  }),
  /** How many steps are applied. Default: all. */
  steps: place.optional(),
  /** A custom pattern that is being written, and its place among the saved ones. */
  pattern: z.object({ at: place, custom: patternSchema }).optional(),
});

type View = z.output<typeof viewSchema>;

/** A rule as the form holds it. It is checked by being printed and read back. */
const ruleFormSchema = z.custom<Rule>(
  (rule) => z.object({ test: z.object({ type: z.string(), parameters: z.array(z.string()) }) }).safeParse(rule).success,
);

const checkedPatterns = (custom: unknown[]) =>
  withoutPlace(/^form: \[\d+\]\.(regex: )?/gm, () => validate(detectionShape.custom, custom, 'form'));

function withPattern(pipeline: Pipeline, pattern: View['pattern']): Pipeline {
  if (!pattern) return pipeline;
  const custom = checkedPatterns((pipeline.privacy.custom ?? []).toSpliced(pattern.at, 1, pattern.custom));
  return { ...pipeline, privacy: { ...pipeline.privacy, custom } };
}

const profileOf = perColumns(async ({ session, relation, pipeline }, names): Promise<Profile> => {
  const columns = relation.columns.filter(({ name }) => names.includes(name));
  const profile = await profileRelation(session, { ...relation, columns }, pipeline);
  if (columns.length === relation.columns.length) return profile;
  // Rows that agree in some columns are no duplicates.
  return { ...profile, duplicateRowsCount: 0, insights: profile.insights.filter(({ column }) => column !== undefined) };
});

interface Reached {
  readonly stage: Stage;
  readonly fault?: StepFault;
  readonly stages: Stages;
}

/** Calls that answer at once, from the sample. */
export function lookingCalls(studio: Studio) {
  const stepsOf = (view: View) => studio.project.pipeline.recipe?.steps.slice(0, view.steps) ?? [];
  const at = <Result>(view: View, signal: AbortSignal, work: (reached: Reached) => Promise<Result>) => {
    const [pipeline, steps] = [withPattern(studio.project.pipeline, view.pattern), stepsOf(view)];
    return studio
      .workbench(view.sample)
      .use(signal, async (stages) => work({ ...(await stages.after(pipeline, steps)), stages }));
  };
  const flag = z.boolean().default(false);
  return {
    /** With `draft`, shows what that step would do next. */
    grid: call(
      {
        view: viewSchema,
        draft: stepSchema.optional(),
        page: place.default(0),
        band: place.default(0),
        reveal: flag,
        changesOnly: flag,
      },
      ({ view, draft, ...paging }, signal) => {
        const drafted = draft && [...stepsOf(view), checkedStep({ ...draft, disabled: false })];
        return at(view, signal, async ({ stage, stages, fault }): Promise<Grid> => {
          const next = drafted && !fault ? await stages.after(stage.pipeline, drafted) : undefined;
          const page = await (next && !next.fault
            ? gridPage(next.stage, stage, paging)
            : gridPage(stage, undefined, paging));
          const { dataset, sampledRows } = stages;
          const isHeadOnly = view.sample.kind === 'first' && dataset.rows > sampledRows;
          const totalRows = isHeadOnly ? undefined : dataset.rows;
          return { ...page, sampledRows, totalRows, notes: dataset.notes, fault: fault ?? next?.fault };
        });
      },
    ),
    sampleProgress: call({}, () => studio.sampleProgress ?? null),
    /** Of the named columns, or else of all. */
    sampleProfile: call({ view: viewSchema, columns: z.array(z.string()).optional() }, ({ view, columns }, signal) =>
      at(view, signal, ({ stage }) => {
        const names = stage.relation.columns.map(({ name }) => name);
        const chosen = names.filter((name) => columns?.includes(name));
        return profileOf(stage, chosen.length > 0 ? chosen : names);
      }),
    ),
    findings: call({ view: viewSchema }, ({ view }, signal) =>
      at(view, signal, async ({ stage: { session, relation, pipeline }, stages }) => {
        const wholly = { ...pipeline, privacy: { ...pipeline.privacy, sampleFraction: 1 } };
        return (await scanColumns(session, { ...stages.dataset, relation, columns: relation.columns }, wholly)).columns;
      }),
    ),
    tryPattern: call({ custom: patternSchema, text: z.string().max(10_000) }, ({ custom, text }) =>
      findInText(createDetector({ entities: [], custom: checkedPatterns([custom]) }), text),
    ),
    tryRule: call(
      { view: viewSchema, rule: z.union([z.string(), ruleFormSchema]) },
      ({ view, rule: written }, signal) => {
        const rule = checkedRule(typeof written === 'string' ? written : printCheck(written));
        return at(view, signal, async ({ stage: { session, relation, pipeline }, stages }) => {
          const rowNumbers = stepsOf(view).length === 0 ? SOURCE_ROW : undefined;
          const { rows, results } = await checkRows(session, relation, pipeline, [rule], {
            files: stages.dataset.files,
            rowNumbers,
          });
          return { ...listedRule(rule), rows, result: results[0] };
        });
      },
    ),
  };
}
