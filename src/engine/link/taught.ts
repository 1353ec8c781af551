/**
 * Puts a question in the data's own words, where it uses a synonym that a person taught. The built-in planner's network
 * reads the words as well as their links, and "client id" finds `customer_id` only once it reads "customer id".
 */
import pluralize from 'pluralize';
import type { Catalog } from '../catalog/catalog.ts';
import type { Context } from '../context.ts';
import { link } from './link.ts';
import type { Links, NameLink, Span, Word } from './links.ts';
import { nameWords } from './names.ts';
import { encloses, fileUnder, findPhrases, overlaps } from './spans.ts';
import { singular } from './spelling.ts';
import { readWords } from './words.ts';

type Target = Pick<NameLink, 'table' | 'column'>;
type Use = Span & { readonly found: readonly Target[] };

/** Where a name stands in the reworded question, in characters. */
interface Placed extends Pick<Word, 'start' | 'end'> {
  readonly targets: readonly Target[];
}

const keysOf = (words: readonly Word[]): string[] =>
  words.map(({ reads }) => (reads === '-' ? '' : singular(reads)));
const wordsOf = ({ table, column }: Target): string[] => nameWords(column ?? table);
const isSame = (a: Target, b: Target): boolean => a.table === b.table && a.column === b.column;

const known = new WeakMap<Catalog, Map<string, Target[]>>();

/** A synonym of things with different names has no one reading, and is left to the links. */
function synonymsOf(catalog: Catalog): Map<string, Target[]> {
  const synonyms = new Map<string, Target[]>();
  const note = (target: Target, phrases: readonly string[] = []): void => {
    for (const phrase of phrases)
      fileUnder(synonyms, keysOf(readWords(phrase).words).filter(Boolean).join(' '), target);
  };
  for (const table of catalog.tables.filter(({ hidden }) => !hidden)) {
    note({ table: table.name }, table.synonyms);
    for (const column of table.columns.filter(({ hidden }) => !hidden))
      note({ table: table.name, column: column.name }, column.synonyms);
  }
  const hasOneName = (targets: readonly Target[]): boolean =>
    new Set(targets.map((target) => wordsOf(target).map(singular).join(' '))).size === 1;
  return new Map([...synonyms].filter(([, targets]) => hasOneName(targets)));
}

/** The same words may be a value, a command, or the name of something else. */
function isMeant(use: Use, { words, names, values, texts, periods, terms }: Links): boolean {
  const opens = /^([.,;?]|and|please)$/.test(words[use.from - 1]?.reads ?? '.');
  if (opens && use.to - use.from === 1 && words[use.from]!.role === 'stop') return false;
  const literals = [
    ...values.filter(({ match }) => match === 'exact' || match === 'alias'),
    ...texts.filter(({ quoted }) => quoted),
  ];
  const others = names.filter(
    (name) => name.match === 'exact' && !use.found.some((target) => isSame(target, name)),
  );
  return ![...literals, ...periods, ...terms, ...others].some(
    (span) => span.from <= use.from && use.to <= span.to,
  );
}

/** "Unit cost", with "cost" taught for `unit_price`, says "unit" once. */
function nameFor({ from, to, found }: Use, words: readonly Word[]): string {
  const name = wordsOf(found[0]!);
  const isSaid = (at: number, word: string): boolean => singular(words[at]?.reads ?? '') === singular(word);
  if (name.length > 1 && isSaid(from - 1, name[0]!)) name.shift();
  if (name.length > 1 && isSaid(to, name.at(-1)!)) return name.slice(0, -1).join(' ');
  const said = words[to - 1]!.reads;
  if (found[0]!.column !== undefined) return name.join(' ');
  return (singular(said) === said ? pluralize.singular : pluralize.plural)(name.join(' '));
}

/** The synonym said which of several columns of one name it means, and the name alone would not. */
function pinned(links: Links, placed: readonly Placed[]): Links {
  let { names } = links;
  for (const { start, end, targets } of placed) {
    const span = {
      from: links.words.findIndex((word) => word.start >= start),
      to: links.words.findLastIndex((word) => word.end <= end) + 1,
    };
    const own = targets
      .filter(
        (target) =>
          !names.some((name) => name.match === 'exact' && isSame(name, target) && overlaps(name, span)),
      )
      .map((target): NameLink => ({ ...target, ...span, match: 'exact', score: 1 }));
    const isRival = (name: NameLink): boolean =>
      name.match === 'exact' &&
      name.column !== undefined &&
      overlaps(name, span) &&
      !encloses(name, span) &&
      targets.every((target) => target.column !== undefined && !isSame(target, name));
    names = [
      ...own,
      ...names.map((name): NameLink => (isRival(name) ? { ...name, match: 'synonym', score: 0.5 } : name)),
    ];
  }
  return { ...links, names: names.toSorted((a, b) => a.from - b.from || b.score - a.score) };
}

/** The same links, where the question uses no synonym of the catalog's. */
export async function inOwnWords(links: Links, context: Context): Promise<Links> {
  const { catalog } = context.dataset;
  const synonyms = known.get(catalog) ?? synonymsOf(catalog);
  known.set(catalog, synonyms);
  const { question, words } = links;
  const uses = findPhrases(keysOf(words), synonyms)
    .filter((use) => isMeant(use, links))
    .sort((a, b) => a.from - b.from || b.to - a.to);
  if (uses.length === 0) return links;

  const record = context.trace.begin('synonyms');
  const placed: Placed[] = [];
  let [text, read] = ['', 0];
  for (const use of uses) {
    if (words[use.from]!.start < read) continue;
    text += question.slice(read, words[use.from]!.start);
    const start = text.length;
    text += nameFor(use, words);
    placed.push({ start, end: text.length, targets: use.found });
    read = words[use.to - 1]!.end;
  }
  text += question.slice(read);
  record({ input: question, output: text });
  return pinned(await link(text, context), placed);
}
