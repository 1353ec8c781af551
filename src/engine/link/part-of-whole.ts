/** "The percentage of late parcels today", where all parcels are counted beside the late ones, is of those. */
import type { Catalog } from '../catalog/catalog.ts';
import { tableAt } from '../query/fields.ts';
import { normalise } from '../query/normal.ts';
import type { Expr, Node, Query } from '../query/query.ts';
import { is, literal } from '../query/tree.ts';
import { nameWords } from '../text/name-words.ts';

/** `total parcels` for `late parcels`. */
function wholeOf(part: Node<'column'>, catalog: Catalog): Expr | undefined {
  const [, ...noun] = nameWords(part.column);
  const whole = tableAt(catalog, part).columns.find(({ name, hidden }) => {
    const [first, ...rest] = nameWords(name);
    return (
      !hidden && name !== part.column && /^(total|all)$/.test(first ?? '') && rest.join() === noun.join()
    );
  });
  return whole && noun.length > 0 ? { ...part, column: whole.name } : undefined;
}

/** The period then picks the rows, and is not what the rate is of. */
export function ofItsWhole(query: Query, catalog: Catalog): Query {
  if (query.kind !== 'pipeline') return query;
  const at = query.stages.findIndex(({ kind }) => kind === 'summarise');
  const summary = query.stages[at];
  if (summary?.kind !== 'summarise' || summary.measures.length > 1) return query;
  const [rate] = summary.measures;
  if (!is(rate, 'rate') || !is(rate.test, 'compare') || !is(rate.test.right, 'dates', 'relative'))
    return query;
  const part = rate.of;
  const whole =
    is(part, 'aggregate') && part.fn === 'sum' && is(part.of, 'column') && wholeOf(part.of, catalog);
  if (!whole) return query;
  const left: Expr = { kind: 'arithmetic', op: '*', left: literal(100), right: part };
  const share: Expr = {
    kind: 'arithmetic',
    op: '/',
    left,
    right: { kind: 'aggregate', fn: 'sum', of: whole },
  };
  const stages = query.stages.toSpliced(
    at,
    1,
    { kind: 'keep', test: rate.test },
    { ...summary, measures: [share] },
  );
  return normalise({ ...query, stages }, catalog);
}
