import { beforeAll, describe, expect, it, vi } from 'vitest';
import { openPaths } from '../../src/databases/node.ts';
import { createDispatch } from '../../src/session/dispatch.ts';
import { replyTo } from '../../src/session/results/reply.ts';
import { Session } from '../../src/session/session.ts';
import { runTypedSql } from '../../src/engine/typed-sql.ts';
import { CHINOOK } from '../support/datasets.ts';

const session = new Session(() => Promise.reject(new Error('no connection')));
const call = createDispatch(session);
const run = (sql) => call('sql', 'run', sql);

beforeAll(async () => {
  await session.open(await openPaths([CHINOOK]));
  return () => session.setDataset(null);
});

it('keeps the open data when other data cannot be read', async () => {
  const broken = { describe: () => Promise.reject(new Error('damaged')), close: vi.fn() };
  await expect(session.open(broken)).rejects.toThrow('damaged');
  expect(broken.close).toHaveBeenCalled();
  expect((await run('SELECT COUNT(*) FROM Genre')).result.firstRows).toEqual([[25]]);
});

it('names the cause when the planner cannot be loaded', async () => {
  const question = { text: 'how many tracks', fixes: true };
  await expect(call('answers', 'ask', question)).rejects.toThrow(/planner did not load.*no connection/);
});

describe('the chart follows the shape of the plan', () => {
  it.each([
    ['line', "SELECT strftime('%Y', InvoiceDate), SUM(Total) FROM Invoice GROUP BY 1"],
    ['line', "SELECT strftime('%Y-%m', InvoiceDate), COUNT(*) FROM Invoice GROUP BY 1"],
    [
      'bar',
      "SELECT strftime('%Y-%m', InvoiceDate), SUM(Total) FROM Invoice GROUP BY 1 ORDER BY 2 DESC LIMIT 5",
    ],
    ['bar', 'SELECT Country, COUNT(*) FROM Customer GROUP BY 1'],
    ['bar', 'SELECT GenreId, COUNT(*) FROM Track GROUP BY 1'],
    ['scatter', 'SELECT Milliseconds, Bytes FROM Track'],
    [null, 'SELECT COUNT(*) FROM Track'],
    [null, 'SELECT * FROM Track'],
    [null, 'SELECT TrackId, AlbumId FROM Track'],
    [null, 'SELECT InvoiceDate, Total FROM Invoice'],
  ])('%s for %s', async (kind, sql) => {
    expect((await run(sql)).result.chart.preferred).toBe(kind);
  });

  it('draws a line for each of a few categories', async () => {
    const sql = `SELECT strftime('%Y', InvoiceDate), BillingCountry, SUM(Total) FROM Invoice
      WHERE BillingCountry IN ('USA', 'Canada') GROUP BY 1, 2`;
    expect((await run(sql)).result.chart).toMatchObject({ preferred: 'line', time: 0, series: 1 });
  });
});

it('sends the first rows, and serves the rest until they are released', async () => {
  const { result } = await run('SELECT TrackId FROM Track ORDER BY 1');
  expect([result.rowCount, result.firstRows.length]).toEqual([3503, 100]);
  expect(await call('rows', 'slice', result.id, { column: 0, descending: true }, 0, 2)).toEqual([
    [3503],
    [3502],
  ]);
  await call('rows', 'release', result.id);
  await expect(call('rows', 'slice', result.id, null, 0, 2)).rejects.toThrow(/no longer held/);
});

it('exports the rows past the cap too', async () => {
  const context = session.context({ rowCap: 10 });
  const { result } = replyTo(
    await runTypedSql('SELECT TrackId FROM Track', context),
    context,
    session.results,
  );
  expect(result).toMatchObject({ rowCount: 10, truncated: true });
  const file = await call('rows', 'export', result.id, null, 'json');
  expect(JSON.parse(await file.text())).toHaveLength(3503);
});

it('gives SQL that no Query can say a plain reading, and no controls', async () => {
  expect((await run('SELECT Country, COUNT(*) FROM Customer GROUP BY 1')).sentence).toContainEqual(
    expect.objectContaining({ text: 'country', path: expect.anything() }),
  );
  const { answer, sentence } = await run(
    'SELECT SUM(i.Total) FROM Invoice i JOIN InvoiceLine l USING (InvoiceId)',
  );
  expect([answer.query, sentence]).toEqual([undefined, undefined]);
  expect(answer.reading).toContain('from invoices joined with invoice lines');
});

it('says so when a saved plan no longer fits the data', async () => {
  const { answer } = await run('SELECT Name FROM Genre');
  const plan = JSON.parse(JSON.stringify(answer.plan).replaceAll('Genre', 'Style'));
  const reopened = await call(
    'answers',
    'reopen',
    { question: '', follows: null, answer: { ...answer, query: undefined, plan } },
    true,
  );
  expect(reopened).toMatchObject({
    result: null,
    answer: { status: 'error', reason: expect.stringContaining('Style') },
  });
});
