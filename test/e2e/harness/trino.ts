import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installTool } from '../../../scripts/install-tools';
import { portOf, REGION, startOnce, untilReady, urlOf } from './servers';

// Trino stands in for Athena, whose engine derives from it.

/** Athena's name for it, which views hold. */
const CATALOG = 'awsdatacatalog';

function writeProperties(file: string, properties: Record<string, unknown>): void {
  mkdirSync(dirname(file), { recursive: true });
  const lines = Object.entries(properties).map(([key, value]) => `${key}=${value}\n`);
  writeFileSync(file, lines.join(''));
}

function configure(folder: string, home: string): void {
  mkdirSync(join(folder, 'plugin'));
  symlinkSync(join(home, 'plugin', 'hive'), join(folder, 'plugin', 'hive'));
  writeProperties(join(folder, 'etc', 'config.properties'), {
    coordinator: true,
    'node-scheduler.include-coordinator': true,
    'http-server.http.port': portOf('trino'),
    'discovery.uri': urlOf('trino'),
    'node.environment': 'test',
    'node.bind-ip': '127.0.0.1',
    'node.internal-address': '127.0.0.1',
    'plugin.dir': 'plugin',
  });
  writeProperties(join(folder, 'etc', 'catalog', `${CATALOG}.properties`), {
    'connector.name': 'hive',
    'hive.metastore': 'glue',
    'hive.metastore.glue.region': REGION,
    'hive.metastore.glue.endpoint-url': urlOf('gateway'),
    'hive.metastore.glue.aws-access-key': 'trino',
    'hive.metastore.glue.aws-secret-key': 'unused',
    'hive.metastore.glue.partitions-segments': 1,
    'hive.s3.endpoint': urlOf('moto'),
    'hive.s3.region': REGION,
    'hive.s3.path-style-access': true,
    'hive.s3.aws-access-key': 'trino',
    'hive.s3.aws-secret-key': 'unused',
    'hive.recursive-directories': true,
    'hive.table-statistics-enabled': false,
  });
}

function startTrino(): void {
  startOnce('trino', (folder) => {
    const prefix = installTool('trino');
    const home = join(prefix, 'opt', 'trino-server');
    configure(folder, home);
    const tuning = ['-Xmx2G', '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-Djdk.attach.allowAttachSelf=true'];
    const offline = ['-Dcom.amazonaws.sdk.disableEc2Metadata=true', '-Duser.timezone=UTC'];
    const main = ['-Dconfig=etc/config.properties', '-cp', join(home, 'lib', '*'), 'io.trino.server.TrinoServer'];
    const env = { AWS_EC2_METADATA_DISABLED: 'true', LANG: 'C.UTF-8' };
    return { command: join(prefix, 'bin', 'java'), args: [...tuning, ...offline, ...main], env };
  });
}

interface Page {
  readonly nextUri?: string;
  readonly columns?: { name: string }[];
  readonly data?: unknown[][];
  readonly error?: { message: string };
}

type Row = Record<string, unknown>;

async function execute(sql: string): Promise<Row[]> {
  const headers = { 'X-Trino-User': 'analyst', 'X-Trino-Catalog': CATALOG };
  const rows: Row[] = [];
  let response = await fetch(`${urlOf('trino')}/v1/statement`, { method: 'POST', headers, body: sql });
  for (;;) {
    const { nextUri, columns = [], data = [], error } = (await response.json()) as Page;
    if (error) throw new Error(`Trino could not run "${sql}": ${error.message}`);
    for (const cells of data) rows.push(Object.fromEntries(columns.map(({ name }, at) => [name, cells[at]])));
    if (!nextUri) return rows;
    response = await fetch(nextUri, { headers });
  }
}

const SCHEDULING_MS = 15_000;
let started: Promise<void> | undefined;

/** Runs SQL against the Glue catalog and the files in S3. */
export async function query(sql: string): Promise<Row[]> {
  startTrino();
  const active = `SELECT 1 FROM system.runtime.nodes WHERE state = 'active'`;
  started ??= untilReady('trino', async () => (await execute(active)).length > 0);
  await started;
  // The node is listed as active some seconds before it is given work that reads files.
  for (const deadline = Date.now() + SCHEDULING_MS; ; await sleep(200)) {
    try {
      return await execute(sql);
    } catch (error) {
      if (!String(error).includes('No nodes available') || Date.now() > deadline) throw error;
    }
  }
}
