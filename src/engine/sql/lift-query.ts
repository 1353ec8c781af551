/** Lifts the clauses of a query. */
import { limits } from '../limits.ts';
import { column, literal, output, select, table } from './plan/build.ts';
import { fail } from './plan/fault.ts';
import { fold, sameName, tableNamed } from './plan/names.ts';
import type {
  Expr,
  Join,
  NamedQuery,
  Ordering,
  Output,
  Plan,
  Select,
  SetOperation,
  Source,
} from './plan/schema.ts';
import { sourcesOf } from './plan/select-parts.ts';
import { checkSize } from './plan/size.ts';
import { collect, compact, isPlan, walk } from './plan/walk.ts';
import { typeName } from './lift-call.ts';
import { isInReach, liftExpr, liftSubject } from './lift-expr.ts';
import { withComputedLimit } from './lift-limit.ts';
import type { Lifting } from './lifting.ts';
import {
  type Alias,
  expectOnly,
  type JoinConstraint,
  type ObjectName,
  type OrderTerm,
  type Query,
  type QueryBody,
  type SelectItem,
  type SqlExpr,
  type SqlSelect,
  type TableFactor,
  type TableWithJoins,
  unsupported,
  variantName,
} from './syntax.ts';

const joinTypes: Record<string, Join['type']> = {
  Join: 'inner',
  Inner: 'inner',
  CrossJoin: 'inner',
  Left: 'left',
  LeftOuter: 'left',
  Right: 'right',
  RightOuter: 'right',
  FullOuter: 'full',
};

const setOperators: Record<string, SetOperation['op']> = {
  'Union None': 'union',
  'Union Distinct': 'union',
  'Union All': 'union all',
  'Intersect None': 'intersect',
  'Intersect Distinct': 'intersect',
  'Except None': 'except',
  'Except Distinct': 'except',
};

function tableName(name: ObjectName): string {
  const parts = name.map((part) => part.Identifier.value);
  return parts.length === 2 && sameName(parts[0]!, 'main') ? parts[1]! : parts.join('.');
}

function aliasColumns(alias: Alias | undefined): string[] | undefined {
  return alias?.columns.length ? alias.columns.map(({ name }) => name.value) : undefined;
}

function sourceColumns(lifting: Lifting, source: Source): readonly { readonly name: string }[] {
  const names =
    source.kind === 'query'
      ? (source.columns ?? outputNames(lifting, source.query))
      : lifting.queries.get(fold(source.table));
  if (names) return names.map((name) => ({ name }));
  return (source.kind === 'table' && tableNamed(lifting.catalog, source.table)?.columns) || [];
}

function outputNames(outer: Lifting, plan: Plan): string[] {
  const lifting = (plan.with ?? []).reduce(withQuery, outer);
  if (plan.kind === 'set') return outputNames(lifting, plan.left);
  return plan.outputs.flatMap((item) => {
    if (item.kind === 'value') return item.name ?? (item.expr.kind === 'column' ? item.expr.name : []);
    return sourcesOf(plan).flatMap((source) => sourceColumns(lifting, source).map(({ name }) => name));
  });
}

function withQuery(lifting: Lifting, { name, query, columns }: NamedQuery): Lifting {
  return {
    ...lifting,
    queries: new Map(lifting.queries).set(fold(name), columns ?? outputNames(lifting, query)),
  };
}

interface PendingJoin {
  readonly type: Join['type'];
  readonly source: Source;
  readonly constraint: JoinConstraint;
}

/** Whether a join means something else when more tables stand before it. */
function readsAllBefore({ type, constraint }: PendingJoin): boolean {
  const isByName = constraint === 'Natural' || (constraint !== 'None' && constraint.Using !== undefined);
  return isByName || type === 'right' || type === 'full';
}

