import { beforeAll, describe, expect, it } from 'vitest';
import { ask } from '../../src/engine/ask.ts';
import { createContext } from '../../src/engine/context.ts';
import { chartWords } from '../../src/engine/link/chart-request.ts';
import { link } from '../../src/engine/link/link.ts';
import { HeldResults } from '../../src/session/results/held.ts';
import { replyTo } from '../../src/session/results/reply.ts';
import { CHINOOK, openContents, openFixture } from '../support/datasets.ts';
import { sessionOn } from '../support/session.ts';

let dataset, chinook;
beforeAll(async () => {
  dataset = await openFixture(CHINOOK);
  chinook = await sessionOn(dataset);
});

const total = 'Invoice; summarise sum(Total)';

describe('the words that ask for a chart', () => {
  let wordsIn;
  beforeAll(async () => {
    const csv =
      'day,region,venue,dish,plot,price\n2024-01-05,North,Bar,Pork Pie,A1,3\n2024-01-06,South,Cafe,Soup,A2,4\n';
    const dataset = await openContents({ 'sales.csv': csv });
    wordsIn = async (question: string) => chartWords(await link(question, createContext(dataset)));
  });

  it.each([
    ['sales by region as a pie', 'pie', 'sales by region'],
    ['Show me a pie chart of sales by region', 'pie', 'sales by region'],
    ['sales by region in a bar chart, please', 'bar', 'sales by region, please'],
    ['monthly sales line graph', 'line', 'monthly sales'],
    ['graph sales by month', 'any', 'sales by month'],
    ['scatter plot of price against day', 'scatter', 'price against day'],
    ['histogram of price', 'histogram', 'histogram of price'],
    ['price as a histogram', 'histogram', 'histogram of price'],
    ['sales by month, stacked by region', 'stacked', 'sales by month and by region'],
    ['stacked bar chart of monthly sales stacked by region', 'stacked', 'monthly sales by region'],
    ['stacked by region', 'stacked', 'split by region too'],
    ['as a pie', 'pie', ''],
    ['Now make it a donut instead.', 'pie', ''],
    ['switch to a table', 'table', ''],
    ['chart it', 'any', ''],
  ])('%s', async (question, kind, rest) => {
    expect(await wordsIn(question)).toMatchObject({ chart: { kind }, rest });
  });

  it.each([
    'how many are licensed as a bar',
    'average price of a pork pie',
    'plot with the most sales',
    'sales by line',
    'dishes called "pie chart"',
  ])('are not in: %s', async (question) => expect(await wordsIn(question)).toBeUndefined());
});

