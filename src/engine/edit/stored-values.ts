/** The values of a column that hold what a person has typed into a filter. */
import type { ColumnId } from '../catalog/catalog.ts';
import type { Dataset } from '../dataset.ts';
import { call, column, literal, select, table } from '../sql/plan/build.ts';
import { conditionOf } from './conditions.ts';

const mostValues = 20;

/** Shortest first, which puts an exact match at the top. */
export async function valuesContaining(
  typed: string,
  id: ColumnId,
  dataset: Dataset,
  signal?: AbortSignal,
): Promise<string[]> {
  const subject = column(id.table, id.column);
  const plan = select([subject], {
    from: table(id.table),
    where: conditionOf({ subject, op: 'contains', values: [literal(typed)] }),
    groupBy: [subject],
    orderBy: [{ expr: call('length', subject) }, { expr: subject }],
    limit: mostValues,
  });
  const { rows } = await dataset.run(plan, { signal });
  return rows.map(([value]) => String(value));
}
