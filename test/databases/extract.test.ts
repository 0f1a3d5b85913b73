import fc from 'fast-check';
import { pathLiteral } from '../../lib/core/engine/sql';
import { withSession } from '../../lib/core/session';
import { extract } from '../../lib/databases/extract';
import { RowEncoder } from '../../lib/databases/mysql/row-encoder';
import { shapeOf } from '../../lib/databases/mysql/types';

/** Reads rows of raw cells as if MySQL had sent them, in blocks of any size. */
async function readBack(engine, types, rows, blockBytes = 1 << 20) {
  const blocks = [];
  const encoder = new RowEncoder(
    types.map((type) => type === 'blob'),
    (block) => blocks.push(block),
  );
  for (const row of rows) encoder.add(row.map((cell) => (cell === null ? null : Buffer.from(cell))));
  encoder.flush();
  const all = Buffer.concat(blocks);
  const database = {
    identifier: String,
    qualified: String,
    exactValue: (_column, value) => value,
    async *read() {
      for (let at = 0; at < all.length; at += blockBytes) yield all.subarray(at, at + blockBytes);
    },
  };
  const columns = types.map((declared, at) => ({ name: `v${at}`, declared, ...shapeOf(declared) }));
  const { path, origin } = await extract(engine, database, { name: 't', columns, constraints: [] });
  const values = columns.map(({ name, declared }) =>
    declared.match(/blob|text/) ? `lower(hex(${name}))` : `${name}::VARCHAR`,
  );
  return {
    kinds: origin.columns.map(({ type }) => type.kind),
    rows: await engine.tuples(`SELECT ${values} FROM read_parquet(${pathLiteral(path)})`),
  };
}

const text = fc.option(fc.string({ unit: fc.constantFrom(...'\\\t\n\r\0Nnx"#\ufeff😀 '), maxLength: 5 }));

test('any texts and bytes come back as they were, and null apart from empty', () =>
  withSession({}, ({ engine }) =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(text, text)), fc.integer({ min: 1, max: 40 }), async (rows, blockBytes) => {
        const expected = rows.map((row) =>
          row.map((cell) => (cell === null ? null : Buffer.from(cell).toString('hex'))),
        );
        expect((await readBack(engine, ['text', 'blob'], rows, blockBytes)).rows).toEqual(expected);
        const single = rows.map(([a]) => [a]);
        expect((await readBack(engine, ['text'], single, blockBytes)).rows).toEqual(expected.map(([a]) => [a]));
      }),
      { seed: 8, numRuns: 40 },
    ),
  ));

test('only a column with a value that its type lacks becomes text', () =>
  withSession({}, async ({ engine }) => {
    const rows = [['0000-00-00', '2024-02-29', '18446744073709551615', `${'9'.repeat(40)}.5`, '1.5']];
    expect(await readBack(engine, ['date', 'date', 'bigint unsigned', 'decimal(65,1)', 'decimal(65,1)'], rows)).toEqual(
      {
        kinds: ['string', 'date', 'decimal', 'string', 'decimal'],
        rows,
      },
    );
  }));
