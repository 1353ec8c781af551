import { beforeAll, describe, expect, it } from 'vitest';
import { barsCaption, lineCaption } from '../../src/ui/chart/caption.ts';
import { cellWriter } from '../../src/ui/grid/format.ts';
import { CHINOOK, openContents, openFixture, openScript } from '../support/datasets.ts';
import { sessionOn } from '../support/session.ts';

let chinook;
beforeAll(async () => void (chinook = await sessionOn(await openFixture(CHINOOK))));

const total = 'Invoice; summarise sum(Total)';
const german = (measure: string) =>
  `Invoice; keep BillingCountry = "Germany"; summarise ${measure} by period(month, InvoiceDate)`;

function written({ columns, firstRows }, row = 0) {
  return columns.map((column, at) =>
    cellWriter(
      column,
      firstRows.map((each) => each[at]),
    )(firstRows[row][at]),
  );
}

describe('a figure is written with its unit', () => {
  it.each([
    [total, 0, ['2328.60']],
    ['Invoice; summarise rate(count(Invoice), Total > 10), count(Invoice)', 0, ['15.53%', '412']],
    [
      `${total} by period(year, InvoiceDate); derive change(#1, percent); derive change(#1, amount)`,
      1,
      ['2022', '481.45', '+7.12%', '+31.99'],
    ],
    [
      `${total} where InvoiceDate in @2023, sum(Total) where InvoiceDate in @2022; derive #1 - #2`,
      0,
      ['469.58', '481.45', '-11.87'],
    ],
    ['Invoice; summarise count(Invoice) by cycle(weekday, InvoiceDate)', 1, ['Monday', expect.anything()]],
  ])('%s', async (query, row, expected) => {
    expect(written((await chinook.run(query)).result, row)).toEqual(expected);
  });

  it('keeps the currency of a file, or of a heading', async () => {
    const csv = 'item,paid,cost_eur,units\na,$5,2,3\nb,"$1,200",4,3\nc,-$1300,1,4\n';
    const { run } = await sessionOn(await openContents({ 'till.csv': csv }));
    const { result } = await run(
      'till; summarise sum(paid), sum(cost_eur) / sum(units), sum(paid) / sum(cost_eur), sum(units)',
    );
    expect(written(result)).toEqual(['-$95.00', '€0.70', '-13.57', '10']);
  });
});

