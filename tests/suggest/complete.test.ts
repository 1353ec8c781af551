import { beforeAll, expect, it } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { complete } from '../../src/engine/suggest/complete.ts';
import { CHINOOK, openFixture } from '../support/datasets.ts';

let context;
beforeAll(async () => {
  context = createContext(await openFixture(CHINOOK));
});

/** The text with its first completion taken. `|` is the cursor. */
async function completed(marked) {
  const text = marked.replace('|', '');
  const [first] = await complete(text, marked.indexOf('|'), context);
  return first && `${first.kind}: ${text.slice(0, first.from)}${first.label}${text.slice(first.to)}`;
}

it.each([
  ['how many cust|', 'table: how many customer'],
  ['invoices by billing co|', 'column: invoices by billing country'],
  ['albums by led z|', 'value: albums by Led Zeppelin'],
  ['customers in sao p|', 'value: customers in São Paulo'],
  ['customers in Arg|nt by city', 'value: customers in Argentina by city'],
  ['total rev|', 'definition: total revenue'],
  ['albums by the|', undefined],
  ['albums |', undefined],
  ['invoices by billing country|', undefined],
  ['|', undefined],
])('completes "%s"', async (typed, expected) => {
  expect(await completed(typed)).toBe(expected);
});
