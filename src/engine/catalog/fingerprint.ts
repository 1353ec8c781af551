/** Tells whether two catalogs have the same shape. */
import type { Catalog } from './catalog.ts';
import { keyName } from './lookup.ts';

/** SHA-256, in hex, of names, declared types and declared keys. Rows, annotations and order do not count. */
export async function fingerprint({ tables, joins }: Catalog): Promise<string> {
  const facts = [
    ...tables.map(({ name, kind, primaryKey }) => [kind, name, primaryKey]),
    ...tables.flatMap((table) =>
      table.columns.map(({ name, declaredType }) => ['column', table.name, name, declaredType]),
    ),
    ...joins
      .filter(({ origin }) => origin === 'foreign-key')
      .map(({ from, to }) => ['key', ...[keyName(from), keyName(to)].sort()]),
  ];
  const text = facts
    .map((fact) => JSON.stringify(fact))
    .sort()
    .join('\n');
  return sha256(text);
}

export async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
