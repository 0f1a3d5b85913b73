import { didYouMean, UserError } from '../core/errors';
import type { DialectName, TableName } from './model';

const DIALECTS: Readonly<Record<string, DialectName>> = {
  mysql: 'mysql',
  mariadb: 'mysql',
  postgres: 'postgres',
  postgresql: 'postgres',
};

export const DATABASE_SCHEMES = Object.keys(DIALECTS);

export const isDatabaseUrl = (location: string): boolean =>
  DATABASE_SCHEMES.some((scheme) => location.toLowerCase().startsWith(`${scheme}://`));

export const PASSWORD_VARIABLES = { mysql: 'MYSQL_PWD', postgres: 'PGPASSWORD' } as const;

const PORTS = { mysql: 3306, postgres: 5432 };
const TLS_MODES = ['verify-full', 'verify-ca', 'require', 'disable'] as const;
const PARAMETERS = ['sslmode', 'sslrootcert'];

export interface Address {
  readonly dialect: DialectName;
  readonly host: string;
  readonly port: number;
  readonly user?: string;
  readonly database: string;
  /** Left out, the whole database. */
  readonly table?: TableName;
  readonly tls: (typeof TLS_MODES)[number];
  /** The path of a PEM file with the authorities to trust. */
  readonly authority?: string;
  /** Names the database in messages. */
  readonly label: string;
}

export const CONNECT_TIMEOUT_MS = 15_000;

/** All that a driver needs to connect. */
export interface Login extends Address {
  readonly user: string;
  readonly password?: string;
  /** Left out, no TLS. */
  readonly trust?: { readonly rejectUnauthorized: boolean; readonly ca?: string[] };
  readonly signal?: AbortSignal;
}

/** No message repeats the URL, which may hold a password. */
export function parseAddress(text: string): Address {
  const scheme = text.slice(0, text.indexOf(':')).toLowerCase();
  const dialect = DIALECTS[scheme]!;
  const advice = `Write ${scheme}://user@host:port/database/table.`;
  if (/^\w+:\/\/[^/@:]*:.*@/s.test(text) && !/^\w+:\/\/[^/@:]*:\d+\//.test(text)) {
    throw new UserError(
      `A password in a ${scheme}:// URL shows in process lists and logs. Take it out, and set ${PASSWORD_VARIABLES[dialect]} or name a secret.`,
    );
  }
  const malformed = new UserError(
    `The ${scheme}:// URL is not valid. ${advice} Percent-encode #, ?, / and % in names.`,
  );
  if (!URL.canParse(text)) throw malformed;
  const url = new URL(text);
  const decoded = (part: string) => {
    try {
      return decodeURIComponent(part);
    } catch {
      throw malformed;
    }
  };
  const [database, table, ...surplus] = url.pathname.split('/').filter(Boolean);
  if (url.hash || url.password || (!url.username && url.pathname.includes('@')) || surplus.length > 0) throw malformed;
  if (!url.hostname || !database) throw new UserError(`The ${scheme}:// URL needs a host and a database. ${advice}`);

  const host = url.hostname.replace(/^\[|\]$/g, '');
  const port = Number(url.port || PORTS[dialect]);
  const [name, schema] = (dialect === 'postgres'
    ? /^(.+?)\.(.+)$/.exec(table ?? '')?.slice(1)
    : undefined
  )?.reverse() ?? [table];
  return {
    dialect,
    host,
    port,
    user: decoded(url.username) || undefined,
    database: decoded(database),
    table: name === undefined ? undefined : { name: decoded(name), schema: schema && decoded(schema) },
    ...tlsOf(url.searchParams, host),
    label: `${scheme}://${url.hostname}:${port}/${decoded(database)}`,
  };
}

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d{1,3}){3}|::1)$/i.test(host);

function tlsOf(parameters: URLSearchParams, host: string): Pick<Address, 'tls' | 'authority'> {
  const unknown = [...parameters.keys()].find((name) => !PARAMETERS.includes(name));
  if (unknown !== undefined) {
    throw new UserError(`A database URL has no parameter "${unknown}".${didYouMean(unknown, PARAMETERS)}`);
  }
  const authority = parameters.get('sslrootcert') ?? undefined;
  const wanted = parameters.get('sslmode') ?? (isLoopback(host) && !authority ? 'disable' : 'verify-full');
  const tls = TLS_MODES.find((mode) => mode === wanted);
  if (!tls) throw new UserError(`sslmode cannot be "${wanted}". Choose from: ${TLS_MODES.join(', ')}.`);
  return { tls, authority };
}
