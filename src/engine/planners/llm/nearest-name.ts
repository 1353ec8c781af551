/** Which stored name a model meant. A shortened or misspelt name is matched; a merely related one never is. */
import type { Catalog, Table } from '../../catalog/catalog.ts';
import { findTable } from '../../catalog/lookup.ts';
import { stem } from '../../link/name-index.ts';
import { nameWords } from '../../text/name-words.ts';
import { isEnglish, nearestSpellings } from '../../text/spelling.ts';
import { sameName } from '../../sql/plan/names.ts';

function stems(name: string): string[] {
  return nameWords(name).map(stem);
}

/** From 0, for another thing, to 1. A column's name may gain or lose the words of its table's. */
export function nameFit(written: string, name: string, tableName = ''): number {
  if (sameName(written, name)) return 1;
  const [said, own, table] = [stems(written), stems(name), stems(tableName)];
  if (said.length === 0) return 0;
  const core = (words: string[]): string => words.filter((word) => !table.includes(word)).join('');
  if (said.join('') === own.join('')) return 0.95;
  if (core(said) !== '' && core(said) === core(own)) return 0.9;
  if (core(own) === '' && core(said) === 'name') return 0.8;
  const lower = written.toLowerCase();
  if (!isEnglish(lower) && nearestSpellings(lower, [name.toLowerCase()]).length > 0) return 0.8;
  const isShortened =
    said.every((word) => own.includes(word) || table.includes(word)) &&
    said.some((word) => own.includes(word));
  return isShortened ? 0.5 + (0.2 * said.length) / (said.length + own.length) : 0;
}

export function nearestTable(written: string, catalog: Catalog): Table | undefined {
  const fits = catalog.tables.map((table) => ({ table, fit: nameFit(written, table.name) }));
  const [best, next] = fits.filter(({ fit }) => fit > 0).sort((a, b) => b.fit - a.fit);
  return findTable(catalog, written) ?? (best?.fit === next?.fit ? undefined : best?.table);
}
