/** The part of a schema that goes into the prompt, when all of it does not fit. */
import type { Catalog, Table } from '../../catalog/catalog.ts';
import type { Links, NameLink } from '../../link/links.ts';
import { nameWords } from '../../text/name-words.ts';
import { narrow } from '../../link/narrow.ts';
import { covers } from '../../link/spans.ts';
import type { Embedder } from '../../ports.ts';

export interface Retrieved {
  readonly catalog: Catalog;
  /** `words` is BM25 with the links; `meaning` adds the embedder's nearest tables. */
  readonly route: 'whole' | 'words' | 'meaning';
}

/** When words explain this share of the question's content, meaning has nothing to add. */
const WORDS_SUFFICE = 0.99;
const NEAREST_TABLES = 12;
/** Unrelated sentences score about this much. */
const UNRELATED = 0.1;

/** Every route ends in `narrow`, which adds bridge tables along foreign keys and fills what room is left. */
export async function retrieve(
  catalog: Catalog,
  links: Links,
  fits: (catalog: Catalog) => boolean,
  embedder?: Embedder,
): Promise<Retrieved> {
  if (fits(catalog)) return { catalog, route: 'whole' };
  const byMeaning =
    embedder && explainedShare(links) < WORDS_SUFFICE ? await nearestTables(catalog, links, embedder) : [];
  const widened = { ...links, names: [...links.names, ...byMeaning] };

  let [fitting, tooMany] = [1, columnCount(catalog)];
  while (tooMany - fitting > Math.max(1, fitting / 50)) {
    const maxColumns = Math.ceil(Math.sqrt(fitting * tooMany));
    if (maxColumns >= tooMany) break;
    if (fits(narrow(catalog, widened, { maxColumns }))) fitting = maxColumns;
    else tooMany = maxColumns;
  }
  return {
    catalog: narrow(catalog, widened, { maxColumns: fitting }),
    route: byMeaning.length > 0 ? 'meaning' : 'words',
  };
}

export function columnCount(catalog: Catalog): number {
  return catalog.tables.reduce((sum, table) => sum + table.columns.length, 0);
}

function explainedShare({ words, names, values, numbers, periods }: Links): number {
  const sure = [...[...names, ...values].filter(({ score }) => score >= 0.7), ...numbers, ...periods];
  const content = [...words.keys()].filter((at) => words[at]?.role === 'content');
  return content.filter((at) => sure.some((span) => covers(span, at))).length / Math.max(content.length, 1);
}

/** As links from a word that names them, so that they rank among the tables that words found. */
async function nearestTables(catalog: Catalog, links: Links, embedder: Embedder): Promise<NameLink[]> {
  const vectors = await tableVectors(catalog, embedder);
  const [asked = new Float32Array()] = await embedder.embed([links.question]);
  const nearest = catalog.tables
    .map((table, index) => ({ table, similarity: dot(asked, vectors[index]) - UNRELATED }))
    .filter(({ similarity }) => similarity > 0)
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, NEAREST_TABLES);
  const isNamed = (at: number): boolean => links.names.some((name) => covers(name, at));
  const from = Math.max(
    0,
    links.words.findIndex((word, at) => word.role === 'content' && !isNamed(at)),
  );
  return nearest.map(({ table, similarity }) => ({
    from,
    to: from + 1,
    table: table.name,
    match: 'synonym',
    score: similarity / (nearest[0]?.similarity ?? 1),
  }));
}

const indexes = new WeakMap<
  Table,
  { readonly embedder: Embedder; readonly vector: Float32Array | undefined }
>();

/** Kept for each table, so that editing one description embeds one table again. */
async function tableVectors(catalog: Catalog, embedder: Embedder): Promise<(Float32Array | undefined)[]> {
  const missing = catalog.tables.filter((table) => indexes.get(table)?.embedder !== embedder);
  const vectors = await embedder.embed(missing.map(sentenceFor));
  missing.forEach((table, index) => indexes.set(table, { embedder, vector: vectors[index] }));
  return catalog.tables.map((table) => indexes.get(table)?.vector);
}

function sentenceFor(table: Table): string {
  const columns = table.columns.map((column) => nameWords(column.name).join(' '));
  const about = [nameWords(table.name).join(' '), ...(table.synonyms ?? []), table.description ?? ''];
  return `${about.join(' ').trim()}: ${columns.join(', ')}`;
}

function dot(a: Float32Array, b: Float32Array | undefined): number {
  return a.reduce((sum, value, index) => sum + value * (b?.[index] ?? 0), 0);
}
