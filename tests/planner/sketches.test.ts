import { readFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { execute } from '../../src/engine/examine.ts';
import { link } from '../../src/engine/link/link.ts';
import { coverageOf, quote } from '../../src/engine/planners/network/coverage.ts';
import { unmetCues } from '../../src/engine/planners/network/cue-check.ts';
import { decideSketch } from '../../src/engine/planners/network/decisions.ts';
import { newDraft } from '../../src/engine/planners/network/draft.ts';
import { interpret } from '../../src/engine/planners/network/interpretation.ts';
import { Nodes } from '../../src/engine/planners/network/nodes.ts';
import { realise } from '../../src/engine/planners/network/realise.ts';
import vocabulary from '../../src/engine/planners/network/vocabulary.json';
import { NOW, openFixture, SHOP } from '../support/datasets.ts';

let context;
beforeAll(async () => {
  context = createContext(await openFixture(SHOP), { now: NOW });
});

const at = (name, via) => {
  const [table, column] = name.split('.');
  const key = via?.split('.');
  return { table, ...(column && { column }), ...(key && { via: { table: key[0], column: key[1] } }) };
};
const count = (table) => ({ target: at(table), aggregate: 'count' });

/** `build` gets a function that points at a word of the question. */
async function drafted(question, build, fixes = true) {
  const links = await link(question, context);
  const word = (text) => ({ kind: 'word', at: links.words.findIndex((each) => each.text === text) });
  const parts = build(word);
  const block = { subject: parts.outputs[0].target.table, ...parts };
  const draft = newDraft(new Nodes(context.dataset.catalog, links), context.dataset.catalog, fixes);
  return { draft, block, links, plan: realise(draft, block) };
}

async function rowsOf(question, build, fixes) {
  const result = await execute((await drafted(question, build, fixes)).plan, context);
  expect(result.errors).toBeUndefined();
  return result.outcome.rows;
}

describe('a sketch becomes a plan with the right rows', () => {
  test('two keys to one table', async () => {
    const rows = await rowsOf('both cities of order 2', (word) => ({
      outputs: ['shipping', 'billing'].map((role) => ({
        target: at('addresses.city', `orders.${role}_address_id`),
      })),
      conditions: [{ term: { target: at('orders.id') }, op: '=', operands: [word('2')] }],
    }));
    expect(rows).toEqual([['Cork', 'Köln']]);
  });

  test('a key to its own table, in both directions', async () => {
    const manager = 'employees.manager_id';
    const named = (word, via) => [
      { term: { target: at('employees.name', via) }, op: '=', operands: [word('Tariq')] },
    ];
    const above = (word) => ({ outputs: [{ target: at('employees', manager) }], conditions: named(word) });
    const below = (word) => ({ outputs: [{ target: at('employees') }], conditions: named(word, manager) });
    expect(await rowsOf('boss of Tariq Vale', above)).toEqual([['Odile Marsh']]);
    expect(await rowsOf('staff of Tariq Vale', below)).toEqual([['Bram Quill']]);
  });

  test('a count for each thing keeps namesakes apart, and shows zero only with fixes', async () => {
    const groups = [{ target: at('customers') }];
    const build = () => ({ outputs: [...groups, count('orders')], groups });
    const rows = await rowsOf('orders per customer', build);
    expect(rows.filter(([name]) => name === 'Alex Reed')).toHaveLength(2);
    expect(rows).toContainEqual(['Noor Halim', 0]);
    expect(await rowsOf('orders per customer', build, false)).toHaveLength(5);
  });

  test('things are counted once, however many related rows match', async () => {
    const rows = await rowsOf('customers who had Drinks', (word) => ({
      outputs: [count('customers')],
      conditions: [{ term: { target: at('products.category') }, op: '=', operands: [word('Drinks')] }],
    }));
    expect(rows).toEqual([[4]]);
  });

  test('"lacks" is not emptied by a NULL key', async () => {
    const block = { subject: 'payments', outputs: [] };
    const conditions = [
      { term: { target: at('orders') }, op: 'lacks', operands: [{ kind: 'block', block }] },
    ];
    expect(await rowsOf('unpaid orders', () => ({ outputs: [count('orders')], conditions }))).toEqual([[6]]);
  });

  test.each([
    ['=', 'last month', 'last', 2],
    ['>', 'March 2024', 'March', 5],
    ['<=', '2024-03-31', '2024-03-31', 5],
    ['<', '2024', '2024', 2],
  ])('a date %s %s takes the period whole', async (op, period, first, expected) => {
    const rows = await rowsOf(`orders ${period}`, (word) => ({
      outputs: [count('orders')],
      conditions: [{ term: { target: at('orders.ordered_at') }, op, operands: [word(first)] }],
    }));
    expect(rows).toEqual([[expected]]);
  });

  test('a share is a percentage, and a pattern escapes its wildcards', async () => {
    const rows = await rowsOf("share of products with '%' in the name", (word) => ({
      outputs: [{ ...count('products'), share: true }],
      conditions: [
        { term: { target: at('products.name') }, op: 'contains', operands: [word('%')], part: true },
      ],
    }));
    expect(rows[0][0]).toBeCloseTo(100 / 6);
  });

  test('the first of each group, a runner-up and an average count', async () => {
    const [product, category] = [{ target: at('products') }, { target: at('products.category') }];
    const order = [{ term: { target: at('products.price') }, descending: false }];
    expect(
      await rowsOf('cheapest', () => ({ outputs: [category, product], order, limit: 'one', per: category })),
    ).toEqual([
      ['Drinks', 'Iced Tea'],
      ['Food', '100% Cocoa'],
      ['Furniture', 'Stool'],
    ]);
    const second = await rowsOf('second cheapest', (word) => ({
      outputs: [product],
      order,
      limit: word('second').at,
    }));
    expect(second).toEqual([['Spiced Tea', 4.5]]);
    const outputs = [{ target: at('products'), aggregate: 'avg' }];
    expect(await rowsOf('average count', () => ({ outputs, groups: [category] }))).toEqual([[2]]);
  });
});

describe('what a sketch leaves out is found', () => {
  test.each([
    ['how many customers', []],
    ['how many customers are in Germany', ['“Germany”']],
    ['how many loyal customers', ['“loyal”']],
    ['how many customers churned', ['“churned”']],
    ['how many customers by segment', ['“segment”']],
    ['how many customers in 2023', ['“2023”']],
    ['median of how many customers', ['“median”']],
  ])('%s', async (question, expected) => {
    const { draft, block, links } = await drafted(question, () => ({ outputs: [count('customers')] }));
    const { literals, names, unknown } = coverageOf(draft, block);
    const left = [...literals, ...names, ...unknown, ...unmetCues(draft, block)];
    expect(left.map((span) => quote(links, span))).toEqual(expected);
  });
});

test('any legal choices end in a sketch that teaches those choices again, and is planned or set aside', async () => {
  const links = await link('top 3 customers in Germany with over 10 orders since March 2024', context);
  const nodes = new Nodes(context.dataset.catalog, links);
  const walk = (pick, known) => {
    const deciding = decideSketch(nodes, known);
    let next = deciding.next();
    while (!next.done) next = deciding.next(pick(next.value));
    return next.value;
  };
  let planned = 0;
  fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: 8, maxLength: 40 }), (numbers) => {
      const left = [...numbers];
      // The first option ends each list, so the walk stops once the numbers run out.
      const sketch = walk(({ options }) => {
        const number = left.pop() ?? 0;
        return options[number % 3 === 0 ? 0 : number % options.length];
      });
      expect(walk(({ known }) => known, sketch)).toEqual(sketch);
      if (interpret({ sketch, score: 0, path: [] }, nodes, context)) planned++;
    }),
    { seed: 7, numRuns: 300 },
  );
  expect(planned).toBeGreaterThan(30);
});

test('the weights were trained on this vocabulary', () => {
  const manifest = JSON.parse(readFileSync('public/planner/manifest.json', 'utf8'));
  expect(manifest.vocabulary).toBe(createHash('sha256').update(JSON.stringify(vocabulary)).digest('hex'));
});
