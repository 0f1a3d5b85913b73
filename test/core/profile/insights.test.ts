import { join } from 'node:path';
import { literal } from '../../../lib/core/engine/sql';
import { runPipeline } from '../../../lib/core/run/run';
import { parsePipeline } from '../../../lib/core/spec/pipeline';
import { fileWith, folderWith } from '../../support/files';
import { sharedSession } from '../../support/shared-session';
import { query, wash } from '../../support/wash';
import { columnOf, csv, insightOf, profile, times } from './support';

const cycle = (count, ...values) => Array.from({ length: count }, (_, at) => values[at % values.length]);
const kindsOf = (result) => result.insights.map(({ kind }) => kind);
const statusOf = async (content, spec) => {
  const pipeline = parsePipeline(spec);
  return (await runPipeline(await sharedSession(), [fileWith('input.csv', content)], folderWith(), pipeline)).status;
};
const PLAIN = { privacy: { mask: false } };

describe.each([
  ['spellings', 'city', [...times(5, 'OLATHE'), 'Olathe', 'olathe ', 'TOPEKA'], 2, [...times(7, 'OLATHE'), 'TOPEKA']],
  ['spellings', 'city', ['Zürich', 'ZÜRICH', 'Zürich', 'Bern'], 1, ['Zürich', 'Zürich', 'Zürich', 'Bern']],
  ['spellings', 'kind', ['a b', 'a b', 'a  b', 'a\u00a0b', 'a b\t', 'McX'], 3, [...times(5, 'a b'), 'McX']],
  ['strayWhitespace', 'kind', [' left', 'right ', 'in  side', 'fine'], 3, ['left', 'right', 'in side', 'fine']],
  [
    'misspellings',
    'city',
    [...times(40, 'CRANSTON'), 'CRANSTOM', 'CRANSON', 'CARNSTON', 'WARWICK'],
    3,
    [...times(43, 'CRANSTON'), 'WARWICK'],
  ],
  ['placeholders', 'kind', ['N/A', 'n/a ', 'Not Available', '?', '  ', 'N/A too'], 5, [...times(5, null), 'N/A too']],
  ['placeholders', 'kind', ['NA', 'shop', 'farm'], 1, [null, 'shop', 'farm']],
  ['placeholders', 'jobs', ['3', 'Not Available', 'unknown', '12.5'], 2, [3, null, null, 12.5]],
  ['possiblePlaceholders', 'kind', ['Unanswered', 'Unanswered', 'White'], 2, [null, null, 'White']],
  ['lostZeros', 'Zip', ['66061', '2920', '601', '02134'], 2, ['66061', '02920', '00601', '02134']],
  ['lostZeros', 'BorrowerZip', ['2920.0', '2914.0', '66061.0'], 2, ['02920', '02914', '66061']],
  ['lostZeros', 'postal_code', ['66061', '10115', '1067'], 1, ['66061', '10115', '01067']],
  ['lostZeros', 'ZIP5', ['2920', '2914', '66061'], undefined, ['02920', '02914', '66061']],
  ['mixedTypes', 'qty', ['1', '2', '30', 'a few'], 1, [1, 2, 30, null]],
  ['emptyColumn', 'clicks', ['', ''], 2, [undefined, undefined]],
  ['constantColumn', 'state', ['RI', 'RI'], 2, [undefined, undefined]],
  ['personalData', 'email', ['kit@example.com', 'bo@example.org'], 2, [undefined, undefined]],
])('%s in %s: %j', (kind, name, cells, rows, mended) => {
  test('is found, and its steps clear it', async () => {
    const content = csv({ [name]: cells });
    const insight = insightOf(await profile(content), kind, name);
    expect(insight).toBeDefined();
    if (rows) expect(insight.rows).toBe(rows);

    const after = await wash(content, { recipe: insight.fix.steps, output: { profile: true } });
    expect(after.rows.map((row) => row[name])).toEqual(mended);
    expect(kindsOf(after.report.profile)).not.toContain(kind);
    if (insight.fix.rule) {
      const rules = `Rules = [ ${insight.fix.rule} ]`;
      expect(await statusOf(content, { rules })).toBe('FAILED');
      if (kind !== 'emptyColumn')
        expect(await statusOf(content, { rules, recipe: insight.fix.steps })).toBe('SUCCEEDED');
    }
  });
});

