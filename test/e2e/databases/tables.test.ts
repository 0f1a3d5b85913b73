import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { fileWith, folderWith } from '../../support/files';
import { declarationsOf, MYSQL_TYPES, manyRows, POSTGRES_TYPES, typesOf, valuesOf } from './samples';
import { freePort, PASSWORD } from './servers';
import { cli, cutAfter, KINDS, PLAIN, run, TOKEN, useServers } from './support';

const servers = useServers(...KINDS);
const APPEND = { ...PLAIN, output: { mode: 'append' } };

describe.each(KINDS)('%s', (kind) => {
  let server;
  const varchar = kind === 'postgres' ? 'character varying' : 'varchar';
  beforeAll(() => {
    server = servers[kind];
  });

  test('the contacts walkthrough: CSVs are appended, masked into new tables, and still join', async () => {
    const database = await server.create(readFileSync('examples/contacts/tables.sql', 'utf8'));
    for (const name of ['accounts', 'contacts']) {
      const load = [
        'run',
        `examples/contacts/${name}.csv`,
        '--out',
        server.url(database, name),
        '--append',
        '--no-mask',
      ];
      expect(await cli(load)).toMatchObject({ status: 0, stderr: '' });
      const mask = ['--pipeline', `examples/contacts/${name}.yaml`, '--out', server.url(database, `secured${name}`)];
      expect(await cli(['run', server.url(database, name), ...mask])).toMatchObject({ status: 0, stderr: '' });
    }
    const joined = await server.sql(
      database,
      `SELECT a.name, a.phone, c.firstname, c.lastName, c.phone, c.email
       FROM securedaccounts a JOIN securedcontacts c ON c.accountid = a.id ORDER BY c.id`,
    );
    expect(joined).toHaveLength(6);
    expect(joined.slice(0, 3)).toEqual([
      ['Harbor Supply', '2**********7', 'Marta', 'Okonkwo', '(**** *******1', 'm***************m'],
      ['Harbor Supply', '2**********7', 'Lars', 'Whitfield', '**********', 'l**************g'],
      ['Ochoa & Daughters', '+* *** *** ***2', 'Priya', 'Nandakumar', null, 'p****************m'],
    ]);
    expect(await typesOf(server, database, 'securedcontacts')).toEqual(await typesOf(server, database, 'contacts'));
  });

  test.each(kind === 'postgres' ? ['COPY'] : ['INSERT', 'LOAD DATA'])(
    'values and declarations survive %s',
    async (path) => {
      if (kind !== 'postgres') await server.sql('', `SET GLOBAL local_infile = ${Number(path === 'LOAD DATA')}`);
      const database = await server.create(kind === 'postgres' ? POSTGRES_TYPES : MYSQL_TYPES);
      for (const _turn of ['created', 'replaced']) {
        const report = await run(
          server.url(database, 'source'),
          server.url(database, 'target'),
          path === 'INSERT' ? {} : PLAIN,
        );
        expect(report).toMatchObject({ rows: { written: 3 }, notes: [] });
        expect(await valuesOf(server, database, 'target')).toEqual(await valuesOf(server, database, 'source'));
        expect(await declarationsOf(server, database, 'target')).toEqual(
          await declarationsOf(server, database, 'source'),
        );
      }
      expect(await server.tables(database)).toEqual(['source', 'target']);
    },
  );

  test('any text survives a read and a write', async () => {
    const unit = fc.constantFrom(
      '\\',
      '\t',
      '\n',
      '\r',
      'N',
      'n',
      '.',
      '"',
      "'",
      ',',
      '\ufeff',
      '😀',
      ' ',
      '\x1a',
      '?',
    );
    const texts = [
      '\ufeffa',
      '',
      null,
      'x'.repeat(3 << 20),
      ...fc.sample(fc.string({ unit, maxLength: 6 }), { seed: 8, numRuns: 2000 }),
    ];
    const input = fileWith('texts.jsonl', texts.map((text) => JSON.stringify({ text })).join('\n'));
    const [database, out] = [await server.create(), folderWith()];
    await run(input, server.url(database, 'texts'), PLAIN);
    await run(server.url(database, 'texts'), out, { ...PLAIN, output: { format: 'jsonl' } });
    const lines = readFileSync(join(out, 'data/part-00000-00000.jsonl'), 'utf8').trimEnd().split('\n');
    expect(lines.map((line) => JSON.parse(line).text).sort()).toEqual(texts.sort());
  });

  test('a query is read in its order, and a VARCHAR of digits stays text', async () => {
    const database = await server.create(
      `CREATE TABLE t (id INT, code VARCHAR(5), amount DECIMAL(6,2)); INSERT INTO t VALUES (1, '12', 1.50), (2, '34', NULL)`,
    );
    const out = folderWith();
    const query = 'SELECT id, code, amount FROM t ORDER BY id DESC; ';
    const { status } = await cli(['run', server.url(database), '--query', query, '--out', out, '--format', 'jsonl']);
    expect(status).toBe(0);
    expect(readFileSync(join(out, 'data/part-00000-00000.jsonl'), 'utf8')).toBe(
      '{"id":2,"code":"34","amount":null}\n{"id":1,"code":"12","amount":1.50}\n',
    );
    const joined = [
      '--query',
      'WITH u AS (SELECT id FROM t) SELECT t.id, u.id FROM t JOIN u ON u.id < t.id -- both',
      '--json',
    ];
    for (const command of [['run', '--out', out], ['profile', '--sample', 'first:1'], ['preview']]) {
      expect((await cli([...command, server.url(database), ...joined])).stdout).toContain('"id_2"');
    }
    await expect(run(server.url(database), out, { source: { query: 'DELETE FROM t' } })).rejects.toThrow(
      /syntax|READ ONLY/,
    );
    expect(await server.sql(database, 'SELECT count(*) FROM t')).toEqual([['2']]);
  });

  test('a masked value widens its column, a personal primary key stays one, and a broken key is named', async () => {
    const database = await server.create(
      `CREATE TABLE people (email VARCHAR(20) PRIMARY KEY, ssn INT NOT NULL, phone VARCHAR(12) UNIQUE, city VARCHAR(9) NOT NULL, doc JSON);
       INSERT INTO people VALUES ('kit@example.com', 536228714, '212-555-0147', 'Olathe', '{"to": "kit@example.com"}'),
         ('bo@example.org', 536228715, '212-555-0148', 'Salina', '{"qty": 2}')`,
    );
    const privacy = { action: { type: 'redact', text: '[hidden by policy]' }, columns: { city: { type: 'null' } } };
    const { notes } = await run(server.url(database, 'people'), server.url(database, 'masked'), { privacy });
    expect(await server.sql(database, 'SELECT * FROM masked ORDER BY concat(doc)')).toEqual([
      [TOKEN, '[hidden by policy]', '[hidden by policy]', null, '{"qty": 2}'],
      [TOKEN, '[hidden by policy]', '[hidden by policy]', null, '{"to": "[hidden by policy]"}'],
    ]);
    expect(await typesOf(server, database, 'masked')).toEqual({
      email: `${varchar}/32/NO`,
      ssn: expect.stringMatching(/text.*NO$/),
      phone: `${varchar}/18/YES`,
      city: `${varchar}/9/YES`,
      doc: (await typesOf(server, database, 'people')).doc,
    });
    expect(notes).toContain('"masked" does not get the unique key on "phone": its values now repeat.');
    await expect(server.sql(database, 'INSERT INTO masked SELECT * FROM masked')).rejects.toThrow(/uplicate/);
  });

  test("the source and other people's tables are not replaced", async () => {
    const database = await server.create('CREATE TABLE a (id INT); INSERT INTO a VALUES (1); CREATE TABLE b (own INT)');
    const [a, b] = [server.url(database, 'a'), server.url(database, 'b')];
    const overwrite = { output: { overwrite: true } };
    await expect(run(a, b)).rejects.toThrow(/"b" was not written by lakewash.*--overwrite/);
    await expect(run(a, a.replace('127.0.0.1', 'localhost'), overwrite)).rejects.toThrow(
      /both the input and the output/,
    );
    await expect(run(server.url(database), a, { ...overwrite, source: { query: 'SELECT * FROM a' } })).rejects.toThrow(
      /both the input/,
    );
    await run(a, b, overwrite);
    await run(a, b);
    expect(await server.sql(database, 'SELECT id FROM b')).toEqual([['1']]);
  });

  test('a recipe keeps the declarations of what it leaves alone, and a failed rule changes nothing', async () => {
    const database = await server.create(
      `CREATE TABLE a (id INT PRIMARY KEY, zip VARCHAR(4) NOT NULL, opens TIME, closes TIME);
       INSERT INTO a VALUES (1, '2134', '09:00:00', '17:00:00'), (2, '7030', NULL, NULL)`,
    );
    const [from, to, reportFolder] = [server.url(database, 'a'), server.url(database, 'b'), folderWith()];
    const prefix = (sourceColumn, pattern) => ({
      Action: { Operation: 'ADD_PREFIX', Parameters: { sourceColumn, pattern } },
    });
    await run(from, to, { recipe: [prefix('zip', '0'), prefix('closes', 'at ')] });
    expect(await typesOf(server, database, 'b')).toEqual({
      ...(await typesOf(server, database, 'a')),
      zip: `${varchar}/5/NO`,
      closes: expect.stringContaining('text'),
    });
    const failed = await run(from, to, { rules: 'Rules = [ IsComplete "opens" ]', output: { reportFolder } });
    expect(JSON.parse(readFileSync(join(reportFolder, 'report.json'), 'utf8')).status).toBe('FAILED');
    expect(failed.status).toBe('FAILED');
    expect(await server.sql(database, 'SELECT zip FROM b ORDER BY id')).toEqual([['02134'], ['07030']]);
  });

  test('an append adds all its rows or none, and changes no value', async () => {
    const database = await server.create(
      'CREATE TABLE t (id INT PRIMARY KEY, label VARCHAR(5), amount DECIMAL(5,2), email VARCHAR(8))',
    );
    const append = (text, spec = APPEND) => run(fileWith('rows.csv', text), server.url(database, 't'), spec);
    await append('Label,ID\n$3.50,1\n');
    const refusals = {
      'id,label\n2,a\n1,b\n': /a key would repeat/,
      'id,label\n2,a\n3,secret\n': /too long|does not fit/,
      'id,amount\n2,1.5\n3,1.005\n': /"amount" is .* would round/,
      'id,amount\n2,secret\n': /does not fit/,
      'id,lable\n2,a\n': /no column "lable". Did you mean "label"/,
    };
    for (const [text, message] of Object.entries(refusals)) {
      const error = await append(text).catch((thrown) => thrown);
      expect(error).toMatchObject({ name: 'UserError', message: expect.stringMatching(message) });
      expect(error.message).not.toContain('secret');
    }
    await append('id,email\n2,kit@example.com\n', {
      privacy: { action: { type: 'hash' } },
      output: { mode: 'append' },
    });
    expect(await server.sql(database, 'SELECT id, label, email FROM t ORDER BY id')).toEqual([
      ['1', '$3.50', null],
      ['2', null, TOKEN],
    ]);
  });

  test('a connection that is killed in the middle of a read or a write leaves the target as it was', async () => {
    const database = await server.create(manyRows(server, 140_000));
    await run(fileWith('old.csv', 'id,label\n0,old\n'), server.url(database, 'target'), PLAIN);
    for (const [direction, spec] of [
      ['read', PLAIN],
      ['write', PLAIN],
      ['write', APPEND],
    ]) {
      const proxy = await cutAfter(server, direction, 6 << 20);
      const failed = run(server.url(database, 'source', proxy.port), server.url(database, 'target', proxy.port), spec);
      await expect(failed).rejects.toThrow(/the connection was lost/);
      expect(proxy.wasCut).toBe(true);
      expect(await server.sql(database, 'SELECT * FROM target')).toEqual([['0', 'old']]);
    }
    await run(server.url(database, 'source'), server.url(database, 'target'), PLAIN);
    expect(await server.sql(database, 'SELECT count(DISTINCT id), count(*) FROM target')).toEqual([
      ['140000', '140000'],
    ]);
    expect(await server.tables(database)).toEqual(['source', 'target']);
  });

  test('a read that the server itself ends is a failure, not a short table', async () => {
    const database = await server.create(manyRows(server, 20_000));
    const [pause, sessions, kill] =
      kind === 'postgres'
        ? ['pg_sleep', `pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'`, 'SELECT pg_terminate_backend']
        : ['SLEEP', `id FROM information_schema.processlist WHERE state = 'User sleep'`, 'KILL '];
    const query = `SELECT id, label, CASE WHEN id = 19000 THEN concat(${pause}(60)) END AS pause FROM source`;
    const failure = run(server.url(database), server.url(database, 'target'), { source: { query } }).catch(String);
    let waiting = [];
    while (waiting.length === 0) waiting = await server.sql('', `SELECT ${sessions}`);
    await server.sql('', `${kill}(${waiting[0]})`);
    expect(await failure).toMatch(/the connection was lost|stopped the work/);
    expect(await server.tables(database)).toEqual(['source']);
  });

  test('a wrong port, password, database or table gets one message, with no password in it', async () => {
    const database = await server.create('CREATE TABLE orders (id INT)');
    const wrong = { MYSQL_PWD: 'wrong words', PGPASSWORD: 'wrong words' };
    const calls = [
      [server.url(database, 'orders', await freePort()), {}, /nothing is listening there/],
      [server.url(database, 'orders'), wrong, /"washer" was refused. Check the user name/],
      [server.url(database, 'orders'), { MYSQL_PWD: '', PGPASSWORD: '' }, /no password was given/],
      [server.url('absent', 'orders'), {}, /there is no database "absent"/],
      [server.url(database, 'ordrs'), {}, /has no table "ordrs". Did you mean "orders"\?/],
      [server.url(database, 'orders').replace('@', `:${PASSWORD}@`), {}, /Take it out/],
    ];
    for (const [url, env, message] of calls) {
      const { status, stderr } = await cli(['scan', url], env);
      expect({ status, lines: stderr.trim().split('\n') }).toEqual({
        status: 2,
        lines: [expect.stringMatching(message)],
      });
      expect(stderr).not.toMatch(/wrong words|p@ssword/);
    }
  });

  test("TLS checks the server's certificate and its name", async () => {
    const database = await server.create('CREATE TABLE t (id INT)');
    const read = (host, settings) =>
      run(`${server.url(database, 't').replace('127.0.0.1', host)}?${settings}`, folderWith());
    const trusted = `sslrootcert=${server.certificate}`;
    await expect(read('localhost', 'sslmode=verify-full')).rejects.toThrow(/certificate is not trusted/);
    await expect(read('127.0.0.1', trusted)).rejects.toThrow(/is for another host/);
    for (const [host, settings] of [
      ['localhost', trusted],
      ['127.0.0.1', `sslmode=verify-ca&${trusted}`],
      ['127.0.0.1', 'sslmode=require'],
    ]) {
      expect(await read(host, settings)).toMatchObject({ status: 'SUCCEEDED', columns: [{ name: 'id', type: 'int' }] });
    }
  });
});

