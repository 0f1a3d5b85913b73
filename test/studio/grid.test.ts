import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { lakewash } from '../support/cli';
import { folderWith } from '../support/files';
import { KEY } from '../support/wash';
import { startStudio } from './running';

const PEOPLE = `id,email,city,note
1,kit@example.com,OLATHE,Write to ana@example.org or call 212-555-0147.
2,bo@example.com,Olathe,Fine
3,ida@example.com,TOPEKA,
`;
const view = { sample: { kind: 'first', rows: 5000 } };
const textOf = (cell) => (Array.isArray(cell) ? cell.map((piece) => piece.text ?? piece).join('') : cell);

let studio;
afterEach(() => studio.stop());

async function open(files, env) {
  const folder = folderWith({ 'a.csv': PEOPLE, ...files });
  studio = await startStudio(folder, ['a.csv', '--pipeline', 'p.yaml'], env);
  return folder;
}

const preview = (operation, parameters, more = {}) =>
  studio.ask('grid', { view, draft: { operation, parameters, ...more } });

test('true values leave the server only when asked for, whatever the action or step', async () => {
  await open();
  const personal = /example\.|555-/i;
  for (const type of ['redact', 'keep', 'drop', 'hash']) {
    await studio.edit({ kind: 'settings', keys: [{ path: ['privacy', 'action'], value: { type } }] });
    const answers = [
      await studio.ask('grid', { view }),
      await studio.ask('sampleProfile', { view }),
      await preview('UPPER_CASE', { sourceColumn: 'note' }),
      await preview('DELETE', { sourceColumns: ['email', 'note'] }),
    ];
    expect(JSON.stringify(answers)).not.toMatch(personal);
  }
  expect((await studio.ask('state')).lacksKey).toBe(true);
  for (const done of [await studio.finish('profile', { of: 'input' }), await studio.finish('suggest')]) {
    expect(done.status).toBe('done');
    expect(JSON.stringify(done)).not.toMatch(personal);
  }
  await studio.ask('startRun', { out: 'out' });
  expect(await studio.finish('run')).toEqual({ status: 'failed', message: expect.stringContaining('LAKEWASH_KEY') });
  expect(JSON.stringify(await preview('REPLACE_TEXT', { sourceColumn: 'note', pattern: '@', value: ' ' }))).not.toMatch(
    personal,
  );
  const { rows } = await studio.ask('grid', { view, reveal: true });
  expect(rows[0].cells.map(textOf).join()).toBe(PEOPLE.split('\n')[1]);
});

test('each finding is marked as a run would write it, with its reason', async () => {
  await open({ 'p.yaml': 'privacy: { actions: { PHONE_NUMBER: { type: partial, right: 4 } } }' });
  const { rows } = await studio.ask('grid', { view });
  const reason = expect.stringMatching(/\w/);
  expect(rows[0].cells[3]).toEqual([
    'Write to ',
    { text: '####', entity: 'EMAIL', action: 'redact', reason },
    ' or call ',
    { text: '********0147', entity: 'PHONE_NUMBER', action: 'partial', reason },
    '.',
  ]);
});

test('a preview shows changed cells, and removed rows and columns where they were', async () => {
  await open();
  const cased = await preview('CAPITAL_CASE', { sourceColumn: 'city' });
  expect(cased.changes.changedCells).toBe(2);
  expect(cased.rows.map(({ cells, before }) => [before?.[2], cells[2]])).toEqual([
    ['OLATHE', 'Olathe'],
    [undefined, 'Olathe'],
    ['TOPEKA', 'Topeka'],
  ]);

  const filtered = await preview(
    'REMOVE_VALUES',
    {},
    { conditions: [{ condition: 'IS', column: 'id', values: ['2'] }] },
  );
  expect(filtered.rows.map(({ number, change }) => [number, change])).toEqual([
    [1, undefined],
    [2, 'removed'],
    [3, undefined],
  ]);

  const narrowed = await preview('DELETE', { sourceColumns: ['city'] });
  expect(narrowed.columns.map(({ change }) => change)).toEqual([undefined, undefined, 'removed', undefined]);
  expect(narrowed.rows[2].cells[2]).toBe('TOPEKA');

  const grouped = await preview('GROUP_BY', {
    sourceColumns: ['city'],
    groupByAggFunctionOptions: [{ sourceColumnName: 'id', functionName: 'COUNT' }],
  });
  expect(grouped.rows.map(({ change }) => change)).toEqual(['added', 'added', 'added']);
  expect((await studio.ask('state')).files).toEqual([]);
});

