import { type Command, Option } from 'commander';
import { didYouMean, UserError } from '../../core/errors';
import { catalogue, datasetsOf, type ParameterEntry } from '../../core/recipe/catalogue';
import { describeStep } from '../../core/recipe/describe';
import { diffSteps, type StepChange } from '../../core/recipe/diff';
import { loadRecipe } from '../../core/recipe/spec';
import { listVersions, PUBLISHED, publishVersion, readVersion, recipeFile, WORKING } from '../../core/recipe/versions';
import { compactYaml, toCompact, toDataBrew } from '../../core/recipe/write-steps';
import { counted } from '../../core/wording';
import { table } from '../table';
import { print, printable, printJson, printNotes, styled } from '../terminal';

interface JsonFlag {
  readonly json?: boolean;
}

export function define(command: Command): void {
  const on = (name: string, summary: string) =>
    command.command(name).description(summary).argument('<file>', 'a recipe file');
  const json = ['--json', 'print the result as JSON'] as const;

  on('validate', 'Check a recipe, without data')
    .option(...json)
    .action(validate);
  on('convert', "Print a recipe in the compact form, or as DataBrew's JSON")
    .addOption(new Option('--to <form>', 'the form to print').choices(['compact', 'databrew']).default('compact'))
    .action((file: string, { to }: { to: string }) => {
      const { steps } = loadRecipe(file);
      return to === 'databrew' ? printJson(toDataBrew(steps)) : print(compactYaml(steps.map(toCompact)).trimEnd());
    });
  on('publish', 'Freeze a recipe as its next version')
    .option('--notes <text>', 'what this version is for')
    .option(...json)
    .action(publish);
  on('versions', "List a recipe's published versions")
    .option(...json)
    .action(versions);
  on('diff', 'Compare two versions of a recipe')
    .argument('[from]', 'a version', PUBLISHED)
    .argument('[to]', 'a version', WORKING)
    .option(...json)
    .action(diff);
  command
    .command('operations')
    .description('List the operations, or the parameters of one')
    .argument('[name]', 'an operation')
    .option(...json)
    .action(operations);
}

function validate(file: string, flags: JsonFlag): Promise<void> {
  const recipe = loadRecipe(file);
  const { steps } = recipe;
  printNotes(
    datasetsOf(recipe).map(
      (name) => `It reads the dataset "${name}", which the pipeline file must list under datasets.`,
    ),
  );
  printNotes(
    steps.flatMap(({ operation, ignored }, at) =>
      ignored ? `Step ${at + 1} (${operation}) does not take ${ignored.join(', ')}, which will have no effect.` : [],
    ),
  );
  if (flags.json) return printJson({ valid: true, steps });
  const lines = steps.map((step, at) =>
    styled(step.disabled ? 'dim' : undefined, printable(`${String(at + 1).padStart(3)}  ${describeStep(step)}`)),
  );
  return print(
    [...lines, styled('green', `${printable(file)} is valid: ${counted(steps.length, 'step')}.`)].join('\n'),
  );
}

function publish(name: string, flags: JsonFlag & { notes?: string }): Promise<void> {
  const file = recipeFile(name);
  const published = publishVersion(file, loadRecipe(file, name).steps, flags.notes);
  return flags.json ? printJson(published) : print(`Published version ${published.version} of ${printable(name)}.`);
}

function versions(name: string, flags: JsonFlag): Promise<void> {
  const all = listVersions(recipeFile(name));
  if (flags.json) return printJson(all);
  if (all.length === 0) return print(`${printable(name)} has no published version.`);
  const rows = all.map(({ version, published, steps, notes }) => [
    version,
    published,
    { text: String(steps.length), right: true },
    notes,
  ]);
  return print(table([['Version', 'Published', 'Steps', 'Notes'], ...rows]));
}

const MARKS = { same: [' ', 'dim'], added: ['+', 'green'], removed: ['-', 'red'] } as const;

function diff(name: string, from: string, to: string, flags: JsonFlag): Promise<void> {
  const changes = diffSteps(readVersion(name, from).steps, readVersion(name, to).steps);
  if (flags.json) return printJson(changes);
  const line = ({ change, step, description }: StepChange) =>
    styled(MARKS[change][1], `${MARKS[change][0]} ${String(step).padStart(3)}  ${printable(description)}`);
  return print(
    changes.every(({ change }) => change === 'same') ? 'The steps are the same.' : changes.map(line).join('\n'),
  );
}

function operations(name: string | undefined, flags: JsonFlag): Promise<void> {
  const all = catalogue().operations;
  if (name === undefined) {
    return flags.json
      ? printJson(all)
      : print(
          table([['Operation', 'Category', 'Result'], ...all.map(({ key, category, help }) => [key, category, help])]),
        );
  }
  const keys = all.map(({ key }) => key);
  const entry = all.find((candidate) => candidate.key === name || candidate.name === name.toUpperCase());
  if (!entry) throw new UserError(`"${name}" is not an operation.${didYouMean(name, keys)}`);
  if (flags.json) return printJson(entry);
  const parameters = table([['Parameter', 'Takes', 'Default', 'Meaning'], ...parameterRows(entry.parameters)]);
  return print(`${entry.key} (${entry.name}): ${entry.help}\n\n${parameters}`);
}

/** The fields of a record stand indented below it. */
function parameterRows(parameters: readonly ParameterEntry[], indent = ''): string[][] {
  return parameters.flatMap(({ name, kind, choices, required, default: fallback, help = '', fields = [] }) => [
    [indent + name, choices?.join(', ') ?? kind, required ? 'required' : (JSON.stringify(fallback) ?? ''), help],
    ...parameterRows(fields, `${indent}  `),
  ]);
}
