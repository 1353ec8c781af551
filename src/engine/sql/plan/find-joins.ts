/** Writes out the joins that a select leaves implicit. */
import type { JoinEdge, KeyEnd } from '../../catalog/catalog.ts';
import { and, column, compare, table as tableSource } from './build.ts';
import { fail } from './fault.ts';
import { joinCost, joinTreesFrom } from './join-tree.ts';
import { freshName, sameName, sourceName, tableNamed } from './names.ts';
import type { Expr, Join, Select, Source } from './schema.ts';
import { type Binding, relationsNamed, type Scope, scopeChain } from './scope.ts';
import { sourcesOf } from './select-parts.ts';
import { collect } from './walk.ts';

export function joinCondition(edge: JoinEdge, fromSource: string, toSource: string): Expr | undefined {
  const pairs = edge.from.columns.map((name, index) =>
    compare(column(fromSource, name), '=', column(toSource, edge.to.columns[index] ?? name)),
  );
  return and(...pairs);
}

function isQuery(scope: Scope, name: string): boolean {
  return scopeChain(scope).some(({ queries }) => queries?.some(({ label }) => sameName(label, name)));
}

function needsKeys(join: Join): boolean {
  return join.type !== 'cross' && !join.on && !join.using;
}

function onlyTableWith(binding: Binding, name: string): string | undefined {
  const holders = binding.catalog.tables.filter(({ columns }) => columns.some((c) => sameName(c.name, name)));
  return holders.length === 1 ? holders[0]?.name : undefined;
}

/** The tables that columns name, and that neither this select nor an outer one reads. */
function missingSources(binding: Binding, scope: Scope, select: Select): Source[] {
  const declared = sourcesOf(select);
  const isDeclared = (name: string): boolean =>
    declared.some((s) => sameName(sourceName(s), name) || (s.kind === 'table' && sameName(s.table, name)));
  const isOuter = (name: string): boolean =>
    scopeChain(scope).some(({ relations }) =>
      relations.some((r) => r.fields.some((f) => sameName(f.name, name))),
    );
  const isOutput = (name: string): boolean =>
    select.outputs.some((o) => o.kind === 'value' && o.name !== undefined && sameName(o.name, name));

  const shown = select.outputs.flatMap((output) =>
    output.kind === 'all'
      ? (output.source ?? [])
      : collect(output.expr, 'column').flatMap((c) => c.source ?? []),
  );
  const mentioned = collect(select, 'column').flatMap(({ source, name }) => {
    if (source !== undefined || select.from || isOuter(name) || isOutput(name)) return source ?? [];
    return onlyTableWith(binding, name) ?? [];
  });

  const missing: Source[] = [];
  for (const name of new Set([...shown, ...mentioned])) {
    if (isDeclared(name)) continue;
    // A subquery with no source reads its own copy of the tables that it outputs.
    const isOwn = !select.from && shown.includes(name);
    if (!isOwn && relationsNamed(scope, name).length > 0) continue;
    if (!isQuery(scope, name) && !tableNamed(binding.catalog, name)) continue;
    missing.push(tableSource(name));
    declared.push(tableSource(name));
  }
  return missing;
}

/** A second copy of a table is joined by one key to an earlier source. */
function joinCopy(
  binding: Binding,
  copy: Source,
  table: string,
  earlier: readonly Source[],
): Expr | undefined {
  const holder = (end: KeyEnd): Source | undefined =>
    earlier.find((source) => source.kind === 'table' && sameName(source.table, end.table));
  const edges = binding.catalog.joins.filter(
    ({ from, to }) =>
      (sameName(to.table, table) && holder(from)) || (sameName(from.table, table) && holder(to)),
  );
  if (edges.length === 0) fail('join', `Nothing says how to join "${sourceName(copy)}"; give its condition.`);
  const cheapest = Math.min(...edges.map(joinCost));
  const edge = binding.chooseTree(edges.filter((e) => joinCost(e) === cheapest).map((e) => [e]))[0]!;
  const child = sameName(edge.to.table, table) ? holder(edge.from) : undefined;
  return child
    ? joinCondition(edge, sourceName(child), sourceName(copy))
    : joinCondition(edge, sourceName(copy), sourceName(holder(edge.to)!));
}

