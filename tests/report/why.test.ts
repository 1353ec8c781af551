import { randomLcg, randomLogNormal } from 'd3-random';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { createDataset } from '../../src/engine/dataset.ts';
import { taughtDataset } from '../../src/engine/knowledge/apply.ts';
import { noKnowledge } from '../../src/engine/knowledge/knowledge.ts';
import { printQuery } from '../../src/engine/query/notation/print.ts';
import { answerWritten } from '../../src/engine/written-query.ts';
import { contributionsOf, together, valueOf } from '../../src/report/why/contributions.ts';
import { answerWhy } from '../../src/report/why/question.ts';
import { CHINOOK, NOW, openFixture, openScript } from '../support/datasets.ts';
import { sessionOn } from '../support/session.ts';

const dataset = await openFixture(CHINOOK);
const chinook = await sessionOn(dataset);
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

async function whyOf({ call, run }: typeof chinook, text: string, row?: (rows) => unknown, column = -1) {
  const { result } = await run(text);
  const spot = row && { row: row(result.firstRows), column: column < 0 ? result.columns.length - 1 : column };
  const why = await call('analysis', 'explain', await call('analysis', 'changeIn', result.id, spot), true);
  for (const { lines } of why.splits)
    expect(sum(lines.map(({ change }) => change))).toBeCloseTo(why.after - why.before, 9);
  return why;
}
const splitBy = (why, name: string) => why.splits.find((split) => split.name === name);

describe('the arithmetic', () => {
  test('mix and rate add up to each contribution, and those to the change', () => {
    const side = fc.record({ top: fc.integer({ min: -500, max: 500 }), bottom: fc.nat(20) });
    fc.assert(
      fc.property(fc.array(fc.record({ before: side, after: side }), { minLength: 1 }), (segments) => {
        const whole = together(segments);
        fc.pre(whole.before.bottom > 0 && whole.after.bottom > 0);
        const parts = contributionsOf(segments, whole);
        expect(sum(parts.map(({ mix, rate }) => mix + rate))).toBeCloseTo(
          valueOf(whole.after) - valueOf(whole.before),
          9,
        );
        expect(sum(parts.map(({ excess }) => excess))).toBeCloseTo(0, 9);
      }),
      { seed: 1 },
    );
  });

  test('an average that falls while it rises in every segment is put down to mix', () => {
    const segments = [
      { before: { top: 800, bottom: 80 }, after: { top: 220, bottom: 20 } },
      { before: { top: 40, bottom: 20 }, after: { top: 240, bottom: 80 } },
    ];
    const parts = contributionsOf(segments, together(segments));
    expect(sum(parts.map(({ rate }) => rate))).toBeCloseTo(1);
    expect(sum(parts.map(({ mix }) => mix))).toBeCloseTo(-4.8);
  });
});

