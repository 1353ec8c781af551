import { read } from '@e965/xlsx';
import { csvParseRows } from 'd3-dsv';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { toCsv, toJson, toMarkdown, toPasteable } from '../../src/session/results/text-formats.ts';
import { toXlsx } from '../../src/session/results/xlsx.ts';

const csv = (columns, rows) => toCsv({ columns, rows }).join('').slice(1);

describe('CSV', () => {
  it('tells NULL from empty text', () => {
    expect(csv(['a', 'b', 'c'], [[null, '', 'x,"y"']])).toBe('a,b,c\r\n,"","x,""y"""\r\n');
  });

  it('keeps formulas as text, in headers too, and leaves numbers alone', () => {
    const row = ['=1+1', '+cmd', '-2+3', '@SUM(A1)', ' =1', -5, '-9007199254740993'];
    expect(csvParseRows(csv(['=h'], [row]))).toEqual([
      ["'=h"],
      ["'=1+1", "'+cmd", "'-2+3", "'@SUM(A1)", "' =1", '-5', '-9007199254740993'],
    ]);
    expect(toPasteable([['=1+1', 'a\tb']])).toBe('\'=1+1\t"a\tb"');
  });

  it('reads back as the same text', () => {
    const text = fc
      .string({ unit: fc.constantFrom('a', ',', '"', '\n', '\r', 'é', ' ') })
      .map((rest) => `x${rest}`);
    fc.assert(
      fc.property(fc.array(fc.tuple(text, text)), (rows) => {
        expect(csvParseRows(csv(['a', 'b'], rows)).slice(1)).toEqual(rows);
      }),
      { seed: 1 },
    );
  });
});

it('keeps repeated and hostile names in JSON', () => {
  const text = toJson({ columns: ['n', 'n', 'n_2', '__proto__'], rows: [[1, 2, 3, null]] }).join('');
  expect(Object.entries(JSON.parse(text)[0])).toEqual([
    ['n', 1],
    ['n_3', 2],
    ['n_2', 3],
    ['__proto__', null],
  ]);
  expect(JSON.parse(toJson({ columns: ['n'], rows: [] }).join(''))).toEqual([]);
});

it('keeps markup as text in Markdown', () => {
  const lines = toMarkdown({ columns: ['a|b'], rows: [['<img src=x>\n[l](u)'], [null]] });
  expect(lines).toEqual(['| a\\|b |\n', '| --- |\n', '| \\<img src=x\\><br>\\[l\\](u) |\n', '| *NULL* |\n']);
});

describe('Excel', () => {
  async function workbook(type, cells) {
    const blob = await toXlsx(
      [{ name: 'v', type }],
      cells.map((cell) => [cell]),
    );
    const files = unzipSync(new Uint8Array(await blob.arrayBuffer()));
    return {
      sheet: strFromU8(files['xl/worksheets/sheet1.xml']),
      strings: strFromU8(files['xl/sharedStrings.xml']),
    };
  }

  it('shows a figure with its unit, and keeps its value', async () => {
    const formats = [{ unit: 'money', currency: '$' }, { unit: 'percent' }, { unit: 'points', signed: true }];
    const blob = await toXlsx(
      formats.map((each) => ({ name: each.unit, type: 'real', ...each })),
      [[1234.567, 7.1, 0.25]],
    );
    const { A2, B2, C2 } = read(await blob.arrayBuffer()).Sheets.Sheet1;
    expect([A2.v, A2.w, B2.w, C2.w]).toEqual([1234.567, '$1,234.57', '7.10%', '+0.25 pp']);
  });

  it('writes no formula', async () => {
    const { sheet, strings } = await workbook('text', ['=1+1']);
    expect(sheet).not.toContain('<f>');
    expect(strings).toContain('=1+1');
  });

  it('writes dates as dates, and as text those that Excel would change', async () => {
    const { sheet, strings } = await workbook('date', ['2024-01-05', '1850-01-01', '2023-02-30']);
    expect(sheet).toContain('<v>45296</v>');
    expect(strings).toContain('1850-01-01');
    expect(strings).toContain('2023-02-30');
  });

  it('keeps any text as it is', async () => {
    const { strings } = await workbook('text', ['constructor', '__proto__', 'a\u000bb', '_x0041_']);
    expect(Array.from(strings.matchAll(/<t[^>]*>([^<]*)/g), ([, text]) => text)).toEqual([
      'v',
      'constructor',
      '__proto__',
      'a_x000b_b',
      '_x005F_x0041_',
    ]);
  });

  it('keeps every digit of a long identifier', async () => {
    expect((await workbook('integer', [1234567890123456])).strings).toContain('1234567890123456');
  });

  it('refuses a value that a cell cannot hold', async () => {
    await expect(workbook('text', ['x'.repeat(40_000)])).rejects.toThrow(/longer than an Excel cell/);
  });
});
