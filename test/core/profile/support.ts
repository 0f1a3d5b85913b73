import { openDataset } from '../../../lib/core/dataset';
import { profileDataset } from '../../../lib/core/profile';
import { parsePipeline } from '../../../lib/core/spec/pipeline';
import { parseSample } from '../../../lib/core/table/sample';
import { fileWith } from '../../support/files';
import { sharedSession } from '../../support/shared-session';

/** The profile of a file's content, or of `inputs`, as `--json` prints it. */
export async function profile(content, { spec, sample, name = 'input.csv', inputs } = {}) {
  const pipeline = parsePipeline(spec);
  const session = await sharedSession();
  const dataset = await openDataset(session, inputs ?? [fileWith(name, content)], pipeline);
  const result = await profileDataset(session, dataset, pipeline, sample && parseSample(sample));
  return JSON.parse(JSON.stringify(result));
}

/** A CSV of a row number and these columns. A column is a list of cells, or a function of the row's index. */
export function csv(columns, rows = Object.values(columns)[0].length) {
  const cell = (value) => (value === '' ? '' : `"${String(value).replaceAll('"', '""')}"`);
  const line = (row) => Object.values(columns).map((cells) => cell(Array.isArray(cells) ? cells[row] : cells(row)));
  const lines = Array.from({ length: rows }, (_, row) => [row + 1, ...line(row)].join(','));
  return [['id', ...Object.keys(columns).map(cell)].join(','), ...lines].join('\n');
}

export const times = (count, value) => Array(count).fill(value);
export const columnOf = (result, name) => result.columns.find((column) => column.name === name);
export const insightOf = (result, kind, column?) =>
  result.insights.find((insight) => insight.kind === kind && insight.column === column);
