/** Mends misspelt names, a column on the wrong table, and a join on the wrong keys. Works before binding. */
import type { Catalog, ColumnId, Table } from '../../catalog/catalog.ts';
import { findColumn, findTable } from '../../catalog/lookup.ts';
import type { Links } from '../../link/links.ts';
import { and, column, conjuncts, table as tableSource } from '../../sql/plan/build.ts';
import { joinTreesFrom } from '../../sql/plan/join-tree.ts';
import { sameName, sourceName } from '../../sql/plan/names.ts';
import type { ColumnExpr, Expr, Join, Plan, Select, Source } from '../../sql/plan/schema.ts';
import { sourcesOf } from '../../sql/plan/select-parts.ts';
import { collect, isPlan, mapChildren, type Path, type PlanNode } from '../../sql/plan/walk.ts';
import { nameFit, nearestTable } from './nearest-name.ts';

export interface Mending {
  readonly catalog: Catalog;
  readonly links: Links;
  /** Records a change, for the trace. */
  readonly note: (what: string) => void;
}

/** A source as columns see it. A subquery has no `table`, and its columns are left alone. */
interface Reader {
  readonly label: string;
  readonly table?: Table;
}

interface Surroundings {
  readonly outer: readonly Reader[];
  readonly queries: readonly string[];
}

export function mendNames(
  plan: Plan,
  mending: Mending,
  around: Surroundings = { outer: [], queries: [] },
): Plan {
  const queries = [...around.queries, ...(plan.with ?? []).map(({ name }) => name)];
  if (plan.kind === 'set') {
    return mapChildren(plan, (child) =>
      isPlan(child) ? mendNames(child, mending, { ...around, queries }) : child,
    );
  }
  const isQuery = (name: string): boolean => queries.some((query) => sameName(query, name));
  const named = withTableNames(plan, isQuery, mending);
  const readers = sourcesOf(named).map((source): Reader => {
    const isStored = source.kind === 'table' && !isQuery(source.table);
    return {
      label: sourceName(source),
      table: isStored ? findTable(mending.catalog, source.table) : undefined,
    };
  });
  const select = withKeyJoins(named, readers, mending);
  const aliases = select.outputs.flatMap((item) =>
    item.kind === 'value' &&
    item.name &&
    !(item.expr.kind === 'column' && sameName(item.expr.name, item.name))
      ? item.name
      : [],
  );

  const declared = readers.length;
  function visit(node: PlanNode, path: Path): PlanNode {
    // A query that is itself a source does not see the sources beside it.
    const beside = path.some((field) => field === 'from' || field === 'source' || field === 'with')
      ? []
      : readers;
    if (isPlan(node)) return mendNames(node, mending, { outer: [...beside, ...around.outer], queries });
    if (node.kind !== 'column') return mapChildren(node, visit);
    const isAlias = node.source === undefined && aliases.some((alias) => sameName(alias, node.name));
    return isAlias ? node : mendColumn(node, readers, around.outer, mending);
  }
  const mended = mapChildren(select, visit);
  // A test for NULL on a table that was not even joined asks for the rows with no match in it.
  const nullTests = collect(mended, 'isNull').filter(({ negated }) => !negated);
  const added = readers.slice(declared).map(({ label }): Join => {
    const seeksUnmatched = nullTests.some(
      ({ operand }) => operand.kind === 'column' && operand.source === label,
    );
    return { type: seeksUnmatched ? 'left' : 'inner', source: tableSource(label) };
  });
  if (added.length === 0) return mended;
  const from = mended.from ?? added.shift()?.source;
  return { ...mended, oneRow: undefined, from, joins: [...(mended.joins ?? []), ...added] };
}

function withTableNames(
  select: Select,
  isQuery: (name: string) => boolean,
  { catalog, note }: Mending,
): Select {
  function mend(source: Source): Source {
    if (source.kind !== 'table' || isQuery(source.table) || findTable(catalog, source.table)) return source;
    const table = nearestTable(source.table, catalog);
    if (!table) return source;
    note(`Read table ${source.table} as ${table.name}.`);
    return tableSource(table.name, sourceName(source));
  }
  const joins = select.joins?.map((join) => ({ ...join, source: mend(join.source) }));
  return { ...select, from: select.from && mend(select.from), joins };
}

function readersOf({ source }: ColumnExpr, readers: readonly Reader[]): Reader[] {
  if (source === undefined) return [...readers];
  const labelled = readers.filter(({ label }) => sameName(label, source));
  return labelled.length > 0
    ? labelled
    : readers.filter(({ table }) => table && sameName(table.name, source));
}

