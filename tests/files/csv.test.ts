import { describe, expect, test } from 'vitest';
import { openDataset } from '../../src/engine/open.ts';
import { createContext } from '../../src/engine/context.ts';
import { examine } from '../../src/engine/examine.ts';
import * as build from '../../src/engine/sql/plan/build.ts';
import { fixture, open, readAll, readOne } from './read.ts';

const read = (text, settings?) => readOne('t.csv', text, settings);

/** These cells as the second column of a file. */
async function column(cells, { delimiter = ',', heading = 'value', ...settings } = {}) {
  const lines = cells.map((cell, index) => `r${index}${delimiter}"${cell}"`);
  const { rows, types, said } = await read([`key${delimiter}${heading}`, ...lines].join('\n'), settings);
  return { values: rows.map((row) => row[1]), type: types[1], said };
}

const clean = fixture('cases/files/sales.csv').toString();
const sales = [
  ['2024-01-05', 'Köln', 'Café table', 2, 1234.5],
  ['2024-01-20', 'Cork', 'Stool', 4, 35.25],
  ['2024-02-13', 'Köln', 'Lamp €', 1, 240],
  ['2024-03-25', 'Austin', 'Stool', 3, 35.25],
];

describe('the same sales, saved in other ways', () => {
  test.each([
    ['clean', clean],
    ['German Excel, in Windows-1252', fixture('cases/files/sales-german-excel.csv')],
    ['a title and a footer', fixture('cases/files/sales-title-and-footer.csv')],
    ['UTF-16', fixture('cases/files/sales-utf16.tsv')],
    ['UTF-16, big-endian', Buffer.from(`\ufeff${clean}`, 'utf16le').swap16()],
    ['a byte-order mark and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
    ['CR alone', clean.replaceAll('\n', '\r')],
    ['bars', clean.replaceAll(',', '|')],
    ["Excel's separator line", `sep=;\n${clean.replaceAll(',', ';')}`],
    ['spaces after commas', clean.replaceAll(',', ', ')],
    ['a separator after each row', clean.replaceAll('\n', ',\n')],
    ['empty lines', clean.replaceAll('\n', '\n\n')],
    ['every cell quoted', clean.replace(/[^,\n]+/g, '"$&"')],
  ])('%s', async (_, content) => {
    expect(await read(content)).toMatchObject({
      names: ['date', 'city', 'product', 'quantity', 'price'],
      types: ['date', 'text', 'text', 'integer', 'real'],
      rows: sales,
    });
  });

  test.each([
    ['a title', `Sales report,,,,\n${clean}`, '1 row above the header left out: "Sales report"'],
    ['a footer', `${clean}Exported 2024-04-01\n`, 'at the end left out: "Exported 2024-04-01"'],
    ['a total', `${clean}Total,,,10,1545\n`, 'total of other rows: "Total, 10, 1545"'],
    ['an unlabelled total', `${clean},,,10,1545\n`, 'total of other rows: "10, 1545"'],
    ['dashes for units', clean.replace('\n', '\n,,,-,-\n'), 'row 2 is left out as units'],
    ['a rule under the header', clean.replace('\n', '\n--,----,---,---,---\n'), 'row 2 is left out as units'],
    ['units', clean.replace('\n', '\n,,,pieces,EUR\n'), 'row 2 is left out as units'],
    [
      'a repeated header',
      clean.replace('2024-02', 'date,city,product,quantity,price\n2024-02'),
      'row 4 is left out as a repeat of the header',
    ],
  ])('%s is left out, and announced', async (_, content, announcement) => {
    const { rows, said } = await read(content);
    expect(rows).toEqual(sales);
    expect(said).toContain(announcement);
  });

  test('a clean file has nothing to announce', async () => {
    expect((await read(clean)).said).toBe('');
  });
});

describe('numbers', () => {
  test.each([
    [
      ['1,234.50', '12,000'],
      [1234.5, 12000],
    ],
    [
      ['1.234,50', '0,5'],
      [1234.5, 0.5],
    ],
    [
      ['1 234,50', '1\u00a0000'],
      [1234.5, 1000],
    ],
    [
      ["1'234.50", '12,34,567'],
      [1234.5, 1234567],
    ],
    [
      ['$1,200.00', '($5.25)', '-$3'],
      [1200, -5.25, -3],
    ],
    [
      ['3,50 €', '12 €'],
      [3.5, 12],
    ],
    [
      ['12.5%', '100%'],
      [12.5, 100],
    ],
    [
      ['1.5E+03', '7-', '−2', '１２'],
      [1500, -7, -2, 12],
    ],
    [
      ['1', '#N/A', 'n/a', '-', '2'],
      [1, null, null, null, 2],
    ],
    [
      ['9007199254740993', '1'],
      ['9007199254740993', 1],
    ],
    [
      ['12345678901234567890.12', '0.5'],
      ['12345678901234567890.12', 0.5],
    ],
  ])('%j', async (cells, values) => {
    expect(await column(cells)).toMatchObject({ values, type: expect.stringMatching(/integer|real/) });
  });

  test.each([
    [['00501', '10001']],
    [['12E3', '45E1']],
    [['+4915112345678', '+14155550100']],
    [['1.2.3', '1.10.0']],
    [['NA', 'US', 'None']],
    [['$5', '€5']],
    [['1.2E+15', '1234567890123456789']],
  ])('%j stay text', async (cells) => {
    expect(await column(cells)).toMatchObject({ values: cells, type: 'text' });
  });

  test('a mark that could be either is announced, and can be set', async () => {
    const guessed = await column(['1.234', '2.500']);
    expect(guessed.values).toEqual([1.234, 2.5]);
    expect(guessed.said).toContain('[ambiguous-number]');
    expect(await column(['1.234', '2.500'], { decimal: ',' })).toMatchObject({
      values: [1234, 2500],
      said: '',
    });
  });
});

describe('dates', () => {
  test.each([
    [
      ['05/01/2024', '25/03/2024'],
      ['2024-01-05', '2024-03-25'],
    ],
    [
      ['1/5/2024', '3/25/2024'],
      ['2024-01-05', '2024-03-25'],
    ],
    [
      ['5 Jan 2024', 'March 25, 2024'],
      ['2024-01-05', '2024-03-25'],
    ],
    [
      ['3/25/2024 12:05 AM', '3/25/2024 1:05 PM'],
      ['2024-03-25 00:05:00', '2024-03-25 13:05:00'],
    ],
    [
      ['2024-01-01T01:30:00+05:30', '2024-01-01T00:00:00Z'],
      ['2024-01-01 01:30:00', '2024-01-01 00:00:00'],
    ],
  ])('%j', async (cells, values) => {
    const found = await column(cells);
    expect(found.values).toEqual(values);
    expect(found.said).not.toContain('ambiguous');
  });

  test('with no day over 12 they are ambiguous, until the order is set', async () => {
    const cells = ['01/02/2024', '03/04/2024'];
    const guessed = await column(cells);
    expect(guessed.values).toEqual(['2024-01-02', '2024-03-04']);
    expect(guessed.said).toMatch(/ambiguous-date.*01\/02\/2024 is read month-first/);
    const set = await column(cells, { dateOrder: 'day-first' });
    expect(set).toMatchObject({ values: ['2024-02-01', '2024-04-03'], said: '' });
  });

  test('an answer that reads a guessed date is in doubt, and no other', async () => {
    const database = await open({ 't.csv': 'day,n\n01/02/2024,1\n03/04/2024,2' });
    const context = createContext(await openDataset(database));
    const doubtsOn = async (name) => {
      const plan = build.select([build.column('t', name)], { from: build.table('t') });
      const { outcome } = await examine(plan, context, { repair: true });
      return outcome.findings.filter(({ doubt }) => doubt).map(({ kind }) => kind);
    };
    expect([await doubtsOn('day'), await doubtsOn('n')]).toEqual([['ambiguous-date'], []]);
    await database.close();
  });

  test("Excel's serials are dates only under a heading that says so", async () => {
    const dated = await column(['45296', '45376'], { heading: 'order_date' });
    expect(dated.values).toEqual(['2024-01-05', '2024-03-25']);
    expect(dated.said).toContain('45296 is 2024-01-05');
    expect((await column(['45296.5'], { heading: 'shipped_at' })).values).toEqual(['2024-01-05 12:00:00']);
    for (const heading of ['salary', 'sales_to_date'])
      expect((await column(['45296', '45376'], { heading })).values).toEqual([45296, 45376]);
  });

  test('serials under a heading that may name a date or an amount stay numbers, with a note', async () => {
    const { values, said } = await column(['45296', '45376'], { heading: 'Shipped' });
    expect(values).toEqual([45296, 45376]);
    expect(said).toContain('could be dates (45296 is 2024-01-05)');
    expect((await column(['45296', '45376'], { heading: 'salary' })).said).not.toContain('dates');
  });

  test('a day that does not exist is not moved to another', async () => {
    const { values, type } = await column(['2023-02-28', '2023-02-29']);
    expect([type, values]).toEqual(['text', ['2023-02-28', '2023-02-29']]);
  });
});

describe('headers and rows', () => {
  test('blank and repeated headings get names', async () => {
    const { names, rows, said } = await read('id,,name,Name\n1,x,a,b\n');
    expect([names, rows]).toEqual([['id', 'column_2', 'name', 'Name_2'], [[1, 'x', 'a', 'b']]]);
    expect(said).toContain('"column_2", "Name_2"');
  });

  test('a file with no header keeps its first row', async () => {
    const { rows, said } = await read('1,a\n2,b\n3,c\n');
    expect(rows).toHaveLength(3);
    expect(said).toContain('[no-header]');
  });

  test('a header alone is an empty table', async () => {
    expect(await read('a,b\n')).toMatchObject({ names: ['a', 'b'], rows: [] });
  });

  test('a first row of data with a stray word is not taken for units', async () => {
    const { rows } = await read('name,age\nAda,unknown\nBo,31\nCy,45\nDi,27\n');
    expect(rows).toHaveLength(4);
  });

  test.each([
    ['name,age,score\nAda,TBD,TBD\nBo,31,4\nCy,45,5\nDi,27,6\n', 4],
    ['id,who,n\n#1001,a,1\n#1002,b,2\n#1003,,3\n', 3],
    ['name,kind,n\nAda,a,1\nBo,b,2\nSource Corp,,3\n', 3],
    ['name,city,note\nAda,Cork,x\nBo,Rome,y\n(unknown),Oslo,\n', 3],
    ['company,revenue\nShell,10\nBP,12\nTotal,15\n', 3],
    ['company,revenue\nShell,10\nBP,12\nTotal,22\n', 2],
  ])('data is told from units, notes and totals in %j', async (text, count) => {
    expect((await read(text)).rows).toHaveLength(count);
  });

  test("a data frame's index has no heading, and its whole numbers end in .0", async () => {
    expect(await read(',n\n0,7.0\n1,\n2,9.0\n')).toMatchObject({
      names: ['column_1', 'n'],
      types: ['integer', 'integer'],
      rows: [
        [0, 7],
        [1, null],
        [2, 9],
      ],
    });
  });

  test('a guessed encoding and a lost character are announced', async () => {
    expect((await read(fixture('cases/files/sales-german-excel.csv'))).said).toContain(
      'read as Windows-1252',
    );
    const cut = Buffer.from('n,city\n1,Köln\n2,Sã').subarray(0, -1);
    expect((await read(cut)).said).toMatch(/\[encoding\].*first in line 3/);
  });

  test('quoted values hold separators, quotes and line breaks', async () => {
    expect((await read('a,b\n1,"x, ""y""\nz"\n')).rows).toEqual([[1, 'x, "y"\nz']]);
  });

  test('a forced type names the cells that it empties', async () => {
    const { values, said } = await column(['1', 'two', '3'], { columnTypes: { value: 'number' } });
    expect(values).toEqual([1, null, 3]);
    expect(said).toContain('"two" in row 3');
  });

  test('another encoding is read when it is named', async () => {
    const bytes = Buffer.from('n,city\n1,\xcc\xee\xf1\xea\xe2\xe0\n', 'latin1');
    expect((await read(bytes, { encoding: 'windows-1251' })).rows).toEqual([[1, 'Москва']]);
    const fromFlags = await readAll({ 't.csv': bytes }, { read: ['encoding=windows-1251', 'type.n=text'] });
    expect(fromFlags.rows).toEqual([['1', 'Москва']]);
  });
});

/** Large enough for DuckDB to read it directly, with types taken from its start. */
describe('a surprise late in a large file', () => {
  const count = 5_000;
  const late = 4_000;
  const padding = 'x'.repeat(90);
  const lines = Array.from({ length: count }, (_, row) => `${row},${row}.5,2024-01-05,name,${padding}`);
  const withLine = (line) => `n,price,day,name,note\n${lines.with(late, line).join('\n')}\n`;

  test.each([
    ['none', '7,0.25,2024-02-29,a,b', [7, 0.25, '2024-02-29', 'a', 'b'], /^$/],
    ['a fraction', '1.5,1,2024-01-05,a,b', [1.5, 1, '2024-01-05', 'a', 'b'], /^$/],
    ['a leading zero', '007,1,2024-01-05,a,b', ['007', 1, '2024-01-05', 'a', 'b'], /^$/],
    ['a word', 'x9,1,2024-01-05,a,b', ['x9', 1, '2024-01-05', 'a', 'b'], /row 4002 holds "x9"/],
    ['a time', '1,1,2024-01-05 10:30,a,b', [1, 1, '2024-01-05 10:30:00', 'a', 'b'], /^$/],
    ['a first quote', '1,1,2024-01-05,"a, ""b""",c', [1, 1, '2024-01-05', 'a, "b"', 'c'], /^$/],
    ['#N/A', '1,#N/A,2024-01-05,#N/A,b', [1, null, '2024-01-05', null, 'b'], /#N\/A/],
    ['a short row', '1,1,2024-01-05', [1, 1, '2024-01-05', null, null], /row 4002 is short/],
    ['Windows-1252', '1,1,2024-01-05,Köln,b', [1, 1, '2024-01-05', 'Köln', 'b'], /Windows-1252/],
  ])('%s', async (_, line, row, announcement) => {
    const { rows, said } = await read(Buffer.from(withLine(line), 'latin1'));
    expect(rows).toHaveLength(count);
    expect(rows[late]).toEqual(row);
    expect(said).toMatch(announcement);
  });

  test('a row with too many cells is announced', async () => {
    const { rows, said } = await read(withLine('1,1,2024-01-05,a,b,c'));
    expect(rows).toHaveLength(count - 1);
    expect(said).toContain('row 4002 is left out for having more cells');
  });
});
