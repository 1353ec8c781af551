/** What the names in one query can refer to. */
import type { Catalog, ColumnId, JoinEdge, Table } from '../../catalog/catalog.ts';
import { call, column } from './build.ts';
import { fail, failUnknown, PlanFault } from './fault.ts';
import { sameName } from './names.ts';
import type { ColumnExpr, Expr, Join, ValueType } from './schema.ts';
import { collect } from './walk.ts';

export interface Field {
  readonly name: string;
  readonly type: ValueType;
  readonly origin?: ColumnId;
  /** Whether the binder chose the name. Any other column of that name comes first. */
  readonly isMadeUp?: boolean;
}

export interface Relation {
  /** What the given plan calls it. */
  readonly label: string;
  /** What the bound plan calls it: unique in its query. */
  readonly alias: string;
  readonly fields: readonly Field[];
  readonly table?: Table;
  /** The columns that a USING join merged into an earlier source's, and that join's type. */
  readonly merged?: { readonly names: readonly string[]; readonly type: Join['type'] };
}

export interface Scope {
  readonly parent?: Scope;
  readonly relations: readonly Relation[];
  readonly queries?: readonly {
    readonly label: string;
    readonly name: string;
    readonly fields: readonly Field[];
  }[];
  /** Bound outputs that later clauses may call by name. */
  readonly aliases?: readonly { readonly name: string; readonly expr: Expr }[];
}

/** What one run of the binder learns. */
export interface Binding {
  readonly catalog: Catalog;
  readonly types: Map<Expr, ValueType>;
  readonly origins: Map<Expr, ColumnId>;
  readonly owners: Map<Expr, Relation>;
  readonly reads: Map<string, ColumnId>;
  readonly edges: Set<JoinEdge>;
  /** Picks one of several equally cheap join trees. */
  chooseTree(trees: readonly JoinEdge[][]): JoinEdge[];
}

export function scopeChain(scope: Scope | undefined): Scope[] {
  return scope ? [scope, ...scopeChain(scope.parent)] : [];
}

export function typed<Node extends Expr>(binding: Binding, expr: Node, type: ValueType): Node {
  binding.types.set(expr, type);
  return expr;
}

export function typeIn(binding: Binding, expr: Expr): ValueType {
  return binding.types.get(expr) ?? 'other';
}

export function fieldNamed(relation: Relation, name: string): Field | undefined {
  return relation.fields.find((field) => sameName(field.name, name));
}

export function isMerged(relation: Relation, name: string): boolean {
  return relation.merged?.names.some((merged) => sameName(merged, name)) ?? false;
}

export function readField(binding: Binding, relation: Relation, field: Field): Expr {
  const expr = typed(binding, column(relation.alias, field.name), field.type);
  binding.owners.set(expr, relation);
  if (!relation.fields.includes(field)) return expr;
  const origin = relation.table ? { table: relation.table.name, column: field.name } : field.origin;
  if (origin) {
    binding.origins.set(expr, origin);
    binding.reads.set(`${origin.table}\0${origin.column}`, origin);
  }
  return expr;
}

/** The column that a bare name means among `relations`, where USING joins may have merged several into one. */
export function readShared(binding: Binding, relations: readonly Relation[], name: string): Expr | undefined {
  let found: { expr: Expr; relation: Relation } | undefined;
  for (const relation of relations) {
    const field = fieldNamed(relation, name);
    if (!field) continue;
    if (found && !isMerged(relation, name)) {
      const choices = [found.relation, relation].map(({ label }) => `"${label}.${field.name}"`);
      const message = `The column "${name}" could be ${choices.join(' or ')}; say which.`;
      throw new PlanFault({ kind: 'column', name, message });
    }
    if (!found || relation.merged?.type === 'right') {
      found = { expr: readField(binding, relation, field), relation };
    } else if (relation.merged?.type === 'full') {
      const either = call('coalesce', found.expr, readField(binding, relation, field));
      found = { expr: typed(binding, either, field.type), relation };
    }
  }
  return found?.expr;
}

