import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { folderWith } from '../support/files';
import { lakewash } from './call';

test('the starter pipeline runs and fits its schema, also with every example switched on', async () => {
  const cwd = folderWith();
  expect((await lakewash(['init'], { cwd })).status).toBe(0);
  const fits = new Ajv({ strict: false }).compile(JSON.parse(readFileSync(join(cwd, 'pipeline.schema.json'), 'utf8')));
  const written = readFileSync(join(cwd, 'pipeline.yaml'), 'utf8');
  const switchedOn = written.replace(/# (?= *(?!yaml)[a-z]\w+:| {2}- )(?<!\S +# )/g, '');
  expect(parse(switchedOn)).toMatchObject({ recipe: expect.any(Array), output: { profile: true } });

  for (const text of [written, switchedOn]) {
    expect([fits(parse(text)), fits.errors]).toEqual([true, null]);
    writeFileSync(join(cwd, 'pipeline.yaml'), text);
    const { stdout } = await lakewash(['run', 'sample.csv', '--pipeline', 'pipeline.yaml', '--out', 'out', '--json'], {
      cwd,
    });
    expect(JSON.parse(stdout).findings).toEqual({ PERSON_NAME: 3, EMAIL: 3, PHONE_NUMBER: 1, CREDIT_CARD: 1 });
  }
  expect(fits({ output: { fromat: 'csv' } })).toBe(false);
});

test('init overwrites nothing', async () => {
  const cwd = folderWith({ 'pipeline.yaml': 'mine' });
  expect((await lakewash(['init', '--cdk'], { cwd })).stdout).toMatch(/kept +pipeline\.yaml.*wrote app\.ts/s);
  expect(readFileSync(join(cwd, 'pipeline.yaml'), 'utf8')).toBe('mine');
  expect((await lakewash(['init'], { cwd })).status).toBe(2);
});
