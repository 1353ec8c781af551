/** Whatever a known writer spells, our readers give back. */
import { UTCDate } from '@date-fns/utc';
import { dsvFormat } from 'd3-dsv';
import { format } from 'date-fns';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromSerial, readDate } from '../../src/databases/grid/dates.ts';
import { readNumber } from '../../src/databases/grid/numbers.ts';
import { distinctNames } from '../../src/databases/names.ts';
import { quoteName, quoteText, singleSelect } from '../../src/databases/sql-text.ts';
import { applyWal } from '../../src/databases/sqlite/wal.ts';
import { fixture, readOne, seed } from './read.ts';

const often = { seed, numRuns: 300 };
const throughDuckDb = { seed, numRuns: Number(process.env.ASKTAB_RUNS ?? 25) };
const textOf = (characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 12 });
const awkward = textOf('ab ,;|\t"\'\\\n-#*/0é€');
const cents = fc.integer({ min: -1e9, max: 1e9 }).map((amount) => amount / 100);
const day = fc.integer({ min: -25_000, max: 40_000 }).map((days) => new UTCDate(days * 86_400_000));

test('numbers as each locale writes them', () => {
  const locale = fc.constantFrom(
    ['en-US', '.'],
    ['en-IN', '.'],
    ['de-CH', '.'],
    ['de-DE', ','],
    ['fr-FR', ','],
    ['sv-SE', ','],
    ['pt-BR', ','],
  );
  const style = fc.constantFrom(
    {},
    { style: 'currency', currency: 'EUR' },
    { style: 'currency', currency: 'USD', currencyDisplay: 'code', currencySign: 'accounting' },
  );
  fc.assert(
    fc.property(cents, locale, style, (value, [name, decimal], options) => {
      expect(Number(readNumber(value.toLocaleString(name, options), decimal)?.value)).toBe(value);
    }),
    often,
  );
});

test('dates in each spelling, and as serials', () => {
  const spelling = fc.constantFrom(
    'yyyy/M/d',
    'dd.MM.yyyy',
    'd/M/yyyy',
    'MM-dd-yyyy',
    'd-MMM-yyyy',
    'EEEE, MMMM do, yyyy',
  );
  fc.assert(
    fc.property(day, spelling, (date, pattern) => {
      const iso = format(date, 'yyyy-MM-dd');
      expect(
        readDate(format(date, pattern), pattern.startsWith('d') ? 'day-first' : 'month-first')?.value,
      ).toBe(iso);
      expect(fromSerial(date.getTime() / 86_400_000 + 25_569)).toBe(iso);
    }),
    often,
  );
});

test('any text is a finite number, a real date or neither', () => {
  fc.assert(
    fc.property(textOf('0112.,-+/:$% ()'), (text) => {
      expect(Number.isFinite(Number(readNumber(text, '.')?.value ?? 0))).toBe(true);
      expect(Date.parse(readDate(text, 'day-first')?.value ?? '2024-01-01')).not.toBeNaN();
    }),
    often,
  );
});

test('column names come out distinct', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom('', 'a', 'A', 'a_2', 'column_1', 'column_2')), (names) => {
      expect(new Set(distinctNames(names).map((name) => name.toLowerCase())).size).toBe(names.length);
    }),
    often,
  );
});

test('quoted text neither ends a statement nor hides a second', () => {
  fc.assert(
    fc.property(awkward, awkward, (text, name) => {
      const sql = `SELECT ${quoteText(text)} AS ${quoteName(name)}`;
      expect(singleSelect(`${sql};`)).toBe(sql);
      expect(() => singleSelect(`${sql}; DELETE FROM t`)).toThrow(/one statement/);
    }),
    often,
  );
});

test('a log with a changed byte gives a whole state, or none', () => {
  const database = fixture('cases/files/live.sqlite');
  const log = fixture('cases/files/live.sqlite-wal');
  fc.assert(
    fc.property(fc.nat(log.length - 1), fc.integer({ min: 1, max: 255 }), (at, bits) => {
      const merged = applyWal(database, Uint8Array.from(log).with(at, log[at] ^ bits));
      expect(merged === undefined || merged === database).toBe(true);
    }),
    often,
  );
});

const names = ['id', 'name', 'amount', 'day'];
const table = fc
  .array(
    fc.tuple(
      awkward.map((text) => `a${text}z`),
      fc.option(cents),
      day,
    ),
    { minLength: 1, maxLength: 12 },
  )
  .map((rows) => rows.map(([name, amount, date], id) => [id, name, amount, format(date, 'yyyy-MM-dd')]));

test('a table comes back from any separator, line end and encoding', async () => {
  const encode = fc.constantFrom(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1'),
  );
  await fc.assert(
    fc.asyncProperty(
      table,
      fc.constantFrom(...',;\t|'),
      fc.constantFrom('\n', '\r\n'),
      encode,
      async (rows, delimiter, lineEnd, toBytes) => {
        const text = dsvFormat(delimiter)
          .formatRows([names, ...rows])
          .replaceAll('\n', lineEnd);
        expect(await readOne('t.csv', toBytes(text))).toMatchObject({ names, rows });
      },
    ),
    throughDuckDb,
  );
});

test('a table comes back from JSON and JSON Lines', async () => {
  await fc.assert(
    fc.asyncProperty(table, fc.boolean(), async (rows, asLines) => {
      const records = rows.map((row) =>
        JSON.stringify(Object.fromEntries(names.map((name, at) => [name, row[at]]))),
      );
      const read = await (asLines
        ? readOne('t.jsonl', records.join('\n'))
        : readOne('t.json', `[${records}]`));
      expect(read).toMatchObject({ names, rows });
    }),
    throughDuckDb,
  );
});
