/** The things that the planner can point at: the question's words, then the tables, each with its columns. */
import type { Catalog, Column, Formula, JoinEdge, Table } from '../../catalog/catalog.ts';
import type { Links, Word } from '../../link/links.ts';
import type { Target } from './sketch.ts';

export type Node =
  | { readonly kind: 'word'; readonly word: Word; readonly at: number }
  | { readonly kind: 'table'; readonly table: Table }
  | { readonly kind: 'column'; readonly table: Table; readonly column: Column }
  | { readonly kind: 'formula'; readonly table: Table; readonly formula: Formula };

export type SchemaNode = Exclude<Node, { kind: 'word' }>;

/** A key of one column. */
export interface KeyChoice {
  readonly edge: JoinEdge;
  readonly node: number;
}

export class Nodes {
  readonly all: readonly Node[];
  readonly words: readonly number[];
  readonly tables: readonly number[];
  /** Tables, columns and formulas. */
  readonly schema: readonly number[];
  readonly #places = new Map<string, number>();
  readonly #keys = new Map<string, KeyChoice[]>();

  constructor(
    readonly catalog: Catalog,
    readonly links: Links,
  ) {
    const words = links.words.map((word, at): Node => ({ kind: 'word', word, at }));
    this.all = [...words, ...catalog.tables.flatMap((table) => nodesOf(table, catalog))];
    const places = [...this.all.keys()];
    this.words = places.slice(0, words.length);
    this.schema = places.slice(words.length);
    this.tables = this.schema.filter((place) => this.all[place]!.kind === 'table');
    for (const place of this.schema) this.#places.set(keyOf(this.targetAt(place)), place);
    for (const table of catalog.tables) this.#keys.set(table.name, this.#findKeysTo(table.name));
  }

  /** -1 for something that the catalog lacks, or hides. */
  placeOf(target: Target): number {
    return this.#places.get(keyOf(target)) ?? -1;
  }

  schemaAt(place: number): SchemaNode {
    const node = this.all[place];
    if (!node || node.kind === 'word') throw new RangeError(`Node ${place} is no part of the schema.`);
    return node;
  }

  targetAt(place: number): Target {
    const node = this.schemaAt(place);
    if (node.kind === 'table') return { table: node.table.name };
    return { table: node.table.name, column: node.kind === 'column' ? node.column.name : node.formula.name };
  }

  /** The keys to a table between which a question must choose: its own, and several from one table. */
  keysTo(table: string): readonly KeyChoice[] {
    return this.#keys.get(table) ?? [];
  }

  #findKeysTo(table: string): KeyChoice[] {
    const edges = this.catalog.joins.filter(
      ({ from, to }) => to.table === table && from.columns.length === 1,
    );
    const keys = edges
      .filter(
        (edge) =>
          edge.from.table === table ||
          edges.some(
            ({ from }) => from.table === edge.from.table && from.columns[0] !== edge.from.columns[0],
          ),
      )
      .map((edge) => ({
        edge,
        node: this.placeOf({ table: edge.from.table, column: edge.from.columns[0] }),
      }));
    return keys.filter(({ node }, at) => node >= 0 && keys.findIndex((key) => key.node === node) === at);
  }
}

function keyOf({ table, column }: Target): string {
  return column === undefined ? table : `${table}\0${column}`;
}

function nodesOf(table: Table, catalog: Catalog): Node[] {
  if (table.hidden) return [];
  const formulas = catalog.definitions.filter(
    (definition): definition is Formula => definition.kind !== 'term' && definition.table === table.name,
  );
  // A person's definition takes the place of a column of the same name.
  const columns = table.columns.filter(
    ({ name, hidden }) => !hidden && !formulas.some((f) => f.name === name),
  );
  return [
    { kind: 'table', table },
    ...columns.map((column): Node => ({ kind: 'column', table, column })),
    ...formulas.map((formula): Node => ({ kind: 'formula', table, formula })),
  ];
}
