/** Steps that fail by throwing, so that checking one item reads straight through. */
import type { Catalog } from '../catalog/catalog.ts';
import { bind } from '../plan/bind.ts';
import type { BoundPlan, Failure } from '../plan/bound.ts';
import { PlanFault } from '../plan/fault.ts';
import type { DialectName } from '../plan/functions/entry.ts';
import type { Plan } from '../plan/schema.ts';
import { lift } from '../sql/lift.ts';

function faultOf({ errors: [first] }: Failure): PlanFault {
  return new PlanFault(first ?? { kind: 'shape', message: 'The query is not valid.' });
}

export async function mustLift(sql: string, catalog: Catalog, dialect: DialectName): Promise<Plan> {
  const lifted = await lift(sql, catalog, dialect);
  if (!lifted.ok) throw faultOf(lifted);
  return lifted.plan;
}

export function mustBind(plan: Plan, catalog: Catalog): BoundPlan {
  const checked = bind(plan, catalog);
  if (!checked.ok) throw faultOf(checked);
  return checked.bound;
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
