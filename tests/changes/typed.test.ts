import { beforeAll, describe, expect, it } from 'vitest';
import { prepareChange } from '../../src/engine/writes/prepare.ts';
import { createContext } from '../../src/engine/context.ts';
import { openContents, SHOP } from '../support/datasets.ts';
import { openChangeable, openChangeableScript, rowsAfter } from './support.ts';

let shop;
beforeAll(async () => {
  shop = await openChangeable(SHOP);
});

describe('a typed change', () => {
  it.each([
    [
      'products',
      'UPDATE products AS p SET price = p.price / 2, name = upper(name) WHERE id IN (SELECT product_id FROM order_items i WHERE i.product_id = p.id AND quantity > 5)',
    ],
    [
      'employees',
      'UPDATE employees SET salary = (SELECT m.salary FROM employees m WHERE m.id = employees.manager_id) WHERE id = 4',
    ],
    [
      'products',
      "update main.PRODUCTS set Weight = case when price > 100 then 'heavy' end, price = 7 / 2 where not (id = 1 or id = 2);",
    ],
    ['payments', "-- tidy up\nDELETE FROM payments WHERE order_id IS NULL OR method LIKE 'VOU%'"],
    ['payments', 'DELETE FROM payments WHERE TRUE'],
    ['payments', 'DELETE FROM payments WHERE rowid = 2'],
    ['addresses', `INSERT INTO addresses VALUES (9, 'It''s; DROP TABLE x', 'b'), (10, NULL, "quoted")`],
    ['addresses', 'INSERT INTO addresses (street, city) SELECT city, street FROM addresses WHERE id < 3'],
    ['addresses', "INSERT OR IGNORE INTO addresses (id, city) VALUES (1, 'x'), (5, 'y')"],
    ['payments', 'REPLACE INTO payments (id, amount) VALUES (1, 2.0)'],
  ])('leaves %s as SQLite does: %s', async (table, sql) => {
    const preview = await shop.preview(sql);
    expect(preview).toMatchObject({ ok: true });
    const all = `SELECT * FROM ${table}`;
    expect(await rowsAfter(preview.file, all)).toEqual(await rowsAfter(shop.bytes(), `${sql}; ${all}`));
  });

  it.each([
    ['DELETE FROM orders', 'no WHERE'],
    ['UPDATE products SET price = 1', 'no WHERE'],
    ['DELETE FROM orders WHERE id = 77', 'No order matches'],
    [`DELETE FROM orders WHERE "stats" <> 'x'`, 'the nearest is "status"'],
    ['DELETE FROM ordres WHERE id = 1', 'the nearest is "orders"'],
    ['UPDATE products SET prize = 1 WHERE id = 1', 'the nearest is "price"'],
    ["DELETE FROM orders WHERE customers.country = 'USA'", 'another table'],
    ['UPDATE products SET price = 1, price = 2 WHERE id = 1', 'two values'],
    ['UPDATE products SET price = max(price) WHERE id = 1', 'aggregate'],
    ['INSERT INTO addresses VALUES (9)', '1 values for 3 columns'],
    ['DELETE FROM payments WHERE id = 1; DELETE FROM payments WHERE id = 2', 'one statement'],
    ['DELETE FROM payments WHERE id > 1 LIMIT 1', 'LIMIT'],
    ['UPDATE products SET price = 1 WHERE id = 1 RETURNING id', 'RETURNING'],
    ['UPDATE products SET price = 1 FROM orders WHERE orders.id = 1', 'FROM'],
    ["INSERT INTO addresses (id, city) VALUES (1, 'x') ON CONFLICT DO NOTHING", 'ON CONFLICT'],
    ['WITH x AS (SELECT 1) DELETE FROM payments WHERE id IN (SELECT * FROM x)', 'WITH'],
    ['DROP TABLE orders', 'Only an INSERT'],
    ['SELECT 1', 'Only an INSERT'],
    ["UPDATE sqlite_schema SET sql = '' WHERE TRUE", 'no table'],
  ])('refuses %s', async (sql, reason) => {
    expect(await shop.prepare(sql)).toMatchObject({ ok: false, reason: expect.stringContaining(reason) });
  });

  it('keeps odd names and values as text, and refuses a view', async () => {
    const data = await openChangeableScript(`CREATE TABLE "a ""b""; --" ("order" TEXT, "x'y" DEFAULT 5);
      INSERT INTO "a ""b""; --" VALUES ('1', 1); CREATE VIEW v AS SELECT 1 AS n`);
    const preview = await data.preview(`UPDATE "a ""b""; --" SET "order" = '''); --' WHERE "x'y" = 1`);
    expect(preview.tables[0].rows).toEqual([{ before: ['1', 1], after: ["'); --", 1] }]);
    const defaults = await data.preview('INSERT INTO "a ""b""; --" DEFAULT VALUES');
    expect(defaults.tables[0].rows).toEqual([{ before: null, after: [null, 5] }]);
    expect((await data.prepare('DELETE FROM v WHERE n = 1')).reason).toContain('is a view');
  });

  it('is refused on data that is not SQLite', async () => {
    const context = createContext(await openContents({ 't.csv': 'a,b\n1,2\n' }));
    expect(await prepareChange('DELETE FROM t WHERE a = 1', context)).toMatchObject({
      reason: expect.stringContaining('Only a SQLite database'),
    });
  });
});
