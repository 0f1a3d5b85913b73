import fc from 'fast-check';
import { Engine } from '../../../lib/core/engine/engine';
import { literal } from '../../../lib/core/engine/sql';
import { printRules } from '../../../lib/core/rules/print';
import { suggestRules } from '../../../lib/core/rules/suggest';
import { fileWith } from '../../support/files';
import { csv, reportOn, withRules } from './support';

const suggested = (file) =>
  withRules(file, 'RowCount > 0', async (session, { relation }, pipeline) =>
    printRules(await suggestRules(session, relation, pipeline)),
  );

test('suggestions fit each column, leave slack, and hold no personal value', async () => {
  const rows = Array.from({ length: 100 }, (_, at) =>
    [
      at + 1,
      ['open', 'paid'][at % 2],
      `SKU-${1000 + at}`,
      at % 10 ? at * 3 : '',
      ['kit@example.com', 'bo@example.org'][at % 2],
      ['call Marta Okonkwo on 212-555-0147', 'none'][at % 2],
      536228714,
    ].join(),
  );
  const text = await suggested(csv(['order_id,status,sku,amount,email,note,ssn', ...rows].join('\n')));
  for (const rule of [
    'DuplicateRowCount = 0',
    'IsUnique "order_id"',
    'ColumnValues "status" in ["open", "paid"]',
    'ColumnValues "sku" matches "[A-Z]{3}-[0-9]{4}"',
    'Completeness "amount" >= 0.8',
    'ColumnValues "amount" <= 400',
    'IsComplete "email"',
  ]) {
    expect(text).toContain(rule);
  }
  expect(text).not.toMatch(/example\.|Marta|555|5362|ColumnValues "(ssn|email)"/);
});

test('what is suggested passes, whatever the names and values', () => {
  const odd = fc.string({ unit: fc.constantFrom(...'aB1"\\#`\' é漢,.*[\n'), minLength: 1, maxLength: 6 });
  const kinds = [
    odd,
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.integer(),
    fc.boolean(),
    fc.constantFrom('2025-03-09', '1899-12-31'),
    fc.constantFrom('A"1', '\\'),
    fc.constantFrom('A 1', 'É 2', 'A\t3'),
    fc.constantFrom('', 'NULL', ' '),
    fc.array(fc.nat()),
  ];
  const column = fc.tuple(
    odd,
    fc.oneof(...kinds.map((kind) => fc.array(fc.option(kind), { minLength: 25, maxLength: 25 }))),
  );
  const property = fc.asyncProperty(fc.array(column, { minLength: 1, maxLength: 5 }), async (columns) => {
    const lines = columns[0][1].map((_cell, row) =>
      JSON.stringify(Object.fromEntries(columns.map(([name, cells], at) => [at + name, cells[row]]))),
    );
    const file = fileWith('input.jsonl', lines.join('\n'));
    const report = await reportOn(file, fileWith('rules', await suggested(file)));
    expect(report.status).toBe('SUCCEEDED');
    expect(report.rulesetResults[0].ruleResults.length).toBeGreaterThan(columns.length + 2);
  });
  return fc.assert(property, { seed: 6, numRuns: 20 });
});

test('it passes on the extremes of every type too', async () => {
  const columns = [
    `['nan', '1', '2'][i % 3 + 1]::DOUBLE`,
    `['-inf', '1'][i % 2 + 1]::FLOAT`,
    `['-0.1', '3e38'][i % 2 + 1]::FLOAT`,
    `['-5e-324', '5e-324'][i % 2 + 1]::DOUBLE`,
    `['-9223372036854775807', '9223372036854775807'][i % 2 + 1]::BIGINT`,
    `['-0.99999999999999999999999999999999999999', '0.9'][i % 2 + 1]::DECIMAL(38, 38)`,
    `['-99999999999999999999999999999999999999', '0'][i % 2 + 1]::DECIMAL(38, 0)`,
    `['-128', '127'][i % 2 + 1]::TINYINT`,
    `['2020-01-01', '400000-01-01'][i % 2 + 1]::DATE`,
    `['2020-01-01', '-infinity'][i % 2 + 1]::TIMESTAMP`,
    `['A', 'É'][i % 2 + 1] || i % 3 || (i % 6 = 0)::INT || i % 5`,
    `CASE WHEN i < 30 THEN '' END`,
  ];
  const file = fileWith('input.parquet', '');
  const engine = await Engine.open();
  await engine.run(
    `COPY (SELECT ${columns.map((sql, at) => `${sql} AS c${at}`)} FROM range(60) AS t(i)) TO ${literal(file)}`,
  );
  engine.close();
  const { ruleResults } = (await reportOn(file, fileWith('rules', await suggested(file)))).rulesetResults[0];
  expect(ruleResults.length).toBeGreaterThan(columns.length + 10);
  expect(ruleResults.filter(({ status }) => status !== 'SUCCEEDED')).toEqual([]);
});
