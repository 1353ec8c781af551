/** Fills the phrasings in words/: `{a|b}` is a choice, `<slot>` is given by code, and `$name` is another list. */
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import type { Random } from './random.ts';

export type Slots = Readonly<Record<string, string | undefined | false>>;

export function readLists(name: string): Record<string, string[]> {
  const text = readFileSync(new URL(`words/${name}.yaml`, import.meta.url), 'utf8');
  return z.record(z.string(), z.array(z.string())).parse(parse(text, { schema: 'failsafe' }));
}

const slotPattern = /<([a-zA-Z0-9]+)>/g;

const phrasings = new Map(
  ['common', 'filters', 'totals', 'rankings', 'listings', 'derivations']
    .flatMap((file) => Object.entries(readLists(file)))
    .map(([name, texts]) => [
      name,
      texts.map((text) => ({ text, slots: [...text.matchAll(slotPattern)].map((match) => match[1] ?? '') })),
    ]),
);

export function choose(random: Random, text: string): string {
  const chosen = text.replace(/\{([^{}]*)\}/g, (_, options: string) => random.pick(options.split('|')));
  return chosen === text ? text : choose(random, chosen);
}

/** One phrasing from the named list, among those whose slots are all given. */
export function say(random: Random, name: string, slots: Slots = {}): string {
  const list = phrasings.get(name);
  if (!list) throw new Error(`There are no phrasings named "${name}".`);
  const usable = list.filter((phrasing) => phrasing.slots.every((slot) => typeof slots[slot] === 'string'));
  return choose(random, random.pick(usable).text)
    .replace(/\$([a-z][a-z-]*[a-z])/g, (_, inner: string) => say(random, inner, slots))
    .replace(slotPattern, (_, slot: string) => slots[slot] || '');
}
