import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { describe as say } from '../../src/engine/query/describe/describe.ts';
import { normalise } from '../../src/engine/query/normal.ts';
import { querySchema } from '../../src/engine/query/schema.ts';
import { printQuery } from '../../src/engine/query/notation/print.ts';
import { CHINOOK, openFixture } from '../support/datasets.ts';
import { sessionOn } from '../support/session.ts';

let chinook;
beforeAll(async () => void (chinook = await sessionOn(await openFixture(CHINOOK))));

/** Clicks a part of the reading, and then options by `label` or `group/label`. What starts with `=` is typed. */
async function click(text: string, part: string, ...labels: string[]) {
  const query = chinook.parse(text);
  const span = say(query, chinook.catalog).findLast((each) => each.path && each.text === part);
  const trail = { query, path: part === 'Add' ? ['stages'] : span.path, choices: [] };
  for (const wanted of labels) {
    const menu = await chinook.call('reading', 'follow', trail, wanted.replace(/^=.*/, '').replace('/', ' '));
    const option = menu.options.find(({ label, group }) => [label, `${group}/${label}`].includes(wanted));
    const choice =
      wanted === 'Remove' ? menu.removal : wanted.startsWith('=') ? wanted.slice(1) : option?.choice;
    expect(choice, `${wanted} in ${menu.name}`).toBeDefined();
    trail.choices.push(choice);
  }
  return chinook.call('reading', 'follow', trail);
}

async function expectEdit(text: string, clicks: string, expected: string) {
  const [part, ...labels] = clicks.split(' > ');
  const print = (query) => printQuery(query, chinook.catalog);
  expect(print(await click(text, part, ...labels))).toBe(print(chinook.parse(expected)));
}

const total = 'Invoice; summarise sum(Total)';
const monthly = `${total} by period(month, InvoiceDate)`;
const byCountry = `${total} by BillingCountry`;
const inOslo = 'Invoice; keep BillingCity = "Oslo"';

describe('adding', () => {
  it.each([
    [total, 'Add > Grouping > invoice date > month', monthly],
    [total, 'Add > Grouping > Customer/country', `${total} by Customer.Country`],
    [inOslo, 'Add > Grouping > total > ranges', `${inOslo}; summarise count(Invoice) by bins(Total)`],
    [total, 'Add > Filter > billing city > =Oslo', `${inOslo}; summarise sum(Total)`],
    [
      total,
      'Add > Filter > invoice date > =2023 q2',
      'Invoice; keep InvoiceDate in @2023-Q2; summarise sum(Total)',
    ],
    [
      `${byCountry}; top 3 #1 up`,
      'Add > Filter > sum of invoice total > is over > =1,000',
      `${byCountry}; keep #1 > 1000; top 3 #1 up`,
    ],
    [total, 'Add > Rate > Invoice/total > is at least > =10', `${total}, rate(count(Invoice), Total >= 10)`],
    [
      monthly,
      'Add > Comparison > With a year before/percentage change',
      `${monthly}; derive change(#1, 1 year, percent)`,
    ],
    [
      total,
      'Add > Comparison > invoice date',
      `${total} by period(year, InvoiceDate); derive change(#1, percent)`,
    ],
    [
      `${byCountry}; top 3 #1 down`,
      'Add > Calculation > percentage share',
      `${byCountry}; derive share(#1); top 3 #1 down`,
    ],
    [
      `${byCountry}; derive share(#1); sort #2 down`,
      'Add > Figure > number of invoices',
      `${total}, count(Invoice) by BillingCountry; derive share(#1); sort #3 down`,
    ],
    [
      'Track; show Name',
      'Add > Top > 5 > milliseconds',
      'Track; top 5 Milliseconds down; show Name, Milliseconds',
    ],
    [
      `${total} by Customer; summarise avg(#1)`,
      'Add > Grouping > billing country',
      `${total} by Customer, BillingCountry; summarise avg(#1) by BillingCountry`,
    ],
    [
      byCountry,
      'Add > Summary of these rows > median > sum of invoice total',
      `${byCountry}; summarise median(#1)`,
    ],
  ])('%s: %s', expectEdit);
});

describe('changing keeps what it does not touch', () => {
  it.each([
    ['Track; keep Composer = "U2"', 'composer > Artist/name', 'Track; keep Artist.Name = "U2"'],
    ['Track; keep Composer <> "U2"', 'composer > Genre/name > Rock', 'Track; keep Genre.Name <> "Rock"'],
    ['Track; keep Bytes > 300000', 'bytes > milliseconds', 'Track; keep Milliseconds > 300000'],
    [
      'Track; keep Bytes > 300000',
      'is over > is from > =400000',
      'Track; keep Bytes between 300000 and 400000',
    ],
    [inOslo, 'is > starts with', 'Invoice; keep BillingCity starts "Oslo"'],
    [inOslo, 'is > one more value > =Paris', 'Invoice; keep BillingCity in ("Oslo", "Paris")'],
    ['Track; keep TrackId = 1', '1 > =9007199254740993', 'Track; keep TrackId = 9007199254740993'],
    [
      `${byCountry}; top 3 #1 down`,
      'sum of > average',
      'Invoice; summarise avg(Total) by BillingCountry; top 3 #1 down',
    ],
    [total, 'sum of > per > Customer/customer', 'Invoice; summarise sum(Total) / count(Customer)'],
    [
      `${monthly}; derive change(#1, 1 year, percent); sort period(month, InvoiceDate) down`,
      'percentage change > change',
      `${monthly}; derive change(#1, 1 year, amount); sort period(month, InvoiceDate) down`,
    ],
    [
      `${monthly}; derive running(#1)`,
      'month > quarter',
      `${total} by period(quarter, InvoiceDate); derive running(#1)`,
    ],
    [`${monthly}; derive change(#1, percent)`, 'month > billing country', byCountry],
    [
      `${total} by Customer; top 1 #1 down; show Customer.Email`,
      'customer > billing city',
      `${total} by BillingCity; top 1 #1 down; show BillingCity`,
    ],
    [
      'Customer; keep has(Invoice)',
      'some > only those where > total > is over > =20',
      'Customer; keep has(Invoice, Total > 20)',
    ],
    ['Invoice; summarise count(Invoice)', 'invoices > Track/track', 'Track; summarise count(Track)'],
  ])('%s: %s', expectEdit);
});

