import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { starterFiles } from '../../lib/cli/starter-files';
import { editingCalls } from '../../lib/studio/server/calls/editing';
import { recipeCalls } from '../../lib/studio/server/calls/recipes';
import { Studio } from '../../lib/studio/server/studio';
import { folderWith } from '../support/files';

function studioWith(files, options = { pipelineFile: 'p.yaml' }) {
  const folder = folderWith({ 'a.csv': 'city\nx\n', ...files });
  const studio = new Studio({ inputs: [join(folder, 'a.csv')], folder, ...options });
  const calls = { ...editingCalls(studio), ...recipeCalls(studio) };
  const change = (name, input) => calls[name]({ revision: studio.state().revision, ...input });
  const edit = (what) => change('edit', { label: 'edit', edit: what });
  return {
    folder,
    calls,
    change,
    edit,
    state: () => studio.state(),
    set: (path, value) => edit({ kind: 'settings', keys: [{ path, value }] }),
    read: (name = 'p.yaml') => readFileSync(join(folder, name), 'utf8'),
  };
}

const upper = (sourceColumn) => ({ operation: 'UPPER_CASE', parameters: { sourceColumn } });
const addStep = (at = 0, step = upper('new')) => ({ kind: 'steps', at, remove: 0, insert: [step] });
const comments = (text) => text.match(/(^| )# .*/gm).map((comment) => comment.replace(/\s+/g, ' ').trim());

test('the first edits make files named after the input, and undo removes them', () => {
  const { folder, edit, change, read } = studioWith({ 'a.recipe.yaml': 'not ours' }, {});
  edit(addStep());
  edit({ kind: 'rules', at: 0, remove: 0, insert: [{ dqdl: 'RowCount > 0', reason: 'There are rows.' }] });
  expect(read('a.pipeline.yaml')).toBe('recipe: a2.recipe.yaml\nrules: a.rules.dqdl\n');
  expect(read('a2.recipe.yaml')).toBe('- upperCase: { sourceColumn: new }\n');
  expect(read('a.rules.dqdl')).toContain('# There are rows.\n  RowCount > 0');
  change('undo');
  change('undo');
  expect(readdirSync(folder).sort()).toEqual(['a.csv', 'a.recipe.yaml']);
  expect(change('redo').steps).toHaveLength(1);
});

test('every comment of the starter file outlasts edits to each section', () => {
  const original = starterFiles()['pipeline.yaml'];
  const { set, edit, read } = studioWith({ 'p.yaml': original });
  set(['source', 'encoding'], 'latin1');
  set(['privacy', 'action'], { type: 'ends' });
  set(['privacy', 'actions', 'EMAIL'], { type: 'keep' });
  set(['privacy', 'actions', 'EMAIL'], undefined);
  set(['output', 'format'], 'csv');
  set(['output', 'format'], undefined);
  expect(edit(addStep())).toMatchObject({
    source: { encoding: 'latin1' },
    privacy: { action: { type: 'ends' } },
    output: {},
  });
  expect(comments(read()).sort()).toEqual(comments(original).sort());
});

test('comments move with their steps, and stay on an edited one', () => {
  const { edit, read } = studioWith({
    'p.yaml':
      'recipe:\n  # first\n  - lowerCase: { sourceColumn: a }\n  # second\n  - lowerCase: { sourceColumn: b }\n',
  });
  edit({ kind: 'moveStep', from: 0, to: 1 });
  edit({ kind: 'steps', at: 1, remove: 1, insert: [upper('a')] });
  expect(read()).toBe(
    'recipe:\n  # second\n  - lowerCase: { sourceColumn: b }\n  # first\n  - upperCase: { sourceColumn: a }\n',
  );
});

test('an edit changes no other value', () => {
  const { state, set, read } = studioWith({
    'p.yaml': 'recipe:\r\n  - removeValues: { where: { column: zip, is: [02134, 90071992547409931234, 1.50] } }\r\n',
  });
  const { steps } = state();
  expect(set(['output', 'files'], 1).steps).toEqual(steps);
  expect(read()).not.toMatch(/[^\r]\n/);
});

test('any text is saved as it was typed', () => {
  const { edit } = studioWith({ 'p.yaml': 'recipe: [deleteDuplicateRows]' });
  const texts = fc.oneof(
    fc.string({ unit: 'grapheme', minLength: 1 }),
    fc.constantFrom('007', '1e3', 'null', 'a: b', ' # c', 'x\n', '1.50'),
  );
  const keepsText = (pattern) => {
    const step = { operation: 'ADD_PREFIX', parameters: { sourceColumn: 'city', pattern } };
    expect(edit({ kind: 'steps', at: 0, remove: 1, insert: [step] }).steps[0].step).toEqual(step);
  };
  fc.assert(fc.property(texts, keepsText), { seed: 1, numRuns: 60 });
});

test("a DataBrew recipe stays DataBrew's JSON", () => {
  const lower = { Action: { Operation: 'LOWER_CASE', Parameters: { sourceColumn: 'a' } } };
  const { edit, read } = studioWith({
    'p.yaml': 'recipe: r.json',
    'r.json': JSON.stringify({ Name: 'r', Steps: [lower] }),
  });
  edit(addStep(1));
  expect(JSON.parse(read('r.json'))).toEqual({
    Name: 'r',
    Steps: [lower, { Action: { Operation: 'UPPER_CASE', Parameters: { sourceColumn: 'new' } } }],
  });
  expect(read()).toBe('recipe: r.json');
});

test.each([
  ['a DQDL file', { 'p.yaml': 'rules: r.dqdl', 'r.dqdl': 'Rules = [\n  RowCount > 1,\n  # kept\n  RowCount > 2\n]' }],
  ['inline DQDL', { 'p.yaml': 'rules: Rules = [ RowCount > 1, RowCount > 2 ]' }],
  ['an inline list', { 'p.yaml': 'rules:\n  - RowCount > 1\n  - RowCount > 2' }],
  ['a ruleset', { 'p.yaml': 'rules: { file: r.json }', 'r.json': '{ "Rules": ["RowCount > 1", "RowCount > 2"] }' }],
])('rules are edited where they are: %s', (_name, files) => {
  const { edit, folder } = studioWith(files);
  const { rules } = edit({
    kind: 'rules',
    at: 0,
    remove: 1,
    insert: [{ dqdl: 'IsComplete "city"', onFailure: 'warn' }],
  });
  expect(rules).toMatchObject([{ dqdl: 'IsComplete "city"', rule: { onFailure: 'warn' } }, { dqdl: 'RowCount > 2' }]);
  expect(edit({ kind: 'rules', at: 0, remove: 2, insert: [] }).rules).toEqual([]);
  expect(edit({ kind: 'rules', at: 0, remove: 0, insert: [{ dqdl: 'RowCount > 3' }] }).rules).toHaveLength(1);
  expect(readdirSync(folder)).toHaveLength(Object.keys(files).length + 1);
});

test('an edit that is not valid leaves the file as it was', () => {
  const original = 'privacy:\n  action: &mine {type: ends}\n  actions: {EMAIL: *mine}\n';
  const { set, edit, read, state } = studioWith({ 'p.yaml': original });
  expect(() => set(['output', 'files'], 0)).toThrow(/^output\.files: /);
  expect(() => set(['privacy', 'action'], { type: 'keep' })).toThrow('YAML anchor');
  expect(() => edit(addStep(0, { operation: 'RIGHT', parameters: {} }))).toThrow('required');
  expect([read(), state().undo]).toEqual([original, undefined]);
});

test('an edit made outside is never overwritten', () => {
  const { folder, calls, state, set, read } = studioWith({});
  const { revision } = set(['output', 'files'], 2);
  writeFileSync(join(folder, 'p.yaml'), 'output: { files: 3 }');
  expect(() => calls.undo({ revision })).toThrow('changed elsewhere');
  expect(state()).toMatchObject({ output: { files: 3 }, undo: undefined });

  writeFileSync(join(folder, 'p.yaml'), 'output: {');
  expect(state()).toMatchObject({ output: { files: 3 }, problem: expect.stringMatching(/^p\.yaml, line 1/) });
  expect(() => set(['output', 'files'], 4)).toThrow('Nothing was saved');
  expect(read()).toBe('output: {');
});

test('reading flags are saved with the first edit, and still hold after it is undone', () => {
  const { set, read, change } = studioWith({}, { pipelineFile: 'p.yaml', readingFlags: { delimiter: ';' } });
  set(['output', 'files'], 1);
  expect(read()).toBe('source:\n  delimiter: ;\noutput:\n  files: 1\n');
  expect(change('undo')).toMatchObject({ files: [], source: { delimiter: ';' } });
});

test('a pinned version is used and cannot be edited', () => {
  const { edit, calls } = studioWith({});
  edit(addStep());
  calls.publish({ notes: 'one step' });
  edit(addStep());
  expect(calls.compare({ older: '1.0' }).map(({ change }) => change)).toEqual(['same', 'added']);
  expect(edit({ kind: 'pin', version: '1.0' })).toMatchObject({ pinned: '1.0', steps: [{}] });
  expect(() => edit(addStep())).toThrow('published version 1.0');
  expect(edit({ kind: 'pin' }).steps).toHaveLength(2);
});

test.each(['', '# only a comment\n', '\ufeff# saved by Notepad\r\noutput:\r\n', '---\n# marked\n', '{}'])(
  '%j can be edited',
  (text) => {
    const { set, read } = studioWith({ 'p.yaml': text });
    expect(set(['output', 'files'], 1).output).toEqual({ files: 1 });
    expect(read()).toContain(/#[^\r\n]*/.exec(text)?.[0] ?? 'files: 1');
  },
);

test('started inside its input folder, it names its files so that they are not read as data', () => {
  const folder = folderWith({ 'a.csv': 'n\n1\n' });
  const { pipelineFile, suggestedOut } = new Studio({ inputs: [folder], folder }).state();
  expect([pipelineFile, suggestedOut]).toEqual([expect.stringMatching(/^_/), expect.stringMatching(/^_out\//)]);
});

test.each([
  ['Sales 2025 (final).csv.gz', 'Sales-2025-final'],
  ['2025.03.csv', '2025-03'],
  ['orders/*.csv', 'data'],
  ['postgres://app@db/shop/order_lines?sslmode=require', 'order_lines'],
])('the files for %s are named %s', (input, name) => {
  expect(new Studio({ inputs: [input], folder: folderWith() }).state().pipelineFile).toBe(`${name}.pipeline.yaml`);
});
