/** The parts of one table that questions can be made of. */
import type { Catalog, Column, Table } from '../../engine/catalog/catalog.ts';
import { findTable } from '../../engine/catalog/lookup.ts';
import { isKey, isQuantity } from '../../engine/catalog/roles.ts';
import { column, compare, literal } from '../../engine/sql/plan/build.ts';
import { nounFor, spoken } from '../../engine/text/wording.ts';
import type { Expr } from '../../engine/sql/plan/schema.ts';
import { holdsDates } from '../../engine/catalog/contents.ts';
import { namingColumns } from '../../engine/catalog/naming.ts';

/** A piece of a plan, with its words. */
export interface Part {
  readonly words: string;
  readonly expr: Expr;
}

export interface Relative {
  readonly table: string;
  readonly one: string;
  readonly many: string;
  /** The columns that tell a person which row it is. */
  readonly names: readonly Part[];
  readonly key: readonly Expr[];
}

export interface Subject extends Relative {
  readonly quantities: readonly Part[];
  /** Its own, and its parents'. */
  readonly categories: readonly Part[];
  readonly dates: readonly Part[];
  /** Their words follow the plural noun: "whose status is open". */
  readonly conditions: readonly Part[];
  readonly parents: readonly (Relative & { readonly by: Expr })[];
}

const MOST_CATEGORIES = 50;

function partOf(table: Table, { name }: Column, prefix = ''): Part {
  const words = spoken(name);
  return { words: words.startsWith(prefix) ? words : `${prefix} ${words}`, expr: column(table.name, name) };
}

function relative(table: Table): Relative {
  const names = namingColumns(table).map((each) => partOf(table, each));
  const key = table.primaryKey.map((name) => column(table.name, name));
  return { table: table.name, ...nounFor(table.name), names, key };
}

function visible(table: Table): Column[] {
  return table.columns.filter(({ hidden }) => !hidden);
}

function isCategory(table: Table, each: Column, catalog: Catalog): boolean {
  const { distinct = 0, repeats = false } = each.profile ?? {};
  const isFew = repeats && distinct > 1 && distinct <= MOST_CATEGORIES;
  return isFew && each.type === 'text' && !holdsDates(each) && !isKey(table, each, catalog);
}

function valueConditions(part: Part, { profile }: Column): Part[] {
  const values = (profile?.frequent ?? []).flatMap(({ value }) =>
    typeof value === 'string' && /^.{1,40}$/.test(value) ? value : [],
  );
  return values.slice(0, 3).map((value) => ({
    words: `whose ${part.words} is ${value}`,
    expr: compare(part.expr, '=', literal(value)),
  }));
}

function rangeConditions(part: Part, { profile }: Column): Part[] {
  const [low, high] = [Number(profile?.min), Number(profile?.max)];
  if (!(low < high)) return [];
  const limit = Number((low + (high - low) / 3).toPrecision(2));
  return [
    { words: `whose ${part.words} is above ${limit}`, expr: compare(part.expr, '>', literal(limit)) },
    { words: `whose ${part.words} is at most ${limit}`, expr: compare(part.expr, '<=', literal(limit)) },
  ];
}

function yearConditions(part: Part, { profile }: Column): Part[] {
  const years = new Set([profile?.min, profile?.max].flatMap((end) => /^\d{4}/.exec(String(end))?.[0] ?? []));
  return [...years].map((year) => ({
    words: `whose ${part.words} is in ${year}`,
    expr: compare({ kind: 'bucket', unit: 'year', operand: part.expr }, '=', literal(year)),
  }));
}

export function subjectOf(table: Table, catalog: Catalog): Subject {
  const links = catalog.joins.filter(({ from, to, cardinality }) => {
    return (
      from.table === table.name &&
      to.table !== table.name &&
      cardinality === 'many-to-one' &&
      from.columns.length === 1
    );
  });
  // With two keys to one table, a question would have to say which it means.
  const parents = links
    .filter((edge) => links.every((other) => other === edge || other.to.table !== edge.to.table))
    .map(({ from, to }) => ({
      parent: findTable(catalog, to.table)!,
      by: column(table.name, from.columns[0]!),
    }))
    .filter(({ parent }) => !parent.hidden);

  const own = (test: (each: Column) => boolean): [Part, Column][] =>
    visible(table)
      .filter(test)
      .map((each) => [partOf(table, each), each]);
  const quantities = own((each) => isQuantity(table, each, catalog));
  const dates = own(holdsDates);
  const categories = [
    ...own((each) => isCategory(table, each, catalog)),
    ...parents.flatMap(({ parent }) => {
      const isSmall = (parent.rowCount ?? Infinity) <= MOST_CATEGORIES && namingColumns(parent).length === 1;
      return visible(parent)
        .filter(
          (each) => isCategory(parent, each, catalog) || (isSmall && namingColumns(parent).includes(each)),
        )
        .map((each): [Part, Column] => [partOf(parent, each, nounFor(parent.name).one), each]);
    }),
  ];
  const parts = (pairs: [Part, Column][]): Part[] => pairs.map(([part]) => part);
  return {
    ...relative(table),
    quantities: parts(quantities),
    categories: parts(categories),
    dates: parts(dates),
    conditions: [
      ...categories.flatMap((pair) => valueConditions(...pair)),
      ...quantities.flatMap((pair) => rangeConditions(...pair)),
      ...dates.flatMap((pair) => yearConditions(...pair)),
    ],
    parents: parents.map(({ parent, by }) => ({ ...relative(parent), by })),
  };
}
