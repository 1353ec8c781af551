/** A column whose file could be read in two ways, such as dates in which no day is over 12. */
import type { Fault } from './check.ts';
import type { Subject } from './subject.ts';

export function guessedReading({ context, statement: { reads = [] } }: Subject): Fault[] {
  return context.dataset.findings
    .filter(({ doubts = [] }) =>
      doubts.some(({ table, column }) =>
        reads.some((read) => read.table === table && read.column === column),
      ),
    )
    .map(({ kind, message }) => ({ kind, message, doubt: true }));
}
