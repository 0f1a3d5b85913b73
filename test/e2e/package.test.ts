import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { globSync } from 'tinyglobby';
import { installTool } from '../../scripts/install-tools';
import { folderWith } from '../support/files';

const ROOT = resolve(__dirname, '../..');
const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund'];
const ELF_MACHINES = { x64: 62, arm64: 183 };

// A user's shell has nothing of the npm script that runs these tests.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_)/.test(name)),
);
const runWith =
  (more) =>
  (cwd, command, ...args) =>
    execFileSync(command, args, { cwd, env: { ...env, ...more }, encoding: 'utf8', stdio: 'pipe' });
const run = runWith({});

function tarball() {
  const folder = folderWith();
  run(ROOT, 'npm', 'pack', '--pack-destination', folder);
  return globSync('*.tgz', { cwd: folder, absolute: true })[0];
}

/** A repository of the working tree's files, with nothing built. */
function gitUrl() {
  const folder = folderWith();
  const files = run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((file) => file && existsSync(join(ROOT, file))))
    cpSync(join(ROOT, file), join(folder, file));
  run(folder, 'git', 'init');
  run(folder, 'git', 'add', '.');
  run(folder, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Everything');
  return `git+${pathToFileURL(folder)}`;
}

const PROJECT = {
  'package.json': '{ "name": "my-lake", "private": true }',
  'notes.csv': 'id,note\n1,write to kit@example.com\n',
  'comments.yaml': 'privacy: { entities: [EMAIL] }\n',
  'app.ts': `
    import { App, Stack, aws_iam as iam } from 'aws-cdk-lib';
    import { DataLake, Pipeline, WashPipeline } from 'lakewash';

    const app = new App({ outdir: 'cdk.out' });
    const stack = new Stack(app, 'Mine');
    const lake = new DataLake(stack, 'Lake');
    const comments = new WashPipeline(stack, 'Comments', {
      lake,
      prefix: 'customer_comments/',
      pipeline: Pipeline.fromFile('comments.yaml'),
    });
    comments.grantQuery(new iam.Role(stack, 'Analysts', { assumedBy: new iam.AccountRootPrincipal() }));
    app.synth();

    export function misuse() {
      // @ts-expect-error The props are typed.
      new WashPipeline(stack, 'Wrong', { lake, prefix: 7 });
    }`,
  'core.ts': `
    import { run } from 'lakewash/core';
    import { steps } from 'lakewash/recipe';

    const pipeline = { recipe: [steps.upperCase({ sourceColumn: 'note' })] };
    export const written = async (): Promise<number> => (await run('notes.csv', { out: 'out', pipeline })).rows.written;`,
  'tsconfig.json': JSON.stringify({
    compilerOptions: { strict: true, module: 'nodenext', target: 'es2022', types: ['node'], outDir: 'built' },
    files: ['app.ts', 'core.ts'],
  }),
};

