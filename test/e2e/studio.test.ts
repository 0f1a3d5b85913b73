import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { lakewash } from '../support/cli';
import { folderWith } from '../support/files';
import { folderWithExample, openStudio } from './studio-browser';

const read = (...path) => readFileSync(join(...path), 'utf8');

function dataFiles(folder) {
  const entries = readdirSync(join(folder, 'data'), { recursive: true }).filter((name) => name.includes('.'));
  return Object.fromEntries(entries.sort().map((name) => [name, readFileSync(join(folder, 'data', name), 'latin1')]));
}

/** Runs in the studio, then runs the command that it shows, and gives the files once they are known to be the same. */
async function runBothWays({ page, studio, goTo, button, field, see }, folder) {
  await goTo('Run');
  await Promise.all([page.waitForResponse(/startRun/), button('Run on all rows').click()]);
  expect((await studio.finish('run')).status).toBe('done');
  await see(/^Wrote /);
  const words = (await page.getByText(/^lakewash run /).textContent()).split(' ');
  expect(lakewash([...words.slice(1, -1), 'by-cli'], { cwd: folder }).status).toBe(0);
  const files = dataFiles(join(folder, await field('Output folder').inputValue()));
  expect(files).toEqual(dataFiles(join(folder, 'by-cli')));
  return files;
}

const rowsOf = (folder, place) =>
  JSON.stringify(JSON.parse(lakewash(['preview', place, '--no-mask', '--json'], { cwd: folder }).stdout).rows);

test('comments: choose entity types, try a pattern, and write masked Parquet', async () => {
  const folder = folderWithExample('comments', 'comments.csv');
  const ui = await openStudio(folder, ['comments.csv']);
  const { page, button, field, see, goTo, inspect } = ui;
  const grid = page.getByRole('grid');
  await see('0% missing');
  await see('PD0123456');
  expect(await page.content()).not.toContain('ana.ruiz');
  await inspect('first-look');

  await goTo('Privacy');
  await page.getByRole('gridcell', { name: 'Send the receipt' }).click();
  await see(/Why: /);
  await button('Show true values').click();
  await grid.getByText('ana.ruiz@example.com').waitFor();
  await inspect('privacy');
  await button('Hide true values').click();

  await page.getByRole('button', { name: /^Looking for/ }).click();
  await inspect('entities');
  await button('None').click();
  const types =
    'CREDIT_CARD EMAIL IP_ADDRESS MAC_ADDRESS PERSON_NAME USA_SSN USA_PASSPORT_NUMBER PHONE_NUMBER BANK_ACCOUNT'.split(
      ' ',
    );
  for (const type of types) await field(type).check();
  await button('Save').click();
  await see('Looking for 9 types');

  await button('Add pattern').click();
  await field('Name').fill('Can_PR_Number');
  await field('Regular expression').fill('[P]+[D');
  await page.getByRole('alert').waitFor();
  await field('Regular expression').fill(String.raw`[P]+[D]+[0]\d\d\d\d\d\d`);
  await field('Try it on some text').fill('card PD0765432 lost');
  await see('matches 1 cell');
  await grid.getByText('My resident card #### was').waitFor();
  await inspect('pattern');
  await button('Save pattern').click();

  await field('Action for every finding').selectOption('keep');
  await field('Add a column of findings').click();
  await page.getByRole('columnheader', { name: 'DetectedEntities' }).waitFor();
  expect(await page.content()).not.toContain('ana.ruiz');
  await button('Undo').click();
  await button('Undo').click();
  await see('Undone: Change the action');

  await goTo('Run');
  await inspect('run-before');
  await field('Catalog table').fill('gluesenblog.custcomredacted');
  const files = await runBothWays(ui, folder);
  await inspect('run');
  await see("{ databaseName: 'gluesenblog' }");
  expect(Object.keys(files)).toEqual([expect.stringMatching(/\.parquet$/)]);
  expect(rowsOf(folder, 'by-cli')).toContain('My resident card #### was not');
  const { privacy, output } = parse(read(folder, 'comments.pipeline.yaml'));
  expect(privacy.entities.toSorted()).toEqual(types.toSorted());
  expect(output).toEqual({ table: 'gluesenblog.custcomredacted' });

  const [report] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('link', { name: 'Open the report' }).click(),
  ]);
  await report.getByText('Can_PR_Number').first().waitFor();
});