describe.each([
  ['outliers', 'jobs', [...cycle(39, 1, 2, 3), 500], [40]],
  ['outliers', 'tiny', [...cycle(39, 1e-9, 2e-9), -5e-7], [40]],
  ['mixedDates', 'day', ['2025-03-09', '03/04/2025', '2025-03-10', 'May 5, 2025', '2025-11-01'], [2, 4]],
  ['mixedTypes', 'day', ['2025-03-09', '2025-03-10', 'next week'], [3]],
  ['mixedTypes', 'invoice', ['536365', '536366', 'C536379'], [3]],
  ['leadingZeros', 'Zip', ['02920', '66061'], []],
  ['missingValues', 'jobs', [1, 2, '', 4], []],
  ['placeholders', 'jobs', [1, 2, 3, 4, 5, 'N/A'], []],
  ['mixedDates', 'day', ['2025-03-09', '03/24/2025'], []],
])('%s in %s: %j', (kind, name, cells, failingRows) => {
  test('is found, and its rule picks out the rows at fault, if any', async () => {
    const content = csv({ [name]: cells });
    const { fix } = insightOf(await profile(content), kind, name);
    expect(fix.steps).toBeUndefined();
    const { report } = await wash(content, { ...PLAIN, rules: `Rules = [ ${fix.rule} ]` });
    expect(report.status).toBe(failingRows.length > 0 ? 'FAILED' : 'SUCCEEDED');
    if (failingRows.length > 0) expect(report.rules.rulesetResults[0].ruleResults[0].failedRows).toEqual(failingRows);
  });
});

test('duplicate rows are found, and the step clears them', async () => {
  const content = 'a,b\n1,x\n2,y\n1,x\n1,x\n';
  const { rows, fix } = insightOf(await profile(content), 'duplicateRows');
  expect(rows).toBe(2);
  const { report } = await wash(content, { recipe: fix.steps, output: { profile: true } });
  expect(report.profile).toMatchObject({ sampleSize: 2, duplicateRowsCount: 0, insights: [] });
});

test.each(['INTEGER', 'DOUBLE'])('a postcode stored as %s gets its zeros back', async (type) => {
  const inputs = [join(folderWith(), 'loans.parquet')];
  await query(`COPY (SELECT unnest([2920, 601, 66061])::${type} AS zip) TO ${literal(inputs[0])}`);
  const { fix } = insightOf(await profile('', { inputs }), 'lostZeros', 'zip');
  const { rows } = await wash('', { recipe: fix.steps }, { inputs });
  expect(rows.map(({ zip }) => zip)).toEqual(['02920', '00601', '66061']);
});

test('quotes and pattern characters in names and values stay text in a fix', async () => {
  const name = 'what "kind" \\ $1';
  const content = csv({
    [name]: [
      ...times(40, 'Cash ($US)'),
      'Cash ($US',
      'Cash $US)',
      'Csah ($US)',
      '\\N',
      ...times(40, 'Price $ (net)'),
      'Price $ (net',
      'Price $ net)',
      'Prise $ (net)',
    ],
  });
  const result = await profile(content);
  const [placeholder, misspelling] = ['placeholders', 'misspellings'].map((kind) => insightOf(result, kind, name).fix);
  const spec = { recipe: [...placeholder.steps, ...misspelling.steps], rules: `Rules = [ ${placeholder.rule} ]` };
  const { rows } = await wash(content, spec);
  expect(rows.map((row) => row[name]).slice(43)).toEqual([null, ...times(43, 'Price $ (net)')]);
});

test.each([
  ['NA among country codes', { country: ['US', 'NA', 'DE', 'US'] }],
  ['four-digit postcodes', { postcode: ['2000', '3000', '4000'] }],
  ['a rare flag', { fraud: [...times(99, 0), 1] }],
  ['a far-off key', { customer_id: [...cycle(99, 1, 2, 3), 9999] }],
  [
    'labels that differ by a letter',
    { plan: [...times(90, 'Plan type A'), 'Plan type B', 'Plan type C', 'Plan type D'] },
  ],
  ['a flag that is mostly missing', { paid: ['Y', '', '', ''] }],
])('there is no insight into %s', async (_case, columns) => {
  expect((await profile(csv(columns))).insights).toEqual([]);
});

describe('sorted input', () => {
  const state = (row) => (row < 20_000 ? 'KS' : ['MA', 'RI', 'TX'][row % 3]);
  const sorted = csv({ state }, 45_000);

  test('is pointed out in a profile of every row', async () => {
    const result = await profile(sorted);
    expect(columnOf(result, 'state').distinctValuesCount).toBe(4);
    expect(insightOf(result, 'unlikeFirstRows')).toMatchObject({
      title: 'The first 20,000 rows are unlike the whole',
      detail: expect.stringContaining('In state, the share of "KS" is 100% there and 44% overall.'),
    });
  });

  test('is pointed out in a sample of the first rows, and the advised sample has all states', async () => {
    const { title, fix } = insightOf(await profile(sorted, { sample: 'first:1000' }), 'unlikeFirstRows');
    expect(title).toContain('first 1,000 rows');
    const advised = await profile(sorted, { sample: fix.sample });
    expect(advised.insights).toEqual([]);
    expect(columnOf(advised, 'state').distinctValuesCount).toBe(4);
  });

  test('is not seen in shuffled rows with an ascending key', async () => {
    const shuffled = csv({ state: (row) => state((row * 7919) % 45_000), amount: (row) => (row * 613) % 1000 }, 45_000);
    expect((await profile(shuffled)).insights).toEqual([]);
  });
});
