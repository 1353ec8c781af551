/** Reads the domain files, whose notation README.md describes. */
import { readdirSync, readFileSync } from 'node:fs';
import { z } from 'zod';

const categoryKinds = ['kind', 'state', 'place', 'label', 'entity'] as const;
const numberKinds = ['total', 'level', 'tally', 'number'] as const;
const otherKinds = [
  'name',
  'person',
  'text',
  'flag',
  'date',
  'time',
  'birth',
  'year',
  'key',
  'derived',
] as const;
const kindSchema = z.enum([...categoryKinds, ...numberKinds, ...otherKinds]);
export type Kind = z.infer<typeof kindSchema>;

const notesSchema = z.partialRecord(
  z.enum('says does done did verb event unit scale sum top yes no rate versus per times'.split(' ')),
  z.array(z.string()),
);

export interface Field {
  /** Its usual name first, then synonyms. */
  readonly words: readonly string[];
  readonly kind: Kind;
  readonly nullable: boolean;
  /** Values, a pool, a range or the table that a key points at. */
  readonly source: readonly string[];
  readonly notes: z.infer<typeof notesSchema>;
}

export interface Entity {
  readonly nouns: readonly string[];
  readonly fields: Field[];
  /** Phrases that tie its rows to those of a table that no key of its own leads to, by that table's noun. */
  readonly ties: Map<string, readonly string[]>;
}

export interface Domain {
  readonly name: string;
  readonly entities: Entity[];
}

export function isCategory(field: Field): boolean {
  return categoryKinds.some((kind) => kind === field.kind);
}

export function isNumber(field: Field): boolean {
  return numberKinds.some((kind) => kind === field.kind);
}

export function isDate(field: Field): boolean {
  return field.kind === 'date' || field.kind === 'time' || field.kind === 'birth';
}

export function splitList(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

function splitLabel(text: string): [label: string, rest: string] {
  const colon = text.indexOf(':');
  return [text.slice(0, colon).trim(), text.slice(colon + 1).trim()];
}

function parseField(line: string): Field {
  const [head = '', ...notes] = line.split(';');
  const [words, definition] = splitLabel(head);
  const [kind = '', ...source] = definition.split(' ');
  return {
    words: splitList(words),
    kind: kindSchema.parse(kind.replace('?', '')),
    nullable: kind.endsWith('?'),
    source: splitList(source.join(' ')),
    notes: notesSchema.parse(
      Object.fromEntries(notes.map(splitLabel).map(([note, items]) => [note, splitList(items)])),
    ),
  };
}

export function readDomainFile(file: URL): Domain[] {
  const domains: Domain[] = [];
  for (const line of readFileSync(file, 'utf8').split('\n')) {
    const entities = domains.at(-1)?.entities;
    if (line.trim() === '' || line.startsWith('#')) continue;
    if (line.startsWith('= ')) {
      domains.push({ name: line.slice(2), entities: [] });
    } else if (line.startsWith('  ~ ')) {
      const [noun, phrases] = splitLabel(line.slice(4));
      entities?.at(-1)?.ties.set(noun, splitList(phrases));
    } else if (line.startsWith('  ')) {
      entities?.at(-1)?.fields.push(parseField(line));
    } else {
      entities?.push({ nouns: splitList(line), fields: [], ties: new Map() });
    }
  }
  return domains;
}

export function readDomains(): Domain[] {
  const folder = new URL('domains/', import.meta.url);
  return readdirSync(folder)
    .sort()
    .flatMap((name) => readDomainFile(new URL(name, folder)));
}
