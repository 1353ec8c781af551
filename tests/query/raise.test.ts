import { beforeAll, expect, test } from 'vitest';
import { createContext } from '../../src/engine/context.ts';
import type { Dataset } from '../../src/engine/dataset.ts';
import { printQuery } from '../../src/engine/query/notation/print.ts';
import { withQuery } from '../../src/engine/raised.ts';
import { CHINOOK, NOW, openFixture } from '../support/datasets.ts';
import { examined } from '../support/examined.ts';

let chinook: Dataset;
beforeAll(async () => {
  chinook = await openFixture(CHINOOK);
});

async function raised(sql: string) {
  const { query } = await withQuery(await examined(chinook, sql), createContext(chinook, { now: NOW }));
  return query && printQuery(query, chinook.catalog);
}

const monthly = `SELECT strftime('%Y-%m', InvoiceDate) AS month, SUM(Total) AS sales FROM Invoice GROUP BY 1`;
const spending = 'SELECT CustomerId, SUM(Total) AS spent FROM Invoice GROUP BY CustomerId';

test.each([
  [
    'two summaries',
    `WITH s AS (${spending}) SELECT AVG(spent) FROM s`,
    'Invoice; summarise sum(Total) by CustomerId; summarise avg(#1)',
  ],
  [
    'a summary joined for names',
    `WITH s AS (${spending}) SELECT c.LastName, spent FROM s JOIN Customer c USING (CustomerId) WHERE spent > 45`,
    'Invoice; summarise sum(Total) by Customer; keep #1 > 45; show Customer.LastName, #1',
  ],
  [
    'a summary grouped by a lookup',
    `WITH s AS (${spending}) SELECT Country, AVG(spent) FROM s JOIN Customer USING (CustomerId) GROUP BY 1`,
    'Invoice; summarise sum(Total) by Customer; summarise avg(#1) by Customer.Country',
  ],
  [
    'summaries side by side',
    `WITH sold AS (SELECT TrackId, SUM(Quantity) AS n FROM InvoiceLine GROUP BY 1), listed AS (SELECT TrackId, COUNT(*) AS n FROM PlaylistTrack GROUP BY 1) SELECT Name, COALESCE(sold.n, 0), COALESCE(listed.n, 0) FROM Track t LEFT JOIN sold ON sold.TrackId = t.TrackId LEFT JOIN listed ON listed.TrackId = t.TrackId`,
    'Track; summarise sum(Quantity), count(PlaylistTrack) by Track; show Name, #1, #2',
  ],
  [
    'groups against their average',
    `WITH s AS (${spending}) SELECT CustomerId FROM s WHERE spent > (SELECT AVG(spent) FROM s)`,
    'Invoice; summarise sum(Total) by CustomerId; keep #1 > one(Invoice; summarise sum(Total) by CustomerId; summarise avg(#1)); show CustomerId',
  ],
  [
    'a distribution',
    'SELECT n, COUNT(*) FROM (SELECT COUNT(*) AS n FROM Album GROUP BY ArtistId) GROUP BY n ORDER BY n',
    'Album; summarise count(Album) by ArtistId; summarise count() by #1',
  ],
  [
    'a count of different rows',
    'SELECT COUNT(*) FROM (SELECT DISTINCT BillingCountry, BillingCity FROM Invoice)',
    'Invoice; summarise count(Invoice) by BillingCountry, BillingCity; summarise count()',
  ],
  [
    'conditional sums',
    `SELECT SUM(CASE WHEN strftime('%Y', InvoiceDate) = '2023' THEN Total ELSE 0 END), COUNT(CASE WHEN Total > 10 THEN 1 END) FROM Invoice`,
    'Invoice; summarise sum(Total) where InvoiceDate in @2023, count(Invoice) where Total > 10',
  ],
  [
    'a rounded rate',
    'SELECT BillingCountry, ROUND(100.0 * SUM(CASE WHEN Total > 10 THEN 1 ELSE 0 END) / COUNT(*), 1) FROM Invoice GROUP BY 1',
    'Invoice; summarise rate(count(Invoice), Total > 10) by BillingCountry',
  ],
  [
    'a rate as a mean',
    'SELECT AVG(CASE WHEN Total > 10 THEN 1.0 ELSE 0 END) * 100 FROM Invoice',
    'Invoice; summarise rate(count(Invoice), Total > 10)',
  ],
  [
    'a share by window',
    'SELECT BillingCountry, 100.0 * SUM(Total) / SUM(SUM(Total)) OVER () FROM Invoice GROUP BY 1 ORDER BY 2 DESC LIMIT 3',
    'Invoice; summarise sum(Total) by BillingCountry; derive share(#1); top 3 #2 down; show BillingCountry, #2',
  ],
  [
    'a share by subquery',
    'SELECT BillingCountry, SUM(Total) * 100.0 / (SELECT SUM(Total) FROM Invoice) FROM Invoice GROUP BY 1',
    'Invoice; summarise sum(Total) by BillingCountry; derive share(#1); show BillingCountry, #2',
  ],
  [
    'a share by a named total',
    'WITH t AS (SELECT SUM(Total) AS whole FROM Invoice) SELECT BillingCountry, 100.0 * SUM(Total) / whole FROM Invoice, t GROUP BY 1',
    'Invoice; summarise sum(Total) by BillingCountry; derive share(#1); show BillingCountry, #2',
  ],
  [
    'a running total',
    `WITH m AS (${monthly}) SELECT month, sales, SUM(sales) OVER (ORDER BY month) FROM m`,
    'Invoice; summarise sum(Total) by period(month, InvoiceDate); derive running(#1)',
  ],
  [
    'a rolling mean',
    `WITH m AS (${monthly}) SELECT month, sales, AVG(sales) OVER (ORDER BY month ROWS 2 PRECEDING) FROM m`,
    'Invoice; summarise sum(Total) by period(month, InvoiceDate); derive rolling(avg, #1, 3)',
  ],
  [
    'growth',
    `WITH m AS (${monthly}), p AS (SELECT *, LAG(sales) OVER (ORDER BY month) AS was FROM m) SELECT month, sales, ROUND((sales - was) / NULLIF(was, 0) * 100, 2) FROM p`,
    'Invoice; summarise sum(Total) by period(month, InvoiceDate); derive change(#1, percent)',
  ],
  [
    'change on a year before',
    `WITH m AS (${monthly}) SELECT month, sales, sales - LAG(sales, 12) OVER (ORDER BY month) FROM m`,
    'Invoice; summarise sum(Total) by period(month, InvoiceDate); derive change(#1, 1 year, amount)',
  ],
  [
    'the first of each group',
    'SELECT Name, MediaTypeId FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY MediaTypeId ORDER BY Milliseconds DESC, TrackId) AS n FROM Track) WHERE n <= 2',
    'Track; top 2 Milliseconds down, TrackId up within MediaTypeId; show Name, MediaTypeId',
  ],
  [
    'labelled ranges',
    `SELECT CASE WHEN Total < 5 THEN 'small' WHEN Total < 10 THEN 'medium' ELSE 'large' END AS size, COUNT(*) FROM Invoice GROUP BY size`,
    'Invoice; summarise count(Invoice) by bins(Total, 5, 10)',
  ],
  [
    'steps',
    'SELECT CAST(Total / 5 AS INTEGER) * 5, COUNT(*) FROM Invoice GROUP BY 1',
    'Invoice; summarise count(Invoice) by bins(Total, 5)',
  ],
  [
    'months of any year',
    `SELECT strftime('%m', InvoiceDate), COUNT(*) FROM Invoice WHERE InvoiceDate LIKE '2022%' GROUP BY 1`,
    'Invoice; keep InvoiceDate in @2022; summarise count(Invoice) by cycle(month, InvoiceDate)',
  ],
  [
    'last month',
    `SELECT SUM(Total) FROM Invoice WHERE InvoiceDate >= date('now', 'start of month', '-1 month') AND InvoiceDate < date('now', 'start of month')`,
    'Invoice; keep InvoiceDate in @month(-1, 0); summarise sum(Total)',
  ],
  [
    'a duration',
    'SELECT AVG(julianday(HireDate) - julianday(BirthDate)) FROM Employee',
    'Employee; summarise avg(duration(day, BirthDate, HireDate))',
  ],
  [
    'NOT EXISTS',
    'SELECT Name FROM Artist a WHERE NOT EXISTS (SELECT 1 FROM Album b WHERE b.ArtistId = a.ArtistId)',
    'Artist; keep not has(Album); show Name',
  ],
  [
    'a join that finds nothing',
    'SELECT Name FROM Artist a LEFT JOIN Album b ON b.ArtistId = a.ArtistId WHERE b.AlbumId IS NULL',
    'Artist; keep not has(Album); show Name',
  ],
  [
    'counts with zeros',
    'SELECT Name, COUNT(b.AlbumId) FROM Artist a LEFT JOIN Album b ON b.ArtistId = a.ArtistId GROUP BY a.ArtistId',
    'Artist; summarise count(Album) by Artist; show Name, #1',
  ],
  [
    'rows against their group',
    'SELECT InvoiceId FROM Invoice i WHERE Total > (SELECT AVG(Total) FROM Invoice j WHERE j.BillingCountry = i.BillingCountry)',
    'Invoice; keep Total > overall(avg(Total) within BillingCountry); show InvoiceId',
  ],
  [
    'rows beside their group',
    'WITH a AS (SELECT BillingCountry, AVG(Total) AS mean FROM Invoice GROUP BY 1) SELECT InvoiceId FROM Invoice JOIN a USING (BillingCountry) WHERE Total > mean',
    'Invoice; keep Total > overall(avg(Total) within BillingCountry); show InvoiceId',
  ],
])('SQL for %s is raised', async (_, sql, notation) => {
  expect(await raised(sql)).toBe(notation);
});

test.each([
  ['a join by no key', 'SELECT COUNT(*) FROM Customer c JOIN Employee e ON c.City = e.City'],
  [
    'a look back that the filter cuts',
    `SELECT month, LAG(sales) OVER (ORDER BY month) FROM (${monthly.replace('GROUP', "WHERE InvoiceDate >= '2023-01-01' GROUP")})`,
  ],
  [
    'rounding that makes the groups',
    'SELECT ROUND(Milliseconds / 60000.0, 1), COUNT(*) FROM Track GROUP BY 1',
  ],
  ['a function that it lacks', 'SELECT upper(Name) FROM Genre'],
])('SQL with %s, which no Query says, stays SQL', async (_, sql) => {
  expect(await raised(sql)).toBeUndefined();
});
