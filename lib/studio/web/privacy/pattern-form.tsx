import { useEffect, useRef, useState } from 'preact/hooks';
import type { CustomType } from '../../../core/detect/spec';
import { counted } from '../../../core/wording';
import { TYPING_MS, useAnswer } from '../answers';
import { CellText } from '../grid/cell';
import { project, save } from '../project';
import { Button, Field, submitting, TextInput } from '../ui/controls';
import { Callout } from '../ui/states';
import { type PatternDraft, patternDraft } from '../view';

/** The pattern as it is tried, under a stand-in name until it has one. */
export function customOf({ name, regex, contextWords }: PatternDraft): CustomType {
  const words = contextWords
    .split(',')
    .map((word) => word.trim())
    .filter(Boolean);
  return { name: name.trim() || 'NEW_PATTERN', regex, contextWords: words.length > 0 ? words : undefined };
}

/** `cells` is how many of the sample it matches, once that is known. */
export function PatternForm({ draft, cells }: { draft: PatternDraft; cells?: number }) {
  const [text, setText] = useState('');
  const custom = customOf(draft);
  const {
    value: matches,
    error,
    isLoading,
  } = useAnswer('tryPattern', draft.regex ? { custom, text } : undefined, TYPING_MS / 2);
  const saved = project.value.privacy.custom ?? [];
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current!.querySelector('input')!.focus(), []);

  const bound = (key: 'name' | 'regex' | 'contextWords') => ({
    value: draft[key],
    onChange: (value: string) => (patternDraft.value = { ...draft, [key]: value }),
  });
  const close = () => (patternDraft.value = undefined);
  const apply = async () => {
    // A pattern that is renamed takes its action along.
    const earlier = saved[draft.at]?.name ?? custom.name;
    const action = earlier !== custom.name && project.value.privacy.actions?.[earlier];
    const moves = action
      ? [{ path: ['privacy', 'actions', custom.name], value: action }, { path: ['privacy', 'actions', earlier] }]
      : [];
    const keys = [{ path: ['privacy', 'custom'], value: saved.toSpliced(draft.at, 1, custom) }, ...moves];
    if (await save(`Save the pattern ${custom.name}`, { kind: 'settings', keys })) close();
  };
  const pieces = [{ end: 0 }, ...(matches ?? [])].flatMap(({ end }, at) => {
    const next = matches?.[at];
    return [
      text.slice(end, next?.start),
      ...(next ? [{ text: text.slice(next.start, next.end), entity: next.type, action: '' }] : []),
    ];
  });
  return (
    <form ref={form} class="side-form" aria-label="Custom pattern" onSubmit={submitting(apply)}>
      <div class="side-body stack">
        <div class="stack tight">
          <p class="eyebrow">{draft.at < saved.length ? 'Edit' : 'New'}</p>
          <h2>Custom pattern</h2>
          <p class="help">Finds an identifier of your own. Matches are highlighted in the grid as you type.</p>
        </div>
        <Field label="Name" help="The entity type that its findings get.">
          {(labelling) => <TextInput {...labelling} placeholder="EMPLOYEE_ID" {...bound('name')} />}
        </Field>
        <Field label="Regular expression" help="In Java's syntax, as in AWS Glue.">
          {(labelling) => (
            <TextInput
              {...labelling}
              class="mono"
              placeholder={String.raw`EMP-\d{6}`}
              aria-invalid={Boolean(error)}
              {...bound('regex')}
            />
          )}
        </Field>
        <div aria-live="polite" class="stack tight">
          {error && <Callout tone="bad">{error}</Callout>}
          {matches && cells !== undefined && (
            <Callout tone={cells > 0 ? 'good' : 'warning'}>
              The pattern is valid, and matches {cells > 0 ? counted(cells, 'cell') : 'no cell'} of the sample.
            </Callout>
          )}
        </div>
        <Field
          label="Context words"
          note="optional"
          help="With commas between. A match then counts only near one of them."
        >
          {(labelling) => <TextInput {...labelling} {...bound('contextWords')} />}
        </Field>
        <Field label="Try it on some text" note="not saved">
          {(labelling) => <TextInput {...labelling} value={text} onChange={setText} />}
        </Field>
        {text && matches && !isLoading && (
          <p class="inset">{matches.length > 0 ? <CellText cell={pieces} /> : 'No match.'}</p>
        )}
      </div>
      <div class="form-foot">
        <Button onClick={close}>Cancel</Button>
        <Button type="submit" look="primary" disabled={!matches || draft.name.trim() === ''}>
          Save pattern
        </Button>
      </div>
    </form>
  );
}
