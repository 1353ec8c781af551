/** A view that joins orders to their lines repeats each order's freight. Its SQL is not read: its values show it. */
import { findColumn } from '../catalog/lookup.ts';
import { aggregate, column, isPresent, literal, select, table } from '../sql/plan/build.ts';
import type { Expr, Plan } from '../sql/plan/schema.ts';
import { figure, shown, type Fault } from './check.ts';
import type { Subject } from './subject.ts';

const VALUES_COMPARED = 20;

/** The commonest values, each with its count. */
function commonest(from: string, name: string, among?: readonly Expr[]): Plan {
  const [value, count] = [column(from, name), aggregate('count')];
  return select([value, count], {
    from: table(from),
    where: among ? { kind: 'in', operand: value, values: among } : isPresent(value),
    groupBy: [value],
    orderBy: [{ expr: count, descending: true }],
    limit: VALUES_COMPARED,
  });
}

export async function* viewRepeats(subject: Subject): AsyncIterable<Fault> {
  const { catalog, probes, context } = subject;
  const added = subject
    .nodes('aggregate')
    .filter(([{ fn, distinct }]) => !distinct && (fn === 'sum' || fn === 'avg'))
    .flatMap(([{ args }]) => (args.length === 1 && subject.stored(args[0]!)) || []);
  // What a Query takes once for each entity is not repeated.
  const ofViews = added.filter((each) => each.table.kind === 'view' && !(subject.query && each.column.per));
  for (const { id } of context.dataset.database.warehouse ? [] : ofViews) {
    const owners = catalog.tables.filter((each) => each.kind === 'table' && findColumn(each, id.column));
    if (owners.length === 0) continue;
    const { rows } = await probes.fact(commonest(id.table, id.column), VALUES_COMPARED);
    const values = rows.map(([value]) => literal(value!));
    const stored = new Map<unknown, number>();
    for (const owner of rows.length > 0 ? owners : []) {
      const counted = await probes.fact(commonest(owner.name, id.column, values), VALUES_COMPARED);
      for (const [value, count] of counted.rows) stored.set(value, (stored.get(value) ?? 0) + Number(count));
    }
    const repeated = rows.find(([value, count]) => Number(count) > stored.get(value)!);
    if (!repeated || stored.size < rows.length) continue;
    const [value, count] = repeated;
    yield {
      kind: 'fan-out',
      message: `The view ${id.table} repeats rows: the ${id.column} ${shown(value)} stands ${figure(Number(count))} times in it, and ${figure(stored.get(value)!)} in ${owners.map(({ name }) => name).join(' and ')}. Ask about that table instead.`,
      doubt: true,
    };
  }
}
