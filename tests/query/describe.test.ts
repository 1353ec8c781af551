import { beforeAll, expect, it } from 'vitest';
import { describe, readingOf } from '../../src/engine/query/describe/describe.ts';
import { differences } from '../../src/engine/query/describe/differences.ts';
import { normalise } from '../../src/engine/query/normal.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { partAt } from '../../src/engine/sql/plan/walk.ts';
import { CHINOOK, openFixture } from '../support/datasets.ts';

let catalog;
beforeAll(async () => void (catalog = (await openFixture(CHINOOK)).catalog));
const parsed = (text: string) => normalise(parseQuery(text, catalog), catalog);

it.each([
  [
    'Customer; keep Country = "Canada"; summarise count(Customer)',
    'The number of customers where country is “Canada”.',
  ],
  [
    'Track; keep Artist.Name = "U2" and Milliseconds > 300000',
    'Tracks where artist name is “U2” and milliseconds is over 300,000.',
  ],
  [
    'Track; top 2 Milliseconds down within MediaType; show Name, Milliseconds',
    'The name and milliseconds of tracks, keeping the 2 with the highest milliseconds in each media type.',
  ],
  [
    'Customer; keep not has(Invoice, InvoiceDate in @2025); show Customer, Email',
    'Customers that have no invoices (where invoice date is in 2025), showing email.',
  ],
  [
    'Customer; keep Country in ("USA", "Canada") or not empty(Company); show distinct City',
    'Each different city of customers where country is “USA” or “Canada” or company is not empty.',
  ],
  [
    'Track; keep Name contains "love" and not Composer starts "A"; sort Name up',
    'Tracks where name contains “love” and composer does not start with “A”, sorted by name (A first).',
  ],
  [
    'Track; keep Milliseconds > overall(avg(Milliseconds) within Genre)',
    'Tracks where milliseconds is over the average milliseconds for the same genre.',
  ],
  [
    'Employee; keep ReportsTo->Employee.LastName = "Adams"; show FirstName',
    'The first name of employees where reports to’s last name is “Adams”.',
  ],
  [
    'Invoice; summarise sum(Total) by BillingCountry; top 5 #1 down',
    'The sum of invoice total for each billing country, keeping the 5 with the highest sum of invoice total.',
  ],
  [
    'Invoice; summarise sum(Total) / count(Customer) by BillingCountry; sort #1 down',
    'The sum of invoice total per customer for each billing country, sorted by sum of invoice total per customer (highest first).',
  ],
  [
    'Invoice; summarise rate(count(Invoice), Total >= 10) by period(quarter, InvoiceDate)',
    'The percentage of invoices where invoice total is at least 10 for each quarter of invoice date.',
  ],
  [
    'Invoice; summarise sum(Total) where InvoiceDate in @2023, sum(Total) where InvoiceDate in @2022; derive #1 - #2',
    'The sum of invoice total where invoice date is in 2023 versus 2022, with the change from 2022 to 2023.',
  ],
  [
    'Invoice; summarise count(Invoice) where InvoiceDate in @year(0, 1), count(Invoice) where InvoiceDate in @year(-1, 0) by BillingCountry; derive #1 - #2; top 3 #3 down',
    'The number of invoices for each billing country, where invoice date is this year versus last year, with the change from last year to this year, keeping the 3 with the highest change from last year to this year.',
  ],
  [
    'Customer; summarise count(Customer) where Country = "USA", count(Customer) where Country = "Canada"; derive #1 - #2',
    'The number of customers where country is “USA” versus “Canada”, with the difference (“USA” minus “Canada”).',
  ],
  [
    'Customer; summarise count(Customer) where Country = "USA", count(Customer) where City = "Paris"; derive #1 / #2',
    'The number of customers (where country is “USA”) and the number of customers (where city is “Paris”), with the first figure divided by the second figure.',
  ],
  [
    'Invoice; summarise sum(Total) by period(month, InvoiceDate); derive change(#1, 1 year, percent)',
    'The sum of invoice total for each month of invoice date, with the percentage change in sum of invoice total from a year before.',
  ],
  [
    'Invoice; keep InvoiceDate in @year(-1, 0); summarise sum(Total); derive previous(#1)',
    'The sum of invoice total, where invoice date is last year, with the earlier value of sum of invoice total from the period before.',
  ],
  [
    'Invoice; keep InvoiceDate in @moving day(-30, 0); summarise count(Invoice) by period(day, InvoiceDate); derive running(#1); derive rolling(avg, #1, 7)',
    'The number of invoices for each day of invoice date, where invoice date is in the 30 days up to now, with the running total of the number of invoices and the rolling average of the number of invoices over 7 days (each day is taken whole).',
  ],
  [
    'Invoice; keep cycle(weekday, InvoiceDate) in (0, 6); summarise percentile(Total, 90), median(Total)',
    'The 90th percentile of invoice total and the median invoice total, where weekday of invoice date is Sunday or Saturday.',
  ],
  [
    'Invoice; summarise count(Invoice) by bins(Total, 5); derive share(#1)',
    'The number of invoices for each range of total in steps of 5, with the percentage share of the number of invoices.',
  ],
  [
    'Invoice; summarise sum(Total) by Customer; keep #1 > 45; summarise count()',
    'The sum of invoice total for each customer, keeping those where sum of invoice total is over 45; then, of those, the count.',
  ],
  [
    'Invoice; summarise min(InvoiceDate) by Customer; summarise count() by period(year, #1)',
    'The earliest invoice date for each customer; then, of those, the count for each year of earliest invoice date.',
  ],
  [
    'Invoice; summarise sum(Total) by Customer; summarise avg(#1)',
    'The sum of invoice total for each customer; then, of those, the average of the sum of invoice total.',
  ],
  [
    'Artist; summarise count(Album) by Artist; derive rank(#1 down)',
    'The number of albums for each artist, with the rank from the highest number of albums (those with none are included).',
  ],
  [
    'Employee; summarise avg(duration(year, BirthDate, HireDate)) by Title',
    'The average years from birth date to hire date for each employee title.',
  ],
  [
    'InvoiceLine; summarise sum(UnitPrice * Quantity) by Genre; top 1 #1 down; show Genre.Name',
    'The total (invoice line unit price times quantity) for each genre, keeping the 1 with the highest figure, showing genre name.',
  ],
  [
    'Customer; show City except Employee; show City',
    'The city of customers, except for the city of employees.',
  ],
])('%s', (text, reading) => {
  expect(readingOf(parsed(text), catalog)).toBe(reading);
});