describe('a line', () => {
  async function lineOf(query: string, { run, call } = chinook) {
    const { result } = await run(query);
    const line = await call('rows', 'line', result.id, result.chart.measures[0]);
    return { ...line, result, caption: lineCaption(line, result) };
  }

  it('is at zero where a sum has no rows', async () => {
    const { points, result, caption } = await lineOf(german('sum(Total)'));
    expect(points.slice(0, 5).map(({ period }) => period)).toEqual(
      ['01', '02', '03', '04', '05'].map((month) => `2021-${month}`),
    );
    expect(points.filter(({ value }) => value !== 0).map(({ period, value }) => [period, value])).toEqual(
      result.firstRows,
    );
    expect(points.length).toBeGreaterThan(result.rowCount);
    expect([result.firstRows.at(-1)[0], points.at(-1).period]).toEqual(['2025-06', '2025-12']);
    expect(caption).toMatch(/^Periods with no rows are drawn as zero\. 2025-12 is partial/);
  });

  it.each([
    german('avg(Total)'),
    `${german('sum(Total)')}; keep #1 > 5`,
    `Invoice; keep InvoiceDate in (@2021, @2023); summarise sum(Total) by period(year, InvoiceDate)`,
  ])('has gaps where a missing period is no zero: %s', async (query) => {
    const { points, result, empty } = await lineOf(query);
    expect([empty, points.filter(({ value }) => value !== null).length]).toEqual(['gap', result.rowCount]);
  });

  it('marks the periods that the data, or a filter, covers in part', async () => {
    const { caption } = await lineOf(
      'Invoice; keep InvoiceDate >= @2023-07; summarise sum(Total) by period(year, InvoiceDate)',
    );
    expect(caption).toMatch(/^2023 is partial: its data starts on 2023-07-\d\d\.$/);
  });

  it.each([
    [`${total} by period(month, InvoiceDate)`, ['2025-12']],
    [`${total} by period(quarter, InvoiceDate)`, ['2025-Q4']],
    [`${total} by period(year, InvoiceDate)`, []],
    ...['2021', '2022', '2023', '2024'].map((year) => [
      `Invoice; keep InvoiceDate in @${year}; summarise sum(Total) by period(month, InvoiceDate)`,
      [],
    ]),
  ])('calls partial just what the checks do: %s', async (query: string, periods) => {
    const { findings } = (await chinook.run(query)).answer;
    expect((await lineOf(query)).partial.map(({ period }) => period)).toEqual(periods);
    expect(findings.map(({ message }) => /only part of (\S+):/.exec(message)[1])).toEqual(periods);
  });

  it('counts no different customers as zero, within the dates that were asked for', async () => {
    const { points, empty } = await lineOf(
      'Invoice; keep BillingCountry = "Chile" and InvoiceDate in @2021; summarise distinct(CustomerId) by period(month, InvoiceDate)',
    );
    expect([empty, points.length, points[0].value]).toEqual(['zero', 12, 0]);
  });

  it('is not stretched to a stray date in another group', async () => {
    const rows = `('1900-01-01', 'Ash', 1), ('2024-01-01', 'Elm', 1), ('2024-02-01', 'Elm', 1)`;
    const data = await sessionOn(
      await openScript(
        `CREATE TABLE rents (due DATE, house TEXT, paid REAL); INSERT INTO rents VALUES ${rows}`,
      ),
    );
    const { points } = await lineOf(
      'rents; keep house = "Elm"; summarise sum(paid) by period(month, due)',
      data,
    );
    expect(points).toHaveLength(2);
  });

  it('takes monthly figures that are dated on the first for whole months', async () => {
    const rows = ['01', '02', '03', '04', '05', '06'].map((month) => `('2024-${month}-01', 5)`);
    const data = await sessionOn(
      await openScript(`CREATE TABLE rents (due DATE, paid REAL); INSERT INTO rents VALUES ${rows}`),
    );
    expect((await lineOf('rents; summarise sum(paid) by period(month, due)', data)).partial).toEqual([]);
  });
});

describe('bars', () => {
  async function barsOf(query: string, sort = null) {
    const { result } = await chinook.run(query);
    const [measure] = result.chart.measures;
    const bars = await chinook.call('rows', 'bars', result.id, sort, measure, 12);
    return { labels: bars.rows.map(([label]) => label), caption: barsCaption(bars, result, measure) };
  }

  it('are the largest, and say what the rest comes to', async () => {
    const totals = await chinook.sql(
      'SELECT BillingCountry, SUM(Total) FROM Invoice GROUP BY 1 ORDER BY 2 DESC',
    );
    const rest = totals.slice(12).reduce((sum, [, value]) => sum + value, 0);
    expect(await barsOf(`${total} by BillingCountry`)).toMatchObject({
      labels: { 0: 'USA', 1: 'Canada', length: 12 },
      caption: `The largest 12 of 24 rows. The other 12 come to ${rest.toFixed(2)}.`,
    });
  });

  it('never add up groups that share an invoice', async () => {
    expect((await barsOf(`${total} by Genre`)).caption).toMatch(/The other 12 run from/);
  });

  it('never add up averages', async () => {
    expect((await barsOf('Invoice; summarise avg(Total) by BillingCountry')).caption).toMatch(
      /The other 12 run from 5\.37 to 5\.\d\d\.$/,
    );
  });

  it("follow the grid's order, and the Query's", async () => {
    expect((await barsOf(`${total} by BillingCountry`, { column: 0, descending: true })).labels[0]).toBe(
      'USA',
    );
    expect((await barsOf(`${total} by BillingCountry`, { column: 0, descending: false })).labels[0]).toBe(
      'Argentina',
    );
    expect((await barsOf(`${total} by BillingCountry; sort #1 up`)).labels).not.toContain('USA');
    expect((await barsOf('Invoice; summarise count(Invoice) by bins(Total, 5)')).labels).toEqual([
      0, 5, 10, 15, 20, 25,
    ]);
  });
});

