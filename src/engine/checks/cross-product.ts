/** Tables that no condition ties together, so that every row of one is paired with every row of the other. */
import { findTable } from '../catalog/lookup.ts';
import { aggregate, and, conjuncts, select } from '../sql/plan/build.ts';
import { joinCondition } from '../sql/plan/find-joins.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { figure, many, rowCount, type Fault, type Fix } from './check.ts';
import { isKeyOf, reads, readsOnly } from './join-graph.ts';
import { leavesOf } from './value-tests.ts';
import { type Scope } from './scopes.ts';
import { LARGE_ROWS, type Subject } from './subject.ts';
import { sourcesIn } from '../sql/plan/columns.ts';
import { list } from '../text/wording.ts';

/** The sets of sources that conditions tie together. */
function islandsOf(scope: Scope): Set<string>[] {
  let islands = [...scope.members.keys()].map((alias) => new Set([alias]));
  for (const condition of scope.conditions.flatMap(leavesOf)) {
    if (sourcesIn(condition).length < 2) continue;
    const tied = islands.filter((island) => reads(condition, island));
    const merged = new Set(tied.flatMap((island) => [...island]));
    islands = islands.flatMap((island) =>
      island === tied[0] ? merged : tied.includes(island) ? [] : island,
    );
  }
  return islands;
}

/** The rows of an island's largest source, after the conditions on that source alone. */
async function sizeOf({ probes }: Subject, scope: Scope, island: ReadonlySet<string>): Promise<number> {
  let size = 0;
  for (const alias of island) {
    const { source, table, query } = scope.members.get(alias)!;
    const where = and(...conjuncts(scope.select.where).filter((part) => readsOnly(part, new Set([alias]))));
    let rows = query && isKeyOf(query, []) ? 1 : where ? undefined : table?.rowCount;
    rows ??=
      (await probes.counts(scope.alone(select([aggregate('count')], { from: source, where }))))[0] ?? 0;
    size = Math.max(size, rows);
  }
  return size;
}

/** Ties two islands, when the catalog knows exactly one way to. */
function keyFix({ catalog }: Subject, scope: Scope, islands: readonly Set<string>[]): Fix | undefined {
  const aliasesOf = (name: string): string[] =>
    [...scope.members].filter(([, { table }]) => table === findTable(catalog, name)).map(([alias]) => alias);
  const ties: { condition: Expr; tables: string }[] = [];
  for (const edge of catalog.joins) {
    if (edge.from.table === edge.to.table) continue;
    for (const from of aliasesOf(edge.from.table)) {
      for (const to of aliasesOf(edge.to.table)) {
        if (islands.some((island) => island.has(from) && island.has(to))) continue;
        const tables = list([edge.from.table, edge.to.table].map(many));
        ties.push({ condition: joinCondition(edge, from, to)!, tables });
      }
    }
  }
  if (ties.length !== islands.length - 1) return undefined;
  const where = and(scope.select.where, ...ties.map(({ condition }) => condition));
  return {
    label: 'Join them on their keys',
    plan: scope.replaced({ ...scope.select, where }),
    reading: ties.map(({ tables }) => `${tables} are joined on their key.`).join(' '),
  };
}

export async function* crossProduct(subject: Subject): AsyncIterable<Fault> {
  for (const scope of subject.scopes) {
    const islands = islandsOf(scope);
    if (islands.length < 2 || scope.isCorrelated) continue;
    const sized: { name: string; size: number; stored: boolean }[] = [];
    for (const island of islands) {
      const name = [...island].map((alias) => scope.nameOf(alias)).join(' with ');
      const stored = [...island].some((alias) => scope.members.get(alias)?.table);
      sized.push({ name, stored, size: await sizeOf(subject, scope, island) });
    }
    const large = sized.filter(({ size }) => size > 1);
    const fix = keyFix(subject, scope, islands);
    // Pairing with a single row is how a constant is brought in, unless a key says that the two belong together.
    if (large.length < (fix ? 1 : 2)) continue;
    const pairs = large.reduce((product, { size }) => product * size, 1);
    const parts = sized.map(({ name, size }) => `${name} (${rowCount(size)})`);
    yield {
      kind: 'cross-product',
      message: `Nothing joins ${list(parts)}, so every row of one is paired with every row of the other: about ${figure(pairs)} pairs.`,
      doubt: large.every(({ stored }) => stored),
      proven: true,
      costly: pairs > LARGE_ROWS,
      fix,
    };
  }
}
