import { beforeAll, describe, expect, it } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { applyKnowledge } from '../../src/engine/knowledge/apply.ts';
import { draftDescriptions } from '../../src/engine/planners/llm/descriptions.ts';
import { knowledgeFingerprint } from '../../src/engine/knowledge/fingerprint.ts';
import { knowledgeSchema, noKnowledge } from '../../src/engine/knowledge/knowledge.ts';
import { changeKnowledge, mergeKnowledge } from '../../src/engine/knowledge/merge.ts';
import { previewDraft } from '../../src/engine/knowledge/preview.ts';
import { storedValuesIn } from '../../src/project/quoted-values.ts';
import { proposeWithTerms } from '../../src/engine/planners/terms.ts';
import { link } from '../../src/engine/link/link.ts';
import { aggregate, select } from '../../src/engine/sql/plan/build.ts';
import { scripted } from '../model/scripted.ts';
import { openFixture, SHOP } from '../support/datasets.ts';
import { rowsOf } from '../support/plans.ts';
import { example, filter, knowing, measure, taught, vouched } from './teaching.ts';

let shop;
beforeAll(async () => {
  shop = await openFixture(SHOP);
});

const apply = (parts) => applyKnowledge(shop.catalog, knowing(parts));
const end = (table, ...columns) => ({ table, columns });
const payments = { from: end('payments', 'order_id'), to: end('orders', 'id') };
const named = (catalog, name) => catalog.definitions.filter((definition) => definition.name === name);
const preview = (item, others = []) =>
  previewDraft({ section: 'formulas', item }, knowing({ formulas: others }), createContext(shop));

describe('measures and filters', () => {
  it('takes the place of the derived measure, and keeps its other words', async () => {
    const { catalog } = await apply({
      formulas: [measure('Revenue', 'order_items', 'quantity * products.price * 0.9')],
    });
    expect(named(shop.catalog, 'revenue')).toMatchObject([{ origin: 'derived' }]);
    expect(catalog.definitions).toMatchObject([
      { name: 'Revenue', origin: 'user', synonyms: expect.arrayContaining(['sales']) },
    ]);
  });

  it('refuses a question that uses a broken measure, and does not fall back on the derived one', async () => {
    const dataset = await taught(shop, {
      formulas: [measure('revenue', 'order_items', 'quantity * unit_price')],
    });
    expect(named(dataset.catalog, 'revenue')).toEqual([]);
    expect(await vouched('revenue by category', dataset)).toMatchObject({
      status: 'refused',
      reason: expect.stringContaining('no column "unit_price"'),
    });
    expect(await vouched('orders by status', dataset)).toBeUndefined();
  });

  it('builds one measure on another, in any order', async () => {
    const dataset = await taught(shop, {
      formulas: [measure('gross', 'orders', 'net_fee * 2'), measure('net fee', 'orders', 'shipping_fee - 1')],
    });
    const [gross] = named(dataset.catalog, 'gross');
    expect(await rowsOf(select([aggregate('sum', gross.expr)]), dataset)).toEqual([[170]]);
  });

  it.each([
    [measure('m', 'orders', 'shiping_fee * 2'), /no column "shiping_fee"; the nearest is "shipping_fee"/],
    [filter('f', 'orders', `"statos" = 'SHIPPED'`), /no column "statos"/],
    [measure('m', 'order', 'id'), /no table "order"/],
    [measure('m', 'orders', 'status'), /A measure is a number/],
    [measure('m', 'orders', 'shipping_fee > 1'), /make it a filter/],
    [measure('m', 'orders', 'shipping_fee / count(*)'), /aggregate|group/i],
    [measure('m', 'orders', 'm + 1'), /in terms of itself/],
    [measure('m', 'orders', 'id, shipping_fee'), /one expression/],
    [measure('m', 'orders', '1 FROM payments UNION SELECT id'), /one expression/],
    [measure('m', 'orders', '1; DROP TABLE orders; SELECT 1'), /one statement/],
    [measure('m', 'orders', 'shipping_fee *'), /./],
    [filter('f', 'orders', 'shipping_fee'), /A filter is a condition/],
    [filter('f', 'orders', 'count(*) > 1'), /one row at a time/],
  ])('says what is wrong with $sql', async (item, reason) => {
    expect(await preview(item)).toEqual({ ok: false, reason: expect.stringMatching(reason) });
  });

  it('reads a formula in words, and warns that whole numbers lose their fraction', async () => {
    const { value } = await preview(measure('dozens', 'order_items', 'quantity / 12 -- boxes'));
    expect(value.reading).toMatch(/quantity/);
    expect(value.warnings).toEqual([expect.stringContaining('7 / 2 is 3')]);
  });

  it('takes a filter with a subquery', async () => {
    const item = filter(
      'buyer',
      'customers',
      'EXISTS (SELECT 1 FROM orders WHERE customer_id = customers.id)',
    );
    const dataset = await taught(shop, { formulas: [item] });
    const plan = select([aggregate('count')], {
      from: { kind: 'table', table: 'customers' },
      where: named(dataset.catalog, 'buyer')[0].expr,
    });
    expect(await rowsOf(plan, dataset)).toEqual([[5]]);
  });
});