test('values keep their meaning from MySQL to PostgreSQL and back', async () => {
  const { mysql, postgres } = servers;
  const home = await mysql.create(`SET time_zone = '+02:00';
    CREATE TABLE source (id BIGINT UNSIGNED PRIMARY KEY, stamp TIMESTAMP(6) NULL, bytes BLOB, doc JSON, label VARCHAR(7), price DECIMAL(30,10));
    INSERT INTO source VALUES (18446744073709551615, '2025-03-09 02:30:00.000001', X'00FF', '{"a": "😀"}', '', 0.0000000001), (1, NULL, NULL, NULL, NULL, NULL)`);
  const away = await postgres.create();
  await run(mysql.url(home, 'source'), postgres.url(away, 'sales.Copy'));
  expect(await postgres.sql(away, `SET TimeZone = 'UTC'; SELECT * FROM sales."Copy" WHERE id > 1`)).toEqual([
    ['18446744073709551615', '2025-03-09 00:30:00.000001+00', '\\x00ff', '{"a": "😀"}', '', '0.0000000001'],
  ]);
  await run(postgres.url(away, 'sales.Copy'), mysql.url(home, 'target'));
  const inUtc = (table) =>
    mysql.sql(home, `SET time_zone = '+00:00'; SELECT id, stamp, HEX(bytes), doc, label, price FROM ${table}`);
  expect(await inUtc('target')).toEqual(await inUtc('source'));
});

test('a replaced PostgreSQL table keeps its grants and row security, and goes on numbering rows', async () => {
  const { postgres } = servers;
  const database = await postgres.create('CREATE TABLE a (id serial PRIMARY KEY); INSERT INTO a VALUES (41)');
  await run(postgres.url(database, 'a'), postgres.url(database, 'b'));
  await postgres.sql(
    database,
    `GRANT SELECT ON b TO PUBLIC; ALTER DEFAULT PRIVILEGES GRANT DELETE ON TABLES TO PUBLIC;
     ALTER TABLE b ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY; CREATE POLICY "Later rows" ON b USING (id > 41)`,
  );
  await run(postgres.url(database, 'a'), postgres.url(database, 'b'));
  expect(
    await postgres.sql(
      database,
      `INSERT INTO b DEFAULT VALUES;
       SELECT id, has_table_privilege('public', 'b', 'SELECT'), has_table_privilege('public', 'b', 'DELETE') FROM b`,
    ),
  ).toEqual([['42', 't', 'f']]);
});
