import { openDataset } from '../../../lib/core/dataset';
import { judgeRules, measureRules } from '../../../lib/core/rules';
import { resolveRules } from '../../../lib/core/rules/spec';
import { parsePipeline } from '../../../lib/core/spec/pipeline';
import { fileWith } from '../../support/files';
import { sharedSession } from '../../support/shared-session';

/** Lines are separated by ` / `. */
export const csv = (text) => fileWith('input.csv', `${text.replaceAll(' / ', '\n')}\n`);

export const rulesIn = (written) => resolveRules(written, '.').rulesets[0].rules;

/** Gives `use` a session and the dataset, with a pipeline that holds the rules. */
export async function withRules(file, written, use, spec = {}) {
  const pipeline = { ...parsePipeline(spec), rules: resolveRules(written, '.') };
  const session = await sharedSession();
  return use(session, await openDataset(session, [file], pipeline), pipeline);
}

export function reportOn(file, written, spec = {}, options = {}) {
  const use = async (session, { relation, files }, pipeline) => {
    const { measures } = await measureRules(session, relation, pipeline, { files, reportOnly: true, ...options });
    return { ...judgeRules(pipeline.rules, [JSON.parse(JSON.stringify(measures))]), measures };
  };
  return withRules(file, written, use, spec);
}

export const resultsOf = async (text, ...rest) => (await reportOn(csv(text), ...rest)).rulesetResults[0].ruleResults;

export const dataBrew = (CheckExpression, values, more = {}) => ({
  Name: 'rule',
  CheckExpression,
  SubstitutionMap: Object.fromEntries(Object.entries(values).map(([key, value]) => [`:${key}`, value])),
  ...more,
});
