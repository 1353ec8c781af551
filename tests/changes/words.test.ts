import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { CHINOOK, SHOP } from '../support/datasets.ts';
import { openChangeable, openChangeableScript, rowsAfter } from './support.ts';

let shop, chinook;
beforeAll(async () => {
  shop = await openChangeable(SHOP);
  chinook = await openChangeable(CHINOOK);
});

/** The words must leave their table as the SQL does. */
async function expectSameAs(data, words: string, sql: string) {
  const prepared = await data.prepare(words);
  expect(prepared, prepared.reason).toMatchObject({ ok: true });
  const table = /^(?:UPDATE|DELETE FROM|INSERT INTO) (\w+)/.exec(sql)![1];
  const after = (change: string) => rowsAfter(data.bytes(), `${change}; SELECT * FROM ${table}`);
  expect(await after(prepared.change.displaySql)).toEqual(await after(sql));
}

describe('a change in plain words', () => {
  it.each([
    ['Please remove orders 2 and 9.', 'DELETE FROM orders WHERE id IN (2, 9)'],
    ['delete the cancelled orders from 2023', 'DELETE FROM orders WHERE id = 2'],
    ['delete orders of customer 2', 'DELETE FROM orders WHERE customer_id = 2'],
    ["delete Jonas Krüger's orders", 'DELETE FROM orders WHERE customer_id = 1'],
    ['delete customers with no orders', 'DELETE FROM customers WHERE id = 6'],
    ['delete all customers named Alex Reed', 'DELETE FROM customers WHERE id IN (3, 4)'],
    ['delete customers not in Germany', 'DELETE FROM customers WHERE id NOT IN (1, 6)'],
    ['delete from customers where country is Germany', 'DELETE FROM customers WHERE id IN (1, 6)'],
    ['delete products with price over 5 and under 100', 'DELETE FROM products WHERE id IN (4, 5)'],
    ['delete products whose name contains "Tea"', 'DELETE FROM products WHERE id IN (1, 2)'],
    ['delete orders with no status', 'DELETE FROM orders WHERE status IS NULL'],
    ['delete all customers but Germany', 'DELETE FROM customers WHERE id NOT IN (1, 6)'],
    ['delete all orders except 2 and 9', 'DELETE FROM orders WHERE id NOT IN (2, 9)'],
    ['delete all orders but 3', 'DELETE FROM orders WHERE id <> 3'],
    ['delete every product except for Stool', 'DELETE FROM products WHERE id <> 4'],
    ['delete customers in Germany or with id 3', 'DELETE FROM customers WHERE id IN (1, 3, 6)'],
    ['delete all payments', 'DELETE FROM payments'],
    [
      'set the price of Stool to $1,200.50 and weight to 3100',
      "UPDATE products SET price = 1200.5, weight = '3100' WHERE id = 4",
    ],
    ['set price to 7 for product 5', 'UPDATE products SET price = 7 WHERE id = 5'],
    ["change Maeve O'Dwyer's country to France", "UPDATE customers SET country = 'France' WHERE id = 2"],
    ['update products set price to 9 where category is Food', 'UPDATE products SET price = 9 WHERE id = 5'],
    ['change status from pending to shipped', "UPDATE orders SET status = 'SHIPPED' WHERE id = 5"],
    [
      'increase the price of drinks by 10%',
      'UPDATE products SET price = iif(id = 1, 3.3, 4.95) WHERE id < 3',
    ],
    ['reduce the salary of Bram Quill by 200', 'UPDATE employees SET salary = 4000 WHERE id = 4'],
    ["add 10% to Stool's price", 'UPDATE products SET price = round(price * 1.1, 6) WHERE id = 4'],
    ['subtract 200 from the salary of employee 4', 'UPDATE employees SET salary = 4000 WHERE id = 4'],
    ['remove Iced Tea from order 1', 'DELETE FROM order_items WHERE order_id = 1 AND product_id = 1'],
    ['delete orders from customer 2', 'DELETE FROM orders WHERE customer_id = 2'],
    [
      'rename the product Stool to "Bar Stool for Two"',
      "UPDATE products SET name = 'Bar Stool for Two' WHERE id = 4",
    ],
    ['mark order 5 as shipped', "UPDATE orders SET status = 'SHIPPED' WHERE id = 5"],
    ['clear the segment of customer 1', 'UPDATE customers SET segment = NULL WHERE id = 1'],
    ['set the segment of customer 1 to "none"', "UPDATE customers SET segment = 'none' WHERE id = 1"],
    ['set the manager of Bram Quill to Odile Marsh', 'UPDATE employees SET manager_id = 1 WHERE id = 4'],
    [
      'set the card number of customer 2 to 9007199254740995',
      'UPDATE customers SET card_number = 9007199254740995 WHERE id = 2',
    ],
    [
      'set ordered at of order 3 to 5 March 2024',
      "UPDATE orders SET ordered_at = '2024-03-05 00:00:00' WHERE id = 3",
    ],
    [
      'add a product called Mug with price 7.5 and category drinks',
      "INSERT INTO products VALUES (7, 'Mug', 'Drinks', 7.5, NULL)",
    ],
    [
      'add an order with customer Noor Halim, ordered at today and shipping fee 5',
      "INSERT INTO orders VALUES (11, 6, NULL, NULL, NULL, '2024-06-15 00:00:00', 5)",
    ],
  ])('%s', (words, sql) => expectSameAs(shop, words, sql));

  it.each([
    ['set the genre of track 1 to Jazz', 'UPDATE Track SET GenreId = 2 WHERE TrackId = 1'],
    [
      'set the price of tracks on the album Let There Be Rock to 1.49',
      'UPDATE Track SET UnitPrice = 1.49 WHERE AlbumId = 4',
    ],
    ['delete invoice lines of invoice 5', 'DELETE FROM InvoiceLine WHERE InvoiceId = 5'],
    ['remove track 5 from playlist 1', 'DELETE FROM PlaylistTrack WHERE TrackId = 5 AND PlaylistId = 1'],
    ['remove the tracks from the playlist Grunge', 'DELETE FROM PlaylistTrack WHERE PlaylistId = 16'],
    ['delete playlists with no tracks', 'DELETE FROM Playlist WHERE PlaylistId IN (2, 4, 6, 7)'],
    ['delete tracks shorter than 10 seconds', 'DELETE FROM Track WHERE Milliseconds < 10000'],
    [
      'change the email of Frank Harris to f@example.com',
      "UPDATE Customer SET Email = 'f@example.com' WHERE CustomerId = 16",
    ],
    [
      'add a customer named Pat Lane with email p@example.com',
      "INSERT INTO Customer (FirstName, LastName, Email) VALUES ('Pat', 'Lane', 'p@example.com')",
    ],
  ])('%s', (words, sql) => expectSameAs(chinook, words, sql));

  it('sets and unsets a flag as its column stores one', async () => {
    const data =
      await openChangeableScript(`CREATE TABLE tasks (id INTEGER PRIMARY KEY, title TEXT, archived INTEGER);
      INSERT INTO tasks VALUES (1, 'Paint', 0), (2, 'Sweep', 1)`);
    await expectSameAs(data, 'mark task 1 as archived', 'UPDATE tasks SET archived = 1');
    await expectSameAs(data, 'mark Sweep as not archived', 'UPDATE tasks SET archived = 0');
  });

  it.each([
    ['delete customers', 'does not say which customer'],
    ['delete the customer Alex Reed', 'one customer, but 2 customers match'],
    ["set Alex Reed's segment to business", 'one customer, but 2 customers match'],
    ['delete order 77', 'No order matches'],
    ['delete customers in Germny', 'The nearest stored value is "Germany"'],
    ['delete the other customers in Germany', '"other" was not understood'],
    ['delete orders from March 2024 on', '"on" was not understood'],
    ['delete the cheapest product', 'was not understood'],
    ['delete 2 orders', 'was not understood'],
    ['delete Germany', 'does not name one of the customers'],
    ['delete orders in Cork', 'more than one way'],
    ['delete products with price over 5 and 100', '"and" was not understood'],
    ['set the price to 5', 'of which rows'],
    ['set the colour of Stool to red', 'no column called "colour"'],
    ['set the quantity of order 1 to 2', 'order_items has one'],
    ['remove Cork from customer 2', 'only says where to look'],
    ['set the status of Stool in order 1 to pending', 'only says where to look'],
    ['add a customer Acme in Germany', 'put it in quotes'],
    ['set the price of Stool to cheap', 'holds numbers'],
    ['set ordered at of order 3 to 01/02/2024', 'could be 2024-01-02 or 2024-02-01'],
    ['set the country of customer 1 to France unless it is Germany', 'put it in quotes'],
    ['set the customer of order 3 to Alex Reed', 'more than one customer'],
    ['add a product called Salt and Pepper', 'put the value in quotes'],
    ['how many orders', 'Start with what to do'],
    [`delete ${'x '.repeat(1500)}`, 'at most 2000 characters'],
  ])('refuses %.60s', async (words, reason) => {
    expect(await shop.prepare(words)).toMatchObject({ ok: false, reason: expect.stringContaining(reason) });
  });

  it('says what else a value could mean, in a note or as its refusal', async () => {
    const { change, reason } = await chinook.prepare('set the unit price of tracks by AC/DC to 1.49');
    expect(reason ?? change.notes.join()).toMatch(/also stored/);
  });

  it('does not read back the rounding that only removes binary noise', async () => {
    expect((await shop.prepare('increase the price of Stool by 10%')).change.reading).toMatch(
      /^Set price to price times 1.1 for/,
    );
  });

  it('warns of rows that point at a deleted one by an undeclared key', async () => {
    expect((await shop.prepare('delete order 4')).change.notes).toEqual([
      expect.stringMatching(/^2 rows of payments point at these rows by order_id/),
    ]);
  });

  it('never throws, and never takes every row unless it is told to', async () => {
    const verb = fc.constantFrom('delete', 'set', 'add', 'rename', 'mark', 'increase', 'clear');
    const word = fc.constantFrom(
      ...`the of to for by with and not no as from where order orders customers price status Stool Germany 3 10% 2024 's " ' , = (`.split(
        ' ',
      ),
    );
    await fc.assert(
      fc.asyncProperty(verb, fc.array(word, { maxLength: 8 }), async (first, rest) => {
        const prepared = await shop.prepare([first, ...rest].join(' '));
        expect(prepared.ok ? prepared.change.sql : prepared.reason).not.toMatch(/WHERE 1$|^$|undefined/);
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});
