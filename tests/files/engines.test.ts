import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { temporaryFolder } from '../support/datasets.ts';
import { open, rowsOf, sqliteBytes } from './read.ts';

const endless = 'WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT count(*) FROM c';

describe.each(['sqlite', 'duckdb'])('%s', (dialect) => {
  const outside = join(temporaryFolder(), 'outside.csv');
  let database;
  const expectIntact = async () => expect(await rowsOf(database, 'SELECT sum(n) FROM t')).toEqual([[6]]);

  beforeAll(async () => {
    const script = 'CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (1), (2), (3)';
    database = await open(
      dialect === 'sqlite' ? { 't.db': await sqliteBytes(script) } : { 't.csv': 'n\n1\n2\n3' },
    );
    expect(database.dialect).toBe(dialect);
  });
  afterAll(() => database.close());

  test.each(
    [
      'DELETE FROM t',
      '/* SELECT */ DROP TABLE t',
      'SELECT 1; DELETE FROM t',
      'COMMIT; INSERT INTO t VALUES (4)',
      'PRAGMA query_only = OFF',
      "ATTACH ':memory:' AS other",
      'SET enable_external_access = true',
      `COPY t TO '${outside}'`,
      'WITH x AS (SELECT 1) INSERT INTO t SELECT * FROM x',
      // Each hides its semicolon from a scanner that knows only the other engine's quotes.
      "SELECT 1 AS [']; DELETE FROM t --'",
      "SELECT $$'$$; DELETE FROM t --'",
    ].map((sql) => [sql.replace(outside, 'file'), sql]),
  )('%s changes nothing', async (_, sql) => {
    const outcome = await rowsOf(database, sql).catch((error) => error);
    if (!sql.endsWith("--'")) expect(outcome.name).toBe('QueryError');
    if (!/^(WITH|SELECT)/.test(sql)) expect(outcome.kind).toBe('not-read-only');
    await expectIntact();
    expect(existsSync(outside)).toBe(false);
  });

  test('a semicolon in text or a comment is no second statement', async () => {
    expect(await rowsOf(database, "-- a; b\nSELECT ';' /* ; */ ;")).toEqual([[';']]);
  });

  test('the row cap cuts a result, and says so', async () => {
    const capped = (rowCap) =>
      database.query({ sql: 'SELECT n, n FROM t ORDER BY 1', params: [] }, { rowCap });
    expect(await capped(2)).toEqual({
      columns: ['n', 'n'],
      rows: [
        [1, 1],
        [2, 2],
      ],
      truncated: true,
    });
    expect((await capped(3)).truncated).toBe(false);
  });

  test('a parameter stays text', async () => {
    const params = ["'; DELETE FROM t; --"];
    expect((await database.query({ sql: 'SELECT $1', params })).rows).toEqual([params]);
  });

  test('a failure names its cause', async () => {
    await expect(rowsOf(database, 'SELECT absent FROM t')).rejects.toMatchObject({
      kind: 'failed',
      message: expect.stringContaining('absent'),
    });
    await expectIntact();
  });

  test('a deadline stops an endless query, a cancel drops the one behind it, and the data comes back', async () => {
    const controller = new AbortController();
    const late = rowsOf(database, endless, { deadlineMs: 50 });
    const queued = rowsOf(database, endless, { signal: controller.signal });
    controller.abort();
    await expect(queued).rejects.toMatchObject({ kind: 'cancelled' });
    await expect(late).rejects.toMatchObject({ kind: 'deadline' });
    await expectIntact();
  });

  test.runIf(dialect === 'duckdb')('no other file can be read', async () => {
    await expect(rowsOf(database, `SELECT * FROM read_text('${import.meta.filename}')`)).rejects.toThrow(
      /disabled/,
    );
  });

  test.runIf(dialect === 'duckdb')('a truncated NULL is not counted', async () => {
    const days = "(VALUES (TIMESTAMP '2024-01-05'), (NULL)) AS days(day)";
    expect(await rowsOf(database, `SELECT count(date_trunc('month', day)) FROM ${days}`)).toEqual([[1]]);
  });

  test('a cancel stops a query that is running', async () => {
    await expect(rowsOf(database, endless, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
      kind: 'cancelled',
    });
  });
});
