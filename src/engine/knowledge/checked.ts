/** Steps that fail by throwing, so that checking one item reads straight through. */
import type { Catalog } from '../catalog/catalog.ts';
import { PlanFault } from '../sql/plan/fault.ts';
import type { DialectName } from '../sql/plan/functions/entry.ts';
import type { Plan, Source } from '../sql/plan/schema.ts';
import { map } from '../sql/plan/walk.ts';
import { lift } from '../sql/lift.ts';
import { tableFor } from './names.ts';
import { withDefinitions } from './references.ts';

/** `analytics.orders` becomes `orders`, where only that exists. */
function withLocalTables(plan: Plan, catalog: Catalog): Plan {
  const local = (name: string): string =>
    name.includes('.') ? (tableFor(catalog, name)?.name ?? name) : name;
  const localSource = (source: Source): Source =>
    source.kind === 'table' ? { ...source, table: local(source.table) } : source;
  return map(plan, (node) => {
    if (node.kind === 'column' && node.source?.includes('.')) return { ...node, source: local(node.source) };
    if (node.kind !== 'select' || !node.from) return node;
    const joins = node.joins?.map((join) => ({ ...join, source: localSource(join.source) }));
    return { ...node, from: localSource(node.from), ...(joins && { joins }) };
  });
}

export async function mustLift(sql: string, catalog: Catalog, dialect: DialectName): Promise<Plan> {
  const lifted = await lift(sql, catalog, dialect);
  if (!lifted.ok) throw new PlanFault(lifted.errors[0]!);
  return withLocalTables(lifted.plan, catalog);
}

export async function liftWithDefinitions(
  sql: string,
  catalog: Catalog,
  dialect: DialectName,
): Promise<Plan> {
  return withDefinitions(await mustLift(sql, catalog, dialect), sql, catalog);
}

export type Checked<Value> =
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly reason: string };

export async function attempt<Value>(work: () => Value | Promise<Value>): Promise<Checked<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    if (error instanceof PlanFault) return { ok: false, reason: error.message };
    throw error;
  }
}
