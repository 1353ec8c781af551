/**
 * Puts a question in the data's own words, where it uses a synonym that a person taught. The built-in planner's network
 * reads the words as well as their links, and "client id" finds `customer_id` only once it reads "customer id".
 */
import pluralize from 'pluralize';
import type { Catalog } from '../catalog/catalog.ts';
import type { Context } from '../context.ts';
import { link } from './link.ts';
import type { Links, NameLink, Span, ValueLink, Word } from './links.ts';
import { nameWords } from '../text/name-words.ts';
import { encloses, fileUnder, findPhrases, overlaps } from './spans.ts';
import { singular } from '../text/spelling.ts';
import { readWords } from './words.ts';
import { remembered } from '../remembered.ts';

type Target = Pick<NameLink, 'table' | 'column'>;
type Use = Span & { readonly found: readonly Target[] };

/** Where a name stands in the reworded question, in characters. */
interface Placed extends Pick<Word, 'start' | 'end'> {
  readonly targets: readonly Target[];
}

const keysOf = (words: readonly Word[]): string[] =>
  words.map(({ reads }) => (reads === '-' ? '' : singular(reads)));
const isSame = (a: Target, b: Target): boolean => a.table === b.table && a.column === b.column;

/** The name as a person would say it: "orders" for `orders_data`. */
export function spokenName({ table, column }: Target): string[] {
  const words = nameWords(column ?? table);
  const isTelling = (word: string): boolean => readWords(word).words[0]?.role === 'content';
  return column === undefined ? words.slice(0, words.findLastIndex(isTelling) + 1 || undefined) : words;
}

/** A synonym of things with different names has no one reading, and is left to the links. */
const synonymsOf = remembered((catalog: Catalog): Map<string, Target[]> => {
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
    new Set(targets.map((target) => spokenName(target).map(singular).join(' '))).size === 1;
  return new Map([...synonyms].filter(([, targets]) => hasOneName(targets)));
});

/** The same words may be a value, a command, or the name of something else. */
function isMeant(use: Use, { words, names, values, texts, periods, terms }: Links): boolean {
  const opens = /^([.,;?]|and|please)$/.test(words[use.from - 1]?.reads ?? '.');
  if (opens && use.to - use.from === 1 && words[use.from]!.role === 'stop') return false;
  // A word that is also stored somewhere is that value if it is written as a name, or its column is named or taught.
  const isValue = (value: ValueLink): boolean =>
    encloses(value, use) ||
    (!opens && /^\p{Lu}/u.test(words[use.from]!.text)) ||
    use.found.some(({ table }) => table === value.table) ||
    names.some((name) => name.match === 'exact' && isSame(name, value));
  const literals = [
    ...values.filter((value) => (value.match === 'exact' || value.match === 'alias') && isValue(value)),
    ...texts.filter(({ quoted }) => quoted),
  ];
  const exact = names.filter(({ match }) => match === 'exact');
  const isTaught = (name: NameLink): boolean => use.found.some((target) => isSame(target, name));
  // A name that is taught as its own synonym settles which of its namesakes is meant.
  const settles = use.found.some(
    (target) => spokenName(target).map(singular).join() === keysOf(words.slice(use.from, use.to)).join(),
  );
  const others = exact.filter(
    (name) => !isTaught(name) && !(settles && name.from === use.from && name.to === use.to),
  );
  return ![...literals, ...periods, ...terms, ...others].some(
    (span) => span.from <= use.from && use.to <= span.to,
  );
}

/** "Unit cost", with "cost" taught for `unit_price`, says "unit" once. */
function nameFor({ to, found }: Use, words: readonly Word[], before: string): string {
  const whole = spokenName(found[0]!);
  const justSaid = nameWords(before).slice(-whole.length).map(singular);
  const repeated = whole.findLastIndex(
    (_, count) =>
      whole.slice(0, count).map(singular).join() === justSaid.slice(justSaid.length - count).join(),
  );
  const name = whole.slice(Math.max(repeated, 0));
  if (name.length > 1 && singular(words[to]?.reads ?? '') === singular(name.at(-1)!))
    return name.slice(0, -1).join(' ');
  if (found[0]!.column !== undefined) return name.join(' ');
  const said = words[to - 1]!.reads;
  return (singular(said) === said ? pluralize.singular : pluralize.plural)(name.join(' '));
}

/** Of several columns with one name, the synonym means its own, unless the question names the table of another. */
function pinned(links: Links, placed: readonly Placed[]): Links {
  let { names } = links;
  for (const { start, end, targets } of placed) {
    const span = {
      from: links.words.findIndex((word) => word.start >= start),
      to: links.words.findLastIndex((word) => word.end <= end) + 1,
    };
    const exact = names.filter(({ match }) => match === 'exact');
    const own = targets
      .filter(
        (target) =>
          !exact.some((name) => encloses(name, span) || (isSame(name, target) && overlaps(name, span))),
      )
      .map((target): NameLink => ({ ...target, ...span, match: 'exact', score: 1 }));
    const isRival = (name: NameLink): boolean =>
      exact.includes(name) &&
      overlaps(name, span) &&
      !encloses(name, span) &&
      !exact.some((other) => isSame(other, { table: name.table })) &&
      targets.every((target) => target.column !== undefined && !isSame(target, name));
    names = [
      ...own,
      ...names.map((name): NameLink => (isRival(name) ? { ...name, match: 'synonym', score: 0.5 } : name)),
    ];
  }
  return { ...links, names: names.toSorted((a, b) => a.from - b.from || b.score - a.score) };
}

/** Where the question uses a synonym of the catalog's. */
export function synonymsIn(links: Links, catalog: Catalog): Use[] {
  return findPhrases(keysOf(links.words), synonymsOf(catalog))
    .filter((use) => isMeant(use, links))
    .sort((a, b) => a.from - b.from || b.to - a.to);
}

/** The same links, where it uses none. */
export async function inOwnWords(links: Links, context: Context): Promise<Links> {
  const { question, words } = links;
  const uses = synonymsIn(links, context.dataset.catalog);
  if (uses.length === 0) return links;

  const record = context.trace.begin('synonyms');
  const placed: Placed[] = [];
  let [text, read] = ['', 0];
  for (const use of uses) {
    if (words[use.from]!.start < read) continue;
    text += question.slice(read, words[use.from]!.start);
    const start = text.length;
    text += nameFor(use, words, text);
    placed.push({ start, end: text.length, targets: use.found });
    read = words[use.to - 1]!.end;
  }
  text += question.slice(read);
  record({ input: question, output: text });
  return pinned(await link(text, context), placed);
}
