/** What a plan reads and does, free of aliases and of the order of its parts, so that two plans can be compared. */
import type { ColumnId } from '../../engine/catalog/catalog.ts';
import type { BoundPlan } from '../../engine/sql/plan/bound.ts';
import type { Expr, Plan } from '../../engine/sql/plan/schema.ts';
import { sourcesOf } from '../../engine/sql/plan/select-parts.ts';
import { isTemporal } from '../../engine/sql/plan/types.ts';
import { collect, isPlan, walk, type PlanNode } from '../../engine/sql/plan/walk.ts';

export interface PlanFacts {
  readonly tables: ReadonlySet<string>;
  /** Those that it shows, filters, groups or sorts by, as `table.column`. Keys that only join are left out. */
  readonly columns: ReadonlyMap<string, ColumnId>;
  /** The pairs of columns that tie two tables together. */
  readonly joins: ReadonlyMap<string, readonly [ColumnId, ColumnId]>;
  readonly values: ReadonlySet<string>;
  readonly times: ReadonlySet<string>;
  readonly aggregates: ReadonlySet<string>;
  readonly orders: ReadonlySet<string>;
}

const ISO_DATE = /^\d{4}-\d\d/;
const TIME_FUNCTION = /date|time|year|month|week|day|quarter|hour/;

export function columnName({ table, column }: ColumnId): string {
  return `${table}.${column}`;
}

export function factsOf(bound: BoundPlan): PlanFacts {
  const facts = {
    tables: new Set<string>(),
    columns: new Map<string, ColumnId>(),
    joins: new Map<string, readonly [ColumnId, ColumnId]>(),
    values: new Set<string>(),
    times: new Set<string>(),
    aggregates: new Set<string>(),
    orders: new Set<string>(),
  };
  const origin = (expr: Expr | undefined): ColumnId | undefined =>
    expr?.kind === 'column' ? bound.originOf(expr) : undefined;
  const namesIn = (expr: Expr): string =>
    collect(expr, 'column')
      .flatMap((column) => bound.originOf(column)?.column ?? [])
      .join(', ') || 'rows';
  const isTime = (expr: Expr): boolean =>
    isTemporal(bound.typeOf(expr)) ||
    expr.kind === 'bucket' ||
    (expr.kind === 'call' && TIME_FUNCTION.test(expr.fn)) ||
    /year|date|month/i.test(origin(expr)?.column ?? '');

  function notePlan(plan: Plan): void {
    for (const { expr, descending } of plan.orderBy ?? []) {
      facts.orders.add(`${namesIn(expr)} ${descending ? 'descending' : 'ascending'}`);
    }
    if (plan.limit !== undefined) facts.orders.add(`the first ${plan.limit}`);
    if (plan.kind === 'set') return;
    if (plan.distinct) facts.aggregates.add('distinct rows');
    if (plan.groupBy?.length) facts.aggregates.add('grouping');
    for (const source of sourcesOf(plan)) if (source.kind === 'table') facts.tables.add(source.table);
  }

  function noteCondition(subject: Expr, op: string, others: readonly Expr[]): void {
    for (const other of others) {
      if (other.kind !== 'literal') continue;
      // SQLite often keeps dates in a column of text.
      const into = isTime(subject) || ISO_DATE.test(String(other.value)) ? facts.times : facts.values;
      into.add(`${namesIn(subject)} ${op} ${other.value}`);
    }
  }

  function note(node: PlanNode): boolean {
    if (isPlan(node)) notePlan(node);
    else if (node.kind === 'compare') {
      const [left, right] = [origin(node.left), origin(node.right)];
      if (node.op === '=' && left && right) {
        facts.joins.set([left, right].map(columnName).sort().join(' = '), [left, right]);
        return false;
      }
      noteCondition(node.left, node.op, [node.right]);
    } else if (node.kind === 'in') noteCondition(node.operand, node.negated ? '<>' : '=', node.values);
    else if (node.kind === 'like') noteCondition(node.operand, 'like', [node.pattern]);
    else if (node.kind === 'between') {
      noteCondition(node.operand, '>=', [node.low]);
      noteCondition(node.operand, '<=', [node.high]);
    } else if (node.kind === 'bucket') facts.times.add(`by ${node.unit}`);
    else if (node.kind === 'relativeTime') facts.times.add(`${node.offset} ${node.unit} from now`);
    else if (node.kind === 'aggregate' || node.kind === 'window') {
      const distinct = node.kind === 'aggregate' && node.distinct ? 'distinct ' : '';
      facts.aggregates.add(
        `${node.fn} of ${distinct}${node.fn === 'count' && !distinct ? 'rows' : namesIn(node)}`,
      );
    } else if (node.kind === 'column') {
      const id = origin(node);
      if (id) facts.columns.set(columnName(id), id);
    }
    return true;
  }

  walk(bound.plan, note);
  for (const plan of collect(bound.plan, 'select', { nested: true })) {
    for (const { name } of plan.with ?? []) facts.tables.delete(name);
  }
  return facts;
}
