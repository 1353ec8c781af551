/** What a fix does to the rows. A fault whose fix does nothing is not worth a word. */
import { looksLikeNumber } from '../catalog/profile.ts';
import { sameRows } from './agreement.ts';
import type { Cell, Rows } from '../ports.ts';
import { figure, rowCount, shown } from './check.ts';
import type { Subject } from './subject.ts';

/** '500' and 500 are one answer, and spaces around a text are not seen. */
function comparable({ rows }: Rows): Cell[][] {
  return rows.map((row) =>
    row.map((cell) => (looksLikeNumber(cell) ? Number(cell) : typeof cell === 'string' ? cell.trim() : cell)),
  );
}

/** A sentence with the figures; nothing when the rows stay as they are. */
export async function effectOf(subject: Subject, fixed: Subject): Promise<string | undefined> {
  const before = comparable(await subject.result());
  const after = comparable(await fixed.result());
  if (sameRows(before, after, Boolean(subject.bound.plan.orderBy?.length))) return undefined;
  if (before.length !== after.length)
    return `Without the fix: ${rowCount(before.length)}; with it: ${figure(after.length)}.`;
  if (before.length === 1) {
    const [was, is] = [before, after].map(([row = []]) => row.map(shown).join(', '));
    return `Without the fix: ${was}; with it: ${is}.`;
  }
  const kept = new Set(after.map((row) => JSON.stringify(row)));
  const changed = before.filter((row) => !kept.has(JSON.stringify(row))).length;
  return changed === 0
    ? 'The fix changes the order.'
    : `The fix changes ${figure(changed)} of ${rowCount(before.length)}.`;
}
