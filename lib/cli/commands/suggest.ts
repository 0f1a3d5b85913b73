import type { Command } from 'commander';
import { printRule, printRules } from '../../core/rules/print';
import { suggestRules } from '../../core/rules/suggest';
import { openCleaned } from '../../core/run/cleaned';
import { type PipelineFlags, pipelineFrom, withInputs } from '../flags';
import { inSession } from '../session';
import { print, printJson, printNotes } from '../terminal';

export function define(command: Command): void {
  withInputs(command)
    .option('--json', 'print the ruleset as JSON, with a reason for each rule')
    .action(async (inputs: string[], flags: PipelineFlags & { json?: boolean }) => {
      const given = pipelineFrom(flags);
      const suggestions = await inSession(async (session) => {
        const { dataset, relation, pipeline } = await openCleaned(session, inputs, given);
        printNotes(dataset.notes);
        return suggestRules(session, relation, pipeline);
      });
      if (!flags.json) return print(printRules(suggestions));
      const Rules = suggestions.map(({ rule }) => printRule(rule));
      await printJson({ Name: 'suggested', Rules, Reasons: suggestions.map(({ reason }) => reason) });
    });
}
