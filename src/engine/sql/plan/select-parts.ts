/** Short ways to the parts of a query. */
import type { Expr, Plan, Select, Source } from './schema.ts';
import { collect } from './walk.ts';

/** The selects that a set operation combines, from left to right. */
export function selectsOf(plan: Plan): Select[] {
  return plan.kind === 'select' ? [plan] : [...selectsOf(plan.left), ...selectsOf(plan.right)];
}

export function sourcesOf(select: Select): Source[] {
  return [...(select.from ? [select.from] : []), ...(select.joins ?? []).map(({ source }) => source)];
}

/** The outputs of a bound plan, which are all named values. */
export function valuesOf(plan: Plan): { readonly expr: Expr; readonly name: string }[] {
  if (plan.kind === 'set') return valuesOf(plan.left);
  return plan.outputs.flatMap((output) =>
    output.kind === 'value' ? { expr: output.expr, name: output.name ?? '' } : [],
  );
}

/** Whether a row of the result stands for a group of rows, or for all of them. */
export function isGrouped(select: Select): boolean {
  return Boolean(select.groupBy?.length) || collect(select, 'aggregate').length > 0;
}
