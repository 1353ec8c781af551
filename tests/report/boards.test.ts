import 'fake-indexeddb/auto';
import { read, utils } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { datesNamed } from '../../src/engine/query/periods.ts';
import { readBoardFiles, boardFiles } from '../../src/project/board-files.ts';
import { boardSchema, newBoard } from '../../src/report/board.ts';
import { movedTo, successorsOf } from '../../src/report/successors.ts';
import { parseRelease } from '../../src/runtime/release.ts';
import { addBoards, changeBoard, forgetBoards, readBoards } from '../../src/store/boards.ts';
import { defineCollection } from '../../src/store/records.ts';
import { CHINOOK, NORTHWIND, openContents, openFixture, openScript, SHOP } from '../support/datasets.ts';
import { sessionOn } from '../support/session.ts';

const chinook = await sessionOn(await openFixture(CHINOOK));
type Open = typeof chinook;

const tileOf = ({ parse }: Open, text: string, kind = 'answer') => ({
  id: text,
  kind,
  title: text,
  width: 6,
  query: parse(text),
});
const filterOf = ({ parse }: Open, table: string, test: string) => ({
  table,
  test: parse(`${table}; keep ${test}`).stages[0].test,
});

async function runs({ call }: Open, board) {
  const { scope } = await call('boards', 'frame', board, true);
  const all = [];
  for (const tile of board.tiles) all.push(await call('boards', 'run', tile, scope, true));
  return all;
}

async function ran(text: string, conditions = {}, kind?: string) {
  const [run] = await runs(chinook, { ...newBoard('', [tileOf(chinook, text, kind)]), ...conditions });
  return { ...run, rows: run.content.result?.firstRows };
}

