import { openDataset } from '../../../lib/core/dataset';
import { previewRows } from '../../../lib/core/run/preview';
import { withSession } from '../../../lib/core/session';
import { parsePipeline } from '../../../lib/core/spec/pipeline';
import { parseSample } from '../../../lib/core/table/sample';
import { fileWith } from '../../support/files';

const INPUT =
  'qty,city,email,note\n1,OSLO,a@example.com,fine\n0,Lund,b@example.com,SSN 536-22-8714\n3,Graz,c@example.com,fine\n';
const recipe = [
  { capitalCase: { sourceColumn: 'city' } },
  { removeCombined: { sourceColumn: 'note', removeSpecialCharacters: true } },
  { removeValues: { where: { column: 'qty', is: 0 } } },
  { groupBy: { sourceColumns: ['note'], groupByAggFunctionOptions: [{ sourceColumn: 'qty', functionName: 'SUM' }] } },
];

function preview(step, sample = 'first:10') {
  const pipeline = parsePipeline({ recipe });
  return withSession({}, async (session) => {
    const dataset = await openDataset(session, [fileWith('in.csv', INPUT)], pipeline);
    return previewRows(session, dataset, pipeline, parseSample(sample), { step });
  });
}

test('marks only the cells that the step changed', async () => {
  expect(await preview(0)).toMatchObject({ changed: [[], [], []], steps: [] });
  const { rows, changed } = await preview(1);
  expect(rows[0]).toEqual(['1', 'Oslo', '####', 'fine']);
  expect(changed).toEqual([[1], [], []]);
});

test('shows removed rows masked, though an earlier step hid the finding', async () => {
  const { rowNumbers, removed } = await preview(3);
  expect(rowNumbers).toEqual([1, 3]);
  expect(removed).toMatchObject({ rowNumbers: [2], rows: [['0', 'Lund', '####', 'SSN ']] });
});

test('grouped rows have no number, and a note says that they come from a sample', async () => {
  const result = await preview(undefined, 'last:2');
  expect(result).toMatchObject({ rows: [['fine', '3']], rowNumbers: [null], removed: { rows: [] }, totalRows: 3 });
  expect(result.notes).toContainEqual(expect.stringContaining('only the sample'));
});

test('refuses a step that the recipe lacks', () => expect(preview(5)).rejects.toThrow('the recipe has 4 steps'));
