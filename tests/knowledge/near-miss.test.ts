import { expect, it } from 'vitest';
import { withoutRows } from '../../src/engine/answer.ts';
import { ask } from '../../src/engine/ask.ts';
import { createContext } from '../../src/engine/context.ts';
import { link } from '../../src/engine/link/link.ts';
import { withNearMiss } from '../../src/engine/planners/saved/near-miss.ts';
import { answerOf } from '../../src/engine/status.ts';
import { scripted } from '../model/scripted.ts';
import { NORTHWIND, openFixture } from '../support/datasets.ts';
import { queried, taught, vouched } from './teaching.ts';

const dataset = await taught(await openFixture(NORTHWIND), {
  trusted: [
    {
      name: 'carriage cost',
      questions: ['how much did shipping to {country} cost in {period}'],
      parameters: [
        { name: 'country', type: 'text' },
        { name: 'period', type: 'period' },
      ],
      sql: 'SELECT SUM(Freight) FROM Orders WHERE ShipCountry = :country AND OrderDate >= :period_start AND OrderDate < :period_end',
      dialect: 'sqlite',
    },
    {
      name: 'orders by ship country',
      parameters: [],
      sql: 'SELECT ShipCountry, COUNT(*) FROM Orders GROUP BY 1',
      dialect: 'sqlite',
    },
  ],
});
const refusal = withoutRows('refused', 'Nothing matches.', []);
const planned = answerOf(await queried('Orders; summarise count(Orders) by ShipCity', dataset), {
  source: 'builtin',
});

async function offered(question, answer) {
  const context = createContext(dataset);
  return withNearMiss(answer, await link(question, context), context);
}

it.each([
  ['carriage cost for France in 2017 by city', 'adds “by city”'],
  ['carriage cost outside France in 2017', 'adds “outside”'],
  ['carriage costing for France in 2017', 'adds “costing” and leaves out “cost”'],
  ['how much did shipping from France cost in 2017', 'adds “from” and leaves out “to”'],
])('offers the trusted query for "%s", and marks the difference', async (question, difference) => {
  const { rows } = await vouched('carriage cost for France in 2017', dataset);
  expect(await offered(question, refusal)).toMatchObject({
    status: 'uncertain',
    source: 'trusted',
    rows,
    reason: expect.stringContaining(difference),
  });
});

it('puts a reading second that cannot have known its word', async () => {
  const model = scripted('m', 'SELECT COUNT(*) FROM Orders');
  const answer = await ask('carriage cost for France in 2017 by city', createContext(dataset), {
    model,
    effort: 'fast',
  });
  expect(answer).toMatchObject({ status: 'uncertain', source: 'trusted', alternatives: [expect.anything()] });
});

it('says which value is missing', async () => {
  expect(await offered('carriage cost for France', { ...planned, status: 'uncertain' })).toMatchObject({
    status: 'refused',
    reason: expect.stringContaining('gives no period'),
  });
});

it("leaves a question in the data's own words to the planners, with the trusted query as an alternative", async () => {
  expect(await offered('orders by ship city', planned)).toMatchObject({
    status: 'answered',
    rows: planned.rows,
    alternatives: [{ reading: expect.stringContaining('ship country') }],
    findings: [{ message: expect.stringContaining('adds “city” and leaves out “country”') }],
  });
});

it.each([
  'how many orders',
  'customers in France in 2017',
  'how much freight went to France in 2017',
  'cost of products',
])('has nothing for "%s"', async (question) => {
  expect(await offered(question, planned)).toBe(planned);
});