describe('a period and filters', () => {
  const period = datesNamed('2023');
  const usa = filterOf(chinook, 'InvoiceLine', 'Customer.Country = "USA"');
  const rock = filterOf(chinook, 'InvoiceLine', 'Genre.Name = "Rock"');

  test('reach a tile through its keys, and set a single figure against the period before', async () => {
    const { rows, warnings, content } = await ran('InvoiceLine; summarise sum(Quantity)', {
      period,
      filters: [usa, rock],
    });
    const inYear = async (year: number) =>
      (
        await chinook.sql(`SELECT sum(Quantity) FROM InvoiceLine JOIN Invoice USING (InvoiceId) JOIN Customer USING (CustomerId)
        JOIN Track USING (TrackId) WHERE GenreId = 1 AND Country = 'USA' AND InvoiceDate LIKE '${year}%'`)
      )[0][0];
    expect([rows, warnings]).toEqual([[[await inYear(2023)]], []]);
    expect(content.delta).toMatchObject({ from: '2022', before: await inYear(2022) });
  });

  test.each([
    ['Invoice; summarise count(Invoice)', { filters: [rock] }, 412, 'Rock'],
    ['Customer; summarise count(Customer)', { period }, 59, 'customers have no date'],
    ['Track; summarise count(Track)', { period }, 3503, 'tracks have no date'],
    ['Invoice; keep InvoiceDate in @2021; summarise count(Invoice)', { period }, 83, 'dates of its own'],
  ])('do not fit %s, and the tile says so', async (text, conditions, value, words) => {
    expect(await ran(text, conditions)).toMatchObject({
      rows: [[value]],
      warnings: [expect.stringContaining(words)],
    });
  });

  test('do not make an old customer new', async () => {
    const { rows } = await ran(
      'Invoice; summarise min(InvoiceDate) by Customer; summarise count() by period(year, #1)',
      { period: datesNamed('2022-01-01..2024-01-01') },
    );
    expect(rows).toEqual(
      await chinook.sql(
        `SELECT substr(first, 1, 4), count(*) FROM (SELECT min(InvoiceDate) AS first FROM Invoice GROUP BY CustomerId) WHERE first >= '2022' GROUP BY 1`,
      ),
    );
  });

  test('leave a trend the months that lead up to the period', async () => {
    const { rows, notes } = await ran('Invoice; summarise count(Invoice) by period(month, InvoiceDate)', {
      period: datesNamed('2023-03'),
    });
    expect([rows[0][0], rows.at(-1)[0], notes[0].message]).toEqual([
      '2022-04',
      '2023-03',
      expect.stringContaining('12 months'),
    ]);
  });

  test('leave cohorts the months that lead up to the period', async () => {
    const { notes } = await ran(
      'Invoice; summarise count(Invoice) by period(month, InvoiceDate), period(month, Employee.HireDate)',
      { period: datesNamed('2023-03') },
    );
    expect(notes[0].message).toContain('12 months');
  });

  test.each([
    [usa, []],
    [filterOf(chinook, 'Invoice', 'Total > 10'), [expect.stringContaining('first and last dates')]],
  ])('say so where they change which purchase is the first', async (filter, said) => {
    const { notes } = await ran(
      'Invoice; summarise min(InvoiceDate) by Customer; summarise count() by period(year, #1)',
      { filters: [filter] },
    );
    expect(notes.filter(({ kind }) => kind === 'scope').map(({ message }) => message)).toEqual(said);
  });

  test.each([
    [false, 'December 2025', 1],
    [true, 'November 2025', 0],
  ])('can be the latest month, or the latest whole one', async (whole, name, warningCount) => {
    const board = newBoard('', [tileOf(chinook, 'Invoice; summarise sum(Total)')]);
    const period = { kind: 'latest', unit: 'month', whole };
    const frame = await chinook.call('boards', 'frame', { ...board, period }, true);
    expect([frame.period, frame.warnings.length]).toEqual([name, warningCount]);
  });

  test('are the two sides of a split', async () => {
    const { content } = await ran(
      'Invoice; summarise sum(Total) by period(month, InvoiceDate)',
      { period, filters: [usa] },
      'why',
    );
    expect(content.why).toMatchObject({ from: '2022', to: '2023', among: expect.stringContaining('USA') });
  });

  test.each([
    ['Invoice; keep InvoiceDate in @2021; summarise sum(Total)', 'answer'],
    [
      'Invoice; summarise sum(Total) where InvoiceDate in @2021, sum(Total) where InvoiceDate in @2022',
      'why',
    ],
  ])('can take the place of the dates in %s', async (text, kind) => {
    expect((await ran(text, {}, kind)).freed.query).toEqual(chinook.parse('Invoice; summarise sum(Total)'));
  });
});

describe('next month’s file', async () => {
  const month = (name: string, header: string, rows: string) =>
    openContents({ [name]: `${header}\n${rows}` }).then(sessionOn);
  const march = await month(
    'sales-2024-03.csv',
    'day,region,amount',
    '2024-03-01,North,10\n2024-03-31,South,5',
  );
  const april = await month('sales-2024-04.csv', 'day,area,amount', '2024-04-01,North,7\n2024-04-30,South,1');
  const [from, to] = [march, april].map(({ catalog }) => catalog.tables[0].name);
  const board = {
    ...newBoard(
      'Sales',
      [`[${from}]; summarise sum(amount)`, `[${from}]; summarise sum(amount) by region`].map((text) =>
        tileOf(march, text),
      ),
    ),
    period: { kind: 'latest', unit: 'month' },
  };

  test('takes the old one’s place, and a tile whose column is gone says so', async () => {
    const [successor] = successorsOf(board, april.catalog);
    expect(successor).toEqual({ from, to, isCertain: true });
    const moved = movedTo(board, successor);
    const [total, regions] = await runs(april, moved);
    expect((await april.call('boards', 'frame', moved, true)).period).toBe('April 2024');
    expect(total.content.result.firstRows).toEqual([[8]]);
    expect(regions.content).toEqual({
      kind: 'failed',
      reason: expect.stringContaining('no column "region"'),
    });
  });

  test('says above the board that a filter lost its column', async () => {
    const filters = [filterOf(march, `[${from}]`, 'region = "North"')].map((each) => ({
      ...each,
      table: from,
    }));
    const moved = movedTo({ ...board, filters }, { from, to, isCertain: true });
    expect((await april.call('boards', 'frame', moved, true)).warnings).toEqual([
      expect.stringContaining('no figure here is filtered by it'),
    ]);
  });

  test('is only offered where its name is another', async () => {
    const refunds = await month('refunds.csv', 'day,region,amount', '2024-04-01,North,7');
    expect(successorsOf(board, refunds.catalog)).toEqual([{ from, to: 'refunds', isCertain: false }]);
  });
});