function liftFactor(
  lifting: Lifting,
  factor: TableFactor,
  type: Join['type'],
  constraint: JoinConstraint,
): PendingJoin[] {
  if (factor.Table) {
    if (factor.Table.args) unsupported('a table function');
    expectOnly(factor.Table, ['name', 'alias', 'index_directives']);
    // The parser takes the first word of these DuckDB joins for an alias.
    const word = factor.Table.alias?.name.value ?? '';
    if (!lifting.loose && /^(positional|asof)$/i.test(word)) unsupported(`a ${word} join`);
    if (aliasColumns(factor.Table.alias)) unsupported('new column names for a table');
    const name = tableName(factor.Table.name);
    if (factor.Table.name.length > 1 && lifting.queries.has(fold(name)))
      unsupported('a table beside a named query of the same name');
    return [{ type, constraint, source: table(name, factor.Table.alias?.name.value) }];
  }
  if (factor.Derived) {
    expectOnly(factor.Derived, ['subquery', 'alias']);
    const { subquery, alias } = factor.Derived;
    const query = liftQuery(lifting, subquery);
    const source = compact<Source>({
      kind: 'query',
      query,
      alias: alias?.name.value ?? 'subquery',
      columns: aliasColumns(alias),
    });
    return [{ type, constraint, source }];
  }
  if (!factor.NestedJoin) return unsupported('a table function');
  expectOnly(factor.NestedJoin, ['table_with_joins']);
  const nested = liftTables(lifting, factor.NestedJoin.table_with_joins);
  const [first, ...rest] = nested;
  const isFlat = type === 'inner' && rest.every((join) => join.type === 'inner' || join.type === 'left');
  if (!first || (!isFlat && rest.length > 0)) return unsupported('an outer join to joins in parentheses');
  const flat = [{ ...first, type, constraint }, ...rest];
  if (rest.length > 0 && flat.some(readsAllBefore)) unsupported('USING or NATURAL with joins in parentheses');
  return flat;
}

function liftTables(lifting: Lifting, { relation, joins }: TableWithJoins): PendingJoin[] {
  const first =
    relation.NestedJoin && !('alias' in relation.NestedJoin && relation.NestedJoin.alias)
      ? liftTables(lifting, relation.NestedJoin.table_with_joins)
      : liftFactor(lifting, relation, 'inner', 'None');
  const rest = joins.flatMap(({ relation: factor, join_operator: operator }) => {
    const name = variantName(operator);
    const type = joinTypes[name] ?? unsupported(`a ${name} join`);
    return liftFactor(
      lifting,
      factor,
      type,
      typeof operator === 'string' ? 'None' : (operator[name] ?? 'None'),
    );
  });
  return [...first, ...rest];
}

function liftJoin(lifting: Lifting, { type, source, constraint }: PendingJoin): Join {
  if (constraint === 'Natural') return { type, source, using: 'shared' };
  if (constraint === 'None')
    return type === 'inner' ? { type: 'cross', source } : { type, source, on: literal(true) };
  if (constraint.On) return { type, source, on: liftExpr(lifting, constraint.On) };
  return { type, source, using: constraint.Using?.map(tableName) ?? unsupported('this kind of join') };
}

function liftOutput(lifting: Lifting, item: SelectItem): Output {
  const expr = item.UnnamedExpr ?? item.ExprWithAlias?.expr;
  // To SQLite, `date 'Day'` is the column `date` under another name.
  const typed = lifting.loose ? item.UnnamedExpr?.TypedString : undefined;
  if (typed && isInReach(lifting, typeName(typed.data_type))) unsupported('this alias without AS');
  if (expr) return output(liftSubject(lifting, expr), item.ExprWithAlias?.alias.value);
  const [qualifier, options = item.Wildcard] = item.QualifiedWildcard ?? [];
  expectOnly(options ?? unsupported('this kind of output'), []);
  if (!qualifier) return { kind: 'all' };
  return { kind: 'all', source: tableName(qualifier.ObjectName ?? unsupported('the fields of a value')) };
}

export function liftOrder(lifting: Lifting, terms: readonly OrderTerm[]): Ordering[] {
  return terms.map((term) => {
    expectOnly(term, ['expr', 'options']);
    const { sort = 'Asc', nulls_first: nullsFirst } = term.options;
    if (sort !== 'Asc' && sort !== 'Desc') unsupported('an order by operator');
    const descending = sort === 'Desc';
    const stated = nullsFirst ? 'first' : 'last';
    const nulls = typeof nullsFirst === 'boolean' ? stated : lifting.nulls?.[Number(descending)];
    const isDefault = nulls === (descending ? 'last' : 'first');
    return compact({
      expr: liftSubject(lifting, term.expr),
      descending,
      nulls: isDefault ? undefined : nulls,
    });
  });
}

