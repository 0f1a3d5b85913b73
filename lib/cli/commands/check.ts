import type { Command } from 'commander';
import { UserError } from '../../core/errors';
import { checkRules } from '../../core/rules';
import { junitXml } from '../../core/rules/junit';
import { openCleaned } from '../../core/run/cleaned';
import { EXIT } from '../exit-status';
import { type PipelineFlags, pipelineFrom, withInputs } from '../flags';
import { reportFile } from '../report-file';
import { rulesSummary } from '../rules-summary';
import { inSession } from '../session';
import { print, printJson, printNotes } from '../terminal';

interface CheckFlags extends PipelineFlags {
  readonly json?: boolean;
  readonly junit?: string | true;
}

export function define(command: Command): void {
  withInputs(command)
    .option('--rules <file>', "a DataBrew ruleset or DQDL (default: the pipeline's rules)")
    .option('--json', "print DataBrew's validation report")
    .option('--junit [file]', 'write JUnit XML to a .xml file, or print it')
    .action(async (inputs: string[], flags: CheckFlags) => {
      const given = pipelineFrom(flags);
      if (!given.rules) throw new UserError('Give the rules with --rules FILE. `lakewash suggest` proposes some.');
      if (flags.json && flags.junit === true) throw new UserError('With --json, give --junit a file to write.');
      const writeJunit = typeof flags.junit === 'string' && reportFile('--junit', flags.junit, '.xml');

      const report = await inSession(async (session) => {
        const { dataset, relation, pipeline } = await openCleaned(session, inputs, given);
        printNotes(dataset.notes);
        return checkRules(session, relation, pipeline, { files: dataset.files });
      });
      if (report.status === 'FAILED') process.exitCode = EXIT.ruleFailed;
      if (writeJunit) writeJunit(`${junitXml(report)}\n`);
      if (flags.json) await printJson(report);
      else await print(flags.junit === true ? junitXml(report) : rulesSummary(report));
    });
}
