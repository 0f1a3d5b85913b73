import fc from 'fast-check';
import { RowSurvey } from '../../../lib/core/read/csv/row-survey';
import { COUNTED_CELLS, noEvidence } from '../../../lib/core/read/types/evidence';
import { MissingValues } from '../../../lib/core/read/types/missing-values';
import { readCsv } from './support';

const KINDS = [
  ['7', '-120', '0', '123456789012345'],
  ['7', '1.5', '-0.25', '12.125', '1.250', '1234.500', '3.0', '0.000'],
  ['7', '1,5', '-0,25', '1,250', '1234,500', '3,00', '999,000'],
  ['2024-01-31', '1999-02-28', '2024-04-30 10:15', '2024-11-09T23:59:59Z', '2024-03-01 01:02:03.25+00:00'],
  ['1/13/2024', '02/28/1999', '12/31/2024 9:05', '3/4/2024'],
  ['13/1/2024', '30.04.2024', '28-02-2023', '31/12/2024 10:15:00', '3/4/2024'],
  ['true', 'False', 'TRUE'],
  ['oak', 'a "big" elm', 'ash, white', 'two\nlines', 'name', 'é', 'a\\b'],
];
const MARKERS = ['', 'NA', 'null', '\\N', '-'];

const column = fc
  .tuple(fc.constantFrom(...KINDS), fc.subarray(MARKERS, { maxLength: 1 }), fc.boolean())
  .chain(([kind, markers, isQuoted]) =>
    fc.subarray(kind, { minLength: 1 }).map((values) => ({ kind, values: [...values, ...markers], isQuoted })),
  );

function surveyAfter(columns, dialect, lineEnd) {
  const names = columns.map((_column, at) => (at === 0 ? 'name' : `${at}`));
  const layout = { dialect, names, headerIsUnlikeRows: true };
  const survey = new RowSurvey(layout, names.map(noEvidence), new MissingValues([]), () => {});
  const write = (cells) =>
    cells
      .map((cell, at) =>
        columns[at].isQuoted || /["\n]/.test(cell) || cell.includes(dialect.delimiter)
          ? `"${cell.replaceAll('"', '""')}"`
          : cell,
      )
      .join(dialect.delimiter) + lineEnd;
  const rowAt = (row) => columns.map(({ values }) => values[row % values.length]);
  for (let row = 0; row < 10; row++) {
    const bytes = Buffer.from(write(rowAt(row)));
    survey.use(bytes, true);
    survey.tokenizer.next(0);
    survey.observe(bytes, 0);
  }
  for (const evidence of survey.evidence) {
    evidence.filled *= COUNTED_CELLS;
    evidence.markers *= COUNTED_CELLS;
  }
  for (let row = 0; row < COUNTED_CELLS; row++) survey.skimmer.learn(10, lineEnd);
  return { survey, write, rowAt };
}

test('a row is skimmed only if it is plain and would add nothing to the evidence', () => {
  const edit = fc.tuple(fc.nat(), fc.nat(), fc.nat(1), fc.constantFrom(...'0123456789012309.,-e "\t\r\n\\', ''));
  const dialect = fc.record({
    delimiter: fc.constantFrom(...',;|\t'),
    quote: fc.constant('"'),
    escape: fc.constantFrom('"', '\\'),
  });
  let skimmed = 0;
  fc.assert(
    fc.property(
      fc.array(column, { minLength: 1, maxLength: 3 }),
      dialect,
      fc.constantFrom('\n', '\r\n'),
      fc.array(edit, { minLength: 60, maxLength: 60 }),
      (columns, dialect, lineEnd, edits) => {
        const { survey, write, rowAt } = surveyAfter(columns, dialect, lineEnd);
        const facts = () => survey.evidence.map(({ filled, markers, ...rest }) => rest);
        const known = facts();
        const others = edits.map(([row]) => write(columns.map(({ kind }) => kind[row % kind.length])));
        const edited = edits.map(([row, place, removed, added]) => {
          const text = write(rowAt(row));
          return text.slice(0, place % text.length) + added + text.slice((place % text.length) + removed);
        });
        const odd = [columns.map(() => ''), columns.map((_column, at) => (at === 0 ? 'name' : `${at}`))].map(write);
        for (const text of [...odd, ...others, ...edited]) {
          const bytes = Buffer.from(text);
          survey.use(bytes, false);
          survey.skimmer.resting = 0;
          const end = survey.skimmer.skim(0, Infinity);
          if (end === 0) continue;
          skimmed++;
          expect([text, survey.tokenizer.next(0), survey.isPlain(bytes, lineEnd)]).toEqual([text, end, true]);
          survey.observe(bytes, 0);
          expect([text, facts()]).toEqual([text, known]);
        }
      },
    ),
    { seed: 5, numRuns: 150 },
  );
  expect(skimmed).toBeGreaterThan(1500);
});

test.each([
  ['a fraction', '2.5,2024-01-05,oak', ['double', 'date', 'string']],
  ['a leading zero', '007,2024-01-05,oak', ['string', 'date', 'string']],
  ['a day that does not exist', '7,2023-02-29,oak', ['bigint', 'string', 'string']],
  ['a time', '7,2024-01-05 10:15:00,oak', ['bigint', 'timestamp', 'string']],
  ['spaces', '7,2024-01-05, oak ', ['bigint', 'date', 'string']],
])('%s after thousands of alike rows still counts', async (_what, row, types) => {
  const alike = '7,2024-01-05,oak\n'.repeat(15_000);
  const read = await readCsv(`size,day,tree\n${alike}${row}\n${alike}`);
  expect([read.types, read.rows.length, read.rows[15_000][2]]).toEqual([types, 30_001, 'oak']);
});
