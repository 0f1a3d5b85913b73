import { TYPING_MS, useAnswer } from '../answers';
import { usePages } from '../grid/pages';
import { GridPane } from '../grid/pane';
import { Callout } from '../ui/states';
import { finalView, patternDraft, reveal } from '../view';
import { PrivacyPanel } from './panel';
import { customOf, PatternForm } from './pattern-form';

export function PrivacyScreen() {
  const draft = patternDraft.value;
  const pattern = draft?.regex ? { at: draft.at, custom: customOf(draft) } : undefined;
  const view = { ...finalView.value, pattern };
  const pages = usePages({ view, reveal: reveal.value });
  const { grid } = pages;
  const findings = useAnswer('findings', grid && { view }, pattern ? TYPING_MS : 0);
  const profile = useAnswer(
    'sampleProfile',
    grid && { view: finalView.value, columns: pages.nearColumns },
    TYPING_MS,
  ).value;

  const cells = new Map<string, number>();
  for (const [entity, count] of findings.value?.flatMap(({ entities }) => Object.entries(entities)) ?? []) {
    cells.set(entity, (cells.get(entity) ?? 0) + count);
  }
  const banner = grid?.fault && (
    <Callout tone="bad">
      Step {grid.fault.step + 1} of the recipe cannot be applied, so this is the data before it.
    </Callout>
  );
  return (
    <div class="split">
      <GridPane pages={pages} profile={profile} isDrafting={draft !== undefined} banner={banner} />
      <aside aria-label="Privacy settings">
        {draft ? (
          <PatternForm
            draft={draft}
            cells={pattern && findings.value && !findings.isLoading ? (cells.get(pattern.custom.name) ?? 0) : undefined}
          />
        ) : (
          <PrivacyPanel cells={findings.value && cells} columns={grid?.columns.map(({ name }) => name) ?? []} />
        )}
      </aside>
    </div>
  );
}