describe('a chart that was asked for', () => {
  async function drawn(query: string, chart?: object) {
    const { result } = await chinook.call('answers', 'run', { query: chinook.parse(query), chart }, true);
    return { ...result.chart, id: result.id };
  }

  it('is a pie of the largest parts and the rest, which make the whole', async () => {
    const { preferred, id } = await drawn(`${total} by BillingCountry`, { kind: 'pie' });
    const slices = await chinook.call('rows', 'slices', id, 1);
    const gold = await chinook.sql(
      'SELECT BillingCountry, SUM(Total) FROM Invoice GROUP BY 1 ORDER BY 2 DESC',
    );
    expect(preferred).toBe('pie');
    expect(slices.map(({ name }) => name)).toEqual([...gold.slice(0, 9).map(([name]) => name), '15 others']);
    expect(slices.reduce((sum, { value }) => sum + value, 0)).toBeCloseTo(2328.6);
  });

  it.each([
    ['Invoice; summarise avg(Total) by BillingCountry', 'pie', 'bar'],
    ['Invoice; summarise sum(Total - 6) by BillingCountry', 'pie', 'bar'],
    ['Invoice; summarise count(Invoice) by Customer', 'stacked', 'bar'],
    [`${total} by BillingCountry`, 'line', 'bar'],
    ['Invoice; summarise count(Invoice) by Genre', 'pie', 'bar'],
    ['Invoice; summarise count(Invoice) by period(year, InvoiceDate), MediaType', 'stacked', 'line'],
    ['Invoice; summarise distinct(CustomerId) by period(year, InvoiceDate)', 'pie', 'line'],
    [total, 'any', null],
  ])('is declined, with the reason, where it would mislead: %s as %s', async (query, kind, preferred) => {
    const last = { query: chinook.parse(query), sure: true };
    const text = kind === 'any' ? 'chart it' : `as a ${kind} chart`;
    const answer = await ask(text, createContext(dataset), { last });
    const { result } = replyTo(answer, createContext(dataset), new HeldResults());
    expect(answer).toMatchObject({ status: 'answered', followsUp: true, query: last.query });
    expect(result.chart).toMatchObject({ preferred, declined: expect.stringContaining('need') });
    expect(await drawn(query, { kind })).toMatchObject({ preferred, declined: undefined });
  });

  it('is a pie of a flat table’s orders only by what each order has one of', async () => {
    const lines = Array.from({ length: 300 }, (_, at) => {
      const order = Math.floor(at / 3);
      return `A${1000 + order},${['North', 'South', 'East'][order % 3]},${['Tent', 'Stove'][at % 2]},${at}.5`;
    });
    const csv = ['order_id,region,product,amount', ...lines].join('\n');
    const { run } = await sessionOn(await openContents({ 'sales.csv': csv }));
    const kindsBy = async (group: string) =>
      (await run(`sales; summarise distinct(order_id) by ${group}`)).result.chart.kinds;
    expect([await kindsBy('region'), await kindsBy('product')]).toEqual([['bar', 'pie'], ['bar']]);
  });

  it('draws a share, where one was asked for', async () => {
    expect((await drawn(`${total} by BillingCountry; derive share(#1)`)).measures).toEqual([2, 1]);
  });

  it('is stacked by the grouping that was named, and keeps namesakes apart', async () => {
    const query = 'Track; summarise count(Track) by Genre, MediaType';
    const { id, measures } = await drawn(query, { kind: 'stacked', by: { table: 'Genre' } });
    const { names, bars } = await chinook.call('rows', 'stacks', id, measures[0], 12);
    expect([names[0], names[9], bars.length]).toEqual(['Rock', '16 others', 5]);
    expect(bars.flatMap(({ parts }) => parts).reduce((sum, { value }) => sum + value, 0)).toBe(3503);

    const lists = await drawn('Track; summarise count(Track) by Playlist, MediaType');
    const stacks = await chinook.call('rows', 'stacks', lists.id, lists.measures[0], 2);
    expect(stacks.bars.map(({ name }) => name)).toEqual(['Music', 'Music']);
    expect(stacks.rest.count).toBe(12);
  });

  it('has a stack for each period, also one with no rows', async () => {
    const kept = 'Invoice; keep BillingCountry = "Germany"';
    const { id } = await drawn(`${kept}; summarise sum(Total) by period(month, InvoiceDate), BillingCity`);
    expect((await chinook.call('rows', 'stacks', id, 2, 12)).bars).toHaveLength(60);
  });
});

describe('a click on a mark', () => {
  async function choose(query: string, at: number, ...labels: string[]) {
    const { result } = await chinook.run(query);
    const trail = { resultId: result.id, row: result.firstRows[at], label: '', choices: [] as unknown[] };
    for (const label of labels) {
      const { options } = await chinook.call('reading', 'follow', trail, label);
      trail.choices.push(options.find((option) => option.label === label).choice);
    }
    const changed = await chinook.call('reading', 'follow', trail);
    return { row: trail.row, ...(await chinook.call('answers', 'run', { query: changed }, true)) };
  }

  it.each([
    `${total} by BillingCountry`,
    `${total} by BillingState`,
    `${total} by period(quarter, InvoiceDate); derive change(#1, percent)`,
    `${total} by period(week, InvoiceDate), BillingCountry`,
    `${total} by cycle(weekday, InvoiceDate)`,
    `${total} by bins(Total, 5)`,
    `${total} by bins(Total, 2, 10)`,
    `${total} by Total > 10`,
    `${total} by Customer; top 5 #1 down; show Customer.LastName, #1`,
    'Track; summarise count(Track) by Playlist',
    'Invoice; summarise min(InvoiceDate) by Customer; summarise count() by period(month, #1)',
  ])('narrows to just its row: %s', async (query) => {
    for (const at of [0, 1]) {
      const { row, result } = await choose(query, at, 'Narrow to it');
      expect(result.firstRows).toEqual([row]);
    }
  });

  it('breaks a period down into shorter ones, and a group by another column', async () => {
    const year = await choose(`${total} by period(year, InvoiceDate)`, 1, 'Break it down', 'quarter');
    expect(year.result.firstRows.map(([quarter]) => quarter)).toEqual([1, 2, 3, 4].map((n) => `2022-Q${n}`));
    const genre = await choose(
      'Track; summarise count(Track) by Genre',
      0,
      'Break it down',
      'unit price',
      'each value',
    );
    expect(genre.answer.reading).toMatch(/“Rock”/);
    expect(genre.result.firstRows.reduce((sum, [, count]) => sum + count, 0)).toBe(1297);
  });
});
