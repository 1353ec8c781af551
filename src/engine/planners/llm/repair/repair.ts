/** Deterministic repair of a model's plan. Each step mends one kind of slip, and leaves a sound plan as it is. */
import { bind } from '../../../sql/plan/bind.ts';
import type { Bound, BoundPlan } from '../../../sql/plan/bound.ts';
import type { Plan } from '../../../sql/plan/schema.ts';
import { valueIndexOf } from '../../../link/value-index.ts';
import { placeAggregates } from './aggregates.ts';
import { tieByKeys } from './keys.ts';
import { mendNames } from './names.ts';
import { mendShape } from './shape.ts';
import { addLeftOutValues, mendValues } from './values.ts';
import type { Workshop } from './workshop.ts';

export async function repair(lifted: Plan, workshop: Workshop): Promise<Bound> {
  let checked = bind(placeAggregates(mendNames(lifted, workshop), workshop), workshop.catalog);
  const index = await valueIndexOf(workshop.context.dataset);
  const steps: ((bound: BoundPlan, workshop: Workshop) => Plan)[] = [
    (bound, shop) => mendValues(bound, index, shop),
    addLeftOutValues,
    tieByKeys,
    mendShape,
  ];
  for (const step of steps) {
    if (!checked.ok) break;
    const notes: string[] = [];
    const plan = step(checked.bound, { ...workshop, note: (what) => notes.push(what) });
    const next = notes.length > 0 ? bind(plan, workshop.catalog) : undefined;
    if (!next?.ok) continue;
    notes.forEach(workshop.note);
    checked = next;
  }
  return checked;
}
