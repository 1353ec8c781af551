import { beforeAll, describe, expect, it } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import { followUp } from '../../src/engine/follow-up/follow-up.ts';
import { CHINOOK, NOW, openFixture } from '../support/datasets.ts';
import { comparable, expectedRows, planOf } from '../support/plans.ts';

let dataset;
beforeAll(async () => {
  dataset = await openFixture(CHINOOK);
});

async function follow(sql, ...questions) {
  let answer;
  let plan = await planOf(sql, dataset);
  for (const question of questions) {
    answer = await followUp(question, plan, createContext(dataset, { now: NOW, fixes: false }));
    plan = answer?.plan;
  }
  return answer;
}

const sales = (where = '1', rest = '', figure = 'SUM(Total)') =>
  `SELECT BillingCountry, ${figure} FROM Invoice WHERE ${where} GROUP BY 1 ${rest}`;
const byTime = (format, where = '1') =>
  `SELECT strftime('${format}', InvoiceDate), SUM(Total) FROM Invoice WHERE ${where} GROUP BY 1 ORDER BY 1`;
const people = (where, columns = 'FirstName, LastName') => `SELECT ${columns} FROM Customer WHERE ${where}`;
const inYear = (year) => `InvoiceDate >= '${year}-01-01' AND InvoiceDate < '${year + 1}-01-01'`;
const brazil = "Country = 'Brazil'";
const topFive = sales('1', 'ORDER BY 2 DESC LIMIT 5');
const tracks = (genre, more = '1') =>
  `SELECT COUNT(*) FROM Track JOIN Genre USING (GenreId) WHERE Genre.Name = '${genre}' AND ${more}`;
const byLength = (rest) => `SELECT Name, Milliseconds FROM Track ORDER BY Milliseconds ${rest}`;
const byGenre =
  'SELECT Genre.Name, COUNT(*) FROM Genre JOIN Track USING (GenreId) GROUP BY Genre.GenreId, Genre.Name';

describe('a sure follow-up', () => {
  it.each([
    ['only 2024', sales(), sales(inYear(2024))],
    ['and in 2022?', sales(inYear(2024)), sales(inYear(2022))],
    ['2022', sales(inYear(2024)), sales(inYear(2022))],
    ['what about last year', sales(inYear(2021)), sales(inYear(2023))],
    ['since March 2024', sales(), sales("InvoiceDate >= '2024-03-01'")],
    ['between 2021 and 2022', sales(), sales("InvoiceDate < '2023-01-01'")],
    ['excluding 2021', sales(), sales("InvoiceDate >= '2022-01-01'")],
    ['only in March', sales(), sales("strftime('%m', InvoiceDate) = '03'")],
    [
      'what about April',
      sales("InvoiceDate >= '2024-03-01' AND InvoiceDate < '2024-04-01'"),
      sales("InvoiceDate LIKE '2024-04%'"),
    ],
    ['all years', sales(inYear(2024)), sales()],
    ['by month instead', byTime('%Y'), byTime('%Y-%m')],
    ['monthly', sales(), byTime('%Y-%m')],
    ['by year', `SELECT SUM(Total) FROM Invoice`, byTime('%Y')],
    ['by country instead', byTime('%Y'), sales()],
    [
      'break it down by year',
      sales(),
      "SELECT BillingCountry, strftime('%Y', InvoiceDate), SUM(Total) FROM Invoice GROUP BY 1, 2",
    ],
    [
      'by media type instead',
      byGenre,
      'SELECT m.Name, COUNT(*) FROM Track JOIN MediaType m USING (MediaTypeId) GROUP BY 1',
    ],
    ['by city', people(brazil), `${people(brazil, 'City, COUNT(*)')} GROUP BY 1`],
    ['top 5', sales(), topFive],
    ['just the top five countries', sales(), topFive],
    ['top 3', topFive, sales('1', 'ORDER BY 2 DESC LIMIT 3')],
    ['bottom 2', byTime('%Y'), byTime('%Y').replace('ORDER BY 1', 'ORDER BY 2 LIMIT 2')],
    ['show all', topFive, sales()],
    ['what about Canada?', people(brazil), people("Country = 'Canada'")],
    ['Canada or France', people(brazil), people("Country IN ('Canada', 'France')")],
    ['also Canada', people(brazil), people("Country IN ('Canada', 'Brazil')")],
    ['without the USA', sales(), sales("BillingCountry <> 'USA'")],
    ['only customers in Paris', people('1'), people("City = 'Paris'")],
    ['how many of those are in Brasília?', people(brazil), people("City = 'Brasília'", 'COUNT(*)')],
    ['how many of them?', sales(), 'SELECT COUNT(DISTINCT BillingCountry) FROM Invoice'],
    ['only those with no company', people(brazil), people(`${brazil} AND Company IS NULL`)],
    ['remove the filter', people(brazil), people('1')],
    ['and blues?', tracks('Jazz'), tracks('Blues')],
    ['only longer than 5 minutes', tracks('Jazz'), tracks('Jazz', 'Milliseconds > 300000')],
    ['only over 100', sales(), sales('1', 'HAVING SUM(Total) > 100')],
    ['what about 200', sales('1', 'HAVING SUM(Total) > 100'), sales('1', 'HAVING SUM(Total) > 200')],
    ['sort by last name descending', people(brazil), `${people(brazil)} ORDER BY LastName DESC`],
    ['sort alphabetically', topFive, `SELECT * FROM (${topFive}) ORDER BY 1`],
    ['reverse the order', byTime('%Y'), `${byTime('%Y')} DESC`],
    ['average instead', sales(), sales('1', '', 'AVG(Total)')],
    ['the count instead', sales(), sales('1', '', 'COUNT(*)')],
    ['also the average', sales(), sales('1', '', 'SUM(Total), AVG(Total)')],
    ['also show their email and city', people(brazil), people(brazil, 'FirstName, LastName, Email, City')],
    ['just the last names', people(brazil), people(brazil, 'LastName')],
    ['hide the first name', people(brazil), people(brazil, 'LastName')],
    ['no, Canada', people(brazil), people("Country = 'Canada'")],
    [
      'Canada vs Brazil',
      people(brazil, 'COUNT(*)'),
      `${people("Country IN ('Canada', 'Brazil')", 'Country, COUNT(*)')} GROUP BY 1`,
    ],
    ['list them', people(brazil, 'COUNT(*)'), people(brazil, '*')],
    ['only last names starting with R', people(brazil), people(`${brazil} AND LastName LIKE 'R%'`)],
    ['and the total?', sales(), 'SELECT SUM(Total) FROM Invoice'],
    [
      'what is their average?',
      topFive,
      `SELECT AVG(sold) FROM (${topFive.replace('SUM(Total)', 'SUM(Total) AS sold')})`,
    ],
    [
      'as a percentage',
      sales(),
      sales('1', '', 'SUM(Total), 100 * SUM(Total) / (SELECT SUM(Total) FROM Invoice)'),
    ],
    ['next 2', topFive, sales('1', 'ORDER BY 2 DESC LIMIT 2 OFFSET 5')],
    ['the 2 shortest instead', byLength('DESC LIMIT 5'), byLength('LIMIT 2')],
    [
      'the oldest instead',
      'SELECT LastName, HireDate FROM Employee ORDER BY 2 DESC LIMIT 1',
      'SELECT LastName, HireDate, BirthDate FROM Employee ORDER BY 3 LIMIT 1',
    ],
    ['only 2023, top 3', sales(), sales(inYear(2023), 'ORDER BY 2 DESC LIMIT 3')],
    ['فقط 2024', sales(), sales(inYear(2024))],
  ])('%s', async (question, before, after) => {
    const answer = await follow(before, question);
    expect({ status: answer?.status, reason: answer?.reason }).toEqual({ status: 'answered', reason: null });
    expect(comparable(answer.rows, after)).toEqual(await expectedRows(after, dataset));
  });

  it('builds on the one before', async () => {
    const answer = await follow(sales(), 'only Canada', 'by year instead', 'what about France?');
    const sql = byTime('%Y', "BillingCountry = 'France'");
    expect(comparable(answer.rows, sql)).toEqual(await expectedRows(sql, dataset));
  });

  it('repeats no row for a value in a table of which each row has many', async () => {
    const answer = await follow('SELECT COUNT(*) FROM Invoice', 'only those with Jazz');
    const sql =
      'SELECT COUNT(DISTINCT InvoiceId) FROM InvoiceLine JOIN Track USING (TrackId) WHERE GenreId = 2';
    expect(comparable(answer.rows, sql)).toEqual(await expectedRows(sql, dataset));
  });
});

