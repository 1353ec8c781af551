/**
 * Looks for signs of totals in a table that DuckDB read directly. A total of many rows is far larger than they are,
 * so one scan rules it out for most columns. Any sign sends the file the slow way, which weighs the evidence.
 */
import { storeSchema, type Duck } from '../duckdb/connection.ts';
import type { GridRow } from '../grid/grid.ts';
import type { GridPlan } from '../grid/plan.ts';

/** Smaller groups end within the first rows, which were read one by one. */
const timesTheMean = 20;
const mostSuspects = 8;

function isNear(value: number, other: number, share: number): boolean {
  return Math.abs(value - other) <= Math.abs(other) * share;
}

/** Whether one of the first outliers adds up the rows above it, or stands first. */
function hasSubtotal(duck: Duck, table: string, column: string, least: number): boolean {
  const suspects = duck.execute(
    `SELECT rowid, ${column}::DOUBLE FROM ${table} WHERE abs(${column}) > ${least} ORDER BY rowid LIMIT ${mostSuspects}`,
  );
  const sums = suspects.map(([row]) => `sum(${column}::DOUBLE) FILTER (rowid < ${row})`);
  const [above = []] = duck.execute(
    `SELECT ${sums.join(', ')} FROM ${table} WHERE rowid < ${suspects.at(-1)![0]}`,
  );
  return suspects.some(([row, value], at) => row === 0 || isNear(Number(value), Number(above[at]), 1e-3));
}

export function mayHoldTotals(
  duck: Duck,
  stored: string,
  { columns }: GridPlan,
  lastRows: readonly GridRow[],
): boolean {
  const table = `${storeSchema}.${stored}`;
  const numeric = columns.filter(({ type }) => type === 'BIGINT' || type === 'DOUBLE');
  if (numeric.length === 0) return false;
  const measures = numeric.map(({ at }) =>
    ['count($)', 'sum($)', 'sum(abs($))', 'min($)', 'max($)'].join(', ').replaceAll('$', `c${at}::DOUBLE`),
  );
  const figures = duck.execute(`SELECT ${measures.join(', ')} FROM ${table}`)[0]!.map(Number);
  return numeric.some(({ at }, place) => {
    const [count = 0, sum = 0, size = 0, min = 0, max = 0] = figures.slice(5 * place);
    const least = (timesTheMean * size) / count;
    const isSummary = (row: GridRow): boolean => {
      const value = Number(row[at] ?? NaN);
      // With its subtotals, a grand total is a third of its column.
      const isTotal = Math.abs(value) > least && [2, 3, 4].some((times) => isNear(times * value, sum, 0.02));
      const digit = 10 ** -(String(row[at]).split('.')[1]?.length ?? 0);
      const isRare = (max - min) / digit > (row.includes(null) ? 200 : 2_000);
      return isTotal || (isRare && Math.abs(value - sum / count) <= digit / 2);
    };
    if (lastRows.some(isSummary)) return true;
    return Number.isFinite(least) && Math.max(-min, max) > least && hasSubtotal(duck, table, `c${at}`, least);
  });
}