/** What GROUP BY ALL groups by: the numbers of the outputs that read a row. */
function unaggregated(outputs: readonly Output[]): Expr[] {
  return outputs.flatMap((item, index) => {
    if (item.kind === 'all') return unsupported('GROUP BY ALL beside *');
    const has = (kind: Expr['kind']): boolean => collect(item.expr, kind).length > 0;
    return has('column') && !has('aggregate') && !has('window') ? literal(index + 1) : [];
  });
}

function liftSelect(outer: Lifting, node: SqlSelect, order: readonly OrderTerm[]): Select {
  const read = ['distinct', 'projection', 'from', 'selection', 'group_by', 'having', 'named_window'];
  expectOnly(node, [...read, 'flavor', 'window_before_qualify']);
  if (typeof node.distinct === 'object' && node.distinct) unsupported('DISTINCT ON');
  const [groupBy, modifiers] = node.group_by.Expressions ?? [undefined, node.group_by.All ?? []];
  if (modifiers.length > 0) unsupported('ROLLUP or CUBE');

  const tables = node.from.flatMap((item, index) => {
    const joins = liftTables(outer, item);
    // Only SQLite reads a comma as one more join.
    if (index > 0 && (!outer.loose || item.relation.NestedJoin) && joins.some(readsAllBefore))
      unsupported('this kind of join after a comma');
    return joins;
  });
  const aliases = node.projection.flatMap((item) =>
    item.ExprWithAlias ? { name: item.ExprWithAlias.alias.value } : [],
  );
  const columns = [...outer.names, ...tables.map(({ source }) => sourceColumns(outer, source))];
  const lifting = { ...outer, names: [...columns, aliases], windows: node.named_window };
  const outputs = node.projection.map((item) => liftOutput({ ...lifting, names: columns }, item));
  return compact<Select>({
    kind: 'select',
    outputs: outputs.length > 0 ? outputs : [{ kind: 'all' }],
    distinct: node.distinct === 'Distinct',
    from: tables[0]?.source,
    oneRow: tables.length === 0,
    joins: tables.slice(1).map((join) => liftJoin(lifting, join)),
    where: node.selection && liftExpr(lifting, node.selection),
    groupBy: groupBy?.map((key) => liftSubject(lifting, key)) ?? unaggregated(outputs),
    having: node.having && liftExpr(lifting, node.having),
    orderBy: liftOrder(lifting, order),
  });
}

function liftValues(lifting: Lifting, rows: readonly { content: readonly SqlExpr[] }[]): Plan {
  if (rows.length > limits.planDepth) fail('shape', `VALUES may have ${limits.planDepth} rows at most.`);
  const selects = rows.map(({ content }): Plan => {
    const outputs = content.map((expr, index) => output(liftExpr(lifting, expr), `column${index + 1}`));
    return { kind: 'select', outputs, oneRow: true };
  });
  return selects.reduce((left, right) => ({ kind: 'set', op: 'union all', left, right }));
}

function liftSet(lifting: Lifting, body: QueryBody, before?: { left: Plan; op: SetOperation['op'] }): Plan {
  const node = body.SetOperation;
  if (!node) {
    const { defining: name } = lifting;
    const right = liftBody(
      name && before ? withQuery(lifting, { name, query: before.left }) : lifting,
      body,
      [],
    );
    return before ? { kind: 'set', ...before, right } : right;
  }
  const op =
    setOperators[`${node.op} ${node.set_quantifier}`] ??
    unsupported(`${node.op} ${node.set_quantifier}`.toUpperCase());
  // The parser binds INTERSECT tightest, as the standard does. SQLite reads from left to right.
  if (lifting.loose) return liftSet(lifting, node.right, { op, left: liftSet(lifting, node.left, before) });
  return { kind: 'set', op, left: liftSet(lifting, node.left), right: liftSet(lifting, node.right) };
}

/** `plan` as a source, when it already has the clauses that must now be put on it. */
function enclosed(plan: Plan): Select {
  return {
    ...select([]),
    outputs: [{ kind: 'all' }],
    from: { kind: 'query', query: plan, alias: 'subquery' },
  };
}

