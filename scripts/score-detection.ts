import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { openDataset } from '../lib/core/dataset';
import { Spans } from '../lib/core/detect/model';
import { identifier } from '../lib/core/engine/sql';
import { packageFile } from '../lib/core/package-files';
import { type CellFinding, scanCells } from '../lib/core/run/scan';
import { type Session, withSession } from '../lib/core/session';
import { parsePipeline } from '../lib/core/spec/pipeline';
import { corpusPath, labelledPath, readLabelled } from './corpus';

// Scores the default detectors on public data that the tagger was not trained on, through the path that `scan --cells` takes.

const RECORDS = ['presidio-synth', 'nemotron', 'openlabels-templates', 'privy'];
const PROSE = ['btc', 'wnut17', 'uner-ewt'];
const LOOK_ALIKES = 'openlabels-negatives';
const TIMED_BYTES = 100e6;

interface Rates {
  readonly gold: number;
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  readonly leakRate: number;
}

interface TableLabels {
  readonly personal: Readonly<Record<string, string>>;
  readonly notPersonal: readonly string[];
}

const pipeline = parsePipeline({ privacy: { sensitivity: process.argv[2] } });
const folder = mkdtempSync(join(tmpdir(), 'lakewash-score-'));
const percent = (share: number, digits = 1) => `${(100 * share).toFixed(digits)}%`;

async function scanFile(session: Session, path: string) {
  const { relation } = await openDataset(session, [path], pipeline);
  const findings: CellFinding[] = [];
  for await (const batch of scanCells(session, relation, pipeline)) findings.push(...batch);
  return { relation, findings };
}

/** The findings in each text of a corpus, read as a CSV column named `text`. */
async function scanCorpus(session: Session, name: string): Promise<CellFinding[][]> {
  const texts = readLabelled(name);
  const path = join(folder, `${name}.csv`);
  writeFileSync(path, ['id,text', ...texts.map(({ text }, id) => `${id},"${text.replaceAll('"', '""')}"`)].join('\n'));
  const rows = texts.map((): CellFinding[] => []);
  for (const finding of (await scanFile(session, path)).findings) rows[finding.row - 1]!.push(finding);
  return rows;
}

async function scoreCorpora(session: Session, names: readonly string[], ...flags: string[]) {
  const pairs: string[][] = [];
  for (const name of names) {
    const predicted = join(folder, `${name}.jsonl`);
    writeFileSync(predicted, (await scanCorpus(session, name)).map((spans) => JSON.stringify({ spans })).join('\n'));
    pairs.push([labelledPath(name), predicted]);
  }
  const score = (files: readonly string[]): { micro: Rates; types: Record<string, Rates> } =>
    JSON.parse(
      execFileSync('node', [corpusPath('tools/score-pii.mjs'), ...files, '--strict', '--json', ...flags], {
        encoding: 'utf8',
      }),
    );
  return {
    ...score(pairs.flat()),
    corpora: Object.fromEntries(names.map((name, at) => [name, score(pairs[at]!).micro])),
  };
}

async function lookAlikesFlagged(session: Session): Promise<number> {
  const texts = readLabelled(LOOK_ALIKES);
  const flagged = (await scanCorpus(session, LOOK_ALIKES)).filter((findings, row) =>
    findings.some(({ type }) => type !== 'PHONE_NUMBER' || !/^Support line/.test(texts[row]!.text)),
  );
  return flagged.length / texts.length;
}

/** A personal cell counts as masked only when all of it is. */
async function scoreTables(session: Session): Promise<{ masked: number; altered: number }> {
  const labels = JSON.parse(readFileSync(corpusPath('samples/tables/labels.json'), 'utf8'));
  const totals = { personal: 0, masked: 0, harmless: 0, altered: 0 };
  for (const [file, { personal, notPersonal }] of Object.entries<TableLabels>(labels.tables)) {
    const { relation, findings } = await scanFile(session, corpusPath(`samples/tables/${file}`));
    for (const column of [...Object.keys(personal), ...notPersonal]) {
      const cells = (
        await session.engine.tuples<[string | null]>(
          `SELECT CAST(${identifier(column)} AS VARCHAR) FROM (${relation.sql})`,
        )
      ).flat();
      const spans = findings.filter((finding) => finding.column === column);
      const filled = cells.filter(Boolean).length;
      if (column in personal) {
        totals.personal += filled;
        totals.masked += spans.filter(({ row, start, end }) => end - start === cells[row - 1]!.length).length;
      } else {
        totals.harmless += filled;
        totals.altered += new Set(spans.map(({ row }) => row)).size;
      }
    }
  }
  return { masked: totals.masked / totals.personal, altered: totals.altered / totals.harmless };
}

function megabytesPerCpuSecond(names: readonly string[]): number {
  const cells = names.flatMap(readLabelled).map(({ text }) => Buffer.from(text));
  const all = Buffer.concat(cells);
  // Timed as it ships. Run from source, each call between modules costs several times as much.
  const outfile = packageFile('out', 'score', 'detector.cjs');
  buildSync({ entryPoints: [packageFile('lib/core/detect/detector.ts')], outfile, bundle: true, platform: 'node' });
  const { createDetector }: typeof import('../lib/core/detect/detector') = require(outfile);
  const scan = createDetector(pipeline.privacy).scanner({ header: 'text' });
  const found = new Spans();
  const rounds = Math.ceil(TIMED_BYTES / all.length);
  const before = process.cpuUsage();
  for (let round = 0; round < rounds; round++) {
    let start = 0;
    for (const { length } of cells) {
      scan(all, start, start + length, found);
      start += length;
    }
  }
  const { user, system } = process.cpuUsage(before);
  return (rounds * all.length) / (user + system);
}

function printRates(title: string, rates: Readonly<Record<string, Rates>>): void {
  console.log(`\n| ${title} | Spans | Precision | Recall | F1 | Leaked |\n| --- | --- | --- | --- | --- | --- |`);
  for (const [name, { gold, precision, recall, f1, leakRate }] of Object.entries(rates)) {
    console.log(
      `| ${[name, gold, ...[precision, recall, f1].map((rate) => rate.toFixed(3)), percent(leakRate)].join(' | ')} |`,
    );
  }
}

withSession({}, async (session) => {
  const speed = megabytesPerCpuSecond([...RECORDS, LOOK_ALIKES]);
  const records = await scoreCorpora(session, RECORDS);
  const prose = await scoreCorpora(session, PROSE, '--types', 'PERSON_NAME');
  const tables = await scoreTables(session);
  console.log(`| Figure | Measured | Target |
| --- | --- | --- |
| Records: F1 | ${records.micro.f1.toFixed(3)} | 0.92 |
| Records: spans that leak | ${percent(records.micro.leakRate)} | 4% |
| Prose: name F1 | ${prose.micro.f1.toFixed(3)} | 0.80 |
| Harmless look-alike rows flagged | ${percent(await lookAlikesFlagged(session))} | 3% |
| Tables: personal cells masked | ${percent(tables.masked, 2)} | 99.5% |
| Tables: harmless cells altered | ${percent(tables.altered, 3)} | 0.1% |
| Default set, MB of records per CPU second | ${speed.toFixed(0)} | 25 |`);
  printRates('Type, in records', records.types);
  printRates('Corpus', { ...records.corpora, ...prose.corpora });
}).finally(() => rmSync(folder, { recursive: true }));
