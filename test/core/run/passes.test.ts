import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { literalList } from '../../../lib/core/engine/sql';
import { scopeOf } from '../../../lib/core/recipe/catalogue';
import { carryOut, washFirst } from '../../../lib/core/run/passes';
import { reportRun } from '../../../lib/core/run/receipts';
import { openSession } from '../../../lib/core/session';
import { parsePipeline } from '../../../lib/core/spec/pipeline';
import { fileWith } from '../../support/files';
import { EVERY_STEP, TABLE } from '../recipe/cases';

const datasets = { other: [fileWith('other.csv', 'kind,label\né,accent\nz,last\n')] };

let session;
beforeAll(async () => {
  session = await openSession({ threads: 1 });
});
afterAll(() => session.engine.close());

/** A host in one engine. `slices` are conditions on TABLE, and keyed parcels are cut in two. */
async function washInParts(pipeline, slices) {
  const { engine } = session;
  const settled = { columns: await engine.describe(TABLE), rows: 4, rejected: 0, notes: [] };
  const staging = engine.scratch.file();
  mkdirSync(staging);
  const receipts = [];

  async function runPass(of, work, answers = []) {
    const sent = [];
    let answered;
    for (let number = 0; number < of; number++) {
      const send = async (parcel) => {
        const table = await engine.materialize(`SELECT *, ${parcel.key ?? 0} AS part_key FROM (${parcel.sql})`);
        sent.push({ ...parcel, table });
      };
      const answer = async (rows) => {
        answered = rows;
      };
      const part = { number, of, answers, send, answer };
      receipts.push(await work({ session, settled, pipeline, staging, slice: number, now: 0, part }));
    }
    if (sent.length === 0) return answered;
    const { task, mostParts = 2 } = sent[0];
    const all = sent.map(({ table }) => `FROM ${table}`).join(' UNION ALL ');
    const ranked = `SELECT * EXCLUDE (part_key) FROM (${all}) QUALIFY least(dense_rank() OVER (ORDER BY part_key), ${mostParts}) - 1`;
    const collect = (number) => async () => ({ sql: `${ranked} = ${number}`, rowBytes: 100 });
    const answer = await runPass(mostParts, (place) => carryOut(place, task, collect(place.part.number)));
    if (task.kind === 'question') await runPass(of, work, [...answers, answer]);
  }

  await runPass(slices.length, (place) =>
    washFirst(place, { relation: async () => ({ sql: `FROM (${TABLE}) WHERE ${slices[place.slice]}` }) }),
  );
  const { files, ...report } = reportRun(settled, receipts.filter(Boolean));
  const paths = literalList(files.map((file) => join(staging, file)));
  const rounded = (_key, value) => (typeof value === 'number' ? Number(value.toPrecision(12)) : value);
  const rows = await engine.rows(`FROM read_parquet(${paths})`);
  return { ...report, rows: JSON.parse(JSON.stringify([report.rows, rows], rounded)) };
}

const pipelineOf = (step) => ({ ...parsePipeline({ recipe: [step], privacy: { mask: false } }), datasets });
const acrossRows = EVERY_STEP.filter(
  (step) => !step.shuffleRows && scopeOf(pipelineOf(step).recipe.steps[0]).kind !== 'row',
);

test.each(acrossRows)('in parts, one of them empty, %j does what it does on one machine', async (step) => {
  const pipeline = pipelineOf(step);
  const inParts = await washInParts(pipeline, ['id = 1', 'false', 'id IN (2, 3)', 'id = 4']);
  expect(inParts).toEqual(await washInParts(pipeline, ['true']));
});
