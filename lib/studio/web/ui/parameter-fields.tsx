import { Plus, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { ParameterEntry } from '../../../core/recipe/catalogue';
import {
  Button,
  Check,
  Field,
  Help,
  IconButton,
  inWords,
  type Labelling,
  type Option,
  Select,
  TextInput,
} from './controls';
import type { Values } from './parameter-values';

const LABELS: Readonly<Record<string, string>> = {
  sourceColumn: 'Column',
  sourceColumnName: 'Column',
  sourceColumns: 'Columns',
  targetColumn: 'New column name',
  columnDataType: 'Type',
  expressions: 'Sort by',
  nullsOrdering: 'Missing values',
  isCustomOrderCaseSensitive: 'Custom order minds letter case',
  secondaryDatasetName: 'Other dataset',
  secondaryDatasetNames: 'Other datasets',
  groupByAggFunctionOptions: 'Aggregates',
};

export function labelOf({ name, kind }: ParameterEntry): string {
  if (name === 'pattern' && kind === 'text') return 'Text';
  return name === 'targetColumn' && kind === 'column' ? 'Target column' : (LABELS[name] ?? inWords(name));
}

const choiceOf = (choice: string): Option => [
  choice,
  /^[A-Z]{2,}(_[A-Z]+)+$|^[A-Z]{4,}$/.test(choice) ? inWords(choice) : choice,
];

interface FieldsProps {
  readonly parameters: readonly ParameterEntry[];
  readonly values: Values;
  readonly columns?: readonly string[];
  onChange(values: Values): void;
}

/** A form made from declarations. */
export function ParameterFields({ parameters, values, columns = [], onChange }: FieldsProps) {
  const marksOptional = parameters.some(({ required }) => required);
  return parameters.map((parameter) => {
    const { name, kind, help, required } = parameter;
    const props = {
      parameter,
      columns,
      value: values[name],
      onChange: (value: unknown) => onChange({ ...values, [name]: value }),
    };
    if (kind === 'record' || kind === 'records') return <Records key={name} {...props} />;
    if (kind === 'boolean' && (required || parameter.default !== undefined)) {
      return (
        <Check key={name} help={help} value={Boolean(props.value ?? parameter.default)} onChange={props.onChange}>
          {labelOf(parameter)}
        </Check>
      );
    }
    return (
      <Field
        key={name}
        label={labelOf(parameter)}
        help={help}
        note={marksOptional && !required ? 'optional' : undefined}
      >
        {(labelling) => <Control {...props} labelling={labelling} />}
      </Field>
    );
  });
}

interface ControlProps {
  readonly parameter: ParameterEntry;
  readonly value: unknown;
  readonly columns: readonly string[];
  onChange(value: unknown): void;
}

const YES_OR_NO: Option[] = [
  ['true', 'Yes'],
  ['false', 'No'],
];

function Control({ parameter, value, columns, onChange, labelling }: ControlProps & { labelling: Labelling }) {
  const { kind, choices = [], required, default: fallback } = parameter;
  const text = value === undefined ? '' : typeof value === 'object' ? JSON.stringify(value) : String(value);
  const single = { ...labelling, value: text, onChange };
  const list = { ...labelling, value: (value ?? []) as string[], onChange };
  switch (kind) {
    case 'column':
      return <Select {...single} options={columns} blank="Choose a column…" />;
    case 'choice':
      return (
        <Select
          {...single}
          value={text || (fallback as string)}
          options={choices.map(choiceOf)}
          blank={fallback ? undefined : required ? 'Choose…' : 'Default'}
        />
      );
    case 'boolean':
      return (
        <Select
          {...single}
          options={YES_OR_NO}
          blank="Default"
          onChange={(answer) => onChange(answer && answer === 'true')}
        />
      );
    case 'columns':
      return <ManyOf {...list} options={columns} blank="Add a column…" />;
    case 'choices':
      return <ManyOf {...list} options={choices} blank="Add…" />;
    case 'texts':
      return <Lines {...list} />;
    case 'mapping':
      return <Pairs {...labelling} value={value as Values} onChange={onChange} />;
    default: {
      const look = ['pattern', 'expression', 'lists'].includes(kind) ? 'mono' : undefined;
      const inputMode = kind === 'integer' || kind === 'number' ? 'decimal' : undefined;
      return (
        <TextInput
          {...single}
          class={look}
          inputMode={inputMode}
          placeholder={
            kind === 'lists'
              ? '[["a"], ["b"]]'
              : (fallback?.toString() ?? /Default: (\S+)\.$/.exec(parameter.help ?? '')?.[1])
          }
        />
      );
    }
  }
}

interface ListProps extends Labelling {
  readonly value: readonly string[];
  readonly 'aria-label'?: string;
  onChange(value: string[]): void;
}

/** Several options, in the order they were picked. */
export function ManyOf({
  value,
  onChange,
  options,
  blank,
  ...labelling
}: ListProps & { options: readonly string[]; blank: string }) {
  return (
    <>
      {value.length > 0 && (
        <ul class="chips">
          {value.map((item) => (
            <li key={item}>
              <span class="cut">{item}</span>
              <IconButton
                icon={X}
                label={`Remove ${item}`}
                onClick={() => onChange(value.filter((other) => other !== item))}
              />
            </li>
          ))}
        </ul>
      )}
      <Select
        {...labelling}
        value=""
        blank={blank}
        options={options.filter((option) => !value.includes(option))}
        onChange={(added) => added && onChange([...value, added])}
      />
    </>
  );
}

export function Lines({ value, onChange, ...labelling }: ListProps) {
  return (
    <textarea
      {...labelling}
      rows={Math.min(8, Math.max(2, value.length))}
      placeholder="One on each line"
      spellcheck={false}
      value={value.join('\n')}
      onInput={(event) => onChange(event.currentTarget.value.split('\n'))}
    />
  );
}

function Pairs({ value = {}, onChange, ...labelling }: Labelling & { value?: Values; onChange(value?: Values): void }) {
  const [pairs, setPairs] = useState(() => Object.entries(value).map(([key, item]) => [key, String(item)]));
  const rows = [...pairs, ['', '']];
  const change = (at: number, pair: string[]) => {
    const next = rows.with(at, pair).filter(([key, item]) => key || item);
    setPairs(next);
    onChange(next.length > 0 ? Object.fromEntries(next.filter(([key]) => key)) : undefined);
  };
  return rows.map(([key = '', item = ''], at) => (
    <div key={at} class="row fill">
      <TextInput
        {...(at === 0 ? labelling : { 'aria-label': `Key ${at + 1}` })}
        value={key}
        onChange={(text) => change(at, [text, item])}
      />
      <span class="muted">→</span>
      <TextInput aria-label={`Value ${at + 1}`} value={item} onChange={(text) => change(at, [key, text])} />
    </div>
  ));
}

function Records({ parameter, value, columns, onChange }: ControlProps) {
  const isList = parameter.kind === 'records';
  const items = (isList ? (value ?? []) : [value ?? {}]) as Values[];
  return (
    <fieldset class="stack tight">
      <legend>{labelOf(parameter)}</legend>
      {parameter.help && <Help text={parameter.help} />}
      {items.map((item, at) => (
        <div key={at} class="inset stack">
          <ParameterFields
            parameters={parameter.fields!}
            values={item}
            columns={columns}
            onChange={(next) => onChange(isList ? items.with(at, next) : next)}
          />
          {isList && (items.length > 1 || !parameter.required) && (
            <Button look="quiet" icon={X} onClick={() => onChange(items.toSpliced(at, 1))}>
              Remove
            </Button>
          )}
        </div>
      ))}
      {isList && (
        <Button look="quiet" icon={Plus} onClick={() => onChange([...items, {}])}>
          {items.length > 0 ? 'Add another' : 'Add one'}
        </Button>
      )}
    </fieldset>
  );
}
