/** From a planner's reading of “sales by month” to the change that was asked about. */
import type { Alternative } from '../../engine/answer.ts';
import type { Catalog } from '../../engine/catalog/catalog.ts';
import type { Context } from '../../engine/context.ts';
import type { Links } from '../../engine/link/links.ts';
import { readingOf } from '../../engine/query/describe/describe.ts';
import { lower } from '../../engine/query/lower/lower.ts';
import { unique } from '../../engine/query/normal.ts';
import type { Period } from '../../engine/query/periods.ts';
import type { Query } from '../../engine/query/query.ts';
import { sortOf } from '../../engine/query/sorts.ts';
import { is, rewrite } from '../../engine/query/tree.ts';
import { PlanFault } from '../../engine/sql/plan/fault.ts';
import { same } from '../../engine/sql/plan/walk.ts';
import { clockOf, clockOfTable } from '../clock.ts';
import { measuredTables } from '../reach.ts';
import { changeIn, comparison } from './change.ts';

/** The person never said “by month”. So unless they name another table's date, the rows go by their own. */
export function byOwnDate(trend: Query, { names }: Links, catalog: Catalog): Query {
  if (trend.kind !== 'pipeline') return trend;
  const [home] = measuredTables(trend, catalog);
  const [taken, own] = [clockOf(trend, catalog), clockOfTable(home!, catalog)];
  if (!is(taken, 'column') || !is(own, 'column') || sortOf(catalog, own) !== 'date') return trend;
  const isNamed = names.some(({ table, column }) => table === taken.table && column === taken.column);
  if (isNamed || [home, own.table].includes(taken.table)) return trend;
  return rewrite(trend, (part) => (is(part, 'period') && same(part.of, taken) ? { ...part, of: own } : part));
}

/** The other readings of the trend as changes too, less those that have none or come to `shown`. */
export async function otherChanges(
  trends: readonly Query[],
  periods: readonly Period[],
  shown: Query,
  context: Context,
): Promise<Alternative[]> {
  const { catalog } = context.dataset;
  const others: Alternative[] = [];
  for (const trend of trends) {
    try {
      const query = comparison(await changeIn(trend, periods, context), [], catalog);
      others.push({ reading: readingOf(query, catalog), query, plan: lower(query, catalog).plan });
    } catch (error) {
      if (!(error instanceof PlanFault)) throw error;
    }
  }
  return unique(others).filter(({ query }) => !same(query, shown));
}
