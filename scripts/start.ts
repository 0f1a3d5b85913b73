import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const CLI = 'dist/cli/lakewash.mjs';
const INPUT = 'examples/comments/comments.csv';
const OUT = 'out/comments';

function show(title: string, ...args: string[]): void {
  console.log(`\n${title}\n$ lakewash ${args.join(' ')}\n`);
  execFileSync(process.execPath, [CLI, ...args], { stdio: 'inherit' });
}

if (!existsSync(CLI)) execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { stdio: 'inherit' });
show('Before', 'preview', INPUT, '--no-mask');
show('Wash', 'run', INPUT, '--pipeline', 'examples/comments/pipeline.yaml', '--out', OUT);
show('After', 'preview', `${OUT}/data`, '--no-mask');
