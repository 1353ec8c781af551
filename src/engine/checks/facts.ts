/** Facts about stored columns: from keys and exact profiles where they tell, else from one remembered query. */
import type { KeyEnd, Table } from '../catalog/catalog.ts';
import { isUnique } from '../catalog/lookup.ts';
import {
  aggregate,
  and,
  column,
  compare,
  isPresent,
  literal,
  select,
  table as source,
} from '../sql/plan/build.ts';
import type { Expr, Scalar } from '../sql/plan/schema.ts';
import { countsIn } from './probes.ts';
import type { Stored, Subject } from './subject.ts';

const MOST_VALUES = 50_000;

export function countWhere(filter: Expr | undefined): Expr {
  return { ...aggregate('count'), filter };
}

export async function nullsIn({ probes }: Subject, stored: Stored): Promise<{ nulls: number; rows: number }> {
  const {
    table,
    column: { name, nullable, profile },
  } = stored;
  const rows = table.rowCount ?? 0;
  if (!nullable) return { nulls: 0, rows };
  if (rows > 0 && profile && !profile.sampled) return { nulls: Math.round(profile.nullShare * rows), rows };
  const counts = [aggregate('count'), aggregate('count', column(table.name, name))];
  const [all = 0, present = 0] = countsIn(await probes.fact(select(counts, { from: source(table.name) })));
  return { nulls: all - present, rows: all };
}

export async function areUnique(
  { probes, context }: Subject,
  table: Table,
  names: readonly string[],
): Promise<boolean> {
  const known = isUnique(table, names);
  if (known !== undefined || context.dataset.database.warehouse) return known ?? false;
  const keys = names.map((name) => column(table.name, name));
  const repeated = select(keys, {
    from: source(table.name),
    where: and(...keys.map(isPresent)),
    groupBy: keys,
    having: compare(aggregate('count'), '>', literal(1)),
    limit: 1,
  });
  return (await probes.fact(repeated)).rows.length === 0;
}

/** How many rows of `from` there are, how many have no key, and how many have a key that `to` lacks. */
export async function matchesOf(
  { probes }: Subject,
  from: KeyEnd,
  to: KeyEnd,
): Promise<{ rows: number; keyless: number; unmatched: number }> {
  const keys = from.columns.map((name) => column('here', name));
  const targets = to.columns.map((name) => column('there', name));
  const distinctKeys = select(targets, { from: source(to.table, 'there'), distinct: true });
  const on = and(...keys.map((key, index) => compare(key, '=', targets[index]!)));
  const counts = [
    aggregate('count'),
    countWhere(and(...keys.map(isPresent))),
    aggregate('count', targets[0]!),
  ];
  const plan = select(counts, {
    from: source(from.table, 'here'),
    joins: [{ type: 'left', source: { kind: 'query', query: distinctKeys, alias: 'there' }, on }],
  });
  const [rows = 0, keyed = 0, matched = 0] = countsIn(await probes.fact(plan));
  return { rows, keyless: rows - keyed, unmatched: Math.max(0, keyed - matched) };
}

/** A column's distinct values, commonest first. The same array comes back each time, so it can key a cache. */
export async function valuesIn(
  { probes }: Subject,
  { table, column: { name, profile } }: Stored,
): Promise<{ values: readonly (readonly Scalar[])[]; complete: boolean }> {
  if (profile && !profile.sampled && profile.frequent.length === profile.distinct) {
    return { values: profile.frequent.map(({ value }) => [value]), complete: true };
  }
  const value = column(table.name, name);
  const plan = select([value], {
    from: source(table.name),
    where: isPresent(value),
    groupBy: [value],
    orderBy: [{ expr: aggregate('count'), descending: true }],
  });
  const { rows, truncated } = await probes.fact(plan, MOST_VALUES);
  return { values: rows, complete: !truncated };
}
