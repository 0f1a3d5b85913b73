import { closeSync, openSync, readSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { MB } from '../limits';
import { nextLineStart } from '../text/lines';
import { type ByteSource, Window } from '../text/window';
import { noEvidence } from '../types/evidence';
import { MissingValues } from '../types/missing-values';
import { RowSurvey } from './row-survey';
import { holdsFalseRow, nextSeam } from './seams';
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
  const { tokenizer, skimmer } = survey;

  const before = Buffer.alloc(MB);
  await source.read(before, job.from - 1);
  const start = job.from - 1 + nextLineStart(before, 0, true);
  const window = new Window(source, start);
  let [rows, longestRow, at] = [0, 0, 0];
  const scan = (bytes: Buffer, offset: number): boolean => {
    const seam = nextSeam(offset) - offset;
    for (let end = 0; offset + at < to; at = end) {
      end = skimmer.skim(at, seam);
      if (end === 0) {
        end = tokenizer.next(at);
        if (end === INCOMPLETE) return bytes.length - at < LONGEST_ROW;
        if (!survey.isPlain(bytes, lineEnd)) break;
        if (at <= seam && end > seam && holdsFalseRow(bytes.subarray(at, end), layout)) break;
        survey.observe(bytes, offset + at);
        skimmer.learn(end - at, lineEnd);
      }
      longestRow = Math.max(longestRow, end - at);
      rows++;
    }
    return false;
  };
  do {
    await window.advance(at);
    at = 0;
    survey.use(window.bytes, window.atEnd);
  } while (scan(window.bytes, window.offset));
  return { start, end: window.offset + at, rows, longestRow, evidence, turnedToText };
}

const descriptor = openSync((workerData as StretchJob).path, 'r');
const file: ByteSource = {
  read: async (target, position) => readSync(descriptor, target, 0, target.length, position),
  invalidBytes: () => new Error('Not UTF-8'),
};
surveyStretch(file, workerData)
  .then((stretch) => parentPort!.postMessage(stretch))
  .finally(() => closeSync(descriptor));
