import type { ProjectState } from '../../protocol';

const shellWord = (text: string) => (/^[\w./:@=+,-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

const stringLiteral = (text: string) => `'${JSON.stringify(text).slice(1, -1).replaceAll("'", "\\'")}'`;

export function commandLine({ inputs, pipelineFile, files, readingFlags }: ProjectState, out: string): string {
  const pipeline = files.length > 0 ? ['--pipeline', pipelineFile] : [];
  const reading = Object.entries(readingFlags).flatMap(([key, value]) => {
    const flag = key.replace(/[A-Z]/g, '-$&').toLowerCase();
    return typeof value === 'boolean' ? `--${value ? '' : 'no-'}${flag}` : [`--${flag}`, String(value)];
  });
  return ['lakewash', 'run', ...inputs, ...reading, ...pipeline, '--out', out].map(shellWord).join(' ');
}

export function cdkSnippet({ pipelineFile, files, name, output }: ProjectState): string {
  // Synth refuses a table in another database than the lake's.
  const database = output.table?.split('.').at(-2);
  const hasFile = files.length > 0;
  return [
    `import { DataLake, ${hasFile ? 'Pipeline, ' : ''}WashPipeline } from 'lakewash';`,
    '',
    `const lake = new DataLake(this, 'Lake'${database ? `, { databaseName: ${stringLiteral(database)} }` : ''});`,
    `new WashPipeline(this, ${stringLiteral(name.charAt(0).toUpperCase() + name.slice(1))}, {`,
    '  lake,',
    `  prefix: ${stringLiteral(`${name}/`)},`,
    ...(hasFile ? [`  pipeline: Pipeline.fromFile(${stringLiteral(pipelineFile)}),`] : []),
    '});',
  ].join('\n');
}
