/** The columns that a part of a plan reads. */
import { sourceName } from './names.ts';
import type { ColumnExpr, Expr } from './schema.ts';
import { sourcesOf } from './select-parts.ts';
import { isPlan, mapChildren, walk, type PlanNode } from './walk.ts';

/** `node` with each column changed that comes from outside it, and not from a select of its own. */
export function mapOuterColumns<Node extends PlanNode>(
  node: Node,
  change: (column: ColumnExpr) => Expr,
  own: readonly string[] = [],
): Node {
  if (node.kind === 'column')
    return (node.source && !own.includes(node.source) ? change(node) : node) as Node;
  const hidden = node.kind === 'select' ? [...own, ...sourcesOf(node).map(sourceName)] : own;
  return mapChildren(node, (child) => mapOuterColumns(child, change, hidden));
}

/** The sources of those columns. */
export function sourcesIn(...roots: readonly (PlanNode | undefined)[]): string[] {
  const found = new Set<string>();
  for (const root of roots) if (root) mapOuterColumns(root, (each) => (found.add(each.source!), each));
  return [...found];
}

/** The columns that stand outside every aggregate and subquery, and so are values of one row. */
export function bareColumns(root: PlanNode): ColumnExpr[] {
  const found: ColumnExpr[] = [];
  walk(root, (node) => {
    if (node.kind === 'column') found.push(node);
    return node.kind !== 'aggregate' && (node === root || !isPlan(node));
  });
  return found;
}
