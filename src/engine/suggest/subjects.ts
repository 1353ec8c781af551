/** What can be asked about each table, going by the roles of its columns: figures, groups and dates, with their words. */
import type { Catalog, Column, Table } from '../catalog/catalog.ts';
import { entitiesOf, entityName } from '../catalog/entities.ts';
import { findTable } from '../catalog/lookup.ts';
import { namingColumns } from '../catalog/naming.ts';
import { eventDates, isKey, isQuantity, isSpan, roleOf } from '../catalog/roles.ts';
import { formulasOf, isAggregated, rivalKeys } from '../query/fields.ts';
import type { Expr, Field } from '../query/query.ts';
import { columnOf, rowsOf } from '../query/tree.ts';
import { nounFor, spoken as inWords } from '../text/wording.ts';

export interface Topic {
  readonly words: string;
  readonly of: Field;
}

/** The rows of a table, or an entity that repeats in one. */
export interface Thing {
  readonly one: string;
  readonly many: string;
  readonly of: Field;
  readonly size: number;
  /** Whether a person can tell one from another in a list. */
  readonly isNamed: boolean;
}

export interface Figure extends Topic {
  /** Such as "total cost" or "average price". */
  readonly said: string;
  readonly measure: Expr;
  readonly adds: boolean;
  /** Whether each row has a value of its own. */
  readonly isOfRow: boolean;
}

export interface Subject {
  readonly table: string;
  readonly size: number;
  /** What "how many" counts. Nothing where the rows only tie other things together. */
  readonly counted?: Thing;
  readonly figures: readonly Figure[];
  /** With its commonest value, where that can be said. */
  readonly groups: readonly (Topic & { readonly value?: string })[];
  readonly owners: readonly Thing[];
  /** It has words only where they are needed to tell which date it is. */
  readonly date?: Topic & { readonly first: number; readonly last: number };
}

const mostGroups = 30;

/** Without the unit that may close it, as in "Cost ($)". */
const spoken = (name: string): string => inWords(name.replace(/(?<=\p{L})\s*(\(.*\)|[$€£%])$/u, ''));

/** Names that are codes or whole sentences make no readable question. */
function isSayable(name: string): boolean {
  return /^\p{L}{3}[\p{L} ]{0,25}$/u.test(spoken(name));
}

function isUsable({ name, hidden, profile }: Column): boolean {
  return !hidden && isSayable(name) && (profile?.nullShare ?? 0) < 0.5 && profile?.distinct !== 1;
}

function thingOf(table: Table): Thing {
  const noun = isSayable(table.name) ? nounFor(table.name) : { one: 'row', many: 'rows' };
  const size = table.rowCount ?? Infinity;
  return { ...noun, of: rowsOf(table.name), size, isNamed: namingColumns(table).length > 0 };
}

/** With two keys to one table, a question would have to say which it means. */
function parentsOf(table: Table, catalog: Catalog): Table[] {
  return catalog.joins
    .filter(({ from, cardinality }) => from.table === table.name && cardinality === 'many-to-one')
    .filter((edge) => !rivalKeys(catalog, edge.to.table).includes(edge))
    .flatMap(({ to }) => findTable(catalog, to.table) ?? [])
    .filter((parent) => !parent.hidden && isSayable(parent.name));
}

/** Definitions first, then totals, amounts and levels. Among equals, money has fractions and counts have none. */
function figuresOf(table: Table, catalog: Catalog): Figure[] {
  const figure = (words: string, of: Field, adds: boolean): Figure => ({
    words,
    of,
    said: adds && words.includes('total') ? words : `${adds ? 'total' : 'average'} ${words}`,
    measure: { kind: 'aggregate', fn: adds ? 'sum' : 'avg', of },
    adds,
    isOfRow: true,
  });
  const defined = formulasOf(catalog)
    .filter((formula) => formula.kind === 'measure' && formula.table === table.name)
    .map((formula): Figure => {
      const [words, of] = [
        spoken(formula.name),
        { kind: 'named', table: table.name, name: formula.name } as const,
      ];
      return isAggregated(formula)
        ? { words, of, said: words, measure: of, adds: false, isOfRow: false }
        : figure(words, of, true);
    });
  // The seats of a plane describe it, where those of a booking were sold.
  const holdsThings = namingColumns(table).some((column) => roleOf(table, column, catalog) !== 'identifier');
  const rank = (column: Column): number =>
    2 * ['total', 'amount', 'level'].indexOf(roleOf(table, column, catalog)) +
    Number(column.type !== 'real') +
    2 * Number(isSpan(column));
  const stored = table.columns
    .filter((column) => isUsable(column) && isQuantity(table, column, catalog))
    .sort((a, b) => rank(a) - rank(b))
    .map((column) => {
      const words = spoken(column.name);
      const whose = words === 'total' ? `${thingOf(table).one} ` : '';
      const role = roleOf(table, column, catalog);
      const adds = role === 'total' || (role === 'amount' && !isSpan(column) && !holdsThings);
      return { ...figure(whose + words, columnOf(table.name, column.name), adds), isOfRow: !column.per };
    });
  return [...defined, ...stored];
}

