/** A column whose file could be read in two ways, such as dates in which no day is over 12. */
import type { Fault } from './check.ts';
import type { Subject } from './subject.ts';

export function guessedReading({ context, scopes, statement: { reads = [] } }: Subject): Fault[] {
  const tables = scopes.flatMap(({ members }) => [...members.values()].map(({ table }) => table?.name));
  return context.dataset.findings
    .filter(({ kind, doubts = [] }) =>
      doubts.some(({ table, column }) =>
        // A row of totals also changes a count, which reads no column.
        kind === 'total-rows'
          ? tables.includes(table)
          : reads.some((read) => read.table === table && read.column === column),
      ),
    )
    .map(({ kind, message }) => ({ kind, message, doubt: true }));
}
