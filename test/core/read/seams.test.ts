import { holdsPersonalData } from '../../../lib/core/detect';
import { listFiles, openFiles, settleTypes } from '../../../lib/core/read';
import { SEAM_BYTES } from '../../../lib/core/read/csv/seams';
import { fileWith } from '../../support/files';
import { engine } from './support';

const FALSE_ROWS = `"x\n${'7,fake,row\n'.repeat(40)}y"`;

test.each([
  ['between the seams, where the engine reads the file itself', 'p'.repeat(600), true],
  ['on the seams too, where it must be copied', FALSE_ROWS, false],
])('lines in quotes that look like rows stay in their cells: %s', async (_where, onSeam, isInPlace) => {
  let [text, rows] = ['id,a,b\n', 0];
  for (; text.length < 2.5 * SEAM_BYTES; rows++) {
    const isOnSeam = (text.length + 500) % SEAM_BYTES < 600;
    text += `${rows},${isOnSeam ? onSeam : FALSE_ROWS},z\n`;
  }
  const path = fileWith('in.csv', text);
  const open = await openFiles(engine, await listFiles(path), { source: {}, holdsPersonalData });
  const { sql } = await open.relation(settleTypes([open.survey], {}).schema);
  expect(sql.includes(path)).toBe(isInPlace);
  expect(await engine.tuples(`SELECT count(*), count(DISTINCT id), max(b) FROM (${sql})`)).toEqual([
    [`${rows}`, `${rows}`, 'z'],
  ]);
});
