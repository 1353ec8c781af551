/** Binds the sources and joins of one select. */
import { bindExpr } from './bind-expr.ts';
import { bindQuery } from './bind-query.ts';
import { and, compare, conjuncts, literal, table as tableSource } from './build.ts';
import { fail, failUnknown } from './fault.ts';
import { freshName, sameName, sourceName, tableNamed } from './names.ts';
import type { Expr, Join, Select, Source } from './schema.ts';
import {
  type Binding,
  fieldNamed,
  readField,
  readShared,
  type Relation,
  type Scope,
  scopeChain,
  typed,
} from './scope.ts';

function bindSource(
  binding: Binding,
  outer: Scope,
  source: Source,
  earlier: readonly Relation[],
): { source: Source; relation: Relation } {
  const label = sourceName(source);
  const unique = (wanted: string): string =>
    freshName(wanted, (name) => earlier.some(({ alias }) => sameName(alias, name)));
  if (source.kind === 'query') {
    const { plan, fields } = bindQuery(binding, outer, source.query, source.columns);
    const alias = unique(label);
    return { source: { kind: 'query', query: plan, alias }, relation: { label, alias, fields } };
  }
  const queries = scopeChain(outer).flatMap((scope) => scope.queries ?? []);
  const query = queries.find((candidate) => sameName(candidate.label, source.table));
  const table = query ? undefined : tableNamed(binding.catalog, source.table);
  const name = query?.name ?? table?.name;
  if (name === undefined) {
    const names = [...queries.map((q) => q.label), ...binding.catalog.tables.map((t) => t.name)];
    return failUnknown('table', `There is no table "${source.table}"`, source.table, names);
  }
  const alias = unique(source.alias ?? name);
  return {
    source: tableSource(name, alias === name ? undefined : alias),
    relation: { label, alias, table, fields: query?.fields ?? table?.columns ?? [] },
  };
}

export function allOf(binding: Binding, conditions: readonly Expr[]): Expr | undefined {
  const condition = and(...conditions);
  return condition && !binding.types.has(condition) ? typed(binding, condition, 'boolean') : condition;
}

function usingCondition(binding: Binding, earlier: readonly Relation[], relation: Relation): Expr {
  const pairs = (relation.merged?.names ?? []).map((name) => {
    const field = fieldNamed(relation, name);
    const holder = earlier.find((other) => fieldNamed(other, name));
    const left = readShared(
      binding,
      earlier.filter((other) => other === holder || other.merged),
      name,
    );
    if (!field || !left)
      fail('join', `To join "${relation.label}" using "${name}", both sides need that column.`);
    return typed(binding, compare(left, '=', readField(binding, relation, field)), 'boolean');
  });
  return allOf(binding, pairs) ?? typed(binding, literal(true), 'boolean');
}

export function bindSources(
  binding: Binding,
  outer: Scope,
  select: Select,
): { scope: Scope; from?: Source; joins: Join[] } {
  if (!select.from) return { scope: { parent: outer, relations: [] }, joins: [] };
  const first = bindSource(binding, outer, select.from, []);
  const relations = [first.relation];
  const sources = (select.joins ?? []).map(({ source: given, using, type }) => {
    const { source, relation } = bindSource(binding, outer, given, relations);
    const shared = (): string[] =>
      relation.fields
        .flatMap(({ name, isMadeUp }) => (isMadeUp ? [] : name))
        .filter((name) =>
          relations.some((other) => fieldNamed(other, name) && !fieldNamed(other, name)?.isMadeUp),
        );
    const names = using === 'shared' ? shared() : using;
    relations.push(names ? { ...relation, merged: { names, type } } : relation);
    return source;
  });
  const scope = { parent: outer, relations };
  const joins = (select.joins ?? []).map((join, index): Join => {
    const [source, relation] = [sources[index]!, relations[index + 1]!];
    const type = join.type === 'cross' ? 'inner' : join.type;
    if (join.using)
      return { type, source, on: usingCondition(binding, relations.slice(0, index + 1), relation) };
    if (join.on) return { type, source, on: bindExpr(binding, scope, join.on, { clause: 'the join' }) };
    if (join.type !== 'cross')
      fail('join', `Nothing says how to join "${relation.label}"; give its condition.`);
    return { type: 'cross', source };
  });
  return { scope, from: first.source, joins };
}

/** The positions of the two sources whose columns `condition` equates, the earlier first. */
function equated(
  binding: Binding,
  relations: readonly Relation[],
  condition: Expr,
): [number, number] | undefined {
  if (condition.kind !== 'compare' || condition.op !== '=') return undefined;
  const position = (side: Expr): number => relations.findIndex((r) => r === binding.owners.get(side));
  const [left, right] = [position(condition.left), position(condition.right)];
  return left < 0 || right < 0 || left === right ? undefined : [Math.min(left, right), Math.max(left, right)];
}

/** Turns `FROM a, b WHERE a.x = b.x` into the join that it is, so that checks and readings see one form. */
export function gatherJoinKeys(
  binding: Binding,
  { relations }: Scope,
  joins: readonly Join[],
  where: Expr | undefined,
): { joins: readonly Join[]; where?: Expr } {
  const isMovable = joins.every(({ type }) => type !== 'right' && type !== 'full');
  if (!isMovable || joins.every(({ type }) => type !== 'cross')) return { joins, where };
  const moved: Expr[][] = joins.map(() => []);
  function remainder(condition: Expr | undefined): Expr | undefined {
    const kept = conjuncts(condition).filter((part) => {
      const target = (equated(binding, relations, part)?.[1] ?? 0) - 1;
      if (joins[target]?.type !== 'cross') return true;
      moved[target]?.push(part);
      return false;
    });
    return allOf(binding, kept);
  }
  const conditions = joins.map(({ type, on }) => (type === 'inner' ? remainder(on) : on));
  const rest = remainder(where);
  const gathered = joins.map(({ type, source }, index): Join => {
    const on = conditions[index] ?? allOf(binding, moved[index] ?? []);
    return on ? { type: type === 'cross' ? 'inner' : type, source, on } : { type: 'cross', source };
  });
  return { joins: gathered, where: rest };
}

/** Records the catalog's joins that `conditions` spell out. */
export function noteEdges(binding: Binding, conditions: readonly (Expr | undefined)[]): void {
  const pairs = conditions.flatMap(conjuncts).flatMap((part) => {
    if (part.kind !== 'compare' || part.op !== '=') return [];
    const [left, right] = [binding.origins.get(part.left), binding.origins.get(part.right)];
    return left && right
      ? [
          { from: left, to: right },
          { from: right, to: left },
        ]
      : [];
  });
  if (pairs.length === 0) return;
  for (const edge of binding.catalog.joins) {
    const between = pairs.filter(
      ({ from, to }) => from.table === edge.from.table && to.table === edge.to.table,
    );
    const isFollowed = edge.from.columns.every((name, index) =>
      between.some(({ from, to }) => from.column === name && to.column === edge.to.columns[index]),
    );
    if (isFollowed) binding.edges.add(edge);
  }
}
