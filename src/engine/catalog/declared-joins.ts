/** Turns foreign keys into joins. SQLite accepts keys that name nothing, so each one is checked. */
import type { StoredTable } from '../ports.ts';
import type { JoinEdge, KeyEnd, Table } from './catalog.ts';
import { coversPrimaryKey, findColumn, findTable, isUnique, keyName } from './lookup.ts';

function spelt(table: Table, names: readonly string[]): string[] | undefined {
  const found = names.flatMap((name) => findColumn(table, name)?.name ?? []);
  return found.length > 0 && found.length === names.length ? found : undefined;
}

function edgeOf(child: Table, from: KeyEnd, parent: Table, to: KeyEnd): JoinEdge {
  const origin = 'foreign-key';
  const fromIsKey = coversPrimaryKey(child, from.columns);
  if (isUnique(parent, to.columns) !== false) {
    return { from, to, origin, cardinality: fromIsKey ? 'one-to-one' : 'many-to-one' };
  }
  // A key that was declared backwards.
  if (fromIsKey) return { from: to, to: from, origin, cardinality: 'many-to-one' };
  return { from, to, origin, cardinality: 'many-to-many' };
}

/** `tables` are the stored tables with their profiles. */
export function declaredJoins(stored: readonly StoredTable[], tables: readonly Table[]): JoinEdge[] {
  const edges = new Map<string, JoinEdge>();
  for (const { name, foreignKeys } of stored) {
    const child = findTable({ tables }, name);
    for (const key of foreignKeys) {
      const parent = findTable({ tables }, key.to.table);
      const columns = child && spelt(child, key.columns);
      if (!child || !parent || !columns) continue;
      const target = [key.to.columns, parent.primaryKey, columns]
        .map((names) => spelt(parent, names))
        .find((names) => names?.length === columns.length);
      if (!target) continue;
      const from = { table: child.name, columns };
      const to = { table: parent.name, columns: target };
      const ends = [keyName(from), keyName(to)].sort();
      const id = JSON.stringify(ends);
      if (ends[0] !== ends[1] && !edges.has(id)) edges.set(id, edgeOf(child, from, parent, to));
    }
  }
  return [...edges.values()];
}
