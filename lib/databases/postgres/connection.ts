import { createReadStream } from 'node:fs';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import pg from 'pg';
import copy from 'pg-copy-streams';
import { identifier } from '../../core/engine/sql';
import { CONNECT_TIMEOUT_MS, type Login } from '../address';
import { connectionError, type Fault, statementError, VALUE_FAULTS } from '../faults';
import type { TableName } from '../model';

const BLOCK_BYTES = 1 << 20;

/** Whatever the server's defaults are, values are spelled in one way. */
const SESSION = `SET client_encoding = 'UTF8'; SET TimeZone = 'UTC'; SET DateStyle = 'ISO, YMD';
  SET IntervalStyle = 'postgres'; SET extra_float_digits = 3; SET bytea_output = 'hex'; SET lc_monetary = 'C';
  SET standard_conforming_strings = on; SET idle_in_transaction_session_timeout = 0`;

const VALUE_CODES: Readonly<Record<string, string>> = {
  '23505': VALUE_FAULTS.duplicate,
  '23502': VALUE_FAULTS.missing,
  '23503': VALUE_FAULTS.orphan,
  '23514': VALUE_FAULTS.check,
  '22021': 'a text holds a NUL character, which PostgreSQL cannot store',
  '22012': 'a number is divided by zero',
  '22001': VALUE_FAULTS.tooLong,
};

export const qualified = ({ schema, name }: TableName): string =>
  schema ? `${identifier(schema)}.${identifier(name)}` : identifier(name);

export const literal = (text: string): string => pg.escapeLiteral(text);

function faultOf(error: Error): Fault {
  if (!(error instanceof pg.DatabaseError)) {
    const isLogin = error.message.startsWith('SASL');
    return { kind: /does not support SSL/.test(error.message) ? 'noTls' : isLogin ? 'login' : 'lost', detail: '' };
  }
  const { code = '', column, constraint, where } = error;
  if (/^2[23]/.test(code)) {
    const place = column ?? constraint ?? /^COPY \w+, line \d+, column ([^:]+):/.exec(where ?? '')?.[1];
    return { kind: 'value', detail: `${VALUE_CODES[code] ?? VALUE_FAULTS.unfit}${place ? ` ("${place}")` : ''}` };
  }
  if (code === '2BP01') {
    const dependent = error.detail?.split('\n')[0];
    return { kind: 'value', detail: `a table cannot be replaced while ${dependent}` };
  }
  const kinds: [RegExp, Fault['kind']][] = [
    [/^28000 .*(no encryption|SSL off)$/, 'needsTls'],
    [/^28/, 'login'],
    [/^(3D000|42501 .* database )/, 'database'],
    [/^(08|57P)/, 'lost'],
    [/^(42|0A|25|3F|54011)/, 'statement'],
  ];
  const kind = kinds.find(([pattern]) => pattern.test(`${code} ${error.message}`))?.[1] ?? 'other';
  // The texts for conflicts, full disks, locks and time limits quote no value.
  return { kind, detail: /^(40|53|55P03|57014)/.test(code) ? error.message : code };
}

/** The driver, with its errors translated. */
export class Connection {
  private readonly client: pg.Client;
  private readonly stop = () => this.client.connection.stream.destroy();

  static async open(login: Login): Promise<Connection> {
    const connection = new Connection(login);
    try {
      await connection.client.connect();
      await connection.client.query(SESSION);
    } catch (error) {
      connection.stop();
      throw connectionError(login, error as Error, faultOf(error as Error));
    }
    return connection;
  }

  private constructor(readonly login: Login) {
    const { host, port, user, password = '', database, trust, tls } = login;
    this.client = new pg.Client({
      host,
      port,
      user,
      database,
      password: () => password,
      ssl: trust ? { ...trust, ...(tls !== 'verify-full' && { checkServerIdentity: () => undefined }) } : false,
      application_name: 'lakewash',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
      types: { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig,
    });
    // The statement that is running, or else the next one, reports it.
    this.client.on('error', () => {});
    login.signal?.addEventListener('abort', this.stop);
  }

  /** Takes a single statement. */
  query(text: string): Promise<pg.QueryArrayResult> {
    const query = { text, rowMode: 'array', queryMode: 'extended' } as const;
    return this.client.query(query).catch(this.fail);
  }

  async rows<Row = (string | null)[]>(sql: string): Promise<Row[]> {
    return (await this.query(sql)).rows as Row[];
  }

  /** Each row as an object, with its numbers, booleans and lists parsed, and its nulls left out. */
  async objects<Row>(sql: string): Promise<Row[]> {
    const rows = await this.rows<[string]>(`SELECT json_strip_nulls(to_json(found)) FROM (${sql}) found`);
    return rows.map(([json]) => JSON.parse(json));
  }

  async *copyOut(sql: string): AsyncGenerator<Buffer> {
    const blocks = new PassThrough({ highWaterMark: BLOCK_BYTES });
    const rows = this.client.query(copy.to(`COPY (${sql}\n) TO STDOUT`));
    rows.on('error', (error) => blocks.destroy(error)).pipe(blocks);
    try {
      yield* blocks;
    } catch (error) {
      this.fail(error as Error);
    }
  }

  /** Gives the number of rows that the server took. */
  async copyIn(statement: string, path: string): Promise<number> {
    const sink = this.client.query(copy.from(statement));
    await pipeline(createReadStream(path, { highWaterMark: BLOCK_BYTES }), sink).catch(this.fail);
    return sink.rowCount;
  }

  /** An open transaction is rolled back. */
  async close(): Promise<void> {
    this.login.signal?.removeEventListener('abort', this.stop);
    await this.client.end();
  }

  private readonly fail = (error: Error): never => {
    throw statementError(this.login, error, faultOf(error));
  };
}
