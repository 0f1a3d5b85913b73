import * as z from 'zod';
import { UserError } from '../../../core/errors';
import { sourceSchema } from '../../../core/read/spec';
import { FAILURE_ACTIONS } from '../../../core/rules/model';
import { setKey } from '../project/draft';
import { type Editing, moveStep, pinVersion, spliceRules, spliceSteps } from '../project/edits';
import type { Studio } from '../studio';
import { call, checkedRule, checkedStep, place, stepSchema } from './call';

/** The page cannot set a key that names a file, a query or a secret. */
function isEditable([section, key = '']: readonly string[]): boolean {
  if (section === 'source') return Object.hasOwn(sourceSchema.shape, key);
  return key !== '' && key !== 'secret' && (section === 'privacy' || section === 'output');
}

const ruleSchema = z.object({
  dqdl: z.string(),
  reason: z.string().optional(),
  name: z.string().optional(),
  onFailure: z.enum(FAILURE_ACTIONS).optional(),
  disabled: z.boolean().optional(),
  analyzer: z.boolean().optional(),
  labels: z.record(z.string(), z.string()).optional(),
});

const editSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('settings'),
    keys: z.array(
      z.object({ path: z.array(z.string()).refine(isEditable, 'cannot be set here.'), value: z.unknown().optional() }),
    ),
  }),
  z.object({ kind: z.literal('steps'), at: place, remove: place, insert: z.array(stepSchema).readonly() }),
  z.object({ kind: z.literal('moveStep'), from: place, to: place }),
  z.object({ kind: z.literal('pin'), version: z.string().optional() }),
  z.object({ kind: z.literal('rules'), at: place, remove: place, insert: z.array(ruleSchema).readonly() }),
]);

function apply(edit: z.output<typeof editSchema>, editing: Editing): void {
  const document = editing.draft.document(editing.places.pipeline);
  switch (edit.kind) {
    case 'settings':
      for (const { path, value } of edit.keys) setKey(document, path, value);
      break;
    case 'steps':
      spliceSteps(editing, { ...edit, insert: edit.insert.map(checkedStep) });
      break;
    case 'moveStep':
      moveStep(editing, edit.from, edit.to);
      break;
    case 'pin':
      pinVersion(editing, edit.version);
      break;
    case 'rules': {
      const insert = edit.insert.map(({ dqdl, reason, ...rest }) => ({
        rule: { ...checkedRule(dqdl), ...rest },
        reason,
      }));
      spliceRules(editing, { ...edit, insert });
    }
  }
}

export function editingCalls(studio: Studio) {
  /** A change is made only to the files that the page last saw. */
  const changing = (revision: string, change: () => void) => {
    const state = studio.state();
    if (state.problem) throw new UserError(`Nothing was saved. ${state.problem}`);
    if (state.revision !== revision)
      throw new UserError('The files were just changed elsewhere. Look again, and repeat this.');
    change();
    return studio.state();
  };
  const revision = z.string();
  return {
    /** Null when nothing has changed since `known`. */
    state: call({ known: revision.optional() }, async ({ known }) => {
      await studio.inputWatch.look();
      const state = studio.state();
      return state.revision === known ? null : state;
    }),
    edit: call({ revision, label: z.string(), edit: editSchema }, ({ revision, label, edit }) =>
      changing(revision, () => studio.project.edit(label, (editing) => apply(edit, editing))),
    ),
    undo: call({ revision }, ({ revision }) => changing(revision, () => studio.project.undo())),
    redo: call({ revision }, ({ revision }) => changing(revision, () => studio.project.redo())),
  };
}