/** May add a table to `readers`. */
function mendColumn(
  written: ColumnExpr,
  readers: Reader[],
  outer: readonly Reader[],
  mending: Mending,
): ColumnExpr {
  const { catalog, links, note } = mending;
  const holds = ({ table }: Reader): boolean => !table || findColumn(table, written.name) !== undefined;
  const holders = readersOf(written, readers).filter(holds);
  if (holders.length === 1 || holders.some(({ table }) => !table) || sameName(written.name, 'rowid')) {
    const [only] = holders;
    // A table that is added later could make a bare name ambiguous.
    return only?.table && holders.length === 1 && written.source === undefined
      ? column(only.label, written.name)
      : written;
  }
  if (holders.length === 0 && readersOf(written, outer).some(holds)) return written;

  const present = readers.flatMap(({ table }) => table?.name ?? []);
  const meant =
    written.source === undefined
      ? undefined
      : (readersOf(written, readers)[0]?.table ?? nearestTable(written.source, catalog));
  const linked = (table: string, name?: string): number =>
    Math.max(
      0,
      ...[...links.names, ...links.values]
        .filter((link) => link.table === table && link.column === name)
        .map(({ score }) => score),
    );

  const options = catalog.tables.flatMap((table) =>
    table.columns.flatMap(({ name }) => {
      const fit = nameFit(written.name, name, table.name);
      const joined = readers.length > 0 ? present : [table.name];
      const joins = fit > 0 ? joinTreesFrom(catalog, joined, [table.name])[0]?.length : undefined;
      if (joins === undefined) return [];
      const place =
        (table === meant ? 0.2 : 0) +
        (joins === 0 ? 0.25 : -0.05 * joins) -
        (table.kind === 'view' ? 0.2 : 0);
      return { table, name, score: fit + place + 0.2 * linked(table.name, name) + 0.15 * linked(table.name) };
    }),
  );
  // On a tie, the table that the query reads first.
  const order = (table: Table): number =>
    present.includes(table.name) ? present.indexOf(table.name) : present.length;
  const [best] = options.sort((a, b) => b.score - a.score || order(a.table) - order(b.table));
  if (!best) return written;

  let reader = [...readersOf(written, readers), ...readers].find(({ table }) => table === best.table);
  if (!reader) readers.push((reader = { label: best.table.name, table: best.table }));
  note(
    `Read column ${[written.source ?? [], written.name].flat().join('.')} as ${best.table.name}.${best.name}.`,
  );
  return column(reader.label, best.name);
}

/** Drops a join's condition when it pairs keys that do not belong together, so that the binder finds the right ones. */
function withKeyJoins(select: Select, readers: readonly Reader[], mending: Mending): Select {
  let { where } = select;
  const joins = select.joins?.map((join, index): Join => {
    const [own, earlier] = [readers[index + 1], readers.slice(0, index + 1)];
    const joined = earlier.flatMap(({ table }) => table?.name ?? []);
    if (!join.on || !own?.table || joined.length < earlier.length) return join;
    const parts = conjuncts(join.on);
    const pairs = parts.filter(
      (part) => part.kind === 'compare' && part.left.kind === 'column' && part.right.kind === 'column',
    );
    const isSound = pairs.some((pair) => isSoundPair(pair, own, earlier, mending));
    const isComputed = pairs.length === 0 && parts.some((part) => collect(part, 'column').length > 1);
    const isConnected = joinTreesFrom(mending.catalog, joined, [own.table.name]).length > 0;
    const filters = parts.filter((part) => !pairs.includes(part));
    if (isSound || isComputed || !isConnected || (filters.length > 0 && join.type !== 'inner')) return join;
    mending.note(`Joined ${own.table.name} by its keys.`);
    where = and(where, ...filters);
    return { type: join.type, source: join.source };
  });
  return { ...select, joins, where };
}

function isSoundPair(pair: Expr, own: Reader, earlier: readonly Reader[], { catalog }: Mending): boolean {
  const locate = (side: Expr, among: readonly Reader[]): ColumnId | undefined => {
    if (side.kind !== 'column') return undefined;
    const { table } = readersOf(side, among).find(({ table }) => table && findColumn(table, side.name)) ?? {};
    return table && { table: table.name, column: findColumn(table, side.name)?.name ?? side.name };
  };
  if (pair.kind !== 'compare') return false;
  const [a, b] =
    [
      [locate(pair.left, [own]), locate(pair.right, earlier)],
      [locate(pair.right, [own]), locate(pair.left, earlier)],
    ].find(([mine, theirs]) => mine && theirs) ?? [];
  if (!a || !b) return false;
  if (pair.op !== '=') return true;

  // Two columns belong together when they lead to the same key, or when neither is a key at all.
  const keysOf = ({ table, column: name }: ColumnId): string[] => {
    const targets = catalog.joins.flatMap(({ from, to }) =>
      from.table === table && from.columns.includes(name)
        ? `${to.table}.${to.columns[from.columns.indexOf(name)]}`
        : [],
    );
    const isTarget = catalog.joins.some(({ to }) => to.table === table && to.columns.includes(name));
    return isTarget || findTable(catalog, table)?.primaryKey.join() === name
      ? [...targets, `${table}.${name}`]
      : targets;
  };
  const [left, right] = [keysOf(a), keysOf(b)];
  return left.length + right.length === 0 || left.some((key) => right.includes(key));
}