describe('dropping takes along only what depended on it', () => {
  it.each([
    [`${inOslo} and Total > 5`, '“Oslo” > Remove', 'Invoice; keep Total > 5'],
    ['Invoice; keep BillingCity in ("Oslo", "Paris")', '“Paris” > Remove', inOslo],
    [`${byCountry}; derive share(#1); top 3 #1 down`, 'billing country > Remove', total],
    [`${byCountry}; top 3 #1 down`, '3 > Remove', `${byCountry}; sort #1 down`],
    [
      'Invoice; summarise count(Invoice), sum(Total) by BillingCountry; derive share(#1); derive rank(#2 down); sort #4 up',
      'number of > Remove',
      `${byCountry}; derive rank(#1 down); sort #2 up`,
    ],
    ['Invoice; summarise sum(Total) where BillingCity = "Oslo"', 'is > Remove', total],
    [`${total} / count(Customer)`, 'per > Remove', total],
    [`${total} / count(Customer)`, 'customer > Remove', total],
    [
      `${total} / max(Total) by BillingCountry; top 3 #1 down`,
      'divided by > Remove',
      `${byCountry}; top 3 #1 down`,
    ],
    [`${total}, count(Invoice); derive #1 / #2`, 'divided by > Remove', `${total}, count(Invoice)`],
    [
      `Invoice; keep InvoiceDate in @2023; summarise sum(Total); derive change(#1, percent)`,
      '2023 > Remove',
      total,
    ],
  ])('%s: %s', expectEdit);
});

describe('what a comparison says once is changed on both sides', () => {
  const compared = (measure: string, years = [2023, 2022], also = '') =>
    `Invoice; summarise ${years.map((year) => `${measure} where InvoiceDate in @${year}${also}`).join(', ')}`;
  const sums = compared('sum(Total)');
  it.each([
    [`${sums}; derive #1 - #2`, 'sum of > average', `${compared('avg(Total)')}; derive #1 - #2`],
    [sums, '2022 > =2021', compared('sum(Total)', [2023, 2021])],
    [sums, '2023 > Remove', compared('sum(Total)', [2022])],
    [`${sums}; derive #1 - #2`, 'is in > Remove', total],
    [`${sums}; derive #1 - #2`, 'change > percentage change', `${sums}; derive growth(#1, #2)`],
    [`${sums}; derive #1 - #2`, 'change > ratio', `${sums}; derive #1 / #2`],
    [
      compared('sum(Total)', undefined, ' and Total > 5'),
      '5 > =9',
      compared('sum(Total)', undefined, ' and Total > 9'),
    ],
    [compared('sum(Total)', undefined, ' and Total > 5'), '5 > Remove', sums],
  ])('%s: %s', expectEdit);
});

it('says what is wrong with a typed value', async () => {
  await expect(click('Invoice; keep Total > 5', '5', '=five')).rejects.toThrow('"five" is no number');
  await expect(click('Invoice; keep InvoiceDate in @2023', '2023', '=2023-02-31')).rejects.toThrow(
    'no period',
  );
  await expect(click('Track; top 5 Bytes down', '5', '=0')).rejects.toThrow('above 0');
});

it('searches all stored values, and takes a wildcard as text', async () => {
  const query = chinook.parse('Track; keep Name = "Intro"');
  const trail = { query, path: ['stages', 0, 'test', 'right'], choices: [] };
  const { options } = await chinook.call('reading', 'follow', trail, '%');
  expect(options.map(({ label }) => label)).toEqual(['.07%', '100% HardCore']);
});

it('gives, after any clicks, a Query in normal form that is stored whole and runs', async () => {
  const starts = [monthly, `${byCountry}; top 3 #1 down`, inOslo, `${total} by Customer; summarise avg(#1)`];
  const picks = fc.infiniteStream(fc.noBias(fc.nat()));
  let edits = 0;
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...starts), picks, async (start, stream) => {
      const pick = (items) => items[stream.next().value % items.length];
      let query = chinook.parse(start);
      for (let edit = 0; edit < 4; edit++) {
        const paths = say(query, chinook.catalog).flatMap(({ path }) => (path ? [path] : []));
        const trail = { query, path: pick([pick(paths), pick(paths), ['stages']]), choices: [] };
        let step = await chinook.call('reading', 'follow', trail);
        while (!step.kind) {
          const choices = step.options.slice(0, 16).map(({ choice }) => choice);
          expect(choices.length > 0 || step.hint || step.removal).toBeTruthy();
          trail.choices.push(pick([...choices, ...(step.removal ? [step.removal] : [])]) ?? '2');
          step = await chinook.call('reading', 'follow', trail);
        }
        query = step;
        edits++;
        expect(normalise(query, chinook.catalog)).toEqual(query);
        expect(querySchema.parse(query)).toEqual(query);
      }
      const { answer, sentence } = await chinook.call('answers', 'run', { query }, false);
      expect(answer.status, answer.reason).not.toBe('error');
      expect(sentence.map(({ text }) => text).join('')).not.toMatch(/undefined|\[object| {2}/);
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 20), endOnFailure: true },
  );
  expect(edits).toBeGreaterThan(0);
});
