import { Command } from 'commander';
import { define } from '../../lib/cli/commands/run';
import { pipelineFrom } from '../../lib/cli/flags';

const NOT_SETTINGS = ['pipeline', 'out', 'json'];

test("each of run's flags reaches the pipeline", () => {
  const command = new Command();
  define(command);
  const outcomeOf = (flags) => {
    try {
      return JSON.stringify(pipelineFrom(flags));
    } catch (error) {
      return error.message;
    }
  };
  const ignored = command.options
    .filter((option) => !NOT_SETTINGS.includes(option.attributeName()))
    .filter(
      (option) => outcomeOf({ [option.attributeName()]: option.required ? 'x' : !option.negate }) === outcomeOf({}),
    );
  expect(ignored.map(({ long }) => long)).toEqual([]);
});