describe.each([
  ['a tarball', tarball],
  ['a git URL', gitUrl],
])('installed in an empty folder from %s', (_source, source) => {
  let project;
  const installed = (...path) => join(project, 'node_modules', 'lakewash', ...path);

  beforeAll(() => {
    project = folderWith(PROJECT);
    run(project, 'npm', ...INSTALL, source());
  });

  test('the command line masks a file', () => {
    run(project, 'npx', '--no', 'lakewash', 'run', 'notes.csv', '--out', 'out', '--format', 'jsonl');
    const [part] = globSync('out/data/*.jsonl', { cwd: project, absolute: true });
    expect(JSON.parse(readFileSync(part, 'utf8'))).toEqual({ id: 1, note: 'write to ####' });
  });

  test.each([
    ['this Node', () => ({})],
    ['Node 24', () => ({ PATH: join(installTool('node24'), 'bin') + delimiter + env.PATH })],
  ])('on %s, the commands that init prints and the examples in the package run', (_node, path) => {
    const lakewash = (...args) => runWith(path())(folder, join(project, 'node_modules', '.bin', 'lakewash'), ...args);
    const folder = folderWith();
    const [, next] = /npx lakewash (run .*)/.exec(lakewash('init'));
    expect(lakewash(...next.split(' '))).toMatch(/^3 rows read, 3 written.*Report: out\/report\.html/s);
    const rowsWritten = (example, input) => {
      const [data, pipeline] = [input, 'pipeline.yaml'].map((name) => installed('examples', example, name));
      return JSON.parse(lakewash('run', data, '--pipeline', pipeline, '--out', example, '--json')).rows.written;
    };
    expect([
      rowsWritten('comments', 'comments.csv'),
      rowsWritten('loans', 'loans.csv'),
      rowsWritten('orders', 'orders'),
    ]).toEqual([10, 1100, 24]);
  });

  test('lakewash/core loads with no CDK package, by require and by import', () => {
    expect(
      globSync(['aws-cdk-lib', 'constructs'], { cwd: join(project, 'node_modules'), onlyDirectories: true }),
    ).toEqual([]);
    const use = `scan('notes.csv').then(({ columns }) => console.log(JSON.stringify(columns[1].entities)))`;
    const loaded = {
      commonjs: `const { scan } = require('lakewash/core')`,
      module: `import { scan } from 'lakewash/core'`,
    };
    for (const [type, load] of Object.entries(loaded)) {
      expect(JSON.parse(run(project, 'node', `--input-type=${type}`, '-e', `${load}; ${use}`))).toEqual({ EMAIL: 1 });
    }
  });

  test('every part of the command line finds the packages that it imports', () => {
    const chunks = globSync('*-*.mjs', { cwd: installed('dist', 'cli'), absolute: true });
    const script = `for (const chunk of process.argv.slice(1)) await import(chunk); console.log('loaded')`;
    expect(chunks.length).toBeGreaterThan(0);
    expect(run(project, 'node', '--input-type=module', '-e', script, ...chunks)).toBe('loaded\n');
  });

  test.each(Object.entries(ELF_MACHINES))(
    'the %s asset is whole, for Linux, and fits Lambda',
    (architecture, machine) => {
      const filesIn = (cwd) => globSync('**', { cwd }).sort();
      const asset = installed('dist', 'lambda', architecture);
      expect(filesIn(join(asset, 'assets'))).toEqual(filesIn(join(ROOT, 'assets')));
      for (const file of ['duckdb.node', 'libduckdb.so']) {
        const binary = readFileSync(join(asset, 'engine', file));
        expect([binary.toString('latin1', 1, 4), binary.readUInt16LE(18)]).toEqual(['ELF', machine]);
      }
      expect(filesIn(asset).reduce((sum, file) => sum + statSync(join(asset, file)).size, 0)).toBeLessThan(
        250 * 2 ** 20,
      );
      expect(readFileSync(join(asset, 'dist', 'THIRD-PARTY-NOTICES.txt'), 'utf8')).toMatch(/^@aws-sdk\/client-s3 /m);
    },
  );

  describe('with the CDK installed', () => {
    beforeAll(() => {
      const peers = ['aws-cdk-lib', 'constructs', 'typescript', '@types/node'];
      run(project, 'npm', ...INSTALL, ...peers.map((name) => `${name}@${devDependencies[name]}`));
    });

    test("a user's own stack type-checks and synthesizes", () => {
      run(project, 'npx', '--no', '--', 'tsc');
      expect(run(project, 'node', '-e', `require('./built/core').written().then(console.log)`)).toBe('1\n');
      run(project, 'node', 'built/app.js');
      const { Resources } = JSON.parse(readFileSync(join(project, 'cdk.out', 'Mine.template.json'), 'utf8'));
      expect(Object.values(Resources).map(({ Type }) => Type)).toContain('AWS::StepFunctions::StateMachine');
      expect(globSync('cdk.out/asset.*/engine/libduckdb.so', { cwd: project })).toHaveLength(1);
    });

    test('the app that init writes synthesizes', () => {
      run(project, 'npx', '--no', 'lakewash', 'init', 'starter', '--cdk');
      const tsx = join(ROOT, 'node_modules', '.bin', 'tsx');
      runWith({ CDK_OUTDIR: 'cdk.out' })(join(project, 'starter'), tsx, 'app.ts');
      const { Outputs } = JSON.parse(readFileSync(join(project, 'starter/cdk.out/Lakewash.template.json'), 'utf8'));
      expect(Object.keys(Outputs)).toEqual(['UploadTo', 'Database', 'Table', 'WorkGroup']);
    });
  });
});
