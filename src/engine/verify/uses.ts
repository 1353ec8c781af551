/** Converts a stored column wherever the way that it is stored would matter, and leaves its other uses alone. */
import type { Expr, Select } from '../plan/schema.ts';
import { isPlan, mapChildren, type Path, type PlanNode } from '../plan/walk.ts';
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

/** Gives `select` itself when no use matters. */
export function withConverted(
  subject: Subject,
  select: Select,
  stored: Stored,
  conversion: Conversion,
): Select {
  function rewrite<Node extends PlanNode>(parent: Node): Node {
    let isConverted = false;
    const changed = mapChildren(parent, (child, path) => {
      if (isPlan(child)) return child;
      if (subject.stored(child)?.column !== stored.column) return rewrite(child);
      if (!conversion.matters(parent, path)) return child;
      isConverted = true;
      return conversion.convert(child);
    });
    if (!isConverted || (parent.kind !== 'compare' && parent.kind !== 'between')) return changed;
    return mapChildren(changed, (side) => (isPlan(side) ? side : (conversion.convertOther?.(side) ?? side)));
  }
  return rewrite(select);
}
