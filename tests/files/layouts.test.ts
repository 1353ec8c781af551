/** A clean table, written as people and their tools lay tables out, is read back as the same rows. */
import { utils, write } from '@e965/xlsx';
import { csvFormatRows } from 'd3-dsv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readHere, seed } from './read.ts';

const runs = { seed, numRuns: Number(process.env.ASKTAB_RUNS ?? 12), unbiased: true, endOnFailure: true };

/** Made-up words, so that no list of known ones can help. */
const word = fc
  .array(fc.constantFrom('ka', 'lo', 'ri', 'vu', 'zen', 'bor', 'fi', 'gal'), { minLength: 3, maxLength: 4 })
  .map((syllables) => syllables.join('').replace(/^./, (letter) => letter.toUpperCase()));
const words = (minLength, maxLength = minLength) => fc.uniqueArray(word, { minLength, maxLength });
const amount = fc.integer({ min: 101, max: 999_999 }).map((cents) => cents / 100);
const figures = fc.tuple(fc.integer({ min: 1, max: 400 }), amount);

/** Rows of a group, an item, a count and an amount. */
const table = fc
  .record({
    names: words(4),
    labels: words(2, 5),
    items: words(2, 6),
    spare: words(4),
    values: fc.array(figures, { minLength: 30, maxLength: 30 }),
  })
  .filter(({ names, labels, items, spare }) => {
    const all = [...names, ...labels, ...items, ...spare];
    return new Set(all).size === all.length;
  })
  .map(({ names, labels, items, spare, values }) => {
    const groups = labels.map((label, at) =>
      items.map((item, place) => [label, item, ...values[at * items.length + place]]),
    );
    return { names, groups, rows: groups.flat(), spare };
  });

const sum = (rows, at) => Number(rows.reduce((sofar, row) => sofar + row[at], 0).toFixed(2));
const totalOf = (rows, label, second = null) => [label, second, sum(rows, 2), sum(rows, 3)];
const otherTable = ([a, b, c, d]) => [
  [a, b],
  [c, 17],
  [d, 4],
  [`${c} ${d}`, 9],
];

const layouts = {
  plain: ({ names, rows }) => [names, ...rows],
  'a title and notes': ({ names, rows, spare }) => [
    [spare.join(' ')],
    [],
    names,
    ...rows,
    [],
    [`${spare[0]} ${spare[1]}`],
  ],
  'a preamble': ({ names, rows, spare }) => [
    [spare[0], spare[1]],
    [spare[2], 12345678],
    [spare[3], '2024-03-31'],
    [],
    names,
    ...rows,
  ],
  'a total': ({ names, rows, spare }) => [names, ...rows, totalOf(rows, spare[0])],
  'a total with no label': ({ names, rows }) => [names, ...rows, [], totalOf(rows, null)],
  'a total on top': ({ names, rows, spare }) => [names, totalOf(rows, spare[0]), ...rows],
  subtotals: ({ names, groups, rows, spare }) => [
    names,
    ...groups.flatMap((group) => [...group, totalOf(group, group[0][0], spare[0])]),
    totalOf(rows, spare[1]),
  ],
  'subtotals above their rows': ({ names, groups }) => [
    names,
    ...groups.flatMap((group) => [totalOf(group, group[0][0]), ...group]),
  ],
  'labels written once': ({ names, groups }) => [
    names,
    ...groups.flatMap((group) => group.map((row, at) => (at > 0 ? row.with(0, null) : row))),
  ],
  'labels written once, and subtotals': ({ names, groups, spare }) => [
    names,
    ...groups.flatMap((group) => [
      ...group.map((row, at) => (at > 0 ? row.with(0, null) : row)),
      totalOf(group, `${group[0][0]} ${spare[0]}`),
    ]),
  ],
  'labels as headings': ({ names, groups }) => [
    names,
    ...groups.flatMap((group) => [[group[0][0]], ...group.map((row) => row.with(0, null))]),
  ],
  'two header rows': ({ names, rows, spare }) => [[spare[0], spare[0], spare[1], spare[1]], names, ...rows],
  'a header on each page': ({ names, groups }) => groups.flatMap((group) => [names, ...group]),
  'another table below': ({ names, rows, spare }) => [names, ...rows, [], ...otherTable(spare)],
  'another table beside': ({ names, rows, spare }) =>
    [names, ...rows].map((row, at) => [...row, null, ...(otherTable(spare)[at] ?? [])]),
};

/** As a spreadsheet saves it: every row as wide as the widest. */
function asCsv(lines) {
  const { length } = lines.reduce((widest, line) => (line.length > widest.length ? line : widest));
  return csvFormatRows(lines.map((line) => Array.from({ length }, (_, at) => line[at] ?? '')));
}

const asWorkbook = (lines) => write(utils.book_new(utils.aoa_to_sheet(lines)), { type: 'buffer' });
const writer = fc.constantFrom(['t.csv', asCsv], ['t.xlsx', asWorkbook]);

test.each(Object.keys(layouts))('%s', async (layout) => {
  await fc.assert(
    fc.asyncProperty(table, writer, async (clean, [name, save]) => {
      const { rows, doubts } = await readHere(name, save(layouts[layout](clean)));
      expect({ rows, doubts }).toEqual({ rows: clean.rows, doubts: [] });
    }),
    runs,
  );
});

test('years as columns', async () => {
  const years = fc.array(fc.array(amount, { minLength: 5, maxLength: 5 }), { minLength: 2, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(words(6), years, writer, async ([heading, ...labels], columns, [name, save]) => {
      const header = [heading, ...columns.map((_, at) => 2020 + at)];
      const lines = labels.map((label, row) => [label, ...columns.map((column) => column[row])]);
      const rows = lines.flatMap(([label, ...values]) =>
        values.map((value, at) => [label, 2020 + at, value]),
      );
      expect(await readHere(name, save([header, ...lines]))).toMatchObject({ rows, doubts: [] });
    }),
    runs,
  );
});

const keyed = (keys, values) => Object.fromEntries(keys.map((key, at) => [key, values[at]]));
const columnsOf = (names, rows) => names.map((_, at) => rows.map((row) => row[at]));
const frames = {
  columns: (names, rows) =>
    keyed(
      names,
      columnsOf(names, rows).map((column) => ({ ...column })),
    ),
  index: (names, rows) => ({ ...rows.map((row) => keyed(names, row)) }),
  lists: (names, rows) => keyed(names, columnsOf(names, rows)),
  split: (names, rows) => ({ columns: names, index: [...rows.keys()], data: rows }),
  table: (names, rows) => ({
    schema: { fields: names.map((name) => ({ name })) },
    data: rows.map((row) => keyed(names, row)),
  }),
};

test.each(Object.keys(frames))('a data frame as JSON, by %s', async (frame) => {
  await fc.assert(
    fc.asyncProperty(table, async ({ names, rows }) => {
      const read = await readHere('t.json', JSON.stringify(frames[frame](names, rows)));
      expect(read).toMatchObject({ names, rows, doubts: [] });
    }),
    runs,
  );
});
