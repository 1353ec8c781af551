/** Every traversal of a plan, driven by one table of child fields. */
import type { Expr, Plan } from './schema.ts';

export type PlanNode = Expr | Plan;
/** The fields and indexes that lead from a root to one of its parts. */
export type Path = readonly (string | number)[];

const ordering = 'orderBy.*.expr';
const childFields: Record<PlanNode['kind'], readonly string[]> = {
  column: [],
  literal: [],
  relativeTime: [],
  aggregate: ['args.*', 'filter', ordering],
  window: ['args.*', 'filter', 'partitionBy.*', ordering],
  compare: ['left', 'right'],
  binary: ['left', 'right'],
  and: ['operands.*'],
  or: ['operands.*'],
  not: ['operand'],
  isNull: ['operand'],
  in: ['operand', 'values.*'],
  inQuery: ['operand', 'query'],
  between: ['operand', 'low', 'high'],
  like: ['operand', 'pattern'],
  exists: ['query'],
  subquery: ['query'],
  case: ['branches.*.when', 'branches.*.then', 'otherwise'],
  cast: ['operand'],
  call: ['args.*'],
  bucket: ['operand'],
  select: [
    'with.*.query',
    'outputs.*.expr',
    'from.query',
    'joins.*.source.query',
    'joins.*.on',
    'where',
    'groupBy.*',
    'having',
    ordering,
  ],
  set: ['with.*.query', 'left', 'right', ordering],
};

const routes = new Map(
  Object.entries(childFields).map(([kind, fields]) => [kind, fields.map((field) => field.split('.'))]),
);

type Fields = Record<string | number, unknown>;
type Change = (child: PlanNode, path: Path) => PlanNode;

function follow(value: unknown, route: readonly string[], step: number, path: Path, change: Change): unknown {
  const field = route[step];
  if (field === undefined) return change(value as PlanNode, path);
  if (field === '*') {
    const items = value as unknown[];
    const changed = items.map((item, index) => follow(item, route, step + 1, [...path, index], change));
    return changed.some((item, index) => item !== items[index]) ? changed : items;
  }
  const child = (value as Fields)[field];
  if (child === undefined) return value;
  const changed = follow(child, route, step + 1, [...path, field], change);
  return changed === child ? value : { ...(value as Fields), [field]: changed };
}

export function isPlan(node: PlanNode): node is Plan {
  return node.kind === 'select' || node.kind === 'set';
}

/** `node` with each direct child changed. What did not change keeps its identity. */
export function mapChildren<Node extends PlanNode>(node: Node, change: Change, path: Path = []): Node {
  let result: unknown = node;
  for (const route of routes.get(node.kind) ?? []) result = follow(result, route, 0, path, change);
  return result as Node;
}

/** Visits `root` and every node under it, parents first. A visit that returns false skips that node's children. */
export function walk(root: PlanNode, visit: (node: PlanNode, path: Path) => unknown): void {
  function enter(node: PlanNode, path: Path): PlanNode {
    return visit(node, path) === false ? node : mapChildren(node, enter, path);
  }
  enter(root, []);
}

/** Rebuilds `root`, children first, through subqueries too. `change` gives a plan for a plan, and a value for a value. */
export function map<Node extends PlanNode>(root: Node, change: Change): Node extends Plan ? Plan : Expr {
  function rebuild(node: PlanNode, path: Path): PlanNode {
    return change(mapChildren(node, rebuild, path), path);
  }
  return rebuild(root, []) as Node extends Plan ? Plan : Expr;
}

type OfKind<Kind> = PlanNode & { readonly kind: Kind };

/** The nodes of one kind in `root`. Those in nested queries count only with `nested`. */
export function collect<Kind extends PlanNode['kind']>(
  root: PlanNode,
  kind: Kind,
  { nested = false }: { nested?: boolean } = {},
): OfKind<Kind>[] {
  const found: OfKind<Kind>[] = [];
  walk(root, (node) => {
    if (node.kind === kind) found.push(node as OfKind<Kind>);
    return nested || node === root || !isPlan(node);
  });
  return found;
}

export function partAt(root: object, path: Path): unknown {
  return path.reduce<unknown>((value, field) => (value as Fields | undefined)?.[field], root);
}

/** `root` with the part at `path` replaced, or removed when `part` is undefined. */
export function replaceAt<Root>(root: Root, path: Path, part: unknown): Root {
  const [field, ...rest] = path;
  if (field === undefined) return part as Root;
  const child = replaceAt((root as Fields)[field], rest, part);
  if (Array.isArray(root)) {
    return (child === undefined ? root.toSpliced(Number(field), 1) : root.with(Number(field), child)) as Root;
  }
  const { [field]: _old, ...others } = root as Fields;
  return (child === undefined ? others : { ...root, [field]: child }) as Root;
}

/** Whether two parts say the same, whatever the order of their fields. An absent flag equals a false one. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) {
    return (a === undefined && b === false) || (a === false && b === undefined);
  }
  const [left, right] = [a as Fields, b as Fields];
  return (
    Object.keys(left).every((field) => same(left[field], right[field])) &&
    Object.keys(right).every((field) => field in left || same(undefined, right[field]))
  );
}

/** `part` without its absent, false and empty fields, so that equal plans are equal values. */
export function compact<Part extends object>(part: Part): Part {
  const isSaid = (value: unknown): boolean =>
    value !== undefined && value !== false && !(Array.isArray(value) && value.length === 0);
  return Object.fromEntries(
    Object.entries(part).filter(([field, value]) => field === 'args' || isSaid(value)),
  ) as Part;
}
