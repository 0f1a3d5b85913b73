import { join } from 'node:path';
import { openDataset } from '../../../lib/core/dataset';
import { literal } from '../../../lib/core/engine/sql';
import { Masker } from '../../../lib/core/mask/masker';
import { profileRelation } from '../../../lib/core/profile';
import { applyRecipe } from '../../../lib/core/recipe';
import { renderReport } from '../../../lib/core/report/write-reports';
import { withSession } from '../../../lib/core/session';
import { parsePipeline } from '../../../lib/core/spec/pipeline';
import { fileWith, folderWith } from '../../support/files';
import { query, wash } from '../../support/wash';
import { columnOf, csv, insightOf, profile, times } from './support';

/** All that is shown of a profile, as JSON and as a page. */
const shown = (result) => JSON.stringify(result) + renderReport({ profile: result, notes: [] });

const EMAILS = `email\n${times(5, 'kit@example.com').join('\n')}`;

test.each([
  ['by default', {}],
  ['with masking off', { privacy: { mask: false } }],
  ['when its findings are kept', { privacy: { action: { type: 'keep' } } }],
  ['when the column is kept', { privacy: { columns: { email: { type: 'keep' } } } }],
])('a personal column shows counts and lengths only, %s', async (_case, spec) => {
  const result = await profile(EMAILS, { spec });
  expect(shown(result)).not.toMatch(/kit|example\.com/);
  expect(result.columns[0]).toMatchObject({
    personal: 'EMAIL',
    entity: { entityTypes: ['EMAIL'], rowsCount: 5 },
    distinctValuesCount: 1,
    min: 15,
  });
  expect(result.columns[0].mostCommonShapes).toBeUndefined();

  const { report } = await wash(EMAILS, { ...spec, output: { profile: true } });
  expect(report.profile.sampleSize).toBe(5);
  expect(JSON.stringify(report)).not.toMatch(/kit|example\.com/);
});

test('no statistic gives away a personal number or date', async () => {
  const path = join(folderWith(), 'people.parquet');
  await query(`COPY (SELECT 536228714 + i AS ssn, DATE '1984-07-21' + i::INT AS date_of_birth, i AS visits, i * 2 AS calls
    FROM range(5) AS t(i)) TO ${literal(path)}`);
  const result = await profile('', { inputs: [path] });
  expect(shown(result)).not.toMatch(/536,?228|2,?681,?143|1984/);
  expect(columnOf(result, 'ssn')).toMatchObject({ type: 'bigint', personal: 'USA_SSN', measured: 'length', max: 9 });
  expect(columnOf(result, 'visits').correlations).toEqual({ visits: 1, calls: 1 });
});

test('findings in other columns are masked in top values and in insights', async () => {
  const notes = [
    ...times(3, 'Write to kit@example.com today'),
    'write to KIT@example.com today',
    'Nothing to add here',
  ];
  const result = await profile(csv({ note: notes }));
  expect(shown(result)).not.toMatch(/kit@/i);
  expect(columnOf(result, 'note').mostCommonValues[0]).toEqual({ value: 'Write to #### today', count: 3 });
  expect(columnOf(result, 'note').entity).toEqual({ entityTypes: ['EMAIL'], rowsCount: 4 });
  expect(insightOf(result, 'spellings', 'note').examples).toEqual([]);
});

test("the pipeline's own patterns and personal columns count", async () => {
  const privacy = { custom: [{ name: 'BADGE', regex: 'PD0\\d{6}' }], columns: { salary: { type: 'null' } } };
  const content = csv({ note: ['lost PD0123456 on the bus', 'all is well today'], salary: [71234, 88888] });
  expect(shown(await profile(content, { spec: { privacy } }))).not.toMatch(/PD0123456|71,?234|88,?888/);
});

test('a long value is masked before it is cut, and its search is said to be partial', async () => {
  const result = await profile(
    csv({ note: [`${'word '.repeat(198)}marta.okonkwo@example.com ${'more '.repeat(2000)}`] }),
  );
  expect(columnOf(result, 'note').mostCommonValues[0].value).toMatch(/word ####…$/);
  expect(columnOf(result, 'note').approximate).toEqual(['entity']);
});

test('a sample is masked by what the whole shows', async () => {
  const content = csv({ field: (row) => (row < 2 ? 'kitfox at home' : `user${row}@example.com`) }, 60);
  const result = await profile(content, { sample: 'first:2' });
  expect(columnOf(result, 'field').personal).toBe('EMAIL');
  expect(shown(result)).not.toContain('kitfox');
});

test('a recipe cannot bring a finding into view by editing it', async () => {
  const recipe = [
    { Action: { Operation: 'REPLACE_TEXT', Parameters: { sourceColumn: 'note', pattern: '@', value: ' ' } } },
  ];
  const pipeline = parsePipeline({ recipe });
  const result = await withSession({}, async (session) => {
    const input = fileWith('input.csv', csv({ note: times(2, 'Write to kitfox@example.com today') }));
    const { relation } = await openDataset(session, [input], pipeline);
    const edited = await applyRecipe(session, relation, pipeline, new Masker(session, pipeline.privacy));
    return profileRelation(session, edited.relation, pipeline);
  });
  expect(columnOf(result, 'note').mostCommonValues).toEqual([{ value: 'Write to #### today', count: 2 }]);
});

test('nested values are counted and never shown', async () => {
  const line = '{"id":"a1","owner":{"mails":["kit@example.com"]}}\n';
  const result = await profile(line.repeat(2), { name: 'input.jsonl' });
  expect(shown(result)).not.toContain('kit@');
  expect(columnOf(result, 'owner')).toMatchObject({ distinctValuesCount: 1, entity: { entityTypes: ['EMAIL'] } });
});

test('with much text, the rows that hold findings are estimated, and it says so', async () => {
  const filler = 'the parcel came on time and was well packed. '.repeat(30);
  const result = await profile(
    csv({ note: (row) => `${filler} ${row % 4 ? 'ticket' : 'kit@example.com'} ${row}` }, 4000),
  );
  const { entity, approximate } = columnOf(result, 'note');
  expect(approximate).toEqual(['entity']);
  expect(Math.abs(entity.rowsCount - 1000)).toBeLessThan(120);
  expect(insightOf(result, 'personalData', 'note').title).toContain('about');
});