test('a wide table comes in bands, each masked and compared as the whole is', async () => {
  const padding = Array.from({ length: 147 }, (_unused, at) => `n${at}`);
  const line = (id, email, city) => [id, ...padding.map(() => 7), email, city, '2020-05-17'].join();
  const lines = [['id', ...padding, 'email', 'city', 'seen'], line(1, 'kit@example.com', 'OLATHE')];
  const folder = await open(
    {
      'a.csv': [...lines, line(2, 'kit@example.com', 'OLATHE')].join('\n'),
      'p.yaml': 'privacy: { columns: { seen: { type: shiftDate, subject: id } }, findingsColumn: found }',
    },
    { LAKEWASH_KEY: KEY },
  );
  const whole = lakewash(['preview', 'a.csv', '-p', 'p.yaml', '--json'], { cwd: folder, env: { LAKEWASH_KEY: KEY } });
  const written = JSON.parse(whole.stdout).rows;
  const textsIn = async (band) => (await studio.ask('grid', { view, band })).rows.map(({ cells }) => cells.map(textOf));
  expect(await textsIn(0)).toEqual(written.map((row) => row.slice(0, 100)));
  expect(await textsIn(1)).toEqual(written.map((row) => row.slice(100)));
  await studio.edit({ kind: 'settings', keys: [{ path: ['privacy', 'findingsColumn'] }] });
  expect(await textsIn(1)).toEqual(written.map((row) => row.slice(100, -1)));

  const draft = { operation: 'CAPITAL_CASE', parameters: { sourceColumn: 'city' } };
  expect((await studio.ask('grid', { view, draft })).changes.changedCells).toBe(2);
  const [row] = (await studio.ask('grid', { view, draft, band: 1 })).rows;
  expect([row.before, row.cells[49]]).toEqual([{ 49: 'OLATHE' }, 'Olathe']);

  const profile = await studio.ask('sampleProfile', { view, columns: ['city', 'n0'] });
  expect(profile.columns.map(({ name }) => name)).toEqual(['n0', 'city']);
  expect(profile.insights.filter(({ kind }) => kind === 'duplicateRows')).toEqual([]);
});

test('a step that cannot be applied is named, and the rows before it are shown', async () => {
  await open({ 'p.yaml': 'recipe: [lowerCase: { sourceColumn: city }, lowerCase: { sourceColumn: town }]' });
  const { fault, rows } = await studio.ask('grid', { view });
  expect([fault.step, rows[0].cells[2]]).toEqual([1, 'olathe']);
  expect((await studio.ask('grid', { view: { ...view, steps: 0 } })).rows[0].cells[2]).toBe('OLATHE');
});

test('samples come in pages, and follow a change to the input', async () => {
  const folder = await open({ 'a.csv': `n\n${Array.from({ length: 1000 }, (_unused, row) => row + 1).join('\n')}\n` });
  const sampled = (kind, rows, page) => studio.ask('grid', { view: { sample: { kind, rows } }, page });
  const first = await sampled('first', 250, 2);
  expect([first.totalRows, first.rowCount, first.rows.length, first.rows[0].cells]).toEqual([
    undefined,
    250,
    50,
    ['201'],
  ]);
  expect((await sampled('first', 1000)).totalRows).toBe(1000);
  expect((await sampled('random', 50)).rows.at(-1).number).toBeGreaterThan(500);
  expect((await sampled('last', 5)).rows[0].number).toBe(996);

  const { revision } = await studio.ask('state');
  writeFileSync(join(folder, 'a.csv'), 'n\n');
  while (!(await studio.ask('state', { known: revision })));
  expect(await sampled('last', 5)).toMatchObject({ totalRows: 0, rows: [] });
});

test('a cancelled run writes nothing, and stopping removes the working files', async () => {
  const scratch = folderWith();
  const folder = await open({ 'a.csv': PEOPLE + `${PEOPLE.split('\n')[1]}\n`.repeat(200_000) }, { TMPDIR: scratch });
  await studio.ask('grid', { view });
  await studio.ask('startRun', { out: 'out' });
  await studio.ask('cancel', { job: 'run' });
  expect(await studio.finish('run')).toEqual({ status: 'cancelled' });
  expect(existsSync(join(folder, 'out'))).toBe(false);
  expect(readdirSync(scratch)).not.toEqual([]);
  expect(await studio.stop('SIGINT')).toBe(0);
  expect(readdirSync(scratch)).toEqual([]);
});
