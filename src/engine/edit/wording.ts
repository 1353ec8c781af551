/** The words on the controls. */
import type { Catalog, Formula } from '../catalog/catalog.ts';
import { spoken } from '../text/wording.ts';
import type { BoundPlan } from '../sql/plan/bound.ts';
import { readExpr } from '../sql/plan/reading.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { same } from '../sql/plan/walk.ts';
import type { Operator } from './conditions.ts';

export const aggregateWords = {
  sum: 'total',
  avg: 'average',
  median: 'median',
  min: 'lowest',
  max: 'highest',
  count: 'number of',
  'count-distinct': 'number of different',
} as const;

const operatorWords: Record<Operator, string> = {
  '=': 'is',
  '<>': 'is not',
  '>': 'is more than',
  '>=': 'is at least',
  '<': 'is less than',
  '<=': 'is at most',
  between: 'is between',
  'not-between': 'is not between',
  contains: 'contains',
  'not-contains': 'does not contain',
  starts: 'starts with',
  ends: 'ends with',
  null: 'is missing',
  'not-null': 'is not missing',
};

const dateOperatorWords: Partial<Record<Operator, string>> = {
  '>': 'is after',
  '>=': 'is on or after',
  '<': 'is before',
  '<=': 'is on or before',
};

export function operatorLabel(op: Operator, onDates: boolean): string {
  return (onDates && dateOperatorWords[op]) || operatorWords[op];
}

export function formulasOf(catalog: Catalog, kind: Formula['kind']): Formula[] {
  return catalog.definitions.filter((definition): definition is Formula => definition.kind === kind);
}

/** The name of the catalog's measure that `expr` is, or adds up. */
export function formulaName(expr: Expr, catalog: Catalog): string | undefined {
  const summed = expr.kind === 'aggregate' && expr.fn === 'sum' ? expr.args[0] : undefined;
  return formulasOf(catalog, 'measure').find(
    (measure) => same(measure.expr, expr) || same(measure.expr, summed),
  )?.name;
}

export function labelOf(expr: Expr, bound: BoundPlan, catalog: Catalog): string {
  const formula = catalog.definitions.find(
    (definition) => definition.kind !== 'term' && same(definition.expr, expr),
  );
  if (formula) return formula.name;
  if (expr.kind === 'column') return spoken(expr.name);
  return readExpr(expr, bound, catalog);
}
