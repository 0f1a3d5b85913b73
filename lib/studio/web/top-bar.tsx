import { effect, signal } from '@preact/signals';
import {
  ChartColumn,
  FileCode,
  Keyboard,
  ListChecks,
  Moon,
  Play,
  Redo2,
  ShieldCheck,
  Sun,
  Table2,
  Undo2,
} from 'lucide-preact';
import { Brand } from '../../core/report/parts';
import { project, travel } from './project';
import { showShortcuts } from './shortcuts';
import { CodeBlock } from './ui/code-block';
import { Button, IconButton } from './ui/controls';
import { Dialog, showDialog } from './ui/dialog';
import { Empty } from './ui/states';
import { SCREENS, screen } from './view';

const ICONS = { Data: Table2, Privacy: ShieldCheck, Profile: ChartColumn, Rules: ListChecks, Run: Play };

/** Empty follows the system. */
const theme = signal(localStorage.getItem('theme') ?? '');
effect(() => {
  document.documentElement.style.colorScheme = theme.value;
  localStorage.setItem('theme', theme.value);
});

const lastPart = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

function FilesDialog() {
  const { files, pipelineFile } = project.value;
  return (
    <Dialog
      title="Your pipeline as code"
      hint="Every change is saved to these files. You can edit them outside too."
      size="wide"
    >
      {files.length === 0 && (
        <Empty icon={FileCode} title="Nothing to save yet">
          Your first change creates <code>{pipelineFile}</code>.
        </Empty>
      )}
      {files.map(({ name, text }) => (
        <CodeBlock key={name} title={name} text={text} />
      ))}
    </Dialog>
  );
}

export function TopBar() {
  const { inputs, pipelineFile, files, undo, redo, steps, rules } = project.value;
  const subject = lastPart(inputs[0]!) + (inputs.length > 1 ? ` and ${inputs.length - 1} more` : '');
  document.title = `${subject} · lakewash studio`;
  const counts: Record<string, number> = { Data: steps.length, Rules: rules.length };
  const isDark = theme.value ? theme.value === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  return (
    <header class="top-bar">
      <div class="top-start">
        <Brand />
        <h1 title={inputs.join('\n')}>{subject}</h1>
      </div>
      <nav aria-label="Screens">
        {SCREENS.map((name) => {
          const Icon = ICONS[name];
          return (
            <button
              key={name}
              type="button"
              aria-current={name === screen.value && 'page'}
              onClick={() => (screen.value = name)}
            >
              <Icon />
              {name}
              {counts[name]! > 0 && (
                <span class="count" aria-hidden="true">
                  {counts[name]}
                </span>
              )}
            </button>
          );
        })}
      </nav>
      <div class="top-end">
        <Button
          look="quiet"
          icon={FileCode}
          title="See the pipeline as code"
          onClick={() => showDialog(<FilesDialog />)}
        >
          <span class="cut">{files.length > 0 ? `Saved to ${lastPart(pipelineFile)}` : 'No changes yet'}</span>
        </Button>
        <IconButton
          icon={Undo2}
          label="Undo"
          title={undo && `Undo: ${undo}`}
          disabled={!undo}
          onClick={() => travel('undo')}
        />
        <IconButton
          icon={Redo2}
          label="Redo"
          title={redo && `Redo: ${redo}`}
          disabled={!redo}
          onClick={() => travel('redo')}
        />
        <IconButton
          icon={isDark ? Sun : Moon}
          label={isDark ? 'Light theme' : 'Dark theme'}
          onClick={() => (theme.value = isDark ? 'light' : 'dark')}
        />
        <IconButton icon={Keyboard} label="Keyboard shortcuts" onClick={showShortcuts} />
      </div>
    </header>
  );
}
