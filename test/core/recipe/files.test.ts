import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'yaml';
import { steps as build } from '../../../lib/core/recipe/builder';
import { catalogue, scopeOf } from '../../../lib/core/recipe/catalogue';
import { describeStep } from '../../../lib/core/recipe/describe';
import { parseExpression } from '../../../lib/core/recipe/expression/parse';
import { valuesOf } from '../../../lib/core/recipe/operations';
import { readSteps } from '../../../lib/core/recipe/read-steps';
import { compactYaml, toCompact, toDataBrew } from '../../../lib/core/recipe/write-steps';
import { loadPipeline } from '../../../lib/core/spec/pipeline';
import { lakewash } from '../../support/cli';
import { folderWith } from '../../support/files';
import { EVERY_STEP } from './cases';

const read = (document) => readSteps(document, 'r');
const Action = { Operation: 'RENAME', Parameters: { sourceColumn: 'a', targetColumn: 'b' } };
const resource = {
  Type: 'AWS::DataBrew::Recipe',
  Properties: { Steps: [{ Action: { ...Action, Parameters: { SourceColumn: 'a', TargetColumn: 'b' } } }] },
};

test.each([
  ['a console download', [{ Action }]],
  ['an API response', { Name: 'x', RecipeVersion: '1.0', Steps: [{ Action }] }],
  ['a resource', resource],
  ['a template', { Resources: { Bucket: { Type: 'AWS::S3::Bucket' }, Recipe: resource } }],
  ['CDK props', { steps: [{ action: { operation: 'RENAME', parameters: Action.Parameters } }] }],
  ['a RecipeAction', { RecipeAction: Action }],
  ['a RecipeStep', { RecipeStep: { Action } }],
  [
    'console leftovers',
    [{ Action: { ...Action, Parameters: { ...Action.Parameters, functionStepType: 'RENAME', targetIndex: 'NaN' } } }],
  ],
  ['the compact form', [{ rename: Action.Parameters }]],
  ['the builder', [build.rename({ sourceColumn: 'a', targetColumn: 'b' })]],
])('reads %s', (_shape, document) => {
  expect(read(document)).toEqual([{ operation: 'RENAME', parameters: { sourceColumn: 'a', targetColumn: 'b' } }]);
});

test.each([
  [
    { Action: { Operation: 'CAPITOL_CASE' } },
    'r: step 2: "CAPITOL_CASE" is not an operation. Did you mean "CAPITAL_CASE"?',
  ],
  [{ Action: { Operation: 'DROP_NULLS' } }, 'Did you mean "REMOVE_MISSING"?'],
  [{ Action: { Operation: 'CAST_COLUMN_TYPE' } }, 'Did you mean "CHANGE_DATA_TYPE"?'],
  [{ uperCase: {} }, 'Did you mean "upperCase"?'],
  [
    { Action: { Operation: 'RENAME', Parameters: { sourceColumn: 'a' } } },
    'r: step 2 (RENAME): targetColumn is required.',
  ],
  [
    { merge: { sourceColumns: ['a'], targetColumn: 'b', delimeter: ' ' } },
    'unknown parameter "delimeter". Did you mean "delimiter"?',
  ],
  [{ add: { sourceColumn1: 'a', targetColumn: 'b' } }, 'sourceColumn2 or value2 is required.'],
  [{ left: { sourceColumn: 'a', targetColumn: 'b', position: '1; --' } }, 'position: must be a number.'],
  [{ removeValues: { where: { column: 'id', is: [2 ** 60] } } }, 'put it in quotes'],
  [{ removeValues: { sourceColumn: 'a' } }, 'needs at least one condition'],
  [{ removeValues: { where: { column: 'a', lesThan: 1 } } }, 'Did you mean "lessThan"?'],
  [{ sort: { expressions: [{ sourceColumn: 'a', orderng: 'DESCENDING' }] } }, 'Did you mean "ordering"?'],
  [{ extractPattern: { sourceColumn: 'a', targetColumn: 'b', pattern: '(' } }, 'step 2 (extractPattern): pattern:'],
  [{ caseOperation: { valueExpression: "case when a then 'x'", targetColumn: 'b' } }, '"end" is expected at the end.'],
  [{ today: { targetColumn: 'b', timeZone: 'Mars/Base' } }, 'is not a time zone'],
  [
    {
      extractAdvancedDatatypeDetails: {
        sourceColumn: 'a',
        targetColumn: 'b',
        advancedDataType: 'Zip Code',
        pattern: 'CITY',
      },
    },
    'JOIN a table',
  ],
])('refuses %j', (step, message) => {
  expect(() => read([{ Action }, step])).toThrow(message);
});

