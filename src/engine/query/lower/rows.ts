/** Lowers what is read from stored rows: fields, related rows, and figures over all rows. */
import type { JoinEdge, KeyEnd } from '../../catalog/catalog.ts';
import { holdsDays, holdsTimesOfDay } from '../../catalog/contents.ts';
import { asDate } from '../../catalog/written-dates.ts';
import { and, call, column, compare, isPresent, literal, or, select } from '../../sql/plan/build.ts';
import { fail } from '../../sql/plan/fault.ts';
import type { Select, Expr as Sql } from '../../sql/plan/schema.ts';
import { valuesOf } from '../../sql/plan/select-parts.ts';
import { map } from '../../sql/plan/walk.ts';
import { columnIn, formulaAt, keyEdge, spread, storedColumn, tableAt } from '../fields.ts';
import type { Expr, Field, Node, Query } from '../query.ts';
import { conjuncts, is, isField, isQuery, ownFields, walk } from '../tree.ts';
import { cheapestTree, Joined, Scope } from './scope.ts';
import { lowerValue } from './values.ts';
import { sourcesIn } from '../../sql/plan/columns.ts';

export function lowerRowValue(expr: Expr, scope: Scope): Sql {
  return lowerValue(expr, (node) => stored(node, scope), scope.lowering);
}

function stored(expr: Expr, scope: Scope): Sql | undefined {
  switch (expr.kind) {
    case 'column': {
      const value = column(scope.sourceOf(expr), expr.column);
      const form = storedColumn(scope.lowering.catalog, expr).profile?.dateForm;
      return form ? asDate(value, form) : value;
    }
    case 'named':
      return lowerNamed(expr, scope);
    case 'cycle':
      return expr.part === 'hour' && expr.of.kind === 'column' ? hourBeside(expr.of, scope) : undefined;
    case 'has':
      return related(expr, scope, false);
    case 'not':
      // What a filter does not take in does not count as it, even for want of a value.
      if (expr.of.kind === 'named') return compare(lowerNamed(expr.of, scope), 'is not', literal(true));
      return expr.of.kind === 'has' ? related(expr.of, scope, true) : undefined;
    case 'overall':
      return overall(expr, scope);
    default:
      return undefined;
  }
}

/** A date with no time of day has its hour in the column of times that follows it. */
function hourBeside(date: Node<'column'>, scope: Scope): Sql | undefined {
  const { catalog } = scope.lowering;
  const [{ columns }, day] = [tableAt(catalog, date), storedColumn(catalog, date)];
  const next = columns[columns.indexOf(day) + 1];
  if (!holdsDays(day) || !next || next.hidden || !holdsTimesOfDay(next)) return undefined;
  const text: Sql = { kind: 'cast', operand: column(scope.sourceOf(date), next.name), to: 'text' };
  const hour = call('rtrim', call('substr', text, literal(1), literal(2)), literal(':'));
  return { kind: 'cast', operand: call('nullif', hour, literal('')), to: 'integer' };
}

export function lowerNamed(named: Node<'named'>, scope: Scope): Sql {
  const source = scope.sourceOf(named);
  return map(formulaAt(scope.lowering.catalog, named).expr, (node) =>
    node.kind === 'column' && node.source === named.table ? column(source, node.name) : node,
  );
}

/** Whether a condition can hold where a table that it reads has no row. */
function mayHoldWithout(test: Expr): boolean {
  let may = false;
  walk(test, (part) => {
    may ||= is(part, 'or', 'and', 'empty', 'named');
    return !isQuery(part) && !is(part, 'has', 'overall');
  });
  return may;
}

/** A row with no parent has an empty value there. A row with no children has no child with an empty value. */
export function onChildrenThatExist(test: Sql, home: string, scope: Scope, required: readonly string[]): Sql {
  if (test.kind === 'and' || test.kind === 'or')
    return {
      ...test,
      operands: test.operands.map((each) => onChildrenThatExist(each, home, scope, required)),
    };
  // "Is not" is among the rest, as a check may extend it to empty values.
  const needsValue =
    test.kind === 'compare'
      ? !['<>', 'is', 'is not'].includes(test.op)
      : ['isNull', 'in', 'between', 'like'].includes(test.kind) &&
        (test.kind === 'isNull') === 'negated' in test;
  const presences = (needsValue ? [] : sourcesIn(test)).flatMap((source) => {
    const joined = new Joined(scope, home, [source]);
    const isOptional = !required.includes(source) && !scope.lookups.has(source);
    return isOptional && joined.repeats(home) ? isPresent(joined.presenceOf(source)) : [];
  });
  return and(test, ...presences);
}

