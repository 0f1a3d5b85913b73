import { type Command, InvalidArgumentError } from 'commander';

/**
 * Refuses two slips that would otherwise change a job without a word: an empty value, as an unset shell variable
 * gives, and a flag that is given twice, of which only the last would count.
 */
export function refuseSlips(command: Command): void {
  for (const option of command.options.filter(({ required, optional }) => required || optional)) {
    const parseArg: (text: string, earlier: unknown) => unknown = option.parseArg ?? String;
    option.argParser((text, earlier) => {
      if (text === '') throw new InvalidArgumentError('It must not be empty.');
      const value = parseArg(text, earlier);
      const isRepeat = command.getOptionValueSource(option.attributeName()) === 'cli';
      if (isRepeat && value !== earlier && !Array.isArray(value))
        throw new InvalidArgumentError('The option is given twice.');
      return value;
    });
  }
  command.commands.forEach(refuseSlips);
}