describe('a split', () => {
  test('of a point has the figures of SQL, and each line opens with the same', async () => {
    const why = await whyOf(
      chinook,
      'Invoice; summarise sum(Total) by period(year, InvoiceDate)',
      (rows) => rows[2],
    );
    expect([why.from, why.to]).toEqual(['2022', '2023']);
    const expected = new Map(
      await chinook.sql(
        `SELECT BillingCountry, total(Total * ((InvoiceDate LIKE '2023%') - (InvoiceDate LIKE '2022%'))) FROM Invoice GROUP BY 1`,
      ),
    );
    for (const line of splitBy(why, 'billing country').lines.filter(({ isRest }) => !isRest)) {
      expect(line.change).toBeCloseTo(expected.get(line.label), 9);
      const { result } = await chinook.call('answers', 'run', { query: line.query }, true);
      expect(result.firstRows[0][2]).toBeCloseTo(line.change, 9);
    }
    // An invoice's total is not the total of any one of its tracks.
    expect(why.splits.map(({ name }) => name)).not.toContain('genre');
  });

  test('keeps the other groups of the point, and the lag of its change', async () => {
    const why = await whyOf(
      chinook,
      'Invoice; keep InvoiceDate in @2023; summarise sum(Total) by period(quarter, InvoiceDate), BillingCountry; derive change(#1, 1 year, amount)',
      (rows) => rows.find(([quarter, country]) => quarter === '2023-Q2' && country === 'USA'),
    );
    const [[before]] = await chinook.sql(
      `SELECT sum(Total) FROM Invoice WHERE BillingCountry = 'USA' AND InvoiceDate >= '2022-04' AND InvoiceDate < '2022-07'`,
    );
    expect([why.from, why.to]).toEqual(['Q2 2022', 'Q2 2023']);
    expect(why.before).toBeCloseTo(before, 9);
  });

  test('of a comparison runs from the earlier side, whichever is written first', async () => {
    const why = await whyOf(
      chinook,
      'Invoice; summarise avg(Total) where InvoiceDate in @2024, avg(Total) where InvoiceDate in @2021',
    );
    expect(why).toMatchObject({ from: '2021', to: '2024', isRate: true });
  });

  test('of different values leaves out the dimensions in which they overlap', async () => {
    const why = await whyOf(
      chinook,
      'InvoiceLine; keep Invoice.InvoiceDate in @2023; summarise distinct(InvoiceId)',
    );
    expect(why.overlapping).toContain('genre');
    expect(splitBy(why, 'invoice billing country')).toBeDefined();
  });

  test('is refused for a median', async () => {
    const text = 'Invoice; summarise median(Total) by period(year, InvoiceDate)';
    expect((await chinook.run(text)).result.hasChange).toBe(false);
    await expect(whyOf(chinook, text)).rejects.toThrow('not made of parts that add up');
  });

  test('separates mix from rate in a defined ratio', async () => {
    const formulas = [
      {
        kind: 'measure',
        table: 'Invoice',
        name: 'basket',
        sql: '1.0 * sum(Total) / count(*)',
        dialect: 'sqlite',
      },
    ];
    const taught = await sessionOn(await taughtDataset(dataset, { ...noKnowledge, formulas }));
    const [named, plain] = await Promise.all(
      ['basket', 'avg(Total)'].map((measure) =>
        whyOf(taught, `Invoice; keep InvoiceDate in @2023; summarise ${measure}`),
      ),
    );
    expect(splitBy(named, 'billing country').lines[0].mix).toBeCloseTo(
      splitBy(plain, 'billing country').lines[0].mix,
      9,
    );
  });

  test('counts rows whose key leads nowhere, and passes over a last month that is not whole', async () => {
    const days = Array.from({ length: 65 }, (_, at) =>
      new Date(Date.UTC(2024, 0, at + 1)).toJSON().slice(0, 10),
    );
    const shop = await sessionOn(
      await openScript(`CREATE TABLE shops (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO shops VALUES (1, 'Ash'), (2, 'Elm');
        CREATE TABLE sales (day DATE, shop_id INTEGER REFERENCES shops, amount REAL);
        INSERT INTO sales VALUES ${days.map((day) => `('${day}', 1, 10), ('${day}', 2, 5), ('${day}', NULL, 1)`)}`),
    );
    const why = await whyOf(shop, 'sales; summarise sum(amount) by period(month, day)');
    expect([why.from, why.to]).toEqual(['January 2024', 'February 2024']);
    expect(
      Object.fromEntries(splitBy(why, 'shop').lines.map(({ label, change }) => [label, change])),
    ).toEqual({ Ash: -20, Elm: -10, 'no shop': -2 });
  });
});

test('a region that stopped buying comes before customers who come and go', async () => {
  const regions = ['North', 'South', 'East', 'West', 'Islands'];
  let found = 0;
  for (let seed = 1; seed <= 5; seed++) {
    const random = randomLcg(seed / 11);
    const amount = randomLogNormal.source(random)(5, 0.8);
    const rows = Array.from({ length: 900 }, (_, at) => {
      const [month, customer] = [1 + (at % 6), Math.floor(random() * 120)];
      const isLost = month === 6 && customer % 5 === 3 && random() < 0.9;
      const day = `2024-0${month}-${String(1 + Math.floor(random() * 28)).padStart(2, '0')}`;
      return isLost ? [] : `('${day}', 'Customer ${customer}', '${regions[customer % 5]}', ${amount()})`;
    }).flat();
    const open = await sessionOn(
      await openScript(
        `CREATE TABLE sales (day DATE, customer TEXT, region TEXT, amount REAL); INSERT INTO sales VALUES ${rows}`,
      ),
    );
    const { splits } = await whyOf(
      open,
      'sales; summarise sum(amount) where day in @2024-05, sum(amount) where day in @2024-06',
    );
    expect(splits).toHaveLength(2);
    found += Number(splits[0].lines[0].label === 'West');
  }
  expect(found).toBe(5);
});

