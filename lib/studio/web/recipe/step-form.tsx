import { useEffect, useRef } from 'preact/hooks';
import type { ParameterEntry } from '../../../core/recipe/catalogue';
import type { Step } from '../../../core/recipe/model';
import { counted, listed } from '../../../core/wording';
import type { Grid } from '../../protocol';
import type { Pages } from '../grid/pages';
import { project, save } from '../project';
import { CodeBlock } from '../ui/code-block';
import { Button, Help, inWords, submitting } from '../ui/controls';
import { ParameterFields } from '../ui/parameter-fields';
import { Callout } from '../ui/states';
import { type StepDraft, shownSteps, stepDraft } from '../view';
import { Conditions } from './conditions';
import { finished, operationNamed, withSuggestions } from './drafts';

/** The groups of operations that make no sense for only some rows. */
const FOR_WHOLE_TABLES = /^(Columns|Grouping|Other datasets)/;

const namesDataset = ({ name }: ParameterEntry) => name.startsWith('secondaryDatasetName');

/** Turns a dataset's name from free text into a choice among the pipeline's. */
function withDatasets(parameter: ParameterEntry): ParameterEntry {
  if (!namesDataset(parameter)) return parameter;
  return { ...parameter, kind: parameter.kind === 'texts' ? 'choices' : 'choice', choices: project.value.datasets };
}

/** What a step does to the sample, in a sentence. */
export function summaryOf({ changes, columns, rowCount }: Grid): string {
  const columnsThat = (change: string) => columns.filter((column) => column.change === change).length;
  const { changedCells = 0, addedRows = 0, removedRows = 0, isReordered } = changes ?? {};
  if (addedRows === rowCount && removedRows > 0)
    return `This step turns the ${counted(removedRows, 'sampled row')} into ${counted(addedRows, 'new row')}.`;
  const parts = [
    changedCells > 0 ? `changes ${counted(changedCells, 'cell')}` : columnsThat('changed') > 0 && 'changes the type',
    columnsThat('added') > 0 && `adds ${counted(columnsThat('added'), 'column')}`,
    columnsThat('removed') > 0 && `removes ${counted(columnsThat('removed'), 'column')}`,
    addedRows > 0 && `makes ${counted(addedRows, 'row')}`,
    removedRows > 0 && `removes ${counted(removedRows, 'row')}`,
    isReordered && 'reorders the rows',
  ].filter((part) => typeof part === 'string');
  return `This step ${parts.length > 0 ? listed(parts) : 'changes no value'} in the sample.`;
}

export const withoutStepLabel = (message: string): string =>
  message.replace(/^recipe step \d+ \(\w+\): (.)/, (_all, first: string) => first.toUpperCase());

export function StepForm({ draft, pages }: { draft: StepDraft; pages: Pages }) {
  const { at, replaces } = draft;
  const operation = operationNamed(draft.step.operation);
  const values = draft.step.parameters;
  const { step, toFill } = finished(draft.step);
  const { grid, isLoading } = pages;
  const columns = grid?.changes?.columnsBefore ?? grid?.columns.map(({ name }) => name) ?? [];
  const fault = !isLoading && grid?.fault;
  const problem = pages.error ?? (fault && (fault.step === at ? withoutStepLabel(fault.message) : fault.message));

  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const controls = [...form.current!.querySelectorAll<HTMLInputElement>('input[type=text], select, textarea')];
    (
      controls.find((control) => control.value === '') ??
      controls.at(-1) ??
      form.current!.querySelector('button')
    )?.focus();
  }, [operation.name, at]);

  const change = (part: Partial<Step>) => (stepDraft.value = { ...draft, step: { ...draft.step, ...part } });
  const apply = async () => {
    const label = `${replaces ? 'Edit' : 'Add'} the step ${inWords(operation.name)}`;
    const isLast = at + (replaces ? 1 : 0) >= project.value.steps.length;
    stepDraft.value = undefined;
    if (await save(label, { kind: 'steps', at, remove: replaces ? 1 : 0, insert: [step] }))
      shownSteps.value = isLast ? undefined : at + 1;
    else stepDraft.value = draft;
  };

  // Once one of a group of alternatives is given, the others are not offered.
  const isSettled = (name: string) =>
    !values[name] && operation.oneOf.some((group) => group.includes(name) && group.some((other) => values[other]));
  const parameters = operation.parameters
    .filter(({ name }) => !isSettled(name) && !(operation.needsConditions && name === 'sourceColumn'))
    .map((parameter) => ({
      ...withDatasets(parameter),
      required: parameter.required || operation.oneOf.flat().includes(parameter.name),
    }));

  return (
    <form ref={form} class="side-form" aria-label={inWords(operation.name)} onSubmit={submitting(apply)}>
      <div class="side-body stack">
        <div class="stack tight">
          <p class="eyebrow">{replaces ? `Edit step ${at + 1}` : `New step ${at + 1}`}</p>
          <h2>{inWords(operation.name)}</h2>
          <Help text={operation.help} />
        </div>
        {parameters.some(namesDataset) && project.value.datasets.length === 0 && (
          <CodeBlock
            title={`First add to ${project.value.pipelineFile}`}
            text={'datasets:\n  other: path/to/other.csv'}
          />
        )}
        <ParameterFields
          key={operation.name}
          {...{ parameters, values, columns }}
          onChange={(next) => change({ parameters: withSuggestions(operation, next, values) })}
        />
        {(draft.step.conditions || !FOR_WHOLE_TABLES.test(operation.category)) && (
          <Conditions
            conditions={draft.step.conditions ?? []}
            columns={columns}
            areRequired={operation.needsConditions}
            onChange={(conditions) => change({ conditions })}
          />
        )}
      </div>
      <div class="side-outcome stack tight" aria-live="polite">
        {toFill.length > 0 ? (
          <p class="muted">Fill in {listed(toFill.map((label) => label.toLowerCase()))} to see a preview.</p>
        ) : problem ? (
          <Callout tone="bad">{problem}</Callout>
        ) : (
          grid?.changes?.notes.map((note) => (
            <Callout key={note} tone="warning">
              {note}
            </Callout>
          ))
        )}
      </div>
      <div class="form-foot">
        <Button onClick={() => (stepDraft.value = undefined)}>Cancel</Button>
        <Button type="submit" look="primary" disabled={toFill.length > 0 || Boolean(problem)}>
          Apply
        </Button>
      </div>
    </form>
  );
}
