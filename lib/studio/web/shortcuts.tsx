import { travel } from './project';
import { openPalette } from './recipe/palette';
import { Dialog, showDialog } from './ui/dialog';
import { patternDraft, SCREENS, screen, stepDraft } from './view';

const KEYS = [
  ['1 to 5', 'Go to a screen'],
  ['A, or Ctrl K', 'Add a step'],
  ['Ctrl Z', 'Undo'],
  ['Ctrl Shift Z', 'Redo'],
  ['Esc', 'Leave a form or dialog'],
  ['Arrows, Page Up, Page Down', 'Move in the grid'],
  ['Enter', 'In the grid, open the menu of the column or cell'],
  ['Ctrl C', 'In the grid, copy the cell as it is shown'],
  ['Alt ↑, Alt ↓', 'In the recipe, move a step'],
  ['?', 'Show this list'],
];

export function showShortcuts(): void {
  showDialog(
    <Dialog title="Keyboard shortcuts" hint="On a Mac, ⌘ stands for Ctrl.">
      <dl class="keys">
        {KEYS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>{meaning}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>,
  );
}

function actionOf({ key, ctrlKey, metaKey, shiftKey, altKey, target }: KeyboardEvent): (() => unknown) | undefined {
  const letter = key?.toLowerCase();
  const isCommand = ctrlKey || metaKey;
  if (key === 'Escape') {
    const draft = { Data: stepDraft, Privacy: patternDraft }[screen.value as string];
    return draft && (() => (draft.value = undefined));
  }
  if (isCommand && letter === 'k') return openPalette;
  if (altKey || (target as Element).matches('input:not([type=checkbox], [type=radio]), textarea')) return undefined;
  if (isCommand)
    return letter === 'z' || letter === 'y' ? () => travel(shiftKey || letter === 'y' ? 'redo' : 'undo') : undefined;
  if ((target as Element).closest('form, select')) return undefined;
  const chosen = SCREENS[Number(key) - 1];
  if (chosen) return () => (screen.value = chosen);
  return { a: openPalette, '?': showShortcuts }[letter];
}

export function onShortcut(event: KeyboardEvent): void {
  const action = !document.querySelector('dialog[open]') && actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
}
