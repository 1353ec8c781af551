/** A Query in plain English. */
import type { Catalog } from '../../catalog/catalog.ts';
import { printQuery } from '../notation/print.ts';
import type { Query } from '../query.ts';

export function readingOf(query: Query, catalog: Catalog): string {
  return printQuery(query, catalog);
}
