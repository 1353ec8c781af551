/** Completes the last words typed to a table, a column, a definition or a stored value. */
import type { Catalog } from '../catalog/catalog.ts';
import type { Context } from '../context.ts';
import { spoken } from '../text/wording.ts';
import { fold } from '../text/spelling.ts';
import { valueIndexOf, valueWords, type ValueIndex } from '../link/value-index.ts';
import { isGrammarWord } from '../link/words.ts';
import { remembered } from '../remembered.ts';

export interface Completion {
  /** Replaces the characters from `from` up to `to`. */
  readonly label: string;
  readonly kind: 'table' | 'column' | 'definition' | 'value';
  /** Where it is, or what it means. */
  readonly detail: string;
  readonly from: number;
  readonly to: number;
}

interface Offer extends Pick<Completion, 'label' | 'kind' | 'detail'> {
  readonly table?: string;
}

const mostCompletions = 8;
const mostWordsBack = 4;
const mostValuesScanned = 300;
const longestValue = 60;
const kindBonus: Record<Completion['kind'], number> = { definition: 3, table: 3, column: 2, value: 0 };

export async function complete(text: string, cursor: number, context: Context): Promise<Completion[]> {
  const before = text.slice(0, cursor);
  const words = [...before.matchAll(/[\p{L}\p{N}]\S*/gu)].slice(-mostWordsBack);
  const to = cursor + (/^[\p{L}\p{N}]*/u.exec(text.slice(cursor))?.[0].length ?? 0);
  const names = namesIn(context.dataset.catalog);
  const values = await valueIndexOf(context.dataset);
  const mentioned = new Set(
    names
      .filter(({ kind, label }) => kind === 'table' && fold(before).includes(fold(label)))
      .map(({ table }) => table),
  );

  const scored = words.flatMap(({ index: from }, at) => {
    const typed = fold(before.slice(from));
    const isFinished = at === words.length - 1 && /\s$/.test(before);
    const startsPlainly = isGrammarWord(before.slice(from).split(/\s/)[0] ?? '');
    if (typed.length < 2 || isFinished || startsPlainly) return [];
    return [...names, ...valuesLike(typed, values)].flatMap((offer) => {
      const fit = fitOf(typed, offer.label);
      const bonus =
        kindBonus[offer.kind] +
        (offer.kind !== 'table' && mentioned.has(offer.table) ? 1.5 : 0) -
        offer.label.length / 50;
      return fit > 0 ? [{ offer, from, score: 10 * (words.length - at) + fit + bonus }] : [];
    });
  });

  // Once words spell something in full, the last of them alone is not the start of something else.
  const spelt =
    scored.find(({ offer, from }) => fold(offer.label) === fold(text.slice(from, to)))?.from ?? cursor;
  const best = new Map<string, Completion>();
  for (const { offer, from } of scored
    .filter((each) => each.from <= spelt)
    .sort((a, b) => b.score - a.score)) {
    const { label, kind, detail } = offer;
    if (best.size < mostCompletions && !best.has(fold(label)))
      best.set(fold(label), { label, kind, detail, from, to });
  }

  return shorterFirst(
    [...best.values()].filter(({ label }) => !fold(text.slice(0, to)).endsWith(fold(label))),
  );
}

/** A value comes before those that go on from it, as one can keep typing to reach them. */
function shorterFirst(ranked: readonly Completion[]): Completion[] {
  const begins = (short: Completion, long: Completion): boolean =>
    short.kind === 'value' && long.kind === 'value' && fold(long.label).startsWith(`${fold(short.label)} `);
  return [...new Set(ranked.flatMap((each) => [...ranked.filter((other) => begins(other, each)), each]))];
}

/** Best when the label starts with what was typed, fair when a later word of it does. */
function fitOf(typed: string, label: string): number {
  const folded = fold(label);
  if (folded.startsWith(typed)) return 4;
  return typed.length > 2 && folded.includes(` ${typed}`) ? 1 : 0;
}

const namesIn = remembered((catalog: Catalog): Offer[] => {
  const offers = catalog.definitions.flatMap(({ name, synonyms = [], description = '' }) =>
    [name, ...synonyms].map((label): Offer => ({ label, kind: 'definition', detail: description })),
  );
  for (const { name: table, columns, synonyms = [] } of catalog.tables.filter(({ hidden }) => !hidden)) {
    for (const label of [spoken(table), ...synonyms])
      offers.push({ label, kind: 'table', detail: table, table });
    for (const column of columns.filter(({ hidden }) => !hidden)) {
      for (const label of [spoken(column.name), ...(column.synonyms ?? [])]) {
        offers.push({ label, kind: 'column', detail: `${table}.${column.name}`, table });
      }
    }
  }
  return offers;
});

function valuesLike(typed: string, index: ValueIndex): Offer[] {
  const words = valueWords(typed);
  const last = words.pop() ?? '';
  const [rarest] = words.map((word) => index.holding(word)).sort((a, b) => a.length - b.length);
  const holders =
    rarest ??
    index.wordsStartingLike(last).flatMap((word) => (word.startsWith(last) ? index.holding(word) : []));
  return holders
    .filter(({ spellings: [spelling = ''] }) => spelling.length <= longestValue)
    .toSorted((a, b) => a.column.size - b.column.size)
    .slice(0, mostValuesScanned)
    .map(({ column: { table, column }, spellings: [spelling = ''] }) => ({
      label: spelling.trim(),
      kind: 'value',
      detail: `${table}.${column}`,
      table,
    }));
}
