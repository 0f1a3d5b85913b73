import { counted, listed } from '../../wording';
import { type ColumnFacts, type Inspector, spoken, total } from './facts';
import { anyOf, replace, step } from './fixes';
import { ODD_SPACE } from './text-faults';

const FEWEST_MISSPELLINGS = 3;
const MOST_WORDS_MENDED = 40;
const EXAMPLES = 8;

const tidySpaces = ({ name, hasOddSpaces }: ColumnFacts) => [
  ...(hasOddSpaces ? [replace(name, ODD_SPACE, ' ')] : []),
  step('REMOVE_COMBINED', {
    sourceColumn: name,
    removeLeadingAndTrailingWhitespace: 'true',
    collapseConsecutiveWhitespace: 'true',
  }),
];

/** The case that most of the column already has. */
function usualCase({ shapes }: ColumnFacts): { operation: string; words: string } {
  const rowsWith = (pattern: RegExp) => total(shapes.filter(({ shape }) => pattern.test(shape)));
  const cases = [
    { operation: 'CAPITAL_CASE', words: 'Capital Case', rows: rowsWith(/Aa/) },
    { operation: 'UPPER_CASE', words: 'upper case', rows: rowsWith(/^[^a]*A[^a]*$/) },
    { operation: 'LOWER_CASE', words: 'lower case', rows: rowsWith(/^[^A]*a[^A]*$/) },
  ];
  return cases.sort((a, b) => b.rows - a.rows)[0]!;
}

export const spellings: Inspector = (facts) => {
  const { name, spellings: found, untidyRows } = facts;
  if (!found) return undefined;
  const { operation, words } = usualCase(facts);
  const ways = [...(found.inCase ? ['case'] : []), ...(untidyRows ? ['spaces'] : [])].join(' or ');
  const example = found.examples[0]?.slice(0, 2).map(spoken);
  return {
    kind: 'spellings',
    severity: 'warning',
    title: `${name} has ${counted(found.values, 'value')} spelt in more than one way`,
    detail: `The spellings differ only in ${ways}${example ? `, as ${listed(example)} do` : ''}, so they are counted, grouped and joined apart.`,
    rows: found.rows,
    examples: found.examples,
    fix: {
      summary: found.inCase ? `Change to ${words}${untidyRows ? ' and tidy the spaces' : ''}` : 'Tidy the spaces',
      steps: [
        ...(untidyRows ? tidySpaces(facts) : []),
        ...(found.inCase ? [step(operation, { sourceColumn: name })] : []),
      ],
    },
  };
};

export const strayWhitespace: Inspector = (facts) => {
  const { name, spellings: found, untidyRows } = facts;
  if (found || untidyRows === 0) return undefined;
  return {
    kind: 'strayWhitespace',
    severity: 'info',
    title: `${name} has stray spaces in ${counted(untidyRows, 'row')}`,
    detail: 'Leading, trailing or doubled spaces make a filter or join on the plain text miss.',
    rows: untidyRows,
    fix: { summary: 'Tidy the spaces', steps: tidySpaces(facts) },
  };
};

export const misspellings: Inspector = ({ name, misspellings: groups }) => {
  const slips = groups.flatMap((group) => group.slice(1));
  if (slips.length < FEWEST_MISSPELLINGS) return undefined;
  const [meant, slip] = groups[0]!;
  return {
    kind: 'misspellings',
    severity: 'warning',
    title: `${name} has ${counted(slips.length, 'likely misspelling')}`,
    detail: `Each is rare and one keystroke from a common value, as ${spoken(slip!)} is from ${spoken(meant!)}. Some may be right, so read them first.`,
    rows: total(slips),
    examples: groups.slice(0, EXAMPLES),
    fix: {
      summary: 'Replace them with the common spelling',
      steps: groups.slice(0, MOST_WORDS_MENDED).map(([word, ...rare]) => {
        const pattern = `^${anyOf(rare.map(({ value }) => String(value)))}$`;
        return replace(name, pattern, String(word!.value).replace(/[\\$]/g, '\\$&'));
      }),
    },
  };
};
