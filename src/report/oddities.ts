/** What is odd in a table. Its profile names suspects, and each is then counted in the rows. */
import type { Catalog, Column, Table } from '../engine/catalog/catalog.ts';
import { eventDates, isQuantity, roleOf } from '../engine/catalog/roles.ts';
import type { Context } from '../engine/context.ts';
import { rivalKeys, tableAt } from '../engine/query/fields.ts';
import { lower } from '../engine/query/lower/lower.ts';
import { negated, normalise, oneOf } from '../engine/query/normal.ts';
import type { Expr, Query, Stage } from '../engine/query/query.ts';
import { allOf, columnOf, figure, keeping, literal, rowsOf } from '../engine/query/tree.ts';
import { isNumeric } from '../engine/sql/plan/types.ts';
import { list, nounFor, spoken } from '../engine/text/wording.ts';

export interface Oddity {
  /** Follows "N rows". */
  readonly words: string;
  readonly count: number;
  /** Lists the rows. */
  readonly query: Query;
}

export interface Oddities {
  readonly rowCount: number;
  readonly found: readonly Oddity[];
  /** Where a wide table has more columns than were looked at. */
  readonly columnsChecked?: number;
}

interface Suspect {
  readonly words: string;
  readonly test: Expr;
  /** From this share of the rows on, it is the column's habit and no oddity. */
  readonly usualFrom?: number;
}

const most = { columns: 40, rowsToCompare: 100_000 };
const deviations = 6;
const quoted = (values: readonly unknown[]): string =>
  list(
    values.slice(0, 3).map((value) => `“${value}”`),
    'or',
  );

function suspectsIn(table: Table, column: Column, catalog: Catalog): Suspect[] {
  const [of, name] = [columnOf(table.name, column.name), spoken(column.name)];
  const { profile } = column;
  const texts = (profile?.frequent ?? []).flatMap(({ value }) => (typeof value === 'string' ? value : []));
  const plain = (text: string): string => text.trim().toLowerCase();
  const variants = texts.filter(
    (text, at) => text.trim() && texts.findIndex((other) => plain(other) === plain(text)) < at,
  );
  const strays = (profile?.strays ?? []).filter((text) => text !== '');
  const isSigned = isNumeric(column.type) && isQuantity(table, column, catalog);
  const suspects: (Suspect | false)[] = [
    column.nullable && { words: `no ${name}`, test: { kind: 'empty', of } },
    strays.length > 0 && {
      words: `text such as ${quoted(strays)} among the numbers of ${name}`,
      test: oneOf(of, strays.map(literal)),
    },
    variants.length > 0 &&
      roleOf(table, column, catalog) === 'category' && {
        words: `a rarer spelling of a ${name}, such as ${quoted(variants)}`,
        test: oneOf(of, variants.map(literal)),
      },
    isSigned && {
      words: `a negative ${name}`,
      test: { kind: 'compare', op: '<', left: of, right: literal(0) },
      usualFrom: 0.2,
    },
    eventDates(table, catalog).includes(column) && {
      words: `a future ${name}`,
      test: {
        kind: 'compare',
        op: '>',
        left: of,
        right: { kind: 'relative', unit: 'day', start: 0, end: 1 },
      },
      usualFrom: 0.2,
    },
  ];
  return suspects.filter((suspect) => suspect !== false);
}

function orphansOf(table: Table, catalog: Catalog): Suspect[] {
  return catalog.joins
    .filter((edge) => edge.from.table === table.name && edge.from.columns.length === 1)
    .filter(
      (edge) => edge.cardinality !== 'many-to-many' && !rivalKeys(catalog, edge.to.table).includes(edge),
    )
    .map(({ from, to }) => ({
      words: `a ${spoken(from.columns[0]!)} that matches no ${nounFor(to.table).one}`,
      test: allOf([
        negated({ kind: 'empty', of: columnOf(table.name, from.columns[0]!) }),
        negated({ kind: 'has', of: rowsOf(to.table) }),
      ])!,
    }));
}

/** `kept` are conditions on the rows. They are counted as they are stored, with no repair. */
export async function findOddities(name: string, kept: readonly Expr[], context: Context): Promise<Oddities> {
  const { dataset, now, signal, deadlineMs } = context;
  const { catalog } = dataset;
  const table = tableAt(catalog, { table: name });
  const queryOf = (tests: readonly Expr[], ...stages: Stage[]): Query => ({
    kind: 'pipeline',
    table: table.name,
    stages: [...keeping([...kept, ...tests]), ...stages],
  });
  const rowsIn = async (query: Query): Promise<readonly (readonly unknown[])[]> =>
    (await dataset.run(lower(query, catalog).plan, { now, signal, deadlineMs })).rows;
  const measured = async (measures: Expr[]): Promise<number[]> =>
    measures.length === 0
      ? []
      : (await rowsIn(queryOf([], { kind: 'summarise', measures, by: [] })))[0]!.map(Number);

  const visible = table.columns.filter(({ hidden, type }) => !hidden && type !== 'other' && type !== 'blob');
  const columns = visible.slice(0, most.columns);
  const amounts = columns.filter((column) => isNumeric(column.type) && isQuantity(table, column, catalog));
  const moments = await measured(
    amounts.flatMap((column) =>
      (['avg', 'deviation'] as const).map((fn): Expr => ({
        kind: 'aggregate',
        fn,
        of: columnOf(table.name, column.name),
      })),
    ),
  );
  const extremes = amounts.flatMap((column, at): Suspect[] => {
    const [mean = 0, spread = 0] = moments.slice(2 * at);
    const edge = Number((mean + deviations * spread).toPrecision(3));
    if (!(spread > 0 && edge > mean + spread)) return [];
    const words = `an extreme ${spoken(column.name)}, above ${edge.toLocaleString('en', { maximumSignificantDigits: 3 })}`;
    return [
      {
        words,
        test: { kind: 'compare', op: '>', left: columnOf(table.name, column.name), right: literal(edge) },
      },
    ];
  });

  const suspects = [
    ...orphansOf(table, catalog),
    ...extremes,
    ...columns.flatMap((column) => suspectsIn(table, column, catalog)),
  ];
  const count: Expr = { kind: 'count', of: rowsOf(table.name) };
  const [rowCount = 0, ...counts] = await measured([
    count,
    ...suspects.map(({ test }): Expr => ({ kind: 'where', of: count, test })),
  ]);
  const found = suspects.flatMap(({ words, test, usualFrom = Infinity }, at): Oddity[] => {
    if (!counts[at] || counts[at] >= usualFrom * rowCount) return [];
    const listing = queryOf([test], { kind: 'show', values: [{ ...rowsOf(table.name), whole: true }] });
    return [{ words, count: counts[at], query: normalise(listing, catalog) }];
  });

  const mayRepeat = table.primaryKey.length === 0 && table.columns.every(({ profile }) => profile?.repeats);
  if (
    mayRepeat &&
    rowCount <= most.rowsToCompare &&
    columns.length === table.columns.length &&
    columns.length > 3
  ) {
    const by = columns.map((column) => columnOf(table.name, column.name));
    const twice = keeping([{ kind: 'compare', op: '>', left: figure(1), right: literal(1) }]);
    const query = queryOf([], { kind: 'summarise', measures: [count], by }, ...twice);
    const copies = (await rowsIn(query)).reduce((sum, row) => sum + Number(row.at(-1)) - 1, 0);
    if (copies > 0)
      found.unshift({ words: 'the same values as an earlier row, in every column', count: copies, query });
  }
  return { rowCount, found, ...(columns.length < visible.length && { columnsChecked: columns.length }) };
}
