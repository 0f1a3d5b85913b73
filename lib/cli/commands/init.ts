import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../../core/errors';
import { replaceFile } from '../../core/replace-file';
import { cdkAppFiles, starterFiles } from '../starter-files';
import { print } from '../terminal';

const DEPLOYING = [
  'npm install --save-dev aws-cdk aws-cdk-lib constructs tsx',
  'npx cdk bootstrap    # once for each account and region',
  'npx cdk deploy       # then upload sample.csv to the UploadTo address that it prints',
];

export function define(command: Command): void {
  command
    .argument('[folder]', 'where to write', '.')
    .option('--cdk', 'also write a CDK app that deploys the pipeline')
    .action(async (folder: string, { cdk }: { cdk?: boolean }) => {
      if (existsSync(folder) && !statSync(folder).isDirectory())
        throw new UserError(`${folder} is a file. Give init a folder to write to, or nothing for this one.`);
      const files = Object.entries({ ...starterFiles(), ...(cdk && cdkAppFiles()) }).map(([name, content]) => ({
        path: join(folder, name),
        content,
      }));
      const fresh = files.filter(({ path }) => !existsSync(path));
      if (fresh.length === 0) throw new UserError(`${files[0]!.path} is already there, and init overwrites nothing.`);
      for (const file of files) {
        if (fresh.includes(file)) replaceFile(file.path, file.content);
        await print(`${fresh.includes(file) ? 'wrote' : 'kept '} ${file.path}`);
      }
      const steps = [
        ...(folder === '.' ? [] : [`cd ${/\s/.test(folder) ? `"${folder}"` : folder}`]),
        'npx lakewash run sample.csv --pipeline pipeline.yaml --out out',
        'npx lakewash studio sample.csv --pipeline pipeline.yaml',
        ...(cdk ? DEPLOYING : []),
      ];
      await print(`\nNext:\n${steps.map((step) => `  ${step}`).join('\n')}`);
    });
}
