import { basename } from 'node:path';
import type { Command } from 'commander';
import { type Dataset, openDataset } from '../../core/dataset';
import { profileDataset } from '../../core/profile';
import { compareProfiles } from '../../core/profile/compare';
import type { Session } from '../../core/session';
import { alwaysClassified, type Pipeline } from '../../core/spec/pipeline';
import { parseSample } from '../../core/table/sample';
import { counted } from '../../core/wording';
import { EXIT } from '../exit-status';
import { type PipelineFlags, pipelineFrom, withInputs } from '../flags';
import { comparisonSummary, profileSummary } from '../profile-summary';
import { reportFile } from '../report-file';
import { rulesSummary } from '../rules-summary';
import { inSession } from '../session';
import { print, printable, printJson, printNotes } from '../terminal';

interface ProfileFlags extends PipelineFlags {
  readonly json?: boolean;
  readonly html?: string;
  readonly sample?: string;
  readonly compare?: string;
}

export function define(command: Command): void {
  withInputs(command)
    .option('--sample <sample>', 'first:N, last:N, random:N or random:N:SEED (default: every row)')
    .option('--rules <file>', 'also check every row against a DataBrew ruleset or DQDL')
    .option('--compare <input>', 'also say what changed since this earlier dataset')
    .option('--html <file>', 'write the report to this file')
    .option('--json', 'print the result as JSON')
    .action(async (inputs: string[], flags: ProfileFlags) => {
      const pipeline = alwaysClassified(pipelineFrom(flags));
      const sample = flags.sample === undefined ? undefined : parseSample(flags.sample);
      const writeHtml = flags.html && reportFile('--html', flags.html, '.html');
      const contents = await inSession(async (session) => {
        const dataset = await openDataset(session, inputs, pipeline);
        const earlier = flags.compare === undefined ? undefined : await openDataset(session, [flags.compare], pipeline);
        printNotes(dataset.notes);
        const rules = flags.rules === undefined ? undefined : await checkDataset(session, dataset, pipeline);
        const profile = await profileDataset(session, dataset, pipeline, sample);
        const comparison =
          earlier && compareProfiles(await profileDataset(session, earlier, pipeline, sample), profile);
        return { subject: subjectOf(dataset), profile, comparison, rules, notes: dataset.notes };
      });
      const { profile, comparison, rules, notes } = contents;
      if (writeHtml) writeHtml((await import('../../core/report/write-reports')).renderReport(contents));
      if (rules?.status === 'FAILED') process.exitCode = EXIT.ruleFailed;
      if (flags.json) return printJson({ ...profile, comparison, rules, notes });
      const parts = [
        profileSummary(profile),
        comparison && comparisonSummary(comparison),
        rules && rulesSummary(rules),
        flags.html && `Report: ${printable(flags.html)}`,
      ];
      await print(parts.filter(Boolean).join('\n\n'));
    });
}

async function checkDataset(session: Session, { relation, files }: Dataset, pipeline: Pipeline) {
  const { checkRules } = await import('../../core/rules');
  return checkRules(session, relation, pipeline, { files });
}

function subjectOf({ files }: Dataset): string {
  return files.length === 1 ? basename(files[0]!.name) : counted(files.length, 'file');
}
