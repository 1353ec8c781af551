/** A column or table whose file could be read in two ways, or that lost rows when it was read. */
import type { PlanFinding } from '../answer.ts';
import type { Context } from '../context.ts';
import type { Finding } from '../ports.ts';
import { literal } from '../sql/plan/build.ts';
import type { Fault } from './check.ts';
import type { Subject } from './subject.ts';
import { withConverted } from './uses.ts';

function isOnlyAddedUp(subject: Subject, table: string, column: string): boolean {
  const [stored] = subject.nodes('column').flatMap(([value]) => {
    const found = subject.stored(value);
    return found?.id.table === table && found.id.column === column ? found : [];
  });
  const matters = (parent: { kind: string; fn?: string }): boolean =>
    parent.kind !== 'binary' && parent.fn !== 'sum' && parent.fn !== 'avg';
  return !!stored && !withConverted(subject, stored, { matters, convert: () => literal(0) });
}

/** For SQL that has no plan, and so may read any column of a table that it names. */
export function doubtsInText(sql: string, { dataset, fixes }: Context): PlanFinding[] {
  const spaced = (text: string): string =>
    ` ${text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_]+/gu, ' ')
      .trim()} `;
  const words = spaced(sql);
  return dataset.findings
    .filter(({ doubts = [] }) => doubts.some(({ table }) => words.includes(spaced(table))))
    .map(({ kind, message, choices = [] }) => ({ kind, message, choices, doubt: fixes }));
}

export function guessedReading(subject: Subject): Fault[] {
  const { context, scopes, statement } = subject;
  const tables = scopes.flatMap(({ members }) => [...members.values()].map(({ table }) => table?.name));
  const isRead = ({ doubts = [], unlessComputed }: Finding): boolean =>
    doubts.some(({ table, column }) =>
      column === undefined
        ? tables.includes(table)
        : statement.reads?.some((read) => read.table === table && read.column === column) &&
          !(unlessComputed && isOnlyAddedUp(subject, table, column)),
    );
  return context.dataset.findings
    .filter(isRead)
    .map(({ kind, message, choices = [] }) => ({ kind, message, choices, doubt: true }));
}
