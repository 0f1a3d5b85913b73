import { run } from '../../lib/api';
import { fileWith, folderWith } from '../support/files';

// Each is refused before any connection is made.
const out = 'postgres://app@127.0.0.1:1/shop/codes';
const codes = fileWith('codes.csv', 'id,code\n1,\n');

test.each([{ source: { badRows: 'quarantine' } }, { rules: 'IsComplete "code" labels=["onFailure"="quarantine"]' }])(
  'rows that %j sets aside need a report folder',
  (pipeline) => expect(run(codes, { out, pipeline })).rejects.toThrow('need a place'),
);

test("the reports do not take the place of an earlier run's data", async () => {
  const reportFolder = folderWith();
  await run(codes, { out: reportFolder });
  await expect(run(codes, { out, pipeline: { output: { reportFolder } } })).rejects.toThrow('holds a data folder');
});
