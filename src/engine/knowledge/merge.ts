/** Combines and changes knowledge. Two items are the same one when they are about the same thing. */
import type { KeyEnd } from '../catalog/catalog.ts';
import { compact } from '../sql/plan/walk.ts';
import { sections, type Item, type Knowledge, type Note, type Section } from './knowledge.ts';

/** Removals come first, so removing an item and adding its new form replaces it whole. */
export interface KnowledgeChange {
  readonly remove?: Partial<Knowledge>;
  readonly add?: Partial<Knowledge>;
}

/** `net_revenue` and "Net revenue" are one name. */
export function nameKey(name: string): string {
  return name
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .trim();
}

/** Which end points at the other does not count. */
export function joinKey({ from, to }: { readonly from: KeyEnd; readonly to: KeyEnd }): string {
  const pairs = from.columns.map((column, at) =>
    [JSON.stringify([from.table, column]), JSON.stringify([to.table, to.columns[at]])]
      .map((end) => end.toLowerCase())
      .sort(),
  );
  return pairs.sort().join();
}

const keys: { readonly [Of in Section]: (item: Item<Of>) => string } = {
  notes: ({ table, column }) => JSON.stringify([table, column]).toLowerCase(),
  joins: joinKey,
  formulas: ({ table, name }) => JSON.stringify([table.toLowerCase(), nameKey(name)]),
  terms: ({ name }) => nameKey(name),
  examples: ({ question }) => nameKey(question.replace(/[?.!\s]+$/, '')),
  trusted: ({ name }) => nameKey(name),
};

export function itemKey<Of extends Section>(section: Of, item: Item<Of>): string {
  return keys[section](item);
}

/** The measure or filter on another table that has this one's name. */
export function namesake({ formulas }: Knowledge, formula: Item<'formulas'>): Item<'formulas'> | undefined {
  const key = keys.formulas(formula);
  return formulas.find(
    (other) => nameKey(other.name) === nameKey(formula.name) && keys.formulas(other) !== key,
  );
}

/** Each once, in the spelling that came first. */
export function distinctNames(names: readonly string[]): string[] {
  return names.filter((name, at) => names.findIndex((other) => nameKey(other) === nameKey(name)) === at);
}

function mergeNotes(base: Note | undefined, added: Note): Note {
  return compact({
    table: added.table,
    column: added.column,
    description: added.description?.trim() || base?.description,
    synonyms: distinctNames([...(base?.synonyms ?? []), ...(added.synonyms ?? [])]),
    hidden: added.hidden ?? base?.hidden,
    primaryKey: added.primaryKey ?? base?.primaryKey,
    role: added.role ?? base?.role,
    per: added.per === undefined ? base?.per : added.per,
  });
}

function saysSomething({ table, column, ...said }: Note): boolean {
  return Object.keys(said).length > 0;
}

function mergeSection<Of extends Section>(
  section: Of,
  base: readonly Item<Of>[],
  added: readonly Item<Of>[] = [],
  combine: (base: Item<Of> | undefined, added: Item<Of>) => Item<Of> = (_base, item) => item,
): Item<Of>[] {
  const items = new Map<string, Item<Of>>();
  for (const item of [...base, ...added]) {
    const key = itemKey(section, item);
    items.set(key, combine(items.get(key), item));
  }
  return [...items.values()];
}

function mergeInstructions(base: string, added = ''): string {
  const paragraphs = [base, added].flatMap((text) => text.trim().split(/\n\s*\n/));
  return base.trim() && added.trim() ? [...new Set(paragraphs)].join('\n\n') : base.trim() || added.trim();
}

/** Where both speak of one thing, `added` wins. Notes combine field by field, and instructions by paragraph. */
export function mergeKnowledge(base: Knowledge, added: Partial<Knowledge>): Knowledge {
  return {
    version: base.version,
    instructions: mergeInstructions(base.instructions, added.instructions),
    notes: mergeSection('notes', base.notes, added.notes, mergeNotes).filter(saysSomething),
    joins: mergeSection('joins', base.joins, added.joins),
    formulas: mergeSection('formulas', base.formulas, added.formulas),
    terms: mergeSection('terms', base.terms, added.terms),
    examples: mergeSection('examples', base.examples, added.examples),
    trusted: mergeSection('trusted', base.trusted, added.trusted),
  };
}

/** Naming `instructions` in `remove` clears them. */
export function changeKnowledge(knowledge: Knowledge, { remove = {}, add = {} }: KnowledgeChange): Knowledge {
  const kept = sections.map((section) => {
    const removed = new Set(remove[section]?.map((item) => itemKey(section, item)));
    const items: readonly Item[] = knowledge[section];
    return [section, items.filter((item) => !removed.has(itemKey(section, item)))];
  });
  const instructions = remove.instructions === undefined ? knowledge.instructions : '';
  return mergeKnowledge({ ...knowledge, ...Object.fromEntries(kept), instructions }, add);
}
