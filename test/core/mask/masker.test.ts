import fc from 'fast-check';
import { literal } from '../../../lib/core/engine/sql';
import { fileWith } from '../../support/files';
import { csvOf, query, wash } from '../../support/wash';

async function parquetOf(select) {
  const path = fileWith('input.parquet', '');
  await query(`COPY (${select}) TO ${literal(path)}`);
  return { inputs: [path] };
}

test('every finding in a cell is replaced, and counted once', async () => {
  const { rows, report } = await wash('note\nto a@example.com b@example.org c@example.net\nnothing to see here\n');
  expect(rows).toEqual([{ note: 'to #### #### ####' }, { note: 'nothing to see here' }]);
  expect(report.findings).toEqual({ EMAIL: 3 });
  expect(report.masked).toEqual([{ column: 'note', entity: 'EMAIL', action: 'redact', count: 3 }]);
});

test('personal columns are masked whole', async () => {
  const { rows } = await wash('Full Name,e-mail,2nd phone\nIda Brandt,ida@example.com,212-555-0147\n');
  expect(rows).toEqual([{ 'Full Name': '####', 'e-mail': '####', '2nd phone': '####' }]);
});

test.each([
  [{}, ['help@example.com', '####', null], 1],
  [{ action: 'null' }, ['help@example.com', null, null], 1],
  [{ action: 'keep' }, ['help@example.com', 'kit@example.com', null], 1],
  [{ action: { type: 'shiftDate', subject: 'id' } }, ['help@example.com', '####', null], 1],
  [{ columns: { email: 'redact' } }, ['####', '####', null], 2],
  [{ action: 'fpe' }, [expect.stringMatching(/^(?!help)\w{4}@/), expect.stringMatching(/^(?!kit)\w{3}@/), null], 2],
])(
  'an allowed value stays in a personal column, unless it is named or enciphered in place: %j',
  async (settings, expected, count) => {
    const privacy = { allow: ['Help@example.com'], ...settings };
    const { rows, report } = await wash('id,email\n1,help@example.com\n2,kit@example.com\n3,\n', { privacy });
    expect(rows.map((row) => row.email)).toEqual(expected);
    expect(report.findings.EMAIL).toBe(count);
  },
);

test('an integer column that is personal becomes text', async () => {
  const { rows, report } = await wash('', {}, await parquetOf('SELECT unnest([536228714, NULL]) AS ssn'));
  expect(rows).toEqual([{ ssn: '####' }, { ssn: null }]);
  expect(report.columns).toEqual([{ name: 'ssn', type: 'string', personal: 'USA_SSN', action: 'redact' }]);
});

test('a column rule beats a type rule, which beats the default', async () => {
  const privacy = {
    action: { type: 'redact', text: '[{type}]' },
    actions: { EMAIL: 'ends', USA_SSN: 'null' },
    columns: { BACKUP: 'keep', city: 'shape', id: 'drop' },
  };
  const { rows, report } = await wash(
    'id,email,backup,city,ssn,phone\n1,kit@example.com,kit@example.org,Reno,536-22-8714,212-555-0147\n',
    { privacy },
  );
  expect(rows).toEqual([
    { email: 'k*************m', backup: 'kit@example.org', city: 'Xxxx', ssn: null, phone: '[PHONE_NUMBER]' },
  ]);
  expect(report.findings).toEqual({ EMAIL: 1, PERSONAL: 1, USA_SSN: 1, PHONE_NUMBER: 1 });
});

test('a rule for an unknown column names the nearest', async () => {
  await expect(wash('phone\n1\n', { privacy: { columns: { phoen: 'ends' } } })).rejects.toThrow(
    'privacy.columns: there is no column "phoen". Did you mean "phone"?',
  );
});

test('hashed tables join, and an empty cell stays null', async () => {
  const spec = { privacy: { action: 'hash' } };
  const one = await wash('id,email\n1,kit@example.com\n2,\n', spec);
  const other = await wash('buyer\nkit@example.com\n', spec);
  expect(one.rows).toEqual([
    { id: 1, email: expect.stringMatching(/^[\da-f]{32}$/) },
    { id: 2, email: null },
  ]);
  expect(other.rows[0].buyer).toBe(one.rows[0].email);
});

test.each([[''], ['short']])('a keyed action is refused with the key %j, before anything is read', async (key) => {
  await expect(wash('', { privacy: { action: 'hash' } }, { key, inputs: ['missing.csv'] })).rejects.toThrow(
    /Set LAKEWASH_KEY/,
  );
});

