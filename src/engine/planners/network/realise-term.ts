/** A term as expressions over the block's sources. */
import type { Table } from '../../catalog/catalog.ts';
import { isUnique } from '../../catalog/lookup.ts';
import { aggregate, call, column, literal } from '../../sql/plan/build.ts';
import type { Expr } from '../../sql/plan/schema.ts';
import { collect, map } from '../../sql/plan/walk.ts';
import { namingColumns } from './column-kinds.ts';
import { isDateNode } from './decide-term.ts';
import type { Draft } from './draft.ts';
import type { SchemaNode } from './nodes.ts';
import type { Target, Term } from './sketch.ts';
import type { Sources } from './sources.ts';

export interface Scope {
  readonly draft: Draft;
  readonly sources: Sources;
  /** Under outer joins, a row of the join may hold no row of the counted table. */
  readonly isOuter?: boolean;
}

export function nodeOf({ draft: { nodes } }: Pick<Scope, 'draft'>, target: Target): SchemaNode {
  return nodes.schemaAt(nodes.placeOf(target));
}

/** The table with all its columns, where the nodes may hold only some. */
export function tableOf({ draft }: Pick<Scope, 'draft'>, target: Target): Table {
  return draft.catalog.tables.find(({ name }) => name === target.table)!;
}

/** The columns that tell a table's rows apart. */
export function keyOf(scope: Scope, target: Target): readonly string[] {
  const table = tableOf(scope, target);
  if (table.primaryKey.length > 0) return table.primaryKey;
  const pointedAt = scope.draft.catalog.joins.find(({ to }) => to.table === table.name)?.to.columns;
  const [first] = table.columns;
  return pointedAt ?? (first && isUnique(table, [first.name]) ? [first.name] : []);
}

function targetExpr(scope: Scope, target: Target): Expr {
  const node = nodeOf(scope, target);
  if (node.kind !== 'formula') return scope.sources.column(target, target.column!);
  const source = scope.sources.nameOf(target);
  return map(node.formula.expr, (part) =>
    part.kind === 'column' && part.source === target.table ? column(source, part.name) : part,
  );
}

function countOfRows(scope: Scope, target: Target): Expr {
  const [key, ...more] = keyOf(scope, target);
  if (key && more.length === 0 && scope.sources.repeats(target)) {
    return { ...aggregate('count', scope.sources.column(target, key)), distinct: true };
  }
  if (!scope.isOuter) return aggregate('count');
  const joined = scope.draft.edges.find(({ from }) => from.table === target.table)?.from.columns[0];
  return aggregate(
    'count',
    scope.sources.column(target, joined ?? key ?? tableOf(scope, target).columns[0]!.name),
  );
}

/** The term as one value. A table's rows are known by their first naming column. */
export function termExpr(scope: Scope, term: Term): Expr {
  const { target, aggregate: fn = 'none', grain = 'none', combine } = term;
  if (target.column === undefined)
    return fn === 'none' ? shownExprs(scope, term).at(-1)! : countOfRows(scope, target);
  let expr = targetExpr(scope, target);
  if (combine && isDateNode(nodeOf(scope, target))) {
    const right = call('julianday', targetExpr(scope, combine.target));
    expr = { kind: 'binary', op: '-', left: call('julianday', expr), right };
  } else if (combine) {
    const right = targetExpr(scope, combine.target);
    const left: Expr =
      combine.op === '/' ? { kind: 'binary', op: '*', left: literal(1, 'real'), right: expr } : expr;
    expr = { kind: 'binary', op: combine.op, left, right };
  }
  if (grain === 'weekday' || grain === 'hour') return call(grain, expr);
  if (grain !== 'none') return { kind: 'bucket', unit: grain, operand: expr };
  if (fn === 'none' || collect(expr, 'aggregate').length > 0) return expr;
  return fn === 'count-distinct' ? { ...aggregate('count', expr), distinct: true } : aggregate(fn, expr);
}

/** What is shown for a term: for a table's rows, what names them, or else every column. */
export function shownExprs(scope: Scope, term: Term): Expr[] {
  const { target } = term;
  if (target.column !== undefined || (term.aggregate ?? 'none') !== 'none') return [termExpr(scope, term)];
  const table = tableOf(scope, target);
  const naming = term.whole ? [] : namingColumns(table);
  const shown = naming.length > 0 ? naming : table.columns.filter(({ hidden }) => !hidden);
  return shown.map(({ name }) => scope.sources.column(target, name));
}
