/** Says which rows come first, and how many are kept. */
import type { Expr, Plan, Select } from '../schema.ts';
import { isGrouped, valuesOf } from '../select-parts.ts';
import { isNumeric } from '../types.ts';
import { collect, same } from '../walk.ts';
import { isDated, readDirection, readOrder, readValue } from './read-expr.ts';
import { groupedSubject, readFilter, readKey, readOwnOutputs, readSelect } from './read-select.ts';
import { readSources, type Rows } from './read-sources.ts';
import type { Reader } from './reader.ts';
import { list } from '../../../text/wording.ts';

function howMany(count: number): string {
  return count === 1 ? 'one' : String(count);
}

/** The only figure, or the only period, need not be said again to sort by it. */
function isPlainlyTheKey(reader: Reader, select: Select, key: Expr): boolean {
  const figures = valuesOf(select).filter(({ expr }) => collect(expr, 'aggregate').length > 0);
  if (isDated(reader, key))
    return same(select.groupBy, [key]) && !figures.some(({ expr }) => isDated(reader, expr));
  return figures.length === 1 && same(figures[0]?.expr, key) && isNumeric(reader.bound.typeOf(key));
}

export function readOrderAndLimit(reader: Reader, plan: Plan): string {
  const { orderBy = [], offset, limit } = plan;
  const [key, ...more] = orderBy;
  const isPlain =
    key && more.length === 0 && plan.kind === 'select' && isPlainlyTheKey(reader, plan, key.expr);
  const clauses = [
    key && (isPlain ? readDirection(reader, key) : `sorted by ${readOrder(reader, orderBy)}`),
    offset && `skipping the first ${offset}`,
    limit !== undefined && `only the ${offset ? 'next' : 'first'} ${howMany(limit)}`,
  ];
  return clauses.map((clause) => (clause ? `, ${clause}` : '')).join('');
}

/** "The name of the 5 tracks with the highest price"; nothing for any other shape. */
export function readBest(rows: Rows, select: Select): string | undefined {
  const { reader, noun } = rows;
  const { limit, orderBy: [key, ...more] = [] } = select;
  if (!limit || !key || key.nulls || more.length > 0 || select.offset || select.distinct || select.having)
    return undefined;
  const grain = reader.setting?.grain;
  const owner = isGrouped(select) ? groupedSubject(reader, select) : grain;
  const isRanked = isDated(reader, key.expr) || isNumeric(reader.bound.typeOf(key.expr));
  const outputs = owner && !owner.isStep && isRanked && readOwnOutputs(reader, select, owner);
  if (!owner || !outputs) return undefined;

  const which = limit === 1 ? owner.one : `${limit} ${owner.many}`;
  const value = readValue(reader, key.expr).replace(/^the /, '');
  const best = `${outputs} of the ${which} with the ${readDirection(reader, key).replace(' first', '')} ${value}`;
  const filter = readFilter(rows, select);
  if (owner === grain) return filter ? `${best}, among those${filter}` : best;
  return filter || !value.endsWith(noun) ? `${best}, based on ${noun}${filter}` : best;
}

/** A select that shows a subquery's first rows in each group, and not their numbers; nothing for any other shape. */
export function readBestOfGroups(outer: Reader, plan: Select): string | undefined {
  const isUncut = ({ with: named, distinct, limit, offset }: Select): boolean =>
    !named && !distinct && limit === undefined && !offset;
  const ranked = plan.from?.kind === 'query' ? plan.from.query : undefined;
  const { where: test } = plan;
  if (ranked?.kind !== 'select' || !isUncut(ranked) || !isUncut(plan) || plan.joins || isGrouped(plan))
    return undefined;
  if (test?.kind !== 'compare' || test.right.kind !== 'literal' || typeof test.right.value !== 'number')
    return undefined;

  const nameOf = (expr: Expr): string | undefined => (expr.kind === 'column' ? expr.name : undefined);
  const values = valuesOf(ranked);
  const rank = values.at(-1)?.expr;
  if (rank?.kind !== 'window' || rank.fn !== 'row_number' || !rank.partitionBy || !rank.orderBy)
    return undefined;
  const used = [...valuesOf(plan).map(({ expr }) => expr), test.left].map(nameOf);
  const takesFirst = test.op === '<=' || (test.op === '=' && test.right.value === 1);
  // Any other order would go unsaid.
  const { orderBy = [] } = plan;
  const keepsRanks = orderBy.length === 0 || same(orderBy.at(-1), { expr: test.left });
  if (
    !same(
      used,
      values.map(({ name }) => name),
    ) ||
    !takesFirst ||
    !keepsRanks
  )
    return undefined;

  const rows = readSources(outer, ranked);
  const shown = readSelect(rows, { ...ranked, outputs: ranked.outputs.slice(0, -1) }, false);
  const groups = list(rank.partitionBy.map((key) => readKey(rows.reader, key)));
  return `${shown}, sorted by ${readOrder(rows.reader, rank.orderBy)}, only the first ${howMany(test.right.value)} for each ${groups}`;
}
