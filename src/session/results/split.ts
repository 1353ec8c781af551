/** For a result with several groupings: which of them makes the parts of a stacked bar. */
import type { ChartRequest } from '../../engine/answer.ts';
import { nameOf } from '../../engine/query/fields.ts';
import type { Expr } from '../../engine/query/query.ts';
import { is, ownFields } from '../../engine/query/tree.ts';
import { same } from '../../engine/sql/plan/walk.ts';
import type { ResultColumn } from './columns.ts';
import type { Meaning } from './meanings.ts';

/** The columns that tell the bars apart, and those that tell the parts of one apart. */
export interface Split {
  readonly bars: readonly number[];
  readonly parts: readonly number[];
}

interface Shape {
  readonly columns: readonly ResultColumn[];
  readonly meanings?: readonly Meaning[];
  readonly groups?: readonly Expr[];
  readonly time: number | null;
  distinct(columns: readonly number[]): number;
}

/** A table's rows are one grouping, though they show as a key and a name. */
function groupingsOf({ columns, meanings, groups }: Shape): number[][] {
  const named = columns.flatMap(({ aggregated }, at) => (aggregated ? [] : at));
  if (!meanings || !groups) return named.map((at) => [at]);
  const belongs = (value: Expr, group: Expr): boolean =>
    is(group, 'rows') && is(value, 'column') && value.table === group.table && same(value.via, group.via);
  const homeOf = (at: number): Expr | undefined =>
    groups.find((group) => same(group, meanings[at]!.value)) ??
    groups.find((group) => belongs(meanings[at]!.value, group));
  return groups.map((group) => named.filter((at) => homeOf(at) === group)).filter(({ length }) => length > 0);
}

/** Unless one is asked for, the parts are the grouping with the fewest values. Time runs along the axis. */
export function chooseSplit(shape: Shape, asked: ChartRequest['by']): Split | undefined {
  const { meanings, time, distinct } = shape;
  const groupings = groupingsOf(shape);
  if (groupings.length < 2) return undefined;
  const isAsked = (at: number): boolean =>
    (meanings ? ownFields(meanings[at]!.written).map(nameOf) : []).some(({ table, column }) =>
      asked?.column ? column === asked.column : table === asked?.table,
    );
  const cost = (grouping: readonly number[]): number =>
    grouping.some(isAsked) ? 0 : same(grouping, [time]) ? Number.MAX_SAFE_INTEGER : distinct(grouping);
  const [parts, ...others] = groupings.sort((a, b) => cost(a) - cost(b));
  return { bars: others.flat().sort((a, b) => a - b), parts: parts! };
}
