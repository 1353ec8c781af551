/** Measures that follow from the schema: revenue, where what was sold has a price but no total, and profit. */
import { aggregate, binary, call, column, literal } from '../sql/plan/build.ts';
import type { Expr } from '../sql/plan/schema.ts';
import type { Column, ColumnId, Formula, JoinEdge, Table } from './catalog.ts';
import { holdsDates } from './contents.ts';
import { findColumn, findTable } from './lookup.ts';
import vocabulary from './name-words.json' with { type: 'json' };
import { singularWords, squashed } from './names.ts';

function numberColumns(table: Table): Column[] {
  return table.columns.filter(({ type }) => type === 'integer' || type === 'real');
}

function plainName(name: string): string {
  return singularWords(name)
    .filter((word) => !vocabulary.currency.includes(word))
    .join('');
}

/** The column with the earliest of the names. */
function columnNamed(table: Table, names: readonly string[]): ColumnId | undefined {
  const byName = new Map(numberColumns(table).map(({ name }) => [plainName(name), name]));
  const [found] = names.flatMap((name) => byName.get(name) ?? []);
  return found === undefined ? undefined : { table: table.name, column: found };
}

export function discountColumn(table: Table): Column | undefined {
  return numberColumns(table).find(({ name }) =>
    singularWords(name).some((word) => vocabulary.discount.includes(word)),
  );
}

export function hasQuantity(table: Table): boolean {
  return columnNamed(table, vocabulary.quantity) !== undefined;
}

function hasTotal(table: Table): boolean {
  return numberColumns(table).some(({ name }) => {
    const words = singularWords(name);
    if (words.some((word) => vocabulary.discount.includes(word))) return false;
    const isMoney = words.some((word) => vocabulary.currency.includes(word));
    return (
      words[0] === 'total' ||
      (isMoney && /(net|gross|val|value)$/.test(plainName(name))) ||
      [words.findLast((word) => !vocabulary.currency.includes(word)), plainName(name)].some((word) =>
        vocabulary.total.includes(word ?? ''),
      )
    );
  });
}

/** The quantity of a product is what is on the shelf, not what was sold. */
function holdsStock(table: Table): boolean {
  const words = singularWords(table.name);
  return words.every((word) => vocabulary.stock.includes(word));
}

/** What one of a table's things costs its seller. Beside a quantity, a bare "cost" may be that of the whole line. */
export function unitCostOf(table: Table): Column | undefined {
  const named = columnNamed(table, vocabulary.unitCost);
  if (named) return findColumn(table, named.column);
  const holdsEvents = holdsSales(table) || (!holdsStock(table) && table.columns.some(holdsDates));
  const isPriceList = columnNamed(table, vocabulary.unitPrice) && !hasQuantity(table) && !holdsEvents;
  const [cost, other] = numberColumns(table).filter(({ name }) => /cost$/.test(plainName(name)));
  return isPriceList && !other && !/ship|freight|deliver|total/i.test(cost?.name ?? '') ? cost : undefined;
}

/** Going by its name: orders, sales, or the lines of something. */
function holdsSales({ name }: Table): boolean {
  const words = singularWords(name).filter((word) => !vocabulary.tableNoise.includes(word));
  return (
    words.some((word) => vocabulary.sold.includes(word)) &&
    [...vocabulary.sold, ...vocabulary.lines].includes(words.at(-1)!)
  );
}

function measuresOf(table: Table, parents: readonly Table[]): Formula[] {
  if (table.kind !== 'table' || hasTotal(table) || holdsStock(table)) return [];
  const quantity = columnNamed(table, vocabulary.quantity);
  // With no quantity, each line of an order is one thing sold.
  const isOneEach =
    holdsSales(table) &&
    parents.length > 0 &&
    !parents.some(hasTotal) &&
    !table.columns.some(({ name }) => /quantity|qty|unit(?!price|cost)|count$/.test(squashed(name)));
  if (!quantity && !isOneEach) return [];
  function nearest(find: (each: Table) => string | undefined): ColumnId | undefined {
    const at = (each: Table): ColumnId[] =>
      [find(each) ?? []].flat().map((name) => ({ table: each.name, column: name }));
    const found = at(table).length > 0 ? at(table) : parents.flatMap(at);
    return found.length === 1 ? found[0] : undefined;
  }
  const price = nearest((each) => columnNamed(each, vocabulary.unitPrice)?.column);
  const cost = nearest((each) => unitCostOf(each)?.name);
  // A figure of its own may be what was paid, which a list price would only guess at.
  const hasFigure = !quantity && table.columns.some(({ type }) => type === 'real');
  if (!price || (hasFigure && price.table !== table.name)) return [];

  const ofLine = (each: ColumnId): Expr =>
    quantity
      ? binary(column(each.table, each.column), '*', column(table.name, quantity.column))
      : column(each.table, each.column);
  const times = quantity ? ` × ${quantity.column}` : '';
  const measure = (name: string, synonyms: string[], description: string, expr: Expr): Formula => ({
    kind: 'measure',
    name,
    synonyms,
    description,
    table: table.name,
    expr,
    origin: 'derived',
  });
  const revenue = measure('revenue', vocabulary.revenue, price.column + times, ofLine(price));
  if (!cost || table.columns.some(({ name }) => /profit|margin|cogs/i.test(name))) return [revenue];
  const profit = binary(revenue.expr, '-', ofLine(cost));
  const margin = binary(
    binary(literal(100, 'real'), '*', aggregate('sum', profit)),
    '/',
    call('nullif', aggregate('sum', revenue.expr), literal(0)),
  );
  return [
    revenue,
    measure(
      'cost of goods sold',
      ['cogs', 'cost of goods', 'cost of sales'],
      cost.column + times,
      ofLine(cost),
    ),
    measure('profit', ['gross profit'], `(${price.column} − ${cost.column})${times}`, profit),
    measure('profit margin', ['margin', 'gross margin'], 'profit as a percentage of revenue', margin),
  ];
}

export function derivedMeasures(tables: readonly Table[], joins: readonly JoinEdge[]): Formula[] {
  const parentsOf = (table: Table): Table[] =>
    joins
      .filter(({ from, cardinality }) => from.table === table.name && cardinality !== 'many-to-many')
      .flatMap(({ to }) => findTable({ tables }, to.table) ?? []);
  const counted = tables.filter(hasQuantity).flatMap((table) => measuresOf(table, parentsOf(table)));
  return counted.length > 0 ? counted : tables.flatMap((table) => measuresOf(table, parentsOf(table)));
}
