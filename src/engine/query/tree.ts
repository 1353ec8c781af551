/** Builds, walks and rewrites the nodes of a Query. */
import type { Scalar } from '../sql/plan/schema.ts';
import type { Path } from '../sql/plan/walk.ts';
import type { Expr, Field, Kind, Node, Pipeline, Query, Stage, StageOf } from './query.ts';

export type Part = Query | Stage | Expr;

export const literal = (value: Scalar): Node<'literal'> => ({ kind: 'literal', value });
export const figure = (n: number): Expr => ({ kind: 'figure', n });
export const rowsOf = (table: string): Node<'rows'> => ({ kind: 'rows', table });
export const columnOf = (table: string, column: string): Node<'column'> => ({
  kind: 'column',
  table,
  column,
});

export function conjuncts(test: Expr | undefined): readonly Expr[] {
  return test?.kind === 'and' ? test.parts.flatMap(conjuncts) : test ? [test] : [];
}

/** Nothing for no parts. */
export function allOf(parts: readonly Expr[]): Expr | undefined {
  const flat = parts.flatMap(conjuncts);
  return flat.length > 1 ? { kind: 'and', parts: flat } : flat[0];
}

export function keeping(parts: readonly Expr[]): Stage[] {
  const test = allOf(parts);
  return test ? [{ kind: 'keep', test }] : [];
}

export function isAmong<Item extends string>(list: readonly Item[], value: unknown): value is Item {
  return (list as readonly unknown[]).includes(value);
}

export function is<Of extends Kind>(part: Part | undefined, ...kinds: Of[]): part is Node<Of> & Expr {
  return isAmong(kinds, part?.kind);
}

export const isField = (part: Part): part is Field => is(part, 'column', 'rows', 'named');
export const isQuery = (part: Part): part is Query => part.kind === 'pipeline' || part.kind === 'combined';

export function pipelinesOf(query: Query): Pipeline[] {
  return query.kind === 'pipeline' ? [query] : [query.first, query.second];
}

export function stagesOf<Of extends Stage['kind']>({ stages }: Pipeline, kind: Of): StageOf<Of>[] {
  return stages.filter((stage): stage is StageOf<Of> => stage.kind === kind);
}

/** Every object with a `kind` is a part, so one traversal serves all nodes. */
export function mapChildren<Whole extends Part>(
  whole: Whole,
  change: (child: Part, path: Path) => Part,
  path: Path = [],
): Whole {
  function fields(value: object, at: Path): object {
    if (Array.isArray(value)) return value.map((item, index) => follow(item, [...at, index]));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, follow(item, [...at, key])]));
  }
  function follow(value: unknown, at: Path): unknown {
    if (typeof value !== 'object' || value === null) return value;
    return 'kind' in value ? change(value as Part, at) : fields(value, at);
  }
  return fields(whole, path) as Whole;
}

/** Parents first. Where `visit` gives false, the children are passed over. */
export function walk(root: Part, visit: (part: Part, path: Path) => unknown, path: Path = []): void {
  if (visit(root, path) === false) return;
  mapChildren(root, (child, at) => (walk(child, visit, at), child), path);
}

/** Children first. */
export function rewrite<Whole extends Part>(root: Whole, change: (part: Part) => Part): Whole {
  return change(mapChildren(root, (child) => rewrite(child, change))) as Whole;
}

export function partsOf(root: Part): Part[] {
  const parts: Part[] = [];
  walk(root, (part) => parts.push(part));
  return parts;
}

export function collect<Of extends Kind>(root: Part, ...kinds: Of[]): Node<Of>[] {
  return partsOf(root).filter((part) => is(part, ...kinds));
}

/** The fields that a part reads from the rows at hand, and not from a query or a search of its own. */
export function ownFields(root: Part): Field[] {
  const fields: Field[] = [];
  walk(root, (part) => {
    if (isField(part)) fields.push(part);
    if (part.kind === 'has' && part.of.kind === 'column') fields.push(part.of);
    if (part.kind === 'overall') fields.push(...part.within.flatMap(ownFields));
    return part === root ? !is(part, 'has', 'overall') : !isQuery(part) && !is(part, 'has', 'overall');
  });
  return fields;
}
