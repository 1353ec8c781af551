/** What a sheet says by its looks and not by its values: merged cells, and currencies in number formats. */
import type { WorkSheet } from '@e965/xlsx';
import type { GridCell } from '../grid/grid.ts';
import type { PlacedRemark } from '../grid/load.ts';
import { currency } from '../grid/numbers.ts';

const currencyInFormat = new RegExp(currency, 'u');

function isYear(cell: GridCell | undefined): boolean {
  return typeof cell === 'number' && Number.isInteger(cell) && cell >= 1900 && cell <= 2100;
}

/** A label that is merged down its column belongs to each of those rows. A merged amount would be counted twice. */
export function fillMerged(sheet: WorkSheet, rows: GridCell[][]): PlacedRemark[] {
  const holdsYears = new Map<number, boolean>();
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const cell = rows[start.r]?.[start.c] ?? null;
    if (start.c !== end.c || start.r === end.r || cell === null) continue;
    if (typeof cell === 'number' && !holdsYears.has(start.c)) {
      const numbers = rows.map((row) => row[start.c]).filter((each) => typeof each === 'number');
      holdsYears.set(start.c, numbers.every(isYear));
    }
    if (typeof cell === 'number' && !holdsYears.get(start.c)) continue;
    for (const row of rows.slice(start.r + 1, end.r + 1)) row[start.c] = cell;
  }
  return [...holdsYears].map(([at, areYears]) => ({
    kind: 'merged-cells',
    at,
    isDoubt: !areYears,
    say: (name) =>
      areYears
        ? `the merged numbers in ${name} are read as years, and repeated in each of their rows.`
        : `each merged number in ${name} is read in its first row only. If it belongs to every row, unmerge and fill it down.`,
  }));
}

function currencyOf(format: string): string | undefined {
  // In [$€-407] the first sign and the number name a locale, and after _ a sign only leaves room.
  return currencyInFormat.exec(format.replace(/\[\$([^\]-]*)[^\]]*\]|_.|\[[^\]]*\]/g, ' $1 '))?.[0];
}

/** The currencies that each column's numbers are shown in. */
export function currenciesOf(sheet: WorkSheet): string[][] {
  const formats: Set<string>[] = [];
  sheet['!data']?.forEach((cells) =>
    cells?.forEach((cell, at) => cell?.t === 'n' && (formats[at] ??= new Set()).add(String(cell.z))),
  );
  return formats.map((used) => [...new Set([...used].flatMap((format) => currencyOf(format) ?? []))]);
}

export function mixedCurrencies(currencies: readonly string[][]): PlacedRemark[] {
  return currencies.flatMap((signs, at) => {
    const say = (name: string): string =>
      `the numbers in ${name} are shown in several currencies (${signs.join(', ')}), and read without them.`;
    return signs.length > 1 ? { kind: 'mixed-types', at, isDoubt: true, say } : [];
  });
}
