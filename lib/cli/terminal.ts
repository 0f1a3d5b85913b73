import { once } from 'node:events';
import { styleText } from 'node:util';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow';

/** Colours text when standard output is a terminal that wants it. */
export function styled(style: Style | undefined, text: string): string {
  return style && process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

/** Keeps users' text from acting as terminal commands. */
export function printable(text: string): string {
  return text
    .replace(/\r?\n/g, '↵')
    .replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (control) => (control === '\t' ? ' ' : '�'));
}

let status = '';

/** Rewrites the last line of standard error. Whatever is printed next clears it. */
export function showStatus(line: string): void {
  if (line !== status) process.stderr.write(`\r\x1b[K${line}`);
  status = line;
}

export const clearStatus = (): void => showStatus('');

/** Writes a result to standard output, waiting if its reader is slow. */
export async function print(text: string): Promise<void> {
  if (process.stdout.isTTY) clearStatus();
  if (!process.stdout.write(`${text}\n`)) await once(process.stdout, 'drain');
}

export const printJson = (value: unknown): Promise<void> => print(JSON.stringify(value, null, 2));

export function printNotes(notes: readonly string[]): void {
  clearStatus();
  for (const note of notes) process.stderr.write(`note: ${printable(note)}\n`);
}