function categoriesOf(table: Table, catalog: Catalog, prefix = ''): Subject['groups'] {
  const isTelling = (column: Column): boolean => {
    const { distinct = column.values?.length ?? Infinity } = column.profile ?? {};
    const isFew = distinct <= mostGroups && distinct < 0.8 * (table.rowCount ?? Infinity);
    const isPartOfDate = column.type !== 'text' && eventDates(table, catalog).length > 0;
    return (
      isFew &&
      !isPartOfDate &&
      roleOf(table, column, catalog) === 'category' &&
      !namingColumns(table).includes(column)
    );
  };
  // About eight groups make the most telling chart.
  const misfit = ({ profile }: Column): number =>
    Math.abs(Math.log((profile?.distinct ?? 8) / 8)) + 3 * (profile?.nullShare ?? 0);
  return table.columns
    .filter((column) => isUsable(column) && isTelling(column))
    .sort((a, b) => misfit(a) - misfit(b))
    .map(({ name, profile }) => {
      const value = profile?.frequent[0]?.value;
      const words = spoken(name).startsWith(prefix) ? spoken(name) : `${prefix} ${spoken(name)}`;
      const isPlain = typeof value === 'string' && /^\p{L}[\p{L} -]{1,23}\p{L}$/u.test(value);
      return { words, of: columnOf(table.name, name), ...(isPlain && { value }) };
    });
}

function dateOf(table: Table, catalog: Catalog): Subject['date'] {
  const [date, other] = eventDates(table, catalog).filter(({ hidden }) => !hidden);
  if (!date || date.profile?.distinct === 1) return undefined;
  const yearOf = (end: unknown): number => Number(String(end).slice(0, 4));
  const [first, last] = [yearOf(date.profile?.min), yearOf(date.profile?.max)];
  // "Employees in 2014" does not say that they were hired then.
  const isSaid =
    other || namingColumns(table).some((column) => roleOf(table, column, catalog) !== 'identifier');
  return { words: isSaid ? spoken(date.name) : '', of: columnOf(table.name, date.name), first, last };
}

function subjectOf(table: Table, catalog: Catalog): Subject {
  const parents = parentsOf(table, catalog);
  // Parts of a dated whole, such as the lines of an order, take its date, and are not counted themselves.
  const own = dateOf(table, catalog);
  const isLink =
    !own && parents.length > 1 && namingColumns(table).every((column) => isKey(table, column, catalog));
  const date = own ?? (isLink ? parents.flatMap((each) => dateOf(each, catalog) ?? [])[0] : undefined);
  const entities = entitiesOf(table)
    .filter(({ key }) => !key.hidden && !isKey(table, key, catalog) && isSayable(entityName(key)))
    .filter(({ key }) => 1.5 * (key.profile?.distinct ?? 0) < (table.rowCount ?? Infinity))
    .map(({ key, columns }) => ({
      ...nounFor(entityName(key)),
      of: columnOf(table.name, key.name),
      size: key.profile?.distinct ?? Infinity,
      isNamed: !columns.some(({ name }) => own?.of.kind === 'column' && name === own.of.column),
    }));
  const further = isLink ? parents.flatMap((parent) => parentsOf(parent, catalog)) : [];
  const owners = [...[...new Set([...parents, ...further])].map(thingOf), ...entities];
  const small = owners.filter(({ size, isNamed }) => isNamed && size > 1 && size <= mostGroups);
  return {
    table: table.name,
    size: table.rowCount ?? Infinity,
    counted: isLink ? undefined : (entities.find(({ isNamed }) => !isNamed) ?? thingOf(table)),
    figures: figuresOf(table, catalog),
    groups: [
      ...categoriesOf(table, catalog).slice(0, 3),
      ...small.map(({ one, of }) => ({ words: one, of })),
      ...parents.flatMap((parent) => categoriesOf(parent, catalog, nounFor(parent.name).one).slice(0, 1)),
    ],
    owners,
    date,
  };
}

/** Those with the most to tell first: many rows, figures that add up, and dates. */
export function subjectsOf(catalog: Catalog): Subject[] {
  const hasTables = catalog.tables.some(({ kind }) => kind === 'table');
  const interest = ({ size, figures, date }: Subject): number =>
    (size < Infinity ? Math.log10(size) : 0) +
    3 * Number(figures.some(({ adds }) => adds)) +
    2 * Number(figures[0]?.of.kind === 'named') +
    2 * Number(date !== undefined);
  return catalog.tables
    .filter(({ hidden, rowCount, kind }) => !hidden && rowCount !== 0 && (kind === 'table' || !hasTables))
    .map((table) => subjectOf(table, catalog))
    .sort((a, b) => interest(b) - interest(a));
}
