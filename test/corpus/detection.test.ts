import { readFileSync } from 'node:fs';
import { openDataset } from '../../lib/core/dataset';
import { scanColumns } from '../../lib/core/run/scan';
import { withSession } from '../../lib/core/session';
import { parsePipeline } from '../../lib/core/spec/pipeline';
import { corpusFile } from '../support/files';

const { tables } = JSON.parse(readFileSync(corpusFile('samples/tables/labels.json'), 'utf8'));

test.each(Object.entries(tables))(
  '%s: the personal columns are found, and the harmless ones left',
  async (file, labels) => {
    const pipeline = parsePipeline({});
    const { rows, columns } = await withSession({}, async (session) =>
      scanColumns(session, await openDataset(session, [corpusFile('samples/tables', file)], pipeline), pipeline),
    );
    const personal = Object.fromEntries(columns.map((column) => [column.name, column.personal]));
    expect(personal).toMatchObject(labels.personal);
    for (const name of Object.keys(labels.freeText)) expect(personal[name]).toBeNull();

    const harmless = columns.filter(({ name }) => labels.notPersonal.includes(name));
    const altered = harmless.flatMap(({ entities }) => Object.values(entities)).reduce((sum, cells) => sum + cells, 0);
    expect(altered / (rows * harmless.length)).toBeLessThan(0.001);
  },
);
