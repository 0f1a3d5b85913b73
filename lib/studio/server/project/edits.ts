import { basename, dirname, relative, sep } from 'node:path';
import { type Document, isScalar, isSeq, type Node, Scalar, type YAMLSeq } from 'yaml';
import { UserError } from '../../../core/errors';
import type { Step } from '../../../core/recipe/model';
import { toCompact, toDataBrew } from '../../../core/recipe/write-steps';
import { type ExplainedRule, printRule } from '../../../core/rules/print';
import { isStructured } from '../../../core/rules/read/rulesets';
import { spliceDqdl } from '../../../core/rules/splice';
import type { Pipeline } from '../../../core/spec/pipeline';
import { type Draft, nodeFor, setKey, valueUnder, withCommentsOf } from './draft';
import { newPathBeside, type Places } from './places';

export interface Editing {
  readonly draft: Draft;
  readonly places: Places;
  readonly pipeline: Pipeline;
}

/** As `Array.splice` takes it. */
export interface Splice<Item> {
  readonly at: number;
  readonly remove: number;
  readonly insert: readonly Item[];
}

const tooIntricate = (file: string, items: string) =>
  new UserError(
    `The studio cannot tell where ${basename(file)} keeps its ${items}. Make them one list, or edit the file.`,
  );

/** An item that takes another's place takes its comments too. */
function spliceList(list: YAMLSeq, { at, remove, insert }: Splice<Node>): void {
  const nodes = insert.map((node, offset) =>
    remove === 1 && offset === 0 ? withCommentsOf(list.items[at], node) : node,
  );
  if (list.items.length === 0) list.flow = false;
  list.items.splice(at, remove, ...nodes);
}

/** The list of steps, in a new file when the pipeline has none. */
function stepList({ draft, places, pipeline }: Editing): { file: string; document: Document; list: YAMLSeq } {
  if (pipeline.recipe?.version) {
    throw new UserError(`The pipeline uses published version ${pipeline.recipe.version}, which cannot be changed.`);
  }
  const file = places.recipe ?? (pipeline.recipe ? places.pipeline : newPathBeside(places.pipeline, 'recipe.yaml'));
  const document = draft.document(file);
  if (!pipeline.recipe) {
    document.contents = document.createNode([]);
    setKey(draft.document(places.pipeline), ['recipe'], basename(file));
  }
  const root = file === places.pipeline ? document.get('recipe', true) : document.contents;
  const list = isSeq(root) ? root : valueUnder(root, /^steps$/i);
  if (!isSeq(list) || list.items.length !== (pipeline.recipe?.steps.length ?? 0)) throw tooIntricate(file, 'steps');
  // The comment above the first step is parsed as the list's.
  const [first] = list.items as Node[];
  if (first && list.commentBefore && !first.commentBefore) {
    [first.commentBefore, list.commentBefore] = [list.commentBefore, undefined];
  }
  return { file, document, list };
}

function inDataBrewForm(step: Step): unknown {
  try {
    return { ...(toDataBrew([{ ...step, disabled: false }])[0] as object), ...(step.disabled && { Disabled: true }) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return toCompact(step);
  }
}

/** New steps are written in the form that the file already uses. */
export function spliceSteps(editing: Editing, splice: Splice<Step>): void {
  const { document, list } = stepList(editing);
  const written = valueUnder(list, /^Operation$/) ? inDataBrewForm : toCompact;
  spliceList(list, { ...splice, insert: splice.insert.map((step) => nodeFor(document, written(step), 1)) });
}

export function moveStep(editing: Editing, from: number, to: number): void {
  const { items } = stepList(editing).list;
  items.splice(to, 0, ...items.splice(from, 1));
}

/** Makes the pipeline use a published version or, with none given, the working recipe. */
export function pinVersion({ draft, places }: Editing, version?: string): void {
  if (!places.recipe) throw new UserError('Only a recipe in a file of its own can be pinned to a version.');
  const name = relative(dirname(places.pipeline), places.recipe).replaceAll(sep, '/');
  setKey(draft.document(places.pipeline), ['recipe'], version ? { name, version } : name);
}

/** Rules stay where they are: in a DQDL file, in DQDL text inside YAML or JSON, or in a list. */
export function spliceRules({ draft, places, pipeline }: Editing, splice: Splice<ExplainedRule>): void {
  const count = pipeline.rules?.rulesets.flatMap(({ rules }) => rules).length ?? 0;
  const spliced = (text: string) => spliceDqdl(text, splice.at, splice.remove, splice.insert);
  const file = places.rules ?? (pipeline.rules ? places.pipeline : newPathBeside(places.pipeline, 'rules.dqdl'));
  if (!pipeline.rules) setKey(draft.document(places.pipeline), ['rules'], basename(file));
  if (file !== places.pipeline && !isStructured(draft.text(file))) {
    draft.setText(file, spliced(draft.text(file)));
    return;
  }

  const document = draft.document(file);
  const root = file === places.pipeline ? document.get('rules', true) : document.contents;
  const holder = isSeq(root) || isScalar(root) ? root : valueUnder(root, /^rules(et)?$/i);
  if (pipeline.rules!.rulesets.length > 1) throw tooIntricate(file, 'rules');
  if (isScalar(holder)) {
    Object.assign(holder, { value: spliced(String(holder.value)), type: Scalar.BLOCK_LITERAL });
  } else if (isSeq(holder) && holder.items.length === count) {
    spliceList(holder, { ...splice, insert: splice.insert.map(({ rule }) => nodeFor(document, printRule(rule))) });
  } else throw tooIntricate(file, 'rules');
}
