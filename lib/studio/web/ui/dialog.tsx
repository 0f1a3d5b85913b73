import { signal } from '@preact/signals';
import { type LucideIcon, X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './controls';

const shown = signal<VNode | undefined>(undefined);

export function showDialog(dialog: VNode): void {
  shown.value = dialog;
}

export function closeDialog(): void {
  // Closing, rather than removing, gives the focus back to what had it.
  document.querySelector('dialog')?.close();
  shown.value = undefined;
}

export const OpenDialog = () => shown.value;

/** Closes on Esc and on a click outside. With `anchor`, it hangs below that element. */
export function Modal({
  label,
  kind,
  anchor,
  children,
}: {
  label: string;
  kind: string;
  anchor?: Element;
  children: ComponentChildren;
}) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current!;
    dialog.showModal();
    if (!anchor) return;
    const { left, bottom } = anchor.getBoundingClientRect();
    dialog.style.left = `${Math.max(8, Math.min(left, innerWidth - dialog.offsetWidth - 8))}px`;
    dialog.style.top = `${Math.max(8, Math.min(bottom + 4, innerHeight - dialog.offsetHeight - 8))}px`;
  }, []);
  return (
    <dialog
      ref={element}
      class={kind}
      aria-label={label}
      onCancel={closeDialog}
      onPointerDown={({ target }) => target === element.current && closeDialog()}
    >
      {children}
    </dialog>
  );
}

interface DialogProps {
  readonly title: string;
  readonly hint?: string;
  readonly size?: 'wide';
  readonly footer?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Dialog({ title, hint, size, footer, children }: DialogProps) {
  return (
    <Modal label={title} kind={`dialog ${size ?? ''}`}>
      <div class="dialog-head">
        <div>
          <h2>{title}</h2>
          {hint && <p class="muted">{hint}</p>}
        </div>
        <IconButton icon={X} label="Close" onClick={closeDialog} />
      </div>
      <div class="dialog-body stack">{children}</div>
      {footer && <div class="form-foot">{footer}</div>}
    </Modal>
  );
}

export interface MenuItem {
  readonly label: string;
  readonly icon?: LucideIcon;
  readonly disabled?: boolean;
  run(): unknown;
}

function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>('button:enabled')];
  items.at((items.indexOf(document.activeElement as HTMLElement) + step) % items.length)?.focus();
}

/** Shows groups of commands below an element. */
export function showMenu(label: string, anchor: Element, groups: readonly (readonly MenuItem[])[]): void {
  const entry = ({ label, icon: Icon, disabled, run }: MenuItem) => (
    <button
      key={label}
      type="button"
      role="menuitem"
      disabled={disabled}
      onClick={() => {
        closeDialog();
        run();
      }}
    >
      {Icon && <Icon />}
      {label}
    </button>
  );
  showDialog(
    <Modal key={label} label={label} kind="menu" anchor={anchor}>
      <div role="menu" aria-label={label} onKeyDown={moveFocus}>
        {groups
          .filter((items) => items.length > 0)
          .flatMap((items, at) => [at > 0 && <hr key={items[0]!.label + at} />, ...items.map(entry)])}
      </div>
    </Modal>,
  );
}
