/** Orders rows that have already been fetched, as a click on a column's header asks. */
import type { Cell, Rows } from '../../engine/ports.ts';
import type { ResultColumn } from './columns.ts';

export interface Sort {
  readonly column: number;
  readonly descending: boolean;
}

const collator = new Intl.Collator('en', { numeric: true });
const digits = /^-?\d+$/;

/** Stable, with NULL last in both directions. */
export function sortRows(rows: Rows['rows'], columns: readonly ResultColumn[], sort: Sort): Rows['rows'] {
  const type = columns[sort.column]?.type;
  const compare = type === 'integer' || type === 'real' ? compareNumbers : compareValues;
  return rows.toSorted((first, second) => {
    const a = first[sort.column] ?? null;
    const b = second[sort.column] ?? null;
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sort.descending ? compare(b, a) : compare(a, b);
  });
}

/** A numeric column holds strings too: numbers that a double cannot hold, and in SQLite any text. */
function compareNumbers(a: Cell, b: Cell): number {
  const [x, y] = [exactly(a), exactly(b)];
  if (Number.isNaN(x) && Number.isNaN(y)) return compareValues(a, b);
  if (Number.isNaN(x) || Number.isNaN(y)) return Number.isNaN(x) ? 1 : -1;
  return Number(x > y) - Number(x < y);
}

function exactly(value: Cell): number | bigint {
  return typeof value === 'string' && digits.test(value) ? BigInt(value) : Number(value);
}

function compareValues(a: Cell, b: Cell): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  return collator.compare(String(a), String(b));
}
