/** "Has" and "lacks": whether a row has a related row that meets some conditions. */
import { findColumn } from '../../catalog/lookup.ts';
import type { KeyEnd } from '../../catalog/catalog.ts';
import { and, column, compare, literal, or, select } from '../../sql/plan/build.ts';
import { fail } from '../../sql/plan/fault.ts';
import type { Expr } from '../../sql/plan/schema.ts';
import { conditionsExpr, type Nested } from './realise-condition.ts';
import { tableOf, type Scope } from './realise-term.ts';
import type { Block, Condition } from './sketch.ts';
import { isAggregate, targetsOf } from './sketch-parts.ts';
import { bestTree, keyEdge, Sources } from './sources.ts';

/** The key that leaves the row's table, and its other end. */
function firstStep(scope: Scope, { term: { target } }: Condition, related: string): [KeyEnd, KeyEnd] {
  const { draft } = scope;
  const chosen =
    keyEdge(draft, target) ??
    (related === target.table
      ? draft.nodes.keysTo(related).find(({ edge }) => edge.from.table === related)?.edge
      : undefined);
  if (chosen) {
    draft.edges.push(chosen);
    return [chosen.to, chosen.from];
  }
  const edge = bestTree(draft, [target.table, related]).find(({ from, to }) =>
    [from.table, to.table].includes(target.table),
  );
  if (!edge) fail('join', `${related} has no key to itself.`);
  return edge.to.table === target.table ? [edge.to, edge.from] : [edge.from, edge.to];
}

export function relatedExpr(scope: Scope, condition: Condition, block: Block, nested: Nested): Expr {
  const { draft } = scope;
  const [near, far] = firstStep(scope, condition, block.subject);
  const start = { table: far.table };
  const sources = new Sources(draft, [start, { table: block.subject }, ...targetsOf(block)]);
  const inner = { draft, sources };
  const conditions = block.conditions ?? [];
  const where = conditionsExpr(
    inner,
    conditions.filter(({ term }) => !isAggregate(term)),
    nested,
  );
  const having = conditionsExpr(
    inner,
    conditions.filter(({ term }) => isAggregate(term)),
    nested,
  );
  const nearKey = near.columns.map((name) => column(near.table, name));
  const farKey = far.columns.map((name) => column(far.table, name));
  const clauses = { ...sources.clauses(start), ...(having && { groupBy: farKey, having }) };
  const lacks = condition.op === 'lacks';

  if (nearKey.length > 1) {
    const matches = farKey.map((key, at) => compare(key, '=', nearKey[at]!));
    const query = select([literal(1)], { ...clauses, where: and(...matches, where) });
    return { kind: 'exists', query, ...(lacks && { negated: true }) };
  }
  // A list is read once, where EXISTS would scan a table with no index for every row. NULLs must stay out of it.
  const mayBeNull = ({ table, columns }: KeyEnd): boolean => {
    const { nullable, profile } = findColumn(tableOf(scope, { table }), columns[0]!)!;
    return lacks && nullable && (!profile || profile.sampled || profile.nullShare > 0);
  };
  const isPresent: Expr | undefined = mayBeNull(far)
    ? { kind: 'isNull', operand: farKey[0]!, negated: true }
    : undefined;
  const query = select(farKey, { ...clauses, where: and(where, isPresent) });
  const test: Expr = { kind: 'inQuery', operand: nearKey[0]!, query, ...(lacks && { negated: true }) };
  return mayBeNull(near) ? or(test, { kind: 'isNull', operand: nearKey[0]! }) : test;
}