test('top customers: accept the recommended rules, edit them, and read which passed', async () => {
  const folder = folderWithExample('top-customers', 'customers.csv');
  const { page, button, field, see, goTo, inspect } = await openStudio(folder, ['customers.csv']);
  await goTo('Profile');
  await see('Duplicate rows');
  expect(await page.content()).not.toContain('edgar.tremblay');
  await goTo('Rules');
  await page.getByRole('button', { name: /^Accept all/ }).waitFor();
  await inspect('rules-empty');
  await page.getByRole('button', { name: /^Accept all/ }).click();
  await see(/^(\d+) of \1 rules passed/);

  const rules = page.getByRole('list', { name: 'Rules', exact: true }).getByRole('listitem');
  const edit = (dqdl) => rules.filter({ hasText: dqdl }).getByRole('button', { name: /^Edit/ }).click();
  const saveRule = async (sentence) => {
    await page.getByRole('form').getByText(sentence).waitFor();
    await button('Save rule').click();
    await page.getByRole('form').waitFor({ state: 'detached' });
  };
  await edit('DuplicateRowPercentage');
  await field('Check').selectOption('DuplicateRowCount');
  await field('Condition').selectOption('is at most');
  await field('Value').fill('1');
  await saveRule(/duplicate rows is at most 1\./);

  await button('New rule').click();
  await field('Check').selectOption('MissingValuesPercentage');
  await field('For every column').check();
  await field('Condition').selectOption('=');
  await field('Value').fill('2');
  await see('Fails on the 100 sampled rows');
  await inspect('rule-form');
  await saveRule(/^For every column, /);

  await edit('ColumnLength "c_email_address"');
  await field('Condition').selectOption('is at least');
  await field('Value').fill('5');
  await saveRule(/is at least 5/);
  await see('A run would publish nothing');

  const checked = lakewash(['check', 'customers.csv', '--pipeline', 'customers.pipeline.yaml', '--json'], {
    cwd: folder,
  });
  const results = JSON.parse(checked.stdout).rulesetResults[0].ruleResults;
  expect(checked.status).toBe(1);
  expect(results.filter(({ status }) => status === 'FAILED').map(({ name }) => name)).toEqual([
    'each [matches ".*"] MissingValuesPercentage = 2',
  ]);
  await see(`${results.length - 1} of ${results.length} rules passed`);
  expect(await rules.locator('.verdict-tag').allTextContents()).toEqual(
    results.map(({ status }) => (status === 'FAILED' ? 'Failed' : 'Passed')),
  );
  await inspect('rules');
});

test('loans: profile, build a recipe on a random sample, publish it, run it and profile the output', async () => {
  const folder = folderWithExample('loans', 'loans.csv');
  const ui = await openStudio(folder, ['loans.csv']);
  const { page, button, field, see, goTo, inspect, fromMenu } = ui;
  await see('Suggested fixes');
  await inspect('loans');
  await goTo('Profile');
  await see('OLATHE');
  await inspect('profile');
  await page
    .getByRole('button', { name: /^Fix: .*City/ })
    .first()
    .click();
  await see(/^Added \d+ steps? to the recipe/);
  await page.keyboard.press('Control+z');
  await see('No changes yet');

  await goTo('Data');
  await page.getByRole('button', { name: /^Sample/ }).click();
  await field('Random').check();
  await inspect('sample');
  await button('Load sample').click();
  const apply = async (summary) => {
    await see(summary);
    await button('Apply').click();
    await button('Versions').waitFor();
  };
  await fromMenu('Zip', 'Change type');
  await field('Type').selectOption('string');
  await apply(/This step changes/);
  await button('Menu of Zip').click();
  await inspect('column-menu');
  await page.getByRole('menuitem', { name: 'Add a prefix' }).click();
  await field('Text').fill('0');
  await apply(/This step changes [\d,]+ cells/);

  await page.keyboard.press('Control+k');
  await page.keyboard.type('right');
  await inspect('palette');
  await page.keyboard.press('Enter');
  await field('Position').fill('5');
  await page.reload();
  expect(await field('New column name').inputValue()).toBe('Zip_RIGHT');
  await apply('This step adds 1 column');
  await fromMenu('City', 'Capital case');
  await page
    .getByRole('gridcell', { name: /OLATHE\s*Olathe/ })
    .first()
    .waitFor();
  await inspect('preview');
  await apply(/This step changes/);

  await button('Versions').click();
  await field('Notes').fill('Five-digit ZIP codes and tidy cities');
  await button('Publish 1.0').click();
  await see('They have the same steps');
  await button('Close').click();
  await fromMenu('step 4', 'Disable');
  await see('Disabled');
  await button('Versions').click();
  await see('[disabled]');
  await inspect('versions');
  await button('Restore 1.0').click();
  await page.getByRole('button', { name: /^2\s*Add prefix/ }).click();
  await see('This is the data after step 2');
  await inspect('steps');
  await button('Show the result').click();
  await page.getByRole('columnheader', { name: 'City' }).click();
  await see('Top values');
  await inspect('column');
  expect(lakewash(['recipe', 'versions', 'loans.recipe.yaml'], { cwd: folder }).stdout).toContain(
    'Five-digit ZIP codes',
  );

  const files = await runBothWays(ui, folder);
  const example = join(__dirname, '../../examples/loans/recipe.json');
  lakewash(['run', 'loans.csv', '--recipe', example, '--out', 'by-example'], { cwd: folder });
  expect(files).toEqual(dataFiles(join(folder, 'by-example')));
  await button('Profile the output').click();
  await page.getByRole('link', { name: 'Zip_RIGHT', exact: true }).waitFor();
});