describe('a question in those words', () => {
  const trend = 'Invoice; summarise sum(Total) by period(month, InvoiceDate)';
  async function asked(question: string, last?: string) {
    const context = createContext(createDataset(dataset.database, dataset.catalog), { now: NOW });
    let planned: string | undefined;
    const plan = (rest: string) => ((planned = rest), answerWritten(trend, context));
    const answer = await answerWhy(
      question,
      last && { query: chinook.parse(last), sure: true },
      context,
      plan,
    );
    const sides =
      answer?.query &&
      printQuery(answer.query, dataset.catalog)
        .match(/@[\w-]+(\(.*?\))?/g)
        ?.join(' ');
    return { answer, planned, sides };
  }

  test.each([
    ['Why did sales drop in March 2023?', 'sales by month', '@2023-02 @2023-03'],
    ['why were sales in Germany lower in 2023 than in 2021', 'sales in Germany by year', '@2021 @2023'],
    ['Why did the number of invoices go up from 2022 to 2024?', 'number of invoices by year', '@2022 @2024'],
    ['what drove the increase in sales between Q1 2023 and Q2 2023', 'sales by month', '@2023-Q1 @2023-Q2'],
    ['why did sales fall by 20% in 2023 compared to 2021', 'sales by year', '@2021 @2023'],
    ['why were there fewer sales in 2023', 'number of sales by year', '@2022 @2023'],
    ['why did sales fall in November', 'sales by month', '@2023-10 @2023-11'],
    ['why are sales down last month, year on year', 'sales by month', '@month(-13, -12) @month(-1, 0)'],
    ['why did sales fall in March compared to last year', 'sales by month', '@2023-03 @2024-03'],
    ['why did sales fall in Q2 2024 vs 2022', 'sales by month', '@2022-Q2 @2024-Q2'],
    ['why did sales fall in October last year', 'sales by month', '@2023-09 @2023-10'],
    ['where did the change in sales in 2023 come from?', 'sales by year', '@2022 @2023'],
  ])('%s', async (question, planned, sides) => {
    expect(await asked(question)).toMatchObject({ planned, sides, answer: { asksWhy: true } });
  });

  test('follows the last answer where it names no figure', async () => {
    expect(await asked('why did it change in 2022?', trend)).toMatchObject({
      planned: undefined,
      sides: '@2021 @2022',
    });
    expect((await asked('why?', 'Invoice; keep InvoiceDate in @2023; summarise sum(Total)')).sides).toBe(
      '@2022 @2023',
    );
    expect((await asked('why did it change?')).answer.status).toBe('refused');
  });

  test('goes by the date of the rows unless another is named, and offers other readings as changes', async () => {
    const context = createContext(dataset, { now: NOW });
    const by = (measure, date) => `Invoice; summarise ${measure} by period(year, ${date})`;
    const plan = async () => ({
      ...(await answerWritten(by('sum(Total)', 'Employee.HireDate'), context)),
      alternatives: [by('sum(Total)', 'InvoiceDate'), by('count(Invoice)', 'InvoiceDate'), 'Invoice'].map(
        (text) => ({ query: chinook.parse(text) }),
      ),
    });
    const answer = await answerWhy('why did sales change in 2024?', undefined, context, plan);
    expect(answer.rows[0].slice(0, 2)).toEqual([expect.closeTo(469.58), expect.closeTo(477.53)]);
    expect(answer.alternatives.map(({ reading }) => reading)).toEqual([
      'The number of invoices where invoice date is in 2023 versus 2024, with the change from 2023 to 2024.',
    ]);
    const named = await answerWhy('why did sales by hire date change in 2003?', undefined, context, plan);
    expect(named.reading).toContain('hire date is in 2002 versus 2003');
  });

  test('is unsure of periods that differ in length', async () => {
    const { answer } = await asked('why did sales change from Q1 2023 to May 2023');
    expect([answer.status, answer.reason]).toEqual(['uncertain', 'The two periods differ in length.']);
  });

  test('says so when the figure went the other way', async () => {
    expect((await asked('why did sales fall in 2022')).answer.findings[0].message).toContain('it rose');
  });

  test.each([
    'why do customers leave?',
    'why were sales in 2023 higher in Germany than in France',
    'why are sales so low',
    'sales change by year',
    'break down sales by country',
    'explain the total',
    'break down the change in sales by country',
    'where did we sell more than 10 tracks',
  ])('“%s” is left to the planners', async (question) =>
    expect((await asked(question)).answer).toBeUndefined(),
  );
});
