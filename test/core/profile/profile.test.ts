import { columnOf, csv, profile } from './support';

test('correlations use the rows where both columns have a value', async () => {
  const result = await profile(csv({ down: [8, 6, '', 2], level: [5, 5, 5, 5], other: [1, 3, 2, 4] }));
  expect(columnOf(result, 'id').correlations).toEqual({ id: 1, down: -1, other: 0.8 });
  expect(columnOf(result, 'level').correlations).toBeUndefined();
});

test('samples take the first, the last or the same random rows', async () => {
  const content = csv({ n: (row) => row }, 100);
  const sampled = (sample) => profile(content, { sample });
  expect(await sampled('first:10')).toMatchObject({ sampleSize: 10, totalRows: 100, columns: [{ max: 10 }, {}] });
  expect(await sampled('last:10')).toMatchObject({ sample: { kind: 'last' }, columns: [{ min: 91 }, {}] });
  expect(await sampled('random:10')).toEqual(await sampled('random:10'));
  expect((await sampled('random:10:1')).columns).not.toEqual((await sampled('random:10')).columns);
  expect(await sampled('first:1000')).toEqual(await profile(content));
});
