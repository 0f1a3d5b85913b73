import { readFileSync } from 'node:fs';
import { parseDocument, visit } from 'yaml';
import { UserError } from '../errors';

const LARGEST_DOCUMENT_BYTES = 8 << 20;

const UNREADABLE: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission to read it is denied',
  EISDIR: 'it is a folder. Name a file',
};

/** Reads a pipeline, recipe or rules file. */
export function readSettingsFile(path: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`${path}: ${UNREADABLE[code!] ?? `it cannot be read (${code})`}.`);
  }
  if (bytes.length > LARGEST_DOCUMENT_BYTES) throw new UserError(`${path} is over the 8 MB limit for a settings file.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** What text copied from a page brings along, and the parser's messages do not name. */
const PASTED: readonly [RegExp, string][] = [
  [/^\s*```/, 'Remove the ``` lines around it'],
  [/^ *\u00a0|:\u00a0/m, 'It has no-break spaces, as text copied from a web page does. Replace them with plain spaces'],
];

/** Editors allow `//` comment lines in JSON, where no text can run over a line. */
const withYamlComments = (text: string) =>
  /^(\s*\/\/.*\n)*\s*[{[]/.test(text) ? text.replace(/^([ \t]*)\/\//gm, '$1 #') : text;

/** Parses YAML or JSON. `label` names the text in messages. */
export function parseSettings(text: string, label: string): unknown {
  const document = parseDocument(withYamlComments(text.replace(/\r\n?/g, '\n')));
  const [error] = document.errors;
  if (error) {
    const problem = PASTED.find(([sign]) => sign.test(text))?.[1] ?? error.message.split(' at line ')[0];
    throw new UserError(`${label}, line ${error.linePos?.[0].line ?? 1}: not valid YAML or JSON. ${problem}.`);
  }
  visit(document, {
    Scalar(_key, node) {
      // As numbers, 007 and a twenty-digit id would lose digits.
      if (typeof node.value === 'number' && /^[-+]?(0\d|\d{16,}$)/.test(node.source ?? '')) node.value = node.source;
    },
  });
  try {
    return document.toJS();
  } catch (error) {
    throw new UserError(`${label}: ${(error as Error).message}.`);
  }
}