function liftBody(lifting: Lifting, body: QueryBody, order: readonly OrderTerm[]): Plan {
  if (body.Select) return liftSelect(lifting, body.Select, order);
  let plan: Plan;
  if (body.SetOperation) plan = liftSet(lifting, body);
  else if (body.Values) plan = liftValues(lifting, body.Values.rows);
  else if (body.Query) plan = liftQuery(lifting, body.Query);
  else return fail('not-a-query', 'Only a SELECT can run; the data is read-only.');
  if (order.length === 0) return plan;
  return { ...(hasClauses(plan) ? enclosed(plan) : plan), orderBy: liftOrder(lifting, order) };
}

function hasClauses(plan: Plan): boolean {
  return plan.with !== undefined || plan.limit !== undefined || plan.offset !== undefined;
}

/** A negative count means none, as in SQLite. */
function countOf(expr: Expr | undefined): number | undefined {
  if (!expr) return undefined;
  const count = expr.kind === 'literal' && expr.value !== null ? Number(expr.value) : NaN;
  if (!Number.isInteger(count)) unsupported('a LIMIT or OFFSET that is not a whole number');
  return count < 0 ? undefined : Math.min(count, Number.MAX_SAFE_INTEGER);
}

/** `plan` as a select whose rows can be numbered, with its outputs written out. */
function numberable(lifting: Lifting, plan: Plan): Select {
  if (plan.kind === 'set' || plan.distinct || hasClauses(plan) || collect(plan, 'window').length > 0)
    unsupported('a computed LIMIT or OFFSET on distinct, combined or windowed rows');
  const outputs = plan.outputs.flatMap((item): Output[] => {
    if (item.kind === 'value') return [item];
    if (!plan.from || plan.joins) unsupported('a computed LIMIT or OFFSET beside * and a join');
    return sourceColumns(lifting, plan.from).map(({ name }) => output(column(undefined, name)));
  });
  return { ...plan, outputs };
}

function readsTable(name: string, query: Plan): boolean {
  checkSize(query);
  let found = false;
  walk(query, (node) => {
    if (!isPlan(node) || node.kind === 'set') return;
    found ||= sourcesOf(node).some((source) => source.kind === 'table' && sameName(source.table, name));
  });
  return found;
}

export function liftQuery(outer: Lifting, node: Query, defining?: string): Plan {
  expectOnly(node, ['with', 'body', 'order_by', 'limit_clause', 'fetch']);
  let lifting: Lifting = { ...outer, defining };
  const tables = node.with?.cte_tables ?? [];
  const named = tables.map(({ alias, query: body }, index) => {
    const [name, columns] = [alias.name.value, aliasColumns(alias)];
    const own = columns
      ? { ...lifting, queries: new Map(lifting.queries).set(fold(name), columns) }
      : lifting;
    const query = liftQuery(own, body, columns ? undefined : name);
    const seesAll = lifting.loose || node.with?.recursive;
    if (seesAll && tables.slice(index + 1).some((later) => readsTable(later.alias.name.value, query)))
      unsupported('a named query that reads a later one');
    const mayRecur = seesAll && query.kind === 'set';
    const lifted = compact<NamedQuery>({
      name,
      query,
      columns,
      recursive: mayRecur && readsTable(name, query.right),
    });
    lifting = withQuery(lifting, lifted);
    return lifted;
  });

  const order = node.order_by ? (node.order_by.kind.Expressions ?? unsupported('ORDER BY ALL')) : [];
  const body = liftBody(lifting, node.body, order);
  const { LimitOffset: plain, OffsetCommaLimit: comma } = node.limit_clause ?? {};
  if (node.fetch) expectOnly(node.fetch, ['quantity']);
  const counts = [node.fetch?.quantity ?? (plain ?? comma)?.limit, plain?.offset?.value ?? comma?.offset];
  const [kept, skipped] = counts.map((count) => count && liftExpr(lifting, count));
  if (lifting.loose && [kept, skipped].some((count) => count && count.kind !== 'literal'))
    return compact({ ...withComputedLimit(numberable(lifting, body), kept, skipped), with: named });
  const limit = countOf(kept) ?? (node.fetch ? 1 : undefined);
  const offset = countOf(skipped) || undefined;
  const clauses = compact({ with: named, limit, offset });
  if (Object.keys(clauses).length === 0) return body;
  return { ...(hasClauses(body) ? enclosed(body) : body), ...clauses };
}
