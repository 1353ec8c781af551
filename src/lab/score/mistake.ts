/** Names the kind of a wrong answer, by comparing its plan with the gold one. */
import { z } from 'zod';
import type { BoundPlan } from '../../engine/sql/plan/bound.ts';
import { factsOf, type PlanFacts } from './plan-facts.ts';

export const mistakeSchema = z.object({
  kind: z.enum([
    'table',
    'column',
    'join',
    'value',
    'time',
    'aggregate',
    'order',
    'false refusal',
    'missed refusal',
    'failed',
    'other',
  ]),
  detail: z.string(),
});
export type Mistake = z.infer<typeof mistakeSchema>;

/** An early difference causes the later ones: the wrong table brings wrong columns, and those wrong values. */
const CAUSES: readonly (readonly [Mistake['kind'], keyof PlanFacts])[] = [
  ['table', 'tables'],
  ['join', 'joins'],
  ['column', 'columns'],
  ['time', 'times'],
  ['value', 'values'],
  ['aggregate', 'aggregates'],
  ['order', 'orders'],
];

export function mistakeBetween(gold: BoundPlan | undefined, found: BoundPlan | undefined): Mistake {
  if (!gold || !found)
    return { kind: 'other', detail: 'The rows differ, and the SQL could not be read as a plan.' };
  const [wanted, given] = [factsOf(gold), factsOf(found)];
  for (const [kind, part] of CAUSES) {
    // A subquery says what a join says, with its keys as plain columns.
    if (part === 'joins' && (wanted.joins.size === 0 || given.joins.size === 0)) continue;
    const missing = lacking(wanted, given, part);
    const extra = lacking(given, wanted, part);
    const sentences = [
      missing.length > 0 && `Lacks ${missing.join('; ')}.`,
      extra.length > 0 && `Adds ${extra.join('; ')}.`,
    ].filter(Boolean);
    if (sentences.length > 0) return { kind, detail: sentences.join(' ') };
  }
  return { kind: 'other', detail: 'It has the parts of the gold query, put together differently.' };
}

function lacking(has: PlanFacts, lacks: PlanFacts, part: keyof PlanFacts): string[] {
  const keys = part === 'columns' ? [...lacks.joins.keys()].flatMap((join) => join.split(' = ')) : [];
  return [...has[part].keys()].filter((fact) => !lacks[part].has(fact) && !keys.includes(fact));
}