describe('notes and joins', () => {
  it('links a synonym, and nothing of a hidden column', async () => {
    const notes = [
      { table: 'Orders', column: 'SHIPPING_FEE', synonyms: ['porto'] },
      { table: 'customers', column: 'segment', hidden: true },
    ];
    const links = await link('porto by segment for consumer', createContext(await taught(shop, { notes })));
    expect(links.names.map(({ column }) => column)).toEqual(['shipping_fee']);
    expect(links.values).toEqual([]);
  });

  it('drops a rejected join and marks a confirmed one, whichever way round it was given', async () => {
    const between = ({ joins }) =>
      joins.filter(({ from, to }) => [from.table, to.table].includes('payments'));
    const backwards = { from: payments.to, to: payments.from };
    expect(between((await apply({ joins: [{ ...backwards, verdict: 'rejected' }] })).catalog)).toEqual([]);
    expect(
      between(
        (await apply({ joins: [{ ...backwards, verdict: 'confirmed', cardinality: 'many-to-one' }] }))
          .catalog,
      ),
    ).toEqual([{ ...payments, origin: 'user', cardinality: 'many-to-one' }]);
  });

  it('lists what does not bind, and keeps the rest', async () => {
    const { catalog, broken } = await apply({
      notes: [
        { table: 'orders', column: 'coupon', description: 'x' },
        { table: 'orders', description: 'Sales.' },
      ],
      joins: [{ from: end('orders', 'shop_id'), to: end('shops', 'id'), verdict: 'confirmed' }],
      examples: [
        example('coupons', 'SELECT coupon FROM orders'),
        example('orders', 'SELECT id FROM orders'),
        example('wipe', 'DELETE FROM orders'),
      ],
    });
    expect(broken.map(({ label }) => label)).toEqual([
      'The note on orders.coupon',
      'The join from orders.shop_id to shops.id',
      'The example "coupons"',
      'The example "wipe"',
    ]);
    expect(catalog.tables.find(({ name }) => name === 'orders').description).toBe('Sales.');
    expect(catalog.vetted.examples.map(({ question }) => question)).toEqual(['orders']);
  });
});

describe('terms, for the built-in planner', () => {
  const terms = [
    { name: 'regular', description: 'A customer with more than 2 orders.' },
    { name: 'order year', description: 'Runs from April to March.' },
  ];

  async function proposed(question) {
    const context = createContext(await taught(shop, { terms }));
    const propose = async (links) => ({ candidates: [{ outcome: links.question, doubts: [] }] });
    return (await proposeWithTerms(await link(question, context), context, propose)).candidates[0];
  }

  it.each([
    [
      'how many regulars are there?',
      'how many customers with more than 2 orders are there?',
      [/was taken as/],
    ],
    ['orders by order year', 'orders by order year', [/cannot apply your definition of “order year”/]],
    ['orders by status', 'orders by status', []],
  ])('reads "%s", and is never sure of a term', async (question, read, doubts) => {
    expect(await proposed(question)).toEqual({
      outcome: read,
      doubts: doubts.map((each) => expect.stringMatching(each)),
    });
  });
});

describe('merging', () => {
  const mine = knowing({
    instructions: 'One.',
    notes: [{ table: 'orders', description: 'Mine.', synonyms: ['sales'] }],
    formulas: [measure('net_fee', 'orders', '1')],
  });

  it('lets the newcomer win, field by field', () => {
    const merged = mergeKnowledge(mine, {
      instructions: 'One.\n\nTwo.',
      notes: [{ table: 'orders', synonyms: ['Sales', 'deals'] }],
      formulas: [measure('Net fee', 'orders', '2')],
    });
    expect(knowledgeSchema.parse(merged)).toMatchObject({
      instructions: 'One.\n\nTwo.',
      notes: [{ description: 'Mine.', synonyms: ['sales', 'deals'] }],
      formulas: [{ sql: '2' }],
    });
  });

  it('is empty again when all is removed', () => {
    expect(changeKnowledge(mine, { remove: mine })).toEqual(noKnowledge);
  });

  it('has a fingerprint that ignores order and nothing else', async () => {
    const [a, b] = [measure('a', 'orders', '1'), measure('b', 'orders', '2')];
    const of = (...formulas) => knowledgeFingerprint(knowing({ formulas }));
    expect(await of(a, b)).toBe(await of({ synonyms: [], ...b }, a));
    expect(await of(a, b)).not.toBe(await of(a, { ...b, sql: '3' }));
  });
});

it('lists the values that SQL and prose quote', async () => {
  const knowledge = knowing({
    instructions: 'Jonas Krüger is a test account.',
    formulas: [
      measure('fee', 'orders', 'shipping_fee * 2'),
      filter('vip', 'customers', `name = 'Maeve O''Dwyer' OR card_number IN (12, 13)`),
    ],
    examples: [example('years', `SELECT strftime('%Y', ordered_at) FROM orders`)],
  });
  expect((await storedValuesIn(knowledge, shop)).map(({ label, values }) => [label, values])).toEqual([
    ['The instructions', ['Jonas Krüger']],
    ['The filter "vip"', ["Maeve O'Dwyer", '12', '13']],
  ]);
});

it('has a model draft only the missing descriptions, and shows it no hidden column', async () => {
  const dataset = await taught(shop, {
    notes: [
      { table: 'customers', column: 'card_number', hidden: true },
      { table: 'customers', column: 'id', description: 'Known.' },
    ],
  });
  const model = scripted(
    'm',
    'A customer.',
    { text: 'Cut sh', finish: 'length' },
    'Where they live.',
    'Their kind.',
  );
  const table = dataset.catalog.tables.find(({ name }) => name === 'customers');
  const drafts = [];
  for await (const { column, description } of draftDescriptions(table, model, createContext(dataset)))
    drafts.push([column, description]);
  expect(drafts).toEqual([
    [undefined, 'A customer.'],
    ['country', 'Where they live.'],
    ['segment', 'Their kind.'],
  ]);
  expect(JSON.stringify(model.requests)).not.toContain('card_number');
});
