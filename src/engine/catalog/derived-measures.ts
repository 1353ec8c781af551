/** Measures that follow from the schema: revenue, where rows have a quantity and a price but no total. */
import { binary, column } from '../sql/plan/build.ts';
import type { Column, ColumnId, Formula, JoinEdge, Table } from './catalog.ts';
import { findTable } from './lookup.ts';
import vocabulary from './name-words.json' with { type: 'json' };
import { singularWords, squashed } from './names.ts';

function numberColumns(table: Table): Column[] {
  return table.columns.filter(({ type }) => type === 'integer' || type === 'real');
}

/** The column with the earliest of the names. */
function columnNamed(table: Table, names: readonly string[]): ColumnId | undefined {
  const byName = new Map(numberColumns(table).map(({ name }) => [squashed(name), name]));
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
    return (
      words[0] === 'total' ||
      [words.at(-1), words.join('')].some((word) => vocabulary.total.includes(word ?? ''))
    );
  });
}

/** The quantity of a product is what is on the shelf, not what was sold. */
function holdsStock(table: Table): boolean {
  const words = singularWords(table.name);
  return words.every((word) => vocabulary.stock.includes(word));
}

export function derivedMeasures(tables: readonly Table[], joins: readonly JoinEdge[]): Formula[] {
  return tables.flatMap((table): Formula[] => {
    const quantity = table.kind === 'table' ? columnNamed(table, vocabulary.quantity) : undefined;
    if (!quantity || hasTotal(table) || holdsStock(table)) return [];
    const ownPrice = columnNamed(table, vocabulary.unitPrice);
    const prices = ownPrice
      ? [ownPrice]
      : joins
          .filter(({ from, cardinality }) => from.table === table.name && cardinality !== 'many-to-many')
          .flatMap(({ to }) => findTable({ tables }, to.table) ?? [])
          .flatMap((parent) => columnNamed(parent, vocabulary.unitPrice) ?? []);
    const [price] = prices;
    if (!price || prices.length > 1) return [];
    const left = column(price.table, price.column);
    const right = column(quantity.table, quantity.column);
    return [
      {
        kind: 'measure',
        name: 'revenue',
        synonyms: vocabulary.revenue,
        description: `${price.column} × ${quantity.column}`,
        table: table.name,
        expr: binary(left, '*', right),
        origin: 'derived',
      },
    ];
  });
}
