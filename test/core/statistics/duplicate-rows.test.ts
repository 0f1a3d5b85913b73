import { Engine } from '../../../lib/core/engine/engine';
import { countDuplicateRows } from '../../../lib/core/statistics/duplicate-rows';

test.each([2, 120])('rows of %i columns are duplicates only when every cell agrees, nulls included', async (width) => {
  const engine = await Engine.open();
  const alike = Array.from({ length: width - 1 }, (_unused, at) => `'x' AS c${at}`);
  const count = async (lasts) => {
    const sql = `SELECT ${alike}, last FROM (SELECT unnest([${lasts}]) AS last)`;
    return countDuplicateRows(engine, { sql, columns: await engine.describe(sql) });
  };
  expect([await count(`'a', '', NULL`), await count(`'a', 'a', 'a', '', NULL, NULL`)]).toEqual([0, 3]);
  engine.close();
});