const byCity = 'Invoice; summarise sum(Total) by BillingCity';
it.each<Record<string, string>>([
  { 'the 10 highest': `${byCity}; top 10 #1 down`, 'only the highest': `${byCity}; top 1 #1 down` },
  { 'only the lowest': `${byCity}; top 1 #1 up`, 'all of them': byCity },
  {
    'a list of tracks': 'Track; keep Bytes > 5',
    'the number of tracks': 'Track; keep Bytes > 5; summarise count(Track)',
  },
  { 'only where bytes is over 5': 'Track; keep Bytes > 5', 'not only where bytes is over 5': 'Track' },
  {
    'the sum of invoice total, the 3 highest': `${byCity}; top 3 #1 down`,
    'the number of invoices, the 3 highest':
      'Invoice; summarise count(Invoice) by BillingCity; top 3 #1 down',
    'the sum of invoice total': byCity,
  },
])('tells readings apart: %j', (readings) => {
  expect(differences(Object.values(readings).map(parsed), catalog)).toEqual(Object.keys(readings));
});

it('tags each part with the way to its node', () => {
  const query = parsed(
    'Invoice; keep BillingCity = "Oslo"; summarise avg(Total) by period(year, InvoiceDate)',
  );
  const tagged = describe(query, catalog).filter(({ path }) => path);
  expect(tagged.map(({ text, path }) => [text, partAt(query, path).kind])).toEqual([
    ['average', 'aggregate'],
    ['invoice total', 'column'],
    ['year', 'period'],
    ['invoice date', 'column'],
    ['billing city', 'column'],
    ['is', 'compare'],
    ['“Oslo”', 'literal'],
  ]);
});
