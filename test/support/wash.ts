import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runPipeline } from '../../lib/core/run/run';
import { withSession } from '../../lib/core/session';
import { parsePipeline } from '../../lib/core/spec/pipeline';
import { fileWith, folderWith } from './files';

export const KEY = 'a masking key for tests, 32 or more';

export const jsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Runs a pipeline over a file's content, or over `inputs`, and gives the report and, for JSON Lines, the rows. */
export async function wash(content, spec = {}, { name = 'input.csv', inputs, out = folderWith(), ...options } = {}) {
  const pipeline = parsePipeline({ ...spec, output: { format: 'jsonl', ...spec.output } });
  const paths = inputs ?? [fileWith(name, content)];
  const report = await withSession({ key: KEY, ...options }, (session) => runPipeline(session, paths, out, pipeline));
  const texts = report.files.map((file) => readFileSync(join(out, file), 'utf8'));
  const rows = report.files.flatMap((file, at) => (file.endsWith('.jsonl') ? jsonLines(texts[at]) : []));
  return { report, rows, texts, out };
}

/** The rows of one SQL query, run on the real engine. */
export const query = (sql) => withSession({}, ({ engine }) => engine.rows(sql));

export const csvOf = (header, values) =>
  [header, ...values.map((value) => `"${value.replaceAll('"', '""')}"`)].join('\n');
