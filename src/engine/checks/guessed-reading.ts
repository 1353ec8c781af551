/** A column or table whose file could be read in two ways, or that lost rows when it was read. */
import type { PlanFinding } from '../answer.ts';
import type { Context } from '../context.ts';
import type { Finding } from '../ports.ts';
import { literal } from '../sql/plan/build.ts';
import { isNumeric } from '../sql/plan/types.ts';
import type { PlanNode } from '../sql/plan/walk.ts';
import type { Fault } from './check.ts';
import type { Subject } from './subject.ts';
import { isOrdered, withConverted, type Conversion } from './uses.ts';

type Use = Conversion['matters'];

const isNoSum: Use = (parent) => parent.kind !== 'binary' && !['sum', 'avg'].includes(functionOf(parent));

const isAdded: Use = (parent, [field]) =>
  (parent.kind === 'binary' && parent.op !== '||') ||
  (parent.kind === 'cast' && isNumeric(parent.to)) ||
  (field === 'args' &&
    /^(sum|total|avg|median|percentile|quantile|corr|stddev|var)/.test(functionOf(parent)));

/** A list in the order of its text misleads nobody, unless it is cut short. */
const isRanked: Use = (parent, path) =>
  isOrdered(parent, path) && (parent.kind !== 'select' || parent.limit !== undefined);

const uses: Record<NonNullable<Finding['onlyIf']>, Use> = {
  added: isAdded,
  'added-or-ranked': (parent, path) => isAdded(parent, path) || isRanked(parent, path),
};

function functionOf(node: PlanNode): string {
  return 'fn' in node ? node.fn : '';
}

/** Undefined where the plan does not name the column itself. */
function isUsed(subject: Subject, table: string, column: string, matters: Use): boolean | undefined {
  const [stored] = subject.nodes('column').flatMap(([value]) => {
    const found = subject.stored(value);
    return found?.id.table === table && found.id.column === column ? found : [];
  });
  return stored && !!withConverted(subject, stored, { matters, convert: () => literal(0) });
}

/** For SQL that has no plan, and so may read any column of a table that it names. The engine itself refuses to add up text. */
export function doubtsInText(sql: string, { dataset, fixes }: Context): PlanFinding[] {
  const spaced = (text: string): string =>
    ` ${text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_]+/gu, ' ')
      .trim()} `;
  const words = spaced(sql);
  return dataset.findings
    .filter(({ doubts = [], onlyIf }) => !onlyIf && doubts.some(({ table }) => words.includes(spaced(table))))
    .map(({ kind, message, choices = [] }) => ({ kind, message, choices, doubt: fixes }));
}

export function guessedReading(subject: Subject): Fault[] {
  const { context, scopes, statement } = subject;
  const tables = scopes.flatMap(({ members }) => [...members.values()].map(({ table }) => table?.name));
  const isRead = ({ doubts = [], unlessComputed, onlyIf }: Finding): boolean =>
    doubts.some(({ table, column }) =>
      column === undefined
        ? tables.includes(table)
        : statement.reads?.some((read) => read.table === table && read.column === column) &&
          (!unlessComputed || isUsed(subject, table, column, isNoSum) !== false) &&
          (!onlyIf || isUsed(subject, table, column, uses[onlyIf])),
    );
  return context.dataset.findings
    .filter(isRead)
    .map(({ kind, message, choices = [] }) => ({ kind, message, choices, doubt: true }));
}
