/** Converts a stored column wherever the way that it is stored would matter, and leaves its other uses alone. */
import type { Expr, Plan } from '../sql/plan/schema.ts';
import { valuesOf } from '../sql/plan/select-parts.ts';
import { isPlan, mapChildren, type Path, type PlanNode } from '../sql/plan/walk.ts';
import type { Stored, Subject } from './subject.ts';

const ORDERED = ['<', '<=', '>', '>='];
const EXTREMES = ['min', 'max'];

/** Whether the order of the value at `path` in `parent` counts. */
export function isOrdered(parent: PlanNode, [field]: Path): boolean {
  if (field === 'orderBy' || parent.kind === 'between') return true;
  if (parent.kind === 'compare') return ORDERED.includes(parent.op);
  const isSummary = parent.kind === 'aggregate' || parent.kind === 'window';
  return isSummary && field === 'args' && EXTREMES.includes(parent.fn);
}

export interface Conversion {
  matters(parent: PlanNode, path: Path): boolean;
  convert(value: Expr): Expr;
  /** For what the converted value is compared with. */
  convertOther?(side: Expr): Expr;
}

/** The value that `value` is tested to equal, or to be among. */
function partnerOf(parent: PlanNode, value: Expr): Expr | undefined {
  if (parent.kind === 'inQuery') return valuesOf(parent.query)[0]?.expr;
  if (parent.kind !== 'compare') return undefined;
  const other = parent.left === value ? parent.right : parent.left;
  return other.kind === 'subquery' ? valuesOf(other.query)[0]?.expr : other;
}

/** The whole plan, or nothing when no use matters. */
export function withConverted(subject: Subject, stored: Stored, conversion: Conversion): Plan | undefined {
  const isIt = (expr: Expr | undefined): boolean =>
    expr !== undefined && subject.stored(expr)?.column === stored.column;
  const convertsExtreme = subject
    .nodes('aggregate', 'window')
    .some(
      ([summary]) =>
        EXTREMES.includes(summary.fn) && isIt(summary.args[0]) && conversion.matters(summary, ['args', 0]),
    );
  /** In `x = (SELECT max(x) …)`, both sides must be converted. */
  function meetsExtreme(parent: PlanNode, value: Expr): boolean {
    const other = convertsExtreme ? partnerOf(parent, value) : undefined;
    return other !== undefined && other.kind !== 'literal' && !subject.stored(other);
  }
  function rewrite<Node extends PlanNode>(parent: Node): Node {
    let isConverted = false;
    const changed = mapChildren(parent, (child, path) => {
      if (isPlan(child) || !isIt(child)) return rewrite(child);
      if (!conversion.matters(parent, path) && !meetsExtreme(parent, child)) return child;
      isConverted = true;
      return conversion.convert(child);
    });
    if (!isConverted || (parent.kind !== 'compare' && parent.kind !== 'between')) return changed;
    return mapChildren(changed, (side) => (isPlan(side) ? side : (conversion.convertOther?.(side) ?? side)));
  }
  const plan = rewrite(subject.bound.plan);
  return plan === subject.bound.plan ? undefined : plan;
}

/** Each stored column that the plan reads, once, with a value that reads it. */
export function storedColumns(subject: Subject): { stored: Stored; value: Expr }[] {
  const found = subject.nodes('column').flatMap(([value]) => {
    const stored = subject.stored(value);
    return stored ? { stored, value } : [];
  });
  return [...new Map(found.map((each) => [each.stored.column, each])).values()];
}
