import { useEffect, useState } from 'preact/hooks';
import { useAnswer } from '../answers';
import { usePages } from '../grid/pages';
import { GridPane } from '../grid/pane';
import { project } from '../project';
import { Button, Check, Segments } from '../ui/controls';
import { Callout } from '../ui/states';
import { reveal, sample, selectedColumn, shownSteps, sidePanel, stepDraft } from '../view';
import { ColumnPanel } from './column-panel';
import { finished } from './drafts';
import { RecipePanel } from './recipe-panel';
import { StepForm, summaryOf } from './step-form';

/** Lets go of a step that is no longer there, after an undo or an edit outside. */
function dropStaleChoices(): void {
  const { steps } = project.value;
  if (shownSteps.value !== undefined && shownSteps.value >= steps.length) shownSteps.value = undefined;
  const draft = stepDraft.value;
  const hasLostItsStep = draft?.replaces && draft.replaces !== JSON.stringify(steps[draft.at]?.step);
  if (draft && (hasLostItsStep || draft.at > steps.length))
    stepDraft.value = { step: draft.step, at: Math.min(draft.at, steps.length) };
}

export function DataScreen() {
  useEffect(dropStaleChoices, [project.value.revision]);
  const [changesOnly, setChangesOnly] = useState(false);
  const draft = stepDraft.value;
  useEffect(() => setChangesOnly(false), [draft === undefined]);
  const ready = draft && finished(draft.step);
  const view = { sample: sample.value, steps: draft?.at ?? shownSteps.value };
  const pages = usePages({
    view,
    draft: ready?.toFill.length === 0 ? ready.step : undefined,
    reveal: reveal.value,
    changesOnly,
  });
  const { grid } = pages;
  // The rows come first, and their statistics after.
  const profile = useAnswer('sampleProfile', grid && { view, columns: pages.nearColumns }, 50).value;

  const touchesRows =
    grid?.changes && grid.changes.changedCells + grid.changes.addedRows + grid.changes.removedRows > 0;
  const banner =
    draft && grid?.changes && !pages.error ? (
      <Callout
        tone="info"
        action={
          (touchesRows || changesOnly) && (
            <Check isSwitch value={changesOnly} onChange={setChangesOnly}>
              Changed rows only
            </Check>
          )
        }
      >
        <b>Preview.</b> {summaryOf(grid)}
      </Callout>
    ) : draft ? (
      <Callout tone="info">
        <b>Preview.</b> What the step changes will show here, before you apply it.
      </Callout>
    ) : grid?.fault ? (
      <Callout tone="bad">
        Step {grid.fault.step + 1} cannot be applied, so this is the data before it. Edit, disable or delete the step.
      </Callout>
    ) : (
      view.steps !== undefined && (
        <Callout tone="info" action={<Button onClick={() => (shownSteps.value = undefined)}>Show the result</Button>}>
          {view.steps === 0 ? 'This is the input, before any step.' : `This is the data after step ${view.steps}.`} A
          new step goes here.
        </Callout>
      )
    );

  return (
    <div class="split">
      <GridPane
        pages={pages}
        profile={grid?.changes?.addedRows ? undefined : profile}
        isDrafting={draft !== undefined}
        banner={banner}
      />
      <aside aria-label="Recipe and column">
        {draft ? (
          <StepForm draft={draft} pages={pages} />
        ) : (
          <>
            <div class="toolbar">
              <Segments
                label="Side panel"
                options={['Recipe', 'Column']}
                value={sidePanel.value}
                onChange={(name) => (sidePanel.value = name)}
              />
            </div>
            {sidePanel.value === 'Recipe' ? (
              <RecipePanel fault={grid?.fault} profile={profile} />
            ) : (
              <ColumnPanel column={grid?.columns.find(({ name }) => name === selectedColumn.value)} profile={profile} />
            )}
          </>
        )}
      </aside>
    </div>
  );
}
