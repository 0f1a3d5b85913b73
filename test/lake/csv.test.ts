import { World } from './support/world';

/** The CSV files of a load, by their path in its folder. */
function csvOf(world, name) {
  const folder = `clean/t/${world.record(name).live.folder}csv/`;
  return Object.fromEntries(
    world.s3.paths(folder).map((path) => [path.slice(folder.length), `${world.s3.objects.get(path).body}`]),
  );
}

test('a CSV load is an ordinary file, and the table has the exact values', async () => {
  const world = new World({ output: { format: 'csv' } });
  await world.upload('a.csv', 'id,Free Text,qty\n1,"first\nsecond, ""x"" \\",\n2,=A1,5\n');
  expect(csvOf(world, 'a.csv')).toEqual({
    'part-00000-00000.csv': `id,free_text,qty\n1,"first\nsecond, ""x"" \\",\n2,'=A1,5\n`,
  });
  expect(await world.rows()).toEqual([
    { id: '1', free_text: 'first\nsecond, "x" \\', qty: null },
    { id: '2', free_text: '=A1', qty: '5' },
  ]);
  expect(world.events[0].files).toBe(`s3://clean/t/${world.record('a.csv').live.folder}`);
});

test('a column that widens or proves personal changes in the earlier CSV files too', async () => {
  const world = new World({ output: { format: 'csv', partitionBy: ['bay'], delimiter: ';' } });
  await world.upload('a.csv', 'id,bay,sku,ref\n1,csv,4,kit at home\n');
  await world.upload(
    'b.csv',
    `id,bay,sku,ref\n${['a', 'b', 'c'].map((name) => `2,x,A7,${name}@example.com\n`).join('')}`,
  );

  expect(csvOf(world, 'a.csv')).toEqual({ 'bay=csv/part-00000-00000.csv': 'id;sku;ref\n1;4;"####"\n' });
  expect((await world.rows())[0]).toEqual({ id: '1', sku: '4', ref: '####', bay: 'csv' });
  expect(world.s3.paths('clean/')).toHaveLength(4);
});
