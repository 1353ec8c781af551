/**
 * The things that the planner can point at: the question's words, the tables with their columns and definitions, the
 * values of small categories, and the parts of the last Query.
 */
import type { Catalog, Column, Formula, Table } from '../../catalog/catalog.ts';
import { roleOf } from '../../catalog/roles.ts';
import type { Links, Word } from '../../link/links.ts';
import { formulasOf, nameOf, rivalKeys, type Name } from '../../query/fields.ts';
import type { Field, Query } from '../../query/query.ts';
import { columnOf, rowsOf } from '../../query/tree.ts';
import type { Choice } from './choices.ts';
import { earlierParts, type Earlier } from './earlier.ts';

export type SchemaNode = { readonly table: Table; readonly field: Field } & (
  | { readonly kind: 'table' }
  | { readonly kind: 'column'; readonly column: Column }
  | { readonly kind: 'formula'; readonly formula: Formula }
);

export type Node =
  | SchemaNode
  | { readonly kind: 'word'; readonly word: Word; readonly at: number }
  /** `owner` is the place of its column. */
  | { readonly kind: 'stored'; readonly value: string; readonly owner: number }
  | ({ readonly kind: 'earlier' } & Earlier);

const most = { values: 10, length: 30 };

export class Nodes {
  readonly all: readonly Node[];
  readonly words: readonly number[];
  /** Tables, columns and definitions. */
  readonly schema: readonly number[];
  readonly stored: readonly number[];
  readonly earlier: readonly number[];
  readonly #places = new Map<string, number>();
  readonly #lists = new Map<string, readonly number[]>();

  constructor(
    /** Whole, where `tables` may be a part of it. */
    readonly catalog: Catalog,
    readonly tables: readonly Table[],
    readonly links: Links,
    readonly now: string,
    readonly last?: Query,
  ) {
    const words = links.words.map((word, at): Node => ({ kind: 'word', word, at }));
    const schema = tables.flatMap((table) => nodesOf(table, catalog));
    const stored = schema.flatMap((node, at) =>
      valuesOf(node, catalog).map((value): Node => ({ kind: 'stored', value, owner: words.length + at })),
    );
    const earlier = (last ? earlierParts(last, catalog) : []).map((part): Node => ({
      kind: 'earlier',
      ...part,
    }));
    this.all = [...words, ...schema, ...stored, ...earlier];
    const places = [...this.all.keys()];
    this.words = places.splice(0, words.length);
    this.schema = places.splice(0, schema.length);
    this.stored = places.splice(0, stored.length);
    this.earlier = places;
    for (const place of this.schema) this.#places.set(keyOf(nameOf(this.schemaAt(place).field)), place);
  }

  /** -1 for something that the catalog lacks, or hides. */
  placeOf(name: Name): number {
    return this.#places.get(keyOf(name)) ?? -1;
  }

  schemaAt(place: number): SchemaNode {
    return this.all[place] as SchemaNode;
  }

  at<Kind extends Node['kind']>(choice: Choice, kind: Kind): Extract<Node, { kind: Kind }> | undefined {
    const node = typeof choice === 'number' ? this.all[choice] : undefined;
    return node?.kind === kind ? (node as Extract<Node, { kind: Kind }>) : undefined;
  }

  /** The schema nodes that pass a test, remembered under its name. */
  where(name: string, passes: (node: SchemaNode) => boolean): readonly number[] {
    return this.#listed(name, () => this.schema.filter((place) => passes(this.schemaAt(place))));
  }

  /** The key columns between which a question about a table must choose. */
  keysTo(table: string): readonly number[] {
    return this.#listed(`keys\0${table}`, () => {
      const keys = rivalKeys(this.catalog, table).map(({ from }) =>
        this.placeOf({ ...from, column: from.columns[0] }),
      );
      return [...new Set(keys)].filter((place) => place >= 0);
    });
  }

  #listed(name: string, make: () => readonly number[]): readonly number[] {
    if (!this.#lists.has(name)) this.#lists.set(name, make());
    return this.#lists.get(name)!;
  }

  describe(choice: Choice): string {
    if (typeof choice === 'string') return choice;
    const node = this.all[choice]!;
    if (node.kind === 'word') return `“${node.word.text}”`;
    if (node.kind === 'stored') return `= ${node.value}`;
    if (node.kind === 'earlier') return `as before: ${node.text}`;
    return Object.values(nameOf(node.field)).filter(Boolean).join('.');
  }
}

function keyOf({ table, column }: Name): string {
  return column === undefined ? table : `${table}\0${column}`;
}

function nodesOf(table: Table, catalog: Catalog): SchemaNode[] {
  if (table.hidden) return [];
  const formulas = formulasOf(catalog).filter((formula) => formula.table === table.name);
  // A person's definition takes the place of a column of the same name.
  const columns = table.columns.filter(
    ({ name, hidden }) => !hidden && !formulas.some((f) => f.name === name),
  );
  return [
    { kind: 'table', table, field: rowsOf(table.name) },
    ...columns.map((column): SchemaNode => ({
      kind: 'column',
      table,
      column,
      field: columnOf(table.name, column.name),
    })),
    ...formulas.map((formula): SchemaNode => ({
      kind: 'formula',
      table,
      formula,
      field: { kind: 'named', table: table.name, name: formula.name },
    })),
  ];
}

function valuesOf(node: SchemaNode, catalog: Catalog): string[] {
  if (node.kind !== 'column' || roleOf(node.table, node.column, catalog) !== 'category') return [];
  const { profile, values = [] } = node.column;
  const all = profile?.frequent.map(({ value }) => value) ?? values;
  if (all.length > most.values || (profile && !profile.repeats)) return [];
  return all
    .filter((value) => typeof value === 'string')
    .filter((value) => /\p{L}/u.test(value) && value.length <= most.length);
}