/** A condition, and the sources in which a row must have a match to meet it. */
export function lowerFilter(test: Expr | undefined, scope: Scope): { where?: Sql; required: string[] } {
  const { root } = scope;
  const parts = conjuncts(test).map((part) => ({ part, sql: lowerRowValue(part, scope) }));
  const required = parts.flatMap(({ part, sql }) => {
    const sources = sourcesIn(sql);
    const isOnChildren = sources.length === 1 && new Joined(scope, root, sources).repeats(root);
    return isOnChildren || !mayHoldWithout(part) ? sources : sources.filter((source) => source === root);
  });
  return { where: and(...parts.map(({ sql }) => onChildrenThatExist(sql, root, scope, required))), required };
}

export function mayBeEmpty(field: Node<'column'>, scope: Scope): boolean {
  const { nullable, profile } = storedColumn(scope.lowering.catalog, field);
  return nullable && (!profile || profile.sampled || profile.nullShare > 0);
}

/** The key that leaves the row's table, and its other end. */
function firstStep(of: Field, { lowering, root }: Scope): [KeyEnd, KeyEnd] {
  const shared = of.kind === 'column' && { table: of.table, columns: [of.column] };
  if (shared) return [shared, shared];
  const touches = ({ from, to }: JoinEdge): boolean => from.table === root || to.table === root;
  const edge =
    keyEdge(lowering.catalog, of) ??
    (of.table === root
      ? lowering.catalog.joins.find(({ from, to }) => from.table === root && to.table === root)
      : cheapestTree(lowering, [root, of.table]).find(touches));
  if (!edge) fail('join', `${root} has no key to itself: name a column that its related rows share.`);
  lowering.edges.add(edge);
  const leadsDown = of.via ? edge.from.table === of.table : edge.to.table === root;
  return leadsDown ? [edge.to, edge.from] : [edge.from, edge.to];
}

function related({ of, test }: Node<'has'>, scope: Scope, lacks: boolean): Sql {
  if (!isField(of)) fail('shape', '"has" needs a table or a column.');
  const [near, far] = firstStep(of, scope);
  const inner = new Scope(scope.lowering, of.table);
  const { where, required } = lowerFilter(test, inner);
  const clauses = new Joined(inner, far.table, [of.table, ...sourcesIn(where)]).clauses([
    of.table,
    ...required,
  ]);
  const [nearKey, farKey] = [near, far].map(({ table, columns }) =>
    columns.map((name) => column(table, name)),
  );
  const negation = lacks && { negated: true };
  if (near.columns.length > 1) {
    const matches = farKey!.map((key, at) => compare(key, '=', nearKey![at]!));
    return {
      kind: 'exists',
      query: select([literal(1)], { ...clauses, where: and(...matches, where) }),
      ...negation,
    };
  }
  // A list is read once, where EXISTS would scan a table with no index for every row. NULLs must stay out of it.
  const isOpen = (end: KeyEnd): boolean => mayBeEmpty(columnIn(end, end.columns[0]!), scope);
  const query = select(farKey!, {
    ...clauses,
    where: and(where, isOpen(far) ? isPresent(farKey![0]!) : undefined),
  });
  const operand = nearKey![0]!;
  const isIn: Sql = { kind: 'inQuery', operand, query, ...negation };
  if (!isOpen(near)) return isIn;
  return lacks && of.kind === 'rows' ? or(isIn, { kind: 'isNull', operand }) : and(isIn, isPresent(operand));
}

function overall({ of, within }: Node<'overall'>, scope: Scope): Sql {
  const { lowering } = scope;
  const by = within.flatMap((group) => spread(lowering.catalog, group, 'group'));
  const table = ownFields(of)[0]?.table ?? scope.root;
  const summary: Query = { kind: 'pipeline', table, stages: [{ kind: 'summarise', measures: [of], by }] };
  const query = lowering.inner(summary) as Select;
  if (by.length === 0) return { kind: 'subquery', query };
  const alias = scope.fresh('overall');
  const outputs = valuesOf(query).map(({ name }) => column(alias, name!));
  const on = and(...by.map((group, at) => compare(lowerRowValue(group, scope), '=', outputs[at]!)));
  scope.lookups.set(alias, { type: 'left', source: { kind: 'query', query, alias }, on });
  return outputs.at(-1)!;
}