describe('the rows behind a figure', () => {
  async function behind({ result }, column: number, { call } = chinook) {
    const [row] = result.firstRows;
    expect(result.drillable).toContain(column);
    const listed = await call('answers', 'rowsBehind', result.id, row, column);
    expect(listed.answer.status, listed.answer.reason).not.toBe('error');
    return { figure: row[column], ...listed.result };
  }

  it.each([
    [german('sum(Total)'), 1],
    [`${total} by Customer; top 1 #1 down; show Customer.LastName, #1`, 1],
    [`${total} by BillingState; sort BillingState up`, 1],
    [`${total} by Total > 5, bins(Total, 2, 10)`, 2],
    [`${total} where InvoiceDate in @2023`, 0],
    ['Invoice; keep Genre.Name = "Rock"; summarise sum(Total)', 0],
    ['InvoiceLine; summarise sum(UnitPrice * Quantity) by Artist; top 1 #1 down', 2],
    ['Customer; keep has(Invoice, Total > 20); summarise sum(Invoice.Total) by Country', 1],
    [`${total} by Customer; keep #1 > 45; summarise sum(#1)`, 0],
    ['Track; top 5 Bytes down; summarise sum(Milliseconds)', 0],
  ])('add up to it: %s', async (query, column) => {
    const { figure, sum } = await behind(await chinook.run(query), column);
    expect(sum.value).toBeCloseTo(figure, 6);
  });

  it.each([
    ['Invoice; summarise count(Invoice) by period(week, InvoiceDate)', 1],
    ['Invoice; keep Total > 15; summarise count(Customer) by BillingCountry; top 1 #1 down', 1],
    ['Artist; summarise count(Album) by Artist', 2],
  ])('are as many as it counts: %s', async (query, column) => {
    const { figure, rowCount } = await behind(await chinook.run(query), column);
    expect(rowCount).toBe(figure);
  });

  it('are found for typed SQL, whatever the order of its columns', async () => {
    const sql =
      'SELECT SUM(Total), BillingCity, BillingCountry FROM Invoice GROUP BY BillingCountry, BillingCity';
    const { figure, sum } = await behind(await chinook.call('sql', 'run', sql), 0);
    expect(sum.value).toBeCloseTo(figure, 6);
  });

  it('are those that a repair counted', async () => {
    const people = await sessionOn(
      await openScript(`CREATE TABLE people (id INTEGER PRIMARY KEY, town TEXT);
        INSERT INTO people VALUES (1, 'Leeds'), (2, 'Leeds '), (3, 'York');`),
    );
    const filtered = await people.run('people; keep town = "Leeds"; summarise count(people)');
    const grouped = await people.run('people; summarise count(people) by town; sort town up');
    expect(await behind(filtered, 0, people)).toMatchObject({ figure: 2, rowCount: 2 });
    expect(await behind(grouped, 1, people)).toMatchObject({ figure: 2, rowCount: 2 });
  });

  it("hold an order's freight once, where a flat table repeats it", async () => {
    const lines = Array.from(
      { length: 60 },
      (_, at) => `${1000 + Math.floor(at / 3)},item ${at % 7},${Math.floor(at / 3) + 0.5},${at % 5}`,
    );
    const flat = await sessionOn(
      await openContents({ 'lines.csv': `order_id,item,freight,quantity\n${lines.join('\n')}` }),
    );
    expect(await behind(await flat.run('lines; summarise sum(freight)'), 0, flat)).toMatchObject({
      figure: 200,
      rowCount: 20,
      sum: { value: 200 },
    });
  });
});
