/** Says `id NOT IN (SELECT artist_id FROM albums)`, and the same by EXISTS, as "the artist has no albums". */
import { conjuncts } from '../build.ts';
import { sourceName } from '../names.ts';
import type { Expr } from '../schema.ts';
import { isGrouped, sourcesOf, valuesOf } from '../select-parts.ts';
import { same } from '../walk.ts';
import { readConnected } from './read-condition.ts';
import { readSources } from './read-sources.ts';
import { isOnlyWay, type Reader } from './reader.ts';

/** Whether `inner` points at `outer` by the only key between their tables. */
function pointsAt(reader: Reader, inner: Expr, outer: Expr): boolean {
  const ends = [inner, outer].map((end) =>
    end.kind === 'column' ? { table: reader.bound.tableOf(end)?.name, columns: [end.name] } : undefined,
  );
  const edge = reader.catalog.joins.find(({ from, to }) => same([from, to], ends));
  return edge !== undefined && edge.from.table !== edge.to.table && isOnlyWay(reader, edge);
}

/** Nothing for a subquery of any other shape. */
export function readRelated(
  reader: Reader,
  expr: Extract<Expr, { kind: 'inQuery' | 'exists' }>,
): string | undefined {
  const { query } = expr;
  if (query.kind !== 'select' || query.with || isGrouped(query) || query.limit !== undefined || query.offset)
    return undefined;
  if (query.joins?.some(({ type }) => type !== 'inner')) return undefined;
  const own = sourcesOf(query).map(sourceName);
  const isInside = (end: Expr): boolean => end.kind === 'column' && own.includes(end.source ?? '');
  const conditions = conjuncts(query.where);
  const ties =
    expr.kind === 'inQuery'
      ? [{ inner: valuesOf(query)[0]!.expr, outer: expr.operand, condition: undefined }]
      : conditions.flatMap((condition) => {
          if (condition.kind !== 'compare' || condition.op !== '=') return [];
          const { left, right } = condition;
          const [inner, outer] = isInside(left) ? [left, right] : [right, left];
          return isInside(outer) ? [] : { inner, outer, condition };
        });
  const tie = ties.find(({ inner, outer }) => isInside(inner) && pointsAt(reader, inner, outer));
  const owner = reader.setting?.subjects.find(
    ({ source }) => tie?.outer.kind === 'column' && source === tie.outer.source,
  );
  if (!tie || !owner) return undefined;

  const rows = readSources(reader, query);
  const hasKey = { kind: 'isNull', operand: tie.inner, negated: true };
  const rest = conditions.filter((condition) => condition !== tie.condition && !same(condition, hasKey));
  const filter = rest.length > 0 ? ` (where ${readConnected(rows.reader, 'and', rest)})` : '';
  return `the ${owner.one} has ${expr.negated ? 'no ' : ''}${rows.noun}${rows.joins}${filter}`;
}