test('orders: delete, filter and sort a folder of files, and write it four ways', async () => {
  const folder = folderWithExample('orders', 'orders');
  const ui = await openStudio(folder, ['orders']);
  const { button, field, see, goTo, inspect, fromMenu } = ui;
  await fromMenu('currency', 'Delete');
  for (const column of ['warehouse', 'batch']) await field('Columns').selectOption(column);
  await see('This step removes 3 columns');
  await button('Apply').click();
  await fromMenu('amount', 'Filter rows');
  await field('Test').selectOption('is at most');
  await field('Value').fill('0');
  await see(/This step removes \d+ rows/);
  await inspect('filter');
  await button('Apply').click();
  await fromMenu('state_name', 'Sort');
  await field('Custom order').fill('Texas\nCalifornia\nNew York\nOhio');
  await see('This step reorders the rows');
  await inspect('sort');
  await button('Apply').click();

  await goTo('Run');
  await field('CSV').click();
  const fastest = await runBothWays(ui, folder);
  lakewash(
    ['run', 'orders', '--pipeline', join(__dirname, '../../examples/orders/pipeline.yaml'), '--out', 'by-example'],
    { cwd: folder },
  );
  expect(fastest).toEqual(dataFiles(join(folder, 'by-example')));
  await field('A single file').click();
  expect(Object.keys(await runBothWays(ui, folder))).toHaveLength(1);
  await field('At most…').click();
  await field('The most files').fill('2');
  expect(Object.keys(await runBothWays(ui, folder)).length).toBeLessThanOrEqual(2);
  await field('Partition by').selectOption('state_name');
  expect(Object.keys(await runBothWays(ui, folder))).toContainEqual(expect.stringMatching(/^state_name=Ohio\//));
  expect(parse(read(folder, 'orders.pipeline.yaml')).output).toEqual({
    format: 'csv',
    files: 2,
    partitionBy: ['state_name'],
  });
});

test('markup stays text, a long sample scrolls by keyboard, and outside edits show', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const lines = Array.from({ length: 6000 }, (_unused, row) => `${row + 1},${markup}`);
  const folder = folderWith({ 'odd.csv': `n,<b>tag</b>\n${lines.join('\n')}\n`, 'p.yaml': '' });
  const { page, see, button, inspect } = await openStudio(folder, ['odd.csv', '--pipeline', 'p.yaml']);
  await see(markup);
  expect(await page.locator('img').count()).toBe(0);
  await page.getByRole('grid').press('Control+End');
  await page.getByRole('gridcell', { name: '5000', exact: true }).waitFor();
  expect(await page.getByRole('row').count()).toBeLessThan(60);

  writeFileSync(join(folder, 'p.yaml'), 'recipe:\n  - delete: { sourceColumns: [nowhere] }\n');
  await see('there is no column "nowhere"');
  await inspect('faulty-step');
  writeFileSync(join(folder, 'p.yaml'), 'privcy: {}\n');
  await see('Did you mean "privacy"');
  writeFileSync(join(folder, 'p.yaml'), '# mine\nsource: { header: false }\n');
  await see('Column_1');
  await button('Saved to p.yaml').click();
  await see('# mine');
  await inspect('files');
});

test('a wide table fetches the columns that come into view, with their statistics', async () => {
  const line = (cell) => Array.from({ length: 450 }, (_unused, at) => cell(at)).join();
  const folder = folderWith({
    'wide.csv': `${line((at) => `c${at}`)}\n${line((at) => `THE LONG VALUE OF COLUMN ${at}`)}\n`,
  });
  const { page, see, field, fromMenu } = await openStudio(folder, ['wide.csv']);
  await see('OF COLUMN 0');
  await field('Go to a column').selectOption('c400');
  await page.getByRole('columnheader', { name: 'c400' }).getByText('0% missing', { exact: true }).waitFor();
  const [cell, grid] = await Promise.all(
    [page.getByText('OF COLUMN 400'), page.getByRole('grid')].map((part) => part.boundingBox()),
  );
  expect(cell.x + cell.width).toBeLessThanOrEqual(grid.x + grid.width);
  await fromMenu('c400', 'Lower case');
  await see('the long value of column 400');
});

test("a cell's menu filters by its value, unless that is personal", async () => {
  const folder = folderWith({ 'a.csv': 'state,email\nKS,kit@example.com\nMA,bo@example.com\nKS,ida@example.com\n' });
  const { page, see, button, inspect } = await openStudio(folder, ['a.csv']);
  await button('Show true values').click();
  await page.getByRole('gridcell', { name: 'bo@example.com' }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Change the column…' }).waitFor();
  expect(await page.getByRole('menuitem').count()).toBe(2);
  await page.getByRole('menuitem', { name: 'Change the column…' }).click();
  await see('Mask the whole column');
  await page.keyboard.press('Escape');
  await page.getByRole('gridcell', { name: 'MA', exact: true }).click({ button: 'right' });
  await inspect('cell-menu');
  await page.getByRole('menuitem', { name: 'Keep only rows with this value' }).click();
  await see('This step removes 2 rows');
});

test('a join says how to name another dataset, and then offers it', async () => {
  const folder = folderWith({ 'a.csv': 'state\nKS\n', 'states.csv': 'code,capital\nKS,Topeka\n' });
  const { page, see, button, field, inspect } = await openStudio(folder, ['a.csv']);
  await button('Add step').click();
  await field('Search operations').fill('join');
  await page.keyboard.press('Enter');
  await see('First add to a.pipeline.yaml');
  await inspect('join');
  writeFileSync(join(folder, 'a.pipeline.yaml'), 'datasets: { states: states.csv }');
  await field('Other dataset').selectOption('states');
  await field('Key').selectOption('state');
  await field('Value').fill('code');
  await field('Join type').selectOption('LEFT_JOIN');
  await see('Topeka');
});

test('a file that cannot be read says why, and can be put right in the page', async () => {
  const folder = folderWith({ 'prix.csv': Buffer.from('ville;prix\nOrléans;3,50\n', 'latin1') });
  const { see, button, field, inspect } = await openStudio(folder, ['prix.csv']);
  await see('The data cannot be shown');
  await inspect('unreadable');
  await button('Change how it is read').click();
  await field('Encoding').fill('latin1');
  await inspect('reading');
  await button('Save').click();
  await see('Orléans');
});

test('steps are imported, reordered, edited and exported', async () => {
  const step = (Operation, Parameters) => ({ Action: { Operation, Parameters } });
  const [prefix, upper] = [
    step('ADD_PREFIX', { sourceColumn: 'code', pattern: 'x' }),
    step('UPPER_CASE', { sourceColumn: 'code' }),
  ];
  const folder = folderWith({ 'a.csv': 'code\nab\n', 'theirs.json': JSON.stringify([prefix, upper]) });
  const { page, button, field, fromMenu } = await openStudio(folder, ['a.csv']);
  const cell = (name) => page.getByRole('gridcell', { name, exact: true }).waitFor();
  const transfer = async (event, item) => {
    await button('Import or export').click();
    return (await Promise.all([page.waitForEvent(event), page.getByRole('menuitem', { name: item }).click()]))[0];
  };
  await (await transfer('filechooser', 'Import')).setFiles(join(folder, 'theirs.json'));
  await cell('XAB');
  const steps = page.getByRole('list', { name: 'Steps' }).getByRole('listitem');
  await steps.nth(1).dragTo(steps.nth(2));
  await cell('xAB');
  await button('Edit step 2').click();
  await field('Text').fill('y');
  await field('Text').press('Enter');
  await cell('yAB');
  await steps.nth(2).getByRole('button').first().press('Alt+ArrowUp');
  await cell('YAB');
  await fromMenu('step 2', 'Delete');
  await cell('yab');
  await button('Undo').click();
  await cell('YAB');
  await page.keyboard.press('Control+Shift+z');
  await cell('yab');
  const exported = await transfer('download', 'Export');
  expect(JSON.parse(read(await exported.path()))).toEqual([step('ADD_PREFIX', { sourceColumn: 'code', pattern: 'y' })]);
});
