/** The encoder's input. Training writes the same numbers to disk, so the two cannot drift apart. */
import { nameOf } from '../../query/fields.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { findTable } from '../../catalog/lookup.ts';
import type { Links, NameLink } from '../../link/links.ts';
import { nameWords } from '../../text/name-words.ts';
import { narrow } from '../../link/narrow.ts';
import type { Network, Tensors } from '../../ports.ts';
import { featureSlots, featuresOf } from './features.ts';
import type { Query } from '../../query/query.ts';
import { isField, partsOf } from '../../query/tree.ts';
import { Nodes, type Node } from './nodes.ts';
import { relationsOf } from './relations.ts';

/** Interpretation time grows with the schema, and a question rarely needs more than ten of its columns. */
const maxColumns = 64;
const mostPieces = { word: 4, stored: 3, earlier: 6, table: 8, column: 8, formula: 8 };

export interface Encoding {
  /** The word pieces of each node; never none. */
  readonly pieces: readonly (readonly number[])[];
  readonly features: Int32Array;
  readonly relations: Int32Array;
}

export function nodesFor(catalog: Catalog, links: Links, now: string, last?: Query): Nodes {
  // What the last Query used must outlast the narrowing, as if the question had named it.
  const used = (last ? partsOf(last).filter(isField) : []).map((field): NameLink => ({
    ...nameOf(field),
    from: 0,
    to: 0,
    match: 'exact',
    score: 1,
  }));
  const named = { ...links, names: [...links.names, ...used] };
  return new Nodes(
    catalog,
    narrow(withoutIdleViews(catalog, named), named, { maxColumns }).tables,
    links,
    now,
    last,
  );
}

const baseCatalogs = new WeakMap<Catalog, Catalog>();

/** A view repeats its tables' columns under some filter of its own, so it takes part only when it is named. */
function withoutIdleViews(catalog: Catalog, { names }: Links): Catalog {
  const tables = catalog.tables.filter(({ kind }) => kind === 'table');
  const isView = (name: string): boolean => findTable(catalog, name)?.kind === 'view';
  const exact = names.filter(({ match }) => match === 'exact');
  // Words that name a view, or a column that only views have.
  const needsViews = exact.some(
    (link) =>
      isView(link.table) &&
      !names.some((other) => !isView(other.table) && other.from <= link.from && link.to <= other.to),
  );
  if (needsViews || tables.length === 0 || tables.length === catalog.tables.length) return catalog;
  // Kept, because narrowing keeps its index by the catalog.
  const base = baseCatalogs.get(catalog) ?? { ...catalog, tables };
  baseCatalogs.set(catalog, base);
  return base;
}

function textOf(node: Node): string {
  switch (node.kind) {
    case 'word':
      return node.word.reads;
    case 'table':
      return nameWords(node.table.name).join(' ');
    case 'column':
      return nameWords(node.column.name).join(' ');
    case 'formula':
      return nameWords(node.formula.name).join(' ');
    case 'stored':
      return nameWords(node.value).join(' ');
    case 'earlier':
      return nameWords(node.text).join(' ');
  }
}

/** Of the nodes at `places`, which start with every word and keep their order. */
export function encode(nodes: Nodes, places: readonly number[], tokenize: Network['tokenize']): Encoding {
  const pieces = places.map((place) => {
    const node = nodes.all[place]!;
    const all = tokenize(textOf(node));
    return all.length > 0 ? all.slice(0, mostPieces[node.kind]) : tokenize(',');
  });
  return { pieces, features: featuresOf(nodes, places), relations: relationsOf(nodes, places) };
}

/** Names all start at one position, so that their order means nothing. training/batches.py lays them out alike. */
const namePosition = 100;

export function encoderInputs({ pieces, features, relations }: Encoding, wordCount: number): Tensors {
  const owners = pieces.flatMap((own, node) => own.map(() => node));
  const inQuestion = pieces
    .slice(0, wordCount)
    .flat()
    .map((_, at) => Math.min(at + 1, namePosition - 1));
  const inNames = pieces.slice(wordCount).flatMap((own) => own.map((_, at) => namePosition + at));
  const row = (values: readonly number[]): Tensors[string] => ({
    data: Int32Array.from(values),
    dims: [1, values.length],
  });
  return {
    pieces: row(pieces.flat()),
    positions: row([...inQuestion, ...inNames]),
    owners: row(owners),
    features: { data: features, dims: [1, pieces.length, featureSlots] },
    relations: { data: relations, dims: [1, pieces.length, pieces.length] },
  };
}
