/** The same follow-up after a question with one more condition, which it must carry along. */
import type { Catalog } from '../../src/engine/catalog/catalog.ts';
import type { Links } from '../../src/engine/link/links.ts';
import { losses } from '../../src/engine/planners/network/oddities.ts';
import { nameOf } from '../../src/engine/query/fields.ts';
import { normalise } from '../../src/engine/query/normal.ts';
import type { Expr, Pipeline, Query } from '../../src/engine/query/query.ts';
import { collect, conjuncts, isField, partsOf, type Part } from '../../src/engine/query/tree.ts';
import { filterOf, withTests } from './plainer.ts';

type Turns = readonly [last: Query, query: Query];

const isDated = (part: Part): boolean => collect(part, 'dates', 'relative', 'cycle').length > 0;
const namesIn = (part: Part) => partsOf(part).filter(isField).map(nameOf);

/** `others` are the labels of the same database, from which the condition is borrowed. */
export function withCarriedTest(
  [last, query]: Turns,
  others: readonly Query[],
  { catalog, links }: { catalog: Catalog; links: Links },
  random: () => number,
): Turns | undefined {
  if (last.kind !== 'pipeline' || query.kind !== 'pipeline' || last.table !== query.table) return undefined;
  // A follow-up that drops one condition may mean to drop them all.
  if (losses(query, last).lostTests! > 0) return undefined;
  const touched = [...namesIn(last), ...namesIn(query), ...links.names, ...links.values];
  const speaksOfTime = isDated(last) || isDated(query) || links.periods.length > 0;
  const isApart = (test: Expr): boolean =>
    !(speaksOfTime && isDated(test)) &&
    namesIn(test).every(
      ({ table, column }) =>
        table === query.table && !touched.some((name) => name.table === table && name.column === column),
    );
  const tests = others
    .flatMap((other) => (other.kind === 'pipeline' ? conjuncts(filterOf(other)) : []))
    .filter(isApart);
  const test = tests[Math.floor(random() * tests.length)];
  const carrying = (pipeline: Pipeline): Query =>
    normalise(withTests(pipeline, [test!, ...conjuncts(filterOf(pipeline))]), catalog);
  return test && [carrying(last), carrying(query)];
}
