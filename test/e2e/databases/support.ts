import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { connectors } from '../../../lib/connectors';
import { runPipeline } from '../../../lib/core/run/run';
import { withSession } from '../../../lib/core/session';
import { parsePipeline } from '../../../lib/core/spec/pipeline';
import { CLI } from '../../support/cli';
import { DatabaseServer, PASSWORD } from './servers';

const KEY = 'a masking key for the database tests';
export const KINDS = ['mysql', 'mariadb', 'postgres'];
export const TOKEN = expect.stringMatching(/^[\da-f]{32}$/);
export const PLAIN = { privacy: { mask: false } };

/** Starts servers for the tests of one file, and gives them by kind. */
export function useServers(...kinds) {
  const servers = {};
  beforeAll(async () => {
    Object.assign(process.env, { MYSQL_PWD: PASSWORD, PGPASSWORD: PASSWORD });
    for (const kind of kinds) servers[kind] = await DatabaseServer.start(kind);
  });
  afterAll(() => Promise.all(Object.values(servers).map((server) => server.stop())));
  return servers;
}

/** A run in this process. */
export function run(input, out, spec = {}, options = {}) {
  return withSession({ connectors, key: KEY, ...options }, (session) =>
    runPipeline(session, [input].flat(), out, parsePipeline(spec)),
  );
}

/** Runs the built command line, while this process goes on serving. */
export function cli(args, env = {}) {
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...args], { env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Stands between the client and a server, and cuts the first connection that passes so many bytes one way. */
export async function cutAfter(server, direction, bytes) {
  const state = { wasCut: false };
  const proxy = createServer((client) => {
    const upstream = connect(server.port, '127.0.0.1');
    const cut = () => [client, upstream].map((socket) => socket.destroy());
    let passed = 0;
    (direction === 'read' ? upstream : client).on('data', (block) => {
      passed += block.length;
      if (passed < bytes || state.wasCut) return;
      state.wasCut = true;
      cut();
    });
    client.on('error', cut).pipe(upstream).on('error', cut).pipe(client);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  proxy.unref();
  return Object.assign(state, { port: proxy.address().port });
}
