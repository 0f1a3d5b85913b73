import { closeSync, openSync, readSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { MB } from '../limits';
import { nextLineStart } from '../text/lines';
import { type ByteSource, Window } from '../text/window';
import { noEvidence } from '../types/evidence';
import { MissingValues } from '../types/missing-values';
import { RowSurvey } from './row-survey';
import type { Stretch, StretchJob } from './stretches';
import { INCOMPLETE } from './tokenizer';

/** Longer rows are left to the reader. */
const LONGEST_ROW = 4 * MB;

async function surveyStretch(source: ByteSource, job: StretchJob): Promise<Stretch> {
  const { layout, lineEnd, to } = job;
  const turnedToText: [number, number][] = [];
  const evidence = job.fits.map((fits) => Object.assign(noEvidence(), { fits }));
  const survey = new RowSurvey(layout, evidence, new MissingValues(job.missingValues), (...turn) =>
    turnedToText.push(turn),
  );

  const before = Buffer.alloc(MB);
  await source.read(before, job.from - 1);
  const start = job.from - 1 + nextLineStart(before, 0, true);
  const window = new Window(source, start);
  let [rows, at] = [0, 0];
  const isCutShort = () =>
    window.offset + at < to && window.bytes.length - at < LONGEST_ROW && survey.tokenizer.next(at) === INCOMPLETE;
  do {
    await window.advance(at);
    survey.use(window.bytes, window.atEnd);
    const passed = survey.passPlainRows(window, 0, to - window.offset, lineEnd);
    rows += passed.rows;
    at = passed.end;
  } while (isCutShort());
  return { start, end: window.offset + at, rows, longestRow: survey.longestRow, evidence, turnedToText };
}

const descriptor = openSync((workerData as StretchJob).path, 'r');
const file: ByteSource = {
  read: async (target, position) => readSync(descriptor, target, 0, target.length, position),
  invalidBytes: () => new Error('Not UTF-8'),
};
surveyStretch(file, workerData)
  .then((stretch) => parentPort!.postMessage(stretch))
  .finally(() => closeSync(descriptor));
