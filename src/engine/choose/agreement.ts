/** Whether two plans gave the same answer. */
import type { Outcome } from '../answer.ts';
import type { Cell } from '../ports.ts';

/** No rows, or a lone 0 or NULL: what any number of wrong plans return. */
export function isBlank({ rows }: Pick<Outcome, 'rows'>): boolean {
  return rows.length <= 1 && rows.flat().every((cell) => cell === null || cell === 0);
}

/** Columns may come in any order, and so may rows unless both plans sort them. Blank rows show no agreement. */
export function agree(a: Outcome, b: Outcome): boolean {
  if (a.displaySql === b.displaySql) return true;
  if (isBlank(a) || a.rows.length !== b.rows.length || a.columns.length !== b.columns.length) return false;
  const ordered = Boolean(a.plan.orderBy?.length && b.plan.orderBy?.length);
  return fingerprint(a, ordered) === fingerprint(b, ordered);
}

function fingerprint({ rows }: Outcome, ordered: boolean): string {
  const lines = rows.map((row) => JSON.stringify(row.map(comparable).sort()));
  return (ordered ? lines : lines.sort()).join('\n');
}

/** Sums taken in another order differ in their last digits. */
function comparable(cell: Cell): string {
  const rounded = typeof cell === 'number' && !Number.isInteger(cell) ? Number(cell.toPrecision(9)) : cell;
  return JSON.stringify(rounded);
}
