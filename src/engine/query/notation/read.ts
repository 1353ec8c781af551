/** From text in the notation to a checked Query in its normal form. */
import type { Catalog } from '../../catalog/catalog.ts';
import { limits } from '../../limits.ts';
import type { Failure } from '../../sql/plan/bound.ts';
import { fail, orFailure } from '../../sql/plan/fault.ts';
import { checkQuery } from '../check.ts';
import { normalise } from '../normal.ts';
import type { Query } from '../query.ts';
import { parseQuery } from './parse.ts';

export function readQuery(text: string, catalog: Catalog): Query | Failure {
  return orFailure(() => {
    if (text.length > limits.sqlLength)
      fail('syntax', `The Query is longer than ${limits.sqlLength} characters.`);
    const query = parseQuery(text, catalog);
    checkQuery(query, catalog);
    return normalise(query, catalog);
  });
}
