/** Reads a plan that was written as JSON: our own, or a StructuredFilter. */
import type { z } from 'zod';
import type { Catalog } from '../catalog/catalog.ts';
import { limits } from '../limits.ts';
import type { Failure, Lifted } from './plan/bound.ts';
import { fail, orFailure } from './plan/fault.ts';
import { type Expr, planSchema } from './plan/schema.ts';
import { planOfFilter, type StructuredFilter, structuredFilterSchema } from './plan/structured-filter.ts';
import { lift } from './lift.ts';

/** A level of a plan takes up to four of JSON. */
const mostJsonDepth = limits.planDepth * 4;

function checkDepth(value: unknown, depth = 0): void {
  if (depth > mostJsonDepth) fail('shape', `The query nests more than ${limits.planDepth} levels deep.`);
  if (typeof value === 'object' && value)
    for (const child of Object.values(value)) checkDepth(child, depth + 1);
}

function parseJson(text: string): unknown {
  if (text.length > limits.sqlLength)
    fail('shape', `The JSON is longer than ${limits.sqlLength} characters.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    return fail('syntax', `The JSON could not be read: ${(error as Error).message}.`);
  }
}

function checked<Shape>(schema: z.ZodType<Shape>, value: unknown, what: string): Shape {
  checkDepth(value);
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  return fail(
    'shape',
    `The ${what} is not valid at ${issue?.path.join('.') || 'its top'}: ${issue?.message}.`,
  );
}

async function liftPredicate(sql: string, catalog: Catalog): Promise<{ ok: true; expr: Expr } | Failure> {
  const lifted = await lift(`SELECT 1 WHERE ${sql}`, catalog, 'postgres');
  if (!lifted.ok) return lifted;
  const { plan } = lifted;
  const isAlone = Object.keys(plan).every((clause) =>
    ['kind', 'outputs', 'oneRow', 'where'].includes(clause),
  );
  if (plan.kind === 'select' && plan.where && isAlone) return { ok: true, expr: plan.where };
  return { ok: false, errors: [{ kind: 'shape', message: `The policy "${sql}" is more than a condition.` }] };
}

export function isJson(text: string): boolean {
  return text.trimStart().startsWith('{');
}

export async function liftJson(text: string, catalog: Catalog): Promise<Lifted> {
  const read = orFailure((): Lifted | { filter: StructuredFilter } => {
    const value = parseJson(text);
    if (typeof value === 'object' && value && 'kind' in value) {
      return { ok: true, plan: checked(planSchema, value, 'plan') };
    }
    return { filter: checked(structuredFilterSchema, value, 'StructuredFilter') };
  });
  if (!('filter' in read)) return read;
  const { filter } = read;
  const policies: Expr[] = [];
  for (const sql of filter.policy_context?.resolved_predicates ?? []) {
    const policy = await liftPredicate(sql, catalog);
    if (!policy.ok) return policy;
    policies.push(policy.expr);
  }
  return orFailure((): Lifted => ({ ok: true, plan: planOfFilter(filter, catalog, policies) }));
}