test('an unknown parameter of a DataBrew file is noted, not refused', () => {
  expect(read([{ Action: { ...Action, Parameters: { ...Action.Parameters, colour: 'red' } } }])[0].ignored).toEqual([
    'colour',
  ]);
});

test('every step survives both written forms', () => {
  const steps = read(EVERY_STEP);
  expect(read(parse(compactYaml(steps.map(toCompact))))).toEqual(steps);
  const theirs = steps.filter(
    ({ operation }) => !['PAD', 'VALUES_TO_NULL', 'SQL', 'REMOVE_VALUES'].includes(operation),
  );
  const exported = toDataBrew(theirs);
  expect(
    exported.flatMap((step) => Object.values(step.Action.Parameters)).filter((value) => typeof value !== 'string'),
  ).toEqual([]);
  expect(read(exported).map(valuesOf)).toEqual(theirs.map(valuesOf));
  expect(() => toDataBrew(steps)).toThrow('(PAD) has no equivalent in DataBrew');
});

test('any parameters give steps or a user error', () => {
  const { operations } = catalogue();
  const step = fc.constantFrom(...operations).chain(({ key, parameters }) =>
    fc.record({
      [key]: fc.record(
        Object.fromEntries(
          [...parameters.map(({ name }) => name), 'where'].map((name) => [
            name,
            fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant('1')),
          ]),
        ),
        { requiredKeys: [] },
      ),
    }),
  );
  const tokens = fc.array(
    fc.constantFrom('case', 'when', 'then', 'end', '(', ')', '`a`', "'", '1', '-', '!', 'is', 'in', ',', '<', 'and'),
  );
  const property = fc.property(step, tokens, (written, words) => {
    for (const attempt of [() => read([written]).map(describeStep), () => parseExpression(words.join(' '))]) {
      try {
        attempt();
      } catch (error) {
        expect(error).toMatchObject({ name: 'UserError' });
      }
    }
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
});

test.each([
  [
    { right: { sourceColumn: 'Zip', position: 5, targetColumn: 'Zip_RIGHT' } },
    'Right: Zip into Zip_RIGHT (position 5)',
    'row',
  ],
  [
    { removeValues: { where: { column: 'amount', isBetween: [1, 2] } } },
    'Remove values where amount is between 1 and 2',
    'row',
  ],
  [{ changeDataType: { sourceColumn: 'a', columnDataType: 'string' } }, 'Change data type: a to string', 'row'],
  [{ addPrefix: { sourceColumn: 'a', pattern: 0 } }, 'Add prefix: a ("0")', 'row'],
  ['deleteDuplicateRows', 'Delete duplicate rows', 'keys'],
  [{ fillWithMedian: { sourceColumn: 'a' } }, 'Fill with median: a', 'asks'],
  [{ sort: { expressions: { sourceColumn: 'a', ordering: 'desc' } } }, 'Sort: a (descending)', 'sort'],
])('%j has a description and a scope', (written, description, kind) => {
  const [step] = read([written]);
  expect([describeStep(step), scopeOf(step).kind]).toEqual([description, kind]);
});

test('a recipe is published, compared and pinned', () => {
  const cwd = folderWith({
    'recipes/tidy.yaml': '- upperCase: { sourceColumn: city }\n',
    'first.yaml': 'recipe: { name: tidy, version: 1.0 }',
    'latest.yaml': 'recipe: { name: tidy }',
    'absent.yaml': 'recipe: { name: tidy, version: 3.0 }',
  });
  const recipe = (...args) => lakewash(['recipe', ...args], { cwd }).stdout;
  const pinned = (file) => loadPipeline(join(cwd, file)).recipe;
  expect(() => pinned('latest.yaml')).toThrow('has no published version');
  expect(recipe('publish', 'recipes/tidy.yaml', '--notes', 'Première')).toContain('1.0');
  const frozen = readFileSync(join(cwd, 'recipes/tidy.versions/1.0.yaml'), 'utf8');
  expect(frozen).toContain('  - upperCase: { sourceColumn: city }\n');

  writeFileSync(
    join(cwd, 'recipes/tidy.yaml'),
    '- removeMissing: { sourceColumn: city }\n- upperCase: { sourceColumn: city }\n',
  );
  expect(recipe('diff', 'tidy')).toBe('+   1  Remove missing: city\n    2  Upper case: city\n');
  recipe('publish', 'tidy');
  expect(JSON.parse(recipe('versions', 'tidy', '--json'))).toMatchObject([
    { version: '1.0', notes: 'Première' },
    { version: '2.0' },
  ]);
  expect([pinned('first.yaml').steps.length, pinned('latest.yaml').steps.length]).toEqual([1, 2]);
  expect(() => pinned('absent.yaml')).toThrow('has no version 3');
});