describe('an overview', () => {
  test.each([
    CHINOOK,
    NORTHWIND,
    SHOP,
    'tests/fixtures/cases/questions/orders.csv',
    'tests/fixtures/cases/questions/indicators.csv',
  ])('of %s runs whole', async (path) => {
    const open = await sessionOn(await openFixture(path));
    const board = boardSchema.parse(newBoard('', await open.call('boards', 'overview')));
    expect(board.tiles.length).toBeGreaterThan(3);
    expect((await runs(open, board)).filter(({ content }) => content.kind === 'failed')).toEqual([]);
  });

  test('sets the main total against what is counted', async () => {
    const tile = (await chinook.call('boards', 'overview')).find(
      ({ title }) => title === 'Revenue per invoice',
    );
    const [{ content }] = await runs(chinook, { ...newBoard('', [tile]), period: datesNamed('2023') });
    const [[gold]] = await chinook.sql("SELECT avg(Total) FROM Invoice WHERE InvoiceDate LIKE '2023%'");
    expect(content.result.firstRows[0][0]).toBeCloseTo(gold, 9);
  });

  test('averages percentages, and never adds them', async () => {
    const rows = Array.from(
      { length: 30 },
      (_, at) => `2024-01-${String(at + 1).padStart(2, '0')},${at}.5,${5 * (at % 4)}%`,
    );
    const open = await sessionOn(
      await openContents({ 'sales.csv': ['day,amount,discount', ...rows].join('\n') }),
    );
    const titles = (await open.call('boards', 'overview')).map(({ title }) => title);
    expect(titles.filter((title) => title.includes('discount'))).toEqual(['Average discount']);
  });

  test('counts what is odd, and lists the same rows', async () => {
    const usual = Array.from(
      { length: 200 },
      (_, at) => `(${at + 10}, 1, '2024-01-${10 + (at % 9)}', 'North', ${10 + (at % 7)})`,
    );
    const open = await sessionOn(
      await openScript(`CREATE TABLE shops (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO shops VALUES (1, 'Ash');
        CREATE TABLE sales (id INTEGER PRIMARY KEY, shop_id INTEGER REFERENCES shops, day DATE, region TEXT, amount REAL);
        INSERT INTO sales VALUES ${usual}, (1, 9, '2999-01-01', 'north', -4), (2, 1, '2024-01-11', NULL, 9000), (3, 1, '2024-01-11', NULL, 12)`),
    );
    const [{ content }] = await runs(
      open,
      newBoard('', [{ id: '1', kind: 'oddities', title: '', width: 6, table: 'sales' }]),
    );
    expect(content.oddities.found.map(({ count, words }) => `${count} ${words.split(',')[0]}`)).toEqual([
      '1 a shop ID that matches no shop',
      '1 an extreme amount',
      '1 a future day',
      '2 no region',
      '1 a rarer spelling of a region',
      '1 a negative amount',
    ]);
    for (const { count, query } of content.oddities.found)
      expect((await open.call('answers', 'run', { query }, false)).result.rowCount).toBe(count);
  });
});

