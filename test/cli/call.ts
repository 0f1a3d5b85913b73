import { Writable } from 'node:stream';
import { runCommand } from '../../lib/cli/main';

/** Runs a command in this process, which is several times quicker than starting the built one. */
export async function lakewash(args, { cwd = '.', env, columns } = {}) {
  const folder = process.cwd();
  const printed = { stdout: '', stderr: '' };
  const stubs = Object.keys(printed).map((name) => {
    const write = (text, _encoding, done) => {
      printed[name] += text;
      done();
    };
    return jest.spyOn(process, name, 'get').mockReturnValue(Object.assign(new Writable({ write }), { columns }));
  });
  const variables = jest.replaceProperty(process, 'env', { ...process.env, LAKEWASH_DEBUG: '', ...env });
  process.chdir(cwd);
  try {
    await runCommand(args);
    return { status: process.exitCode ?? 0, ...printed };
  } finally {
    process.exitCode = undefined;
    process.chdir(folder);
    variables.restore();
    for (const stub of stubs) stub.mockRestore();
  }
}