test("shiftDate keeps the gaps between one subject's dates", async () => {
  const shift = { type: 'shiftDate', subject: 'case' };
  const input = 'case,admitted,left\n1,2024-01-10,2024-01-15\n2,2024-01-10,\n1,2024-01-10,2024-01-15\n';
  const { rows, report } = await wash(input, { privacy: { columns: { admitted: shift, left: shift } } });
  expect(report.columns.map(({ type }) => type)).toEqual(['bigint', 'date', 'date']);
  expect(Date.parse(rows[0].left) - Date.parse(rows[0].admitted)).toBe(5 * 86_400_000);
  expect(rows[2]).toEqual(rows[0]);
  expect(new Set([rows[0].admitted, rows[1].admitted, '2024-01-10']).size).toBe(3);
  expect(rows[1].left).toBeNull();
  expect(report.findings).toEqual({ PERSONAL: 5 });
});

test('strings, keys and binary inside nested values are masked, and the structure survives', async () => {
  const select = `SELECT 'a1' AS id, {mails: ['kit@example.com', NULL], tier: 2} AS owner,
    MAP {'a@example.com': 1, 'b@example.com': 2} AS visits, encode('write to kit@example.com') AS raw
    UNION ALL SELECT 'a2', NULL, NULL, '\\xFF'::BLOB`;
  const { rows, report } = await wash('', {}, await parquetOf(select));
  expect(rows).toEqual([
    {
      id: 'a1',
      owner: { mails: ['####', null], tier: 2 },
      visits: { '####_1': 1, '####_2': 2 },
      raw: btoa('write to ####'),
    },
    { id: 'a2', owner: null, visits: null, raw: '/w==' },
  ]);
  expect(report.findings).toEqual({ EMAIL: 4 });
});

test('a map keyed by people loses every key, and one keyed by things keeps them', async () => {
  const select = `SELECT MAP {'alice': 1, 'priya': 2, 'bob': 3, 'john.smith': 4} AS votes, MAP {'red': 1, 'large': 2, 'wool': 3} AS tags`;
  const { rows } = await wash('', {}, await parquetOf(select));
  expect(rows).toEqual([
    { votes: { '####_1': 1, '####_2': 2, '####_3': 3, '####_4': 4 }, tags: { red: 1, large: 2, wool: 3 } },
  ]);
});

test('the findings column gives UTF-16 offsets into the true text', async () => {
  const privacy = { action: 'keep', actions: { USA_SSN: 'redact' }, findingsColumn: 'DetectedEntities' };
  const { rows } = await wash('note\n😀é kit@example.com has SSN 536-22-8714\nnothing here at all\n', { privacy });
  expect(rows).toEqual([
    {
      note: '😀é kit@example.com has SSN ####',
      DetectedEntities: {
        note: [
          { entityType: 'EMAIL', actionUsed: 'DETECT', start: 4, end: 19 },
          { entityType: 'USA_SSN', actionUsed: 'REDACT', start: 28, end: 39 },
        ],
      },
    },
    { note: 'nothing here at all', DetectedEntities: {} },
  ]);
});

test('whatever surrounds the findings, they go and it stays', async () => {
  const filler = fc.string({ unit: fc.constantFrom(...'ab é王😀",\n'), maxLength: 40 });
  const cells = fc.sample(fc.array(filler, { minLength: 1, maxLength: 4 }), { seed: 3, numRuns: 5000 });
  const text = (pieces, joint) => `note ${pieces.join(` ${joint} `)} end`;
  const input = csvOf(
    'note',
    cells.map((pieces) => text(pieces, 'kit@example.com')),
  );
  const { rows, report } = await wash(input, { privacy: { entities: ['EMAIL'] } });
  expect(rows.map((row) => row.note)).toEqual(cells.map((pieces) => text(pieces, '####')));
  expect(report.findings.EMAIL).toBe(cells.reduce((sum, pieces) => sum + pieces.length - 1, 0));
});

test('worker threads give the result of one thread', async () => {
  const cells = Array.from({ length: 60_000 }, (_unused, at) =>
    `Row ${at}: Marta Okonkwo wrote from user${at}@example.com about the late order. `.repeat(1 + (at % 5)),
  );
  const inputs = [fileWith('input.csv', csvOf('note', cells))];
  const [alone, shared] = [await wash('', {}, { inputs, threads: 1 }), await wash('', {}, { inputs, threads: 3 })];
  expect(shared.report).toEqual(alone.report);
  expect(shared.texts[0] === alone.texts[0]).toBe(true);
  expect(shared.report.findings.EMAIL).toBe(180_000);
});