it.each([
  'how many albums are there?',
  'top 5 artists by number of albums',
  'tracks by genre',
  'jazz tracks',
  'customers in Canada',
  'average unit price',
  'for each artist, the number of albums',
  'in 2023, which customer spent the most?',
  'artists and the titles of those with albums',
  'employees in the same city as Andrew',
  'and which artist has the most albums?',
  'delete the invoices from 2021',
  'who is Andrew Adams?',
  'tell me about Metallica',
  'how many rows are there?',
  'why?',
  'hello',
])('leaves "%s" to the planners', async (question) => {
  expect(await follow(sales(), question)).toBeUndefined();
});

it.each([
  ['only profitable ones in 2024', sales(), /leaves out "profitable"/],
  ['what about Paris?', people(brazil), /took the place/],
  ['only Jazz', sales(), /Whole rows/],
  ['which of those are in Europe or Canada', topFive, /Europe/],
  ['top 3', people(brazil), /Nothing says/],
])('is unsure of "%s"', async (question, before, reason) => {
  expect(await follow(before, question)).toMatchObject({
    status: 'uncertain',
    reason: expect.stringMatching(reason),
  });
});

it.each([
  ['what about Narnia?', people(brazil), /Narnia/],
  ['by genre instead', sales(), /more than one "genre"/],
  ['only 2024', 'SELECT Name FROM Artist', /no date/],
  ['only Canada', `${people(brazil)} UNION ${people('1')}`, /combines two queries/],
])('refuses "%s", and says why', async (question, before, reason) => {
  expect(await follow(before, question)).toMatchObject({
    status: 'refused',
    reason: expect.stringMatching(reason),
  });
});

it('offers the other column that a value could be in', async () => {
  const answer = await follow(
    'SELECT SUM(Quantity) FROM InvoiceLine JOIN Invoice USING (InvoiceId) JOIN Customer USING (CustomerId)',
    'only Canada',
  );
  expect(answer.status).toBe('uncertain');
  expect(
    [answer, ...answer.alternatives].map(({ reading }) => /billing country/.test(reading)).sort(),
  ).toEqual([false, true]);
});
