import type { Command } from 'commander';
import { openDataset } from '../../core/dataset';
import { UserError } from '../../core/errors';
import { checkRules } from '../../core/rules';
import { junitXml } from '../../core/rules/junit';
import { alwaysClassified } from '../../core/spec/pipeline';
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
      const pipeline = alwaysClassified(pipelineFrom(flags));
      if (!pipeline.rules) throw new UserError('Give the rules with --rules FILE. `lakewash suggest` proposes some.');
      if (flags.json && flags.junit === true) throw new UserError('With --json, give --junit a file to write.');
      if (typeof flags.junit === 'string' && !/\.xml$/i.test(flags.junit)) {
        throw new UserError(
          `--junit would overwrite ${flags.junit}. Give it a name ending in .xml, or put it after the inputs.`,
        );
      }
      const writeJunit = typeof flags.junit === 'string' && reportFile('--junit', flags.junit);

      const report = await inSession(async (session) => {
        const { relation, files, notes } = await openDataset(session, inputs, pipeline);
        printNotes(notes);
        return checkRules(session, relation, pipeline, { files });
      });
      if (writeJunit) writeJunit(`${junitXml(report)}\n`);
      if (flags.json) await printJson(report);
      else await print(flags.junit === true ? junitXml(report) : rulesSummary(report));
      if (report.status === 'FAILED') process.exitCode = EXIT.ruleFailed;
    });
}
