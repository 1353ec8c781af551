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
  return !isBlank(a) && sameRows(a.rows, b.rows, Boolean(a.plan.orderBy?.length && b.plan.orderBy?.length));
}

/** Whether `whole` has the rows of `part`, with further columns. */
export function isPartOf(part: Outcome, whole: Outcome): boolean {
  if (isBlank(part) || part.rows.length !== whole.rows.length || part.columns.length >= whole.columns.length)
    return false;
  const columnsOf = ({ columns, rows }: Outcome): string[] =>
    columns.map((_, at) =>
      fingerprint(
        rows.map((row) => [row[at]!]),
        false,
      ),
    );
  const held = columnsOf(whole);
  return columnsOf(part).every((column) => held.includes(column));
}

export function sameRows(a: Outcome['rows'], b: Outcome['rows'], ordered: boolean): boolean {
  return (
    a.length === b.length &&
    a[0]?.length === b[0]?.length &&
    fingerprint(a, ordered) === fingerprint(b, ordered)
  );
}

function fingerprint(rows: Outcome['rows'], ordered: boolean): string {
  const lines = rows.map((row) => JSON.stringify(row.map(comparable).sort()));
  return (ordered ? lines : lines.sort()).join('\n');
}

/** Sums taken in another order differ in their last digits. */
function comparable(cell: Cell): string {
  const rounded = typeof cell === 'number' && !Number.isInteger(cell) ? Number(cell.toPrecision(9)) : cell;
  return JSON.stringify(rounded);
}
