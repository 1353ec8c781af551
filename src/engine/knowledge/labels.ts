/** What an item of knowledge is called in a sentence. */
import { keyName } from '../catalog/lookup.ts';
import { sections, type Item, type Knowledge, type Section } from './knowledge.ts';
import type { KnowledgeChange } from './merge.ts';

const labels: { readonly [Of in Section]: (item: Item<Of>) => string } = {
  notes: ({ table, column }) => `The note on ${column === undefined ? table : `${table}.${column}`}`,
  joins: ({ from, to }) => `The join from ${keyName(from)} to ${keyName(to)}`,
  formulas: ({ kind, name }) => `The ${kind} "${name}"`,
  terms: ({ name }) => `The term "${name}"`,
  examples: ({ question }) => `The example "${question}"`,
  trusted: ({ name }) => `The trusted query "${name}"`,
};

export function labelOf<Of extends Section>(section: Of, item: Item<Of>): string {
  return labels[section](item);
}

function labelsOf(part: Partial<Knowledge> = {}): string[] {
  const items = sections.flatMap((section) => (part[section] ?? []).map((item) => labelOf(section, item)));
  return part.instructions === undefined ? items : ['The text of the instructions', ...items];
}

/** A sentence for each thing that a change sets or removes. */
export function changeLabels({ add, remove }: KnowledgeChange): string[] {
  const set = new Set(labelsOf(add));
  const removed = labelsOf(remove).filter((label) => !set.has(label));
  return [
    ...removed.map((label) => `${label} was removed.`),
    ...[...set].map((label) => `${label} was set.`),
  ];
}
