/** Invents the values that a column stores. */
import { isCategory, splitList, type Entity, type Field } from './domain.ts';
import { choose, readLists } from './phrases.ts';
import type { Random } from './random.ts';

export type Cell = string | number | null;

const pools = readLists('pools');
const day = 86_400_000;
const flagSpellings: readonly (readonly Cell[])[] = [
  [1, 0],
  [1, 0],
  ['Yes', 'No'],
  ['Y', 'N'],
  ['true', 'false'],
];

function patternsOf(field: Field): readonly string[] {
  return field.source.flatMap((item) => {
    if (!/^@[a-z]+$/.test(item)) return item;
    const pool = pools[item.slice(1)];
    if (!pool) throw new Error(`There is no pool named ${item}.`);
    return pool.flatMap(splitList);
  });
}

function invent(random: Random, patterns: readonly string[]): string {
  return choose(random, random.pick(patterns))
    .replace(/@([a-z]+)@/g, (_, pool: string) => random.pick(pools[pool]?.flatMap(splitList) ?? []))
    .replace(/#/g, () => String(random.integer(1, 9)));
}

function isListed(field: Field): boolean {
  return field.source.length > 1;
}

/** A table whose names are all listed has one row for each. */
export function rowCount(random: Random, entity: Entity): number {
  const name = entity.fields.find((field) => field.kind === 'name' || field.kind === 'person');
  if (name && isListed(name)) return name.source.length;
  return name ? random.integer(30, 60) : random.integer(100, 200);
}

function distinctValues(random: Random, patterns: readonly string[], count: number): string[] {
  const found = new Set<string>();
  for (let tries = 0; found.size < count && tries < count * 10; tries++) found.add(invent(random, patterns));
  return [...found];
}

function instant(random: Random, from: string, to: string): string {
  const start = Date.parse(from);
  return new Date(start + random.next() * (Date.parse(to) + day - start)).toISOString();
}

function cellMaker(random: Random, field: Field, rows: number, parentRows: number): (row: number) => Cell {
  if (field.kind === 'name' || field.kind === 'person') {
    const patterns = field.kind === 'person' ? ['@first@ @last@'] : patternsOf(field);
    const names = isListed(field) ? field.source : distinctValues(random, patterns, rows);
    return (row) => names[row % names.length] ?? null;
  }
  if (isCategory(field)) {
    const values = isListed(field) ? field.source : distinctValues(random, patternsOf(field), 12);
    const lowered =
      isListed(field) && field.kind !== 'place' && field.kind !== 'entity' && random.chance(0.3);
    return () => (lowered ? random.pick(values).toLowerCase() : random.pick(values));
  }
  switch (field.kind) {
    case 'text': {
      const patterns = patternsOf(field);
      const text = (): string => invent(random, patterns);
      return field.source[0] === '@email' ? () => text().toLowerCase() : text;
    }
    case 'key':
      // The last few parents have no children, so that "never" has an answer.
      return () => random.integer(1, Math.ceil(parentRows * 0.9));
    case 'flag': {
      const spelling = random.pick(flagSpellings);
      return () => random.pick(spelling);
    }
    case 'birth':
      return () => instant(random, '1950-01-01', '2004-12-31').slice(0, 10);
    case 'date':
      return () => instant(random, '2018-01-01', '2024-06-14').slice(0, 10);
    case 'time':
      return () => instant(random, '2018-01-01', '2024-06-14').slice(0, 19).replace('T', ' ');
    default: {
      const [low = '0', high = '0'] = field.source[0]?.split('..') ?? [];
      const scale = 10 ** (high.split('.')[1]?.length ?? 0);
      return () => random.integer(Number(low) * scale, Math.round(Number(high) * scale)) / scale;
    }
  }
}

export function valuesOf(random: Random, field: Field, rows: number, parentRows: number): Cell[] {
  const make = cellMaker(random, field, rows, parentRows);
  return Array.from({ length: rows }, (_, row) => (field.nullable && random.chance(0.2) ? null : make(row)));
}