describe('keeping and sending', () => {
  const board = {
    ...newBoard('Monthly: “USA”', [tileOf(chinook, 'Invoice; summarise sum(Total)')]),
    filters: [filterOf(chinook, 'Invoice', 'BillingCity = "Oslo"')],
  };

  test('a board travels in a project and in a release, and shows the values that it quotes', async () => {
    const { call } = chinook;
    await call('knowledge', 'enter', 'here', []);
    await addBoards('here', [board]);
    expect((await call('projectFiles', 'reviewExport')).boards[0].values).toEqual(['Oslo', 'USA']);
    const [zip, bare] = [
      await call('projectFiles', 'export', 'P', [], false, [board.id]),
      await call('projectFiles', 'export', 'P', [], false, []),
    ];
    const release = parseRelease(JSON.stringify(await call('publish', 'make', 'R', true)));
    expect((await call('publish', 'make', 'R', false)).boards).toBeUndefined();

    await call('knowledge', 'enter', 'there', []);
    expect((await call('projectFiles', 'reviewImport', new File([bare], 'p.zip'))).counts.boards).toBe(0);
    await call('projectFiles', 'import', new File([zip], 'p.zip'), 'merge');
    await call('knowledge', 'enter', 'elsewhere', []);
    await call('release', 'adopt', release);
    for (const workspace of ['there', 'elsewhere'])
      expect((await readBoards(workspace)).boards).toEqual([board]);
  });

  test('a definition keeps its tiles when it is renamed', async () => {
    const from = { kind: 'measure', table: 'Invoice', name: 'takings', sql: 'sum(Total)', dialect: 'sqlite' };
    await chinook.call('knowledge', 'enter', 'renaming', []);
    await chinook.call('knowledge', 'change', { add: { formulas: [from] } });
    const measures = [{ kind: 'named', table: 'Invoice', name: 'takings' }];
    const query = { kind: 'pipeline', table: 'Invoice', stages: [{ kind: 'summarise', measures, by: [] }] };
    await addBoards('renaming', [newBoard('', [{ ...board.tiles[0], query }])]);
    await chinook.call('knowledge', 'redefine', from, { ...from, name: 'income' });
    const [{ content }] = await runs(chinook, (await readBoards('renaming')).boards[0]);
    expect(content.result.columns[0].name).toBe('income');
  });

  test('an import never writes over a board that was changed here', async () => {
    await addBoards('mine', [board]);
    await addBoards('mine', [board]);
    await changeBoard('mine', board, (stored) => ({ ...stored, filters: [] }));
    await addBoards('mine', [board]);
    expect((await readBoards('mine')).boards.map(({ filters }) => filters.length).sort()).toEqual([0, 1]);
  });

  test('a board in a newer format is reported, and left as it is', async () => {
    const [[path, text]] = Object.entries(boardFiles([board]));
    expect(() => readBoardFiles({ [path]: text.replace('format: 1', 'format: 2') })).toThrow(
      /line 1: .*newer AskTab/,
    );
    await defineCollection({ name: 'boards', version: 2, schema: boardSchema }).put(
      `later/${board.id}`,
      board,
    );
    await expect(changeBoard('later', board, () => board)).rejects.toThrow('newer AskTab');
    expect((await readBoards('later')).unreadable).toHaveLength(1);
    await forgetBoards('later');
    expect((await readBoards('later')).unreadable).toEqual([]);
  });

  test('a workbook takes any title, and keeps text from being a formula', async () => {
    const names = ['a/b: [c]?', 'A B C', "'history'", '', 'x'.repeat(40), 'x'.repeat(41)];
    const blob = await chinook.call(
      'boards',
      'workbook',
      names.map((name) => ({ name, lines: ['=1+1'], columns: [], rows: [] })),
    );
    const book = read(await blob.arrayBuffer());
    expect(book.SheetNames).toEqual([
      'a b c',
      'A B C 2',
      'history 2',
      'Sheet',
      'x'.repeat(31),
      `${'x'.repeat(27)} 2`,
    ]);
    expect(utils.sheet_to_formulae(book.Sheets.Sheet)).toEqual(["A1='=1+1"]);
  });
});
