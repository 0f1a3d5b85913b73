import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { check, preview, profile, run, scan, steps, suggest, textScanner, UserError } from '../lib/api';
import { fileWith, folderWith } from './support/files';

const people = fileWith('people.csv', 'id,email,city\n1,kit@example.com,reno\n2,ida@example.com,\n');

test('run takes a pipeline as an object, and reports progress', async () => {
  const stages = new Set();
  const pipeline = {
    recipe: [steps.removeValues({ where: { column: 'id', greaterThan: 1 } })],
    rules: 'IsComplete "city"',
  };
  const report = await run(people, { out: folderWith(), pipeline, onProgress: ({ stage }) => stages.add(stage) });
  expect(report).toMatchObject({
    status: 'SUCCEEDED',
    rows: { read: 2, removed: 1, written: 1 },
    findings: { EMAIL: 1 },
  });
  expect([[...stages][0], [...stages].at(-1)]).toEqual(['reading', 'done']);
});

test('a failed rule resolves, with rows that still add up and no data', async () => {
  const out = folderWith();
  const report = await run(people, { out, pipeline: { rules: 'IsComplete "city"' } });
  expect(report).toMatchObject({ status: 'FAILED', rows: { read: 2, written: 0, rejected: 2 }, files: [] });
  expect([existsSync(join(out, 'data')), existsSync(join(out, 'report.html'))]).toEqual([false, true]);
});

test('a cancelled run rejects with the reason and publishes nothing', async () => {
  const cancel = new AbortController();
  const out = join(folderWith(), 'out');
  await expect(run(people, { out, signal: cancel.signal, onProgress: () => cancel.abort('enough') })).rejects.toBe(
    'enough',
  );
  expect(existsSync(out)).toBe(false);
});

test.each([
  [() => scan(people, { pipeline: { privacy: { entities: ['EMIAL'] } } }), 'Did you mean'],
  [() => run(people, { out: folderWith(), rules: 'IsComplete "city"' }), 'unknown key "rules"'],
  [() => run(people), 'Give `out`'],
  [() => run(people, 'out'), 'options: must be'],
  [() => scan(undefined), 'inputs: '],
  [() => preview(people, { sample: { kind: 'first', rows: '1 OFFSET 1' } }), 'sample.rows: must be a number'],
])('a wrong call rejects with UserError: %#', async (call, message) => {
  const error = await call().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toContain(message);
});

test('scan, preview and profile show no personal value, even with masking off in the pipeline', async () => {
  const options = { pipeline: { privacy: { mask: false } } };
  const results = [await scan(people, options), await preview(people), await profile(people, options)];
  expect(results).toMatchObject([
    { columns: [{}, { personal: 'EMAIL' }, {}] },
    {
      rows: [
        ['1', '####', 'reno'],
        ['2', '####', null],
      ],
    },
    { sampleSize: 2 },
  ]);
  expect(JSON.stringify(results)).not.toContain('@example');
});

test('suggested rules pass', async () => {
  expect((await check(people, { pipeline: { rules: await suggest(people) } })).status).toBe('SUCCEEDED');
});

test('textScanner finds spans in one text', () => {
  expect(textScanner()('Write to kit@example.com.')).toMatchObject([{ type: 'EMAIL', start: 9, end: 24 }]);
});