/** For each table that `tree` adds, the edge that reaches it and the table at that edge's other end. */
function orient(
  tree: readonly JoinEdge[],
  joined: readonly string[],
): Map<string, { edge: JoinEdge; via: string }> {
  const steps = new Map<string, { edge: JoinEdge; via: string }>();
  const reached = [...joined];
  for (const via of reached) {
    for (const edge of tree) {
      const ends = [edge.from.table, edge.to.table];
      const next = ends.includes(via) ? ends.find((end) => !reached.includes(end)) : undefined;
      if (next === undefined) continue;
      steps.set(next, { edge, via });
      reached.push(next);
    }
  }
  return steps;
}

export function withJoins(binding: Binding, scope: Scope, select: Select): Select {
  if (select.oneRow) return select;
  const missing = missingSources(binding, scope, select);
  const from = select.from ?? missing.shift();
  const declared = select.joins ?? [];
  if (!from) return declared.length > 0 ? fail('shape', 'A join needs a table to start from.') : select;
  if (missing.length === 0 && !declared.some(needsKeys))
    return from === select.from ? select : { ...select, from };

  const tableOf = (source: Source): string | undefined =>
    source.kind === 'table' && !isQuery(scope, source.table)
      ? tableNamed(binding.catalog, source.table)?.name
      : undefined;
  const first: Join = { type: 'inner', source: from };
  const all = [first, ...declared, ...missing.map((source): Join => ({ type: 'inner', source }))];
  const firstOf = (table: string): Join | undefined => all.find((join) => tableOf(join.source) === table);
  const isOpen = (join: Join): boolean => join !== first && needsKeys(join);

  const joined: string[] = [];
  const wanted: string[] = [];
  for (const join of all) {
    const table = tableOf(join.source);
    const isUnknown = join.source.kind === 'table' && !tableNamed(binding.catalog, join.source.table);
    // The binder names the nearest table, or says that the condition is missing.
    if (table === undefined && (isOpen(join) || (isUnknown && join === first && all.every((j) => !j.on)))) {
      return { ...select, from, joins: all.slice(1) };
    }
    if (table !== undefined && firstOf(table) === join) (isOpen(join) ? wanted : joined).push(table);
  }
  const trees = joinTreesFrom(binding.catalog, joined, wanted);
  if (trees.length === 0) {
    const apart = wanted.find((table) => joinTreesFrom(binding.catalog, joined, [table]).length === 0);
    fail('join', `No known key leads from "${tableOf(from) ?? sourceName(from)}" to "${apart}".`);
  }
  const steps = orient(binding.chooseTree(trees), joined);

  const placed = new Map<Join, Join>([[first, first]]);
  const started = new Set([first]);
  function bridge(table: string): Join {
    const alias = freshName(
      table,
      (name) =>
        relationsNamed(scope, name).length > 0 || all.some((j) => sameName(sourceName(j.source), name)),
    );
    const join: Join = { type: 'inner', source: tableSource(table, alias === table ? undefined : alias) };
    all.push(join);
    return join;
  }
  function place(join: Join, servesOuterJoin: boolean): void {
    if (started.has(join)) return;
    started.add(join);
    const table = tableOf(join.source);
    const step = table !== undefined && firstOf(table) === join ? steps.get(table) : undefined;
    if (!isOpen(join) || table === undefined) {
      const named = join.on ? collect(join.on, 'column').flatMap(({ source }) => source ?? []) : [];
      const needed = all.filter((other) => named.some((name) => sameName(name, sourceName(other.source))));
      for (const other of needed.filter(isOpen)) place(other, false);
      placed.set(join, join);
    } else if (step) {
      const parent = firstOf(step.via) ?? bridge(step.via);
      const isDeclared = declared.includes(join);
      place(parent, isDeclared ? join.type === 'left' : servesOuterJoin);
      // An inner join next to a left join would drop the rows that the left join keeps.
      const keepsRows = !isDeclared && (servesOuterJoin || placed.get(parent)?.type === 'left');
      const [own, other] = [sourceName(join.source), sourceName(parent.source)];
      const on =
        step.edge.from.table === table
          ? joinCondition(step.edge, own, other)
          : joinCondition(step.edge, other, own);
      placed.set(join, { type: keepsRows ? 'left' : join.type, source: join.source, on });
    } else {
      const earlier = [...placed.keys()].map(({ source }) => source);
      placed.set(join, { ...join, on: joinCopy(binding, join.source, table, earlier) });
    }
  }
  for (const join of all) place(join, false);
  return { ...select, from, joins: [...placed.values()].slice(1) };
}