/** The sources that `name` can mean, nearest first: those called so, or else the one table of that name. */
export function relationsNamed(scope: Scope | undefined, name: string): Relation[] {
  const chain = scopeChain(scope);
  const labelled = chain.flatMap(({ relations }) => relations.filter(({ label }) => sameName(label, name)));
  if (labelled.length > 0) return labelled;
  for (const { relations } of chain) {
    const copies = relations.filter(({ table }) => table && sameName(table.name, name));
    if (copies.length > 1) {
      fail(
        'table',
        `"${name}" is read twice; call it ${copies.map(({ label }) => `"${label}"`).join(' or ')}.`,
      );
    }
    if (copies.length === 1) return copies;
  }
  return [];
}

export function failUnknownSource(binding: Binding, scope: Scope, name: string): never {
  const labels = scopeChain(scope).flatMap(({ relations }) => relations.map(({ label }) => label));
  const tables = binding.catalog.tables.map((table) => table.name);
  return failUnknown('table', `There is no table or alias "${name}" here`, name, [...labels, ...tables]);
}

function failUnknownColumn(
  binding: Binding,
  name: string,
  relations: readonly Relation[],
  clause: string,
): never {
  const { tables } = binding.catalog;
  const places = relations.map(({ table, label }) => `"${table?.name ?? label}"`).join(' or ');
  const holders = tables.filter((table) => table.columns.some((other) => sameName(other.name, name)));
  const elsewhere = holders.slice(0, 3).map((table) => `"${table.name}"`);
  const problem = [
    `There is no column "${name}"${places && ` in ${places}`}, as ${clause} asks`,
    elsewhere.length > 0 ? ` (there is one in ${elsewhere.join(', ')})` : '',
  ];
  const fields = relations.length > 0 ? relations.flatMap((r) => r.fields) : tables.flatMap((t) => t.columns);
  const names = fields.map((field) => field.name);
  return failUnknown('column', problem.join(''), name, names);
}

/** Whether an outer query's output would mean something else if it were written out inside `inner`. */
function isCaptured(expr: Expr, inner: readonly Scope[]): boolean {
  const hiding = inner.flatMap(({ relations }) => relations.map(({ alias }) => alias));
  return (
    (inner.length > 0 && collect(expr, 'aggregate').length > 0) ||
    collect(expr, 'column', { nested: true }).some(({ source = '' }) =>
      hiding.some((alias) => sameName(alias, source)),
    )
  );
}

export function resolveColumn(
  binding: Binding,
  scope: Scope,
  { source, name }: ColumnExpr,
  clause: string,
): Expr {
  const chain = scopeChain(scope);
  if (source === undefined) {
    const isGiven = (relation: Relation): boolean => !fieldNamed(relation, name)?.isMadeUp;
    const hasGiven = chain.some(({ relations }) => relations.some((r) => fieldNamed(r, name) && isGiven(r)));
    for (const [depth, { relations: all, aliases }] of chain.entries()) {
      const relations = hasGiven ? all.filter(isGiven) : all;
      const found = readShared(binding, relations, name);
      if (found) return found;
      const named = aliases?.find((alias) => sameName(alias.name, name))?.expr;
      if (named && isCaptured(named, chain.slice(0, depth)))
        fail('unsupported', `A plan cannot use the output "${name}" inside this subquery.`);
      if (named) return named;
    }
  }
  const relations = source === undefined ? scope.relations : relationsNamed(scope, source);
  if (source !== undefined && relations.length === 0) failUnknownSource(binding, scope, source);
  for (const relation of relations) {
    const field = fieldNamed(relation, name);
    if (field) return readField(binding, relation, field);
  }
  const [first] = relations;
  if (sameName(name, 'rowid') && first?.table?.kind === 'table' && (source || relations.length === 1)) {
    return readField(binding, first, { name: 'rowid', type: 'integer' });
  }
  return failUnknownColumn(binding, name, source === undefined ? relations : relations.slice(0, 1), clause);
}
