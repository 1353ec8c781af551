/** The condition of an UPDATE or a DELETE that picks the very rows which a Query lists. */
import type { Table } from '../catalog/catalog.ts';
import { keyColumns } from '../catalog/naming.ts';
import type { Context } from '../context.ts';
import { examineQuery } from '../examine.ts';
import type { Expr, Pipeline } from '../query/query.ts';
import { columnOf, conjuncts, ownFields, rowsOf } from '../query/tree.ts';
import { column, literal, table as tableSource } from '../sql/plan/build.ts';
import { fail } from '../sql/plan/fault.ts';
import type { Expr as Sql } from '../sql/plan/schema.ts';
import { compact, same } from '../sql/plan/walk.ts';

/** A statement reads one table. With no key to list its rows by, each other table is looked up by itself. */
function lookedUp(test: Expr, home: string): Expr {
  const [table = home, ...others] = new Set(ownFields(test).map((field) => field.table));
  return table === home || others.length > 0 ? test : { kind: 'has', of: rowsOf(table), test };
}

/** The checks repair it as they would a question's. */
export async function pickedBy(rows: Pipeline, table: Table, context: Context): Promise<Sql> {
  const [key, ...more] = keyColumns(context.dataset.catalog, table);
  const hasKey = key !== undefined && more.length === 0;
  const stages = rows.stages.map((stage) =>
    stage.kind === 'keep' && !hasKey
      ? {
          ...stage,
          test: {
            kind: 'and',
            parts: conjuncts(stage.test).map((each) => lookedUp(each, rows.table)),
          } as const,
        }
      : stage,
  );
  const shown = columnOf(table.name, (key ?? table.columns[0]!).name);
  const query: Pipeline = { ...rows, stages: [...stages, { kind: 'show', values: [shown] }] };
  const examined = await examineQuery(query, context, { repair: context.fixes });
  if (!examined.ok) fail('run', examined.errors[0]!.message);
  const { plan } = examined.outcome;
  if (plan.kind === 'select') {
    const { outputs, where = literal(true), ...rest } = compact(plan);
    if (same(rest, { kind: 'select', from: tableSource(table.name) })) return where;
  }
  if (!hasKey) fail('shape', `${table.name} has no key to pick these rows by. Type the change as SQL.`);
  return { kind: 'inQuery', operand: column(table.name, key.name), query: plan };
}
