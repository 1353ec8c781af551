/** Turns one SELECT into a plan with the same meaning. */
import type { Catalog } from '../catalog/catalog.ts';
import { limits } from '../limits.ts';
import type { Lifted } from './plan/bound.ts';
import { fail, orFailure } from './plan/fault.ts';
import type { DialectName } from './plan/functions/entry.ts';
import { checkSize } from './plan/size.ts';
import { liftQuery } from './lift-query.ts';
import { conventions, type LiftOptions } from './lifting.ts';
import { loadParser } from './parser.ts';
import { variantName } from './syntax.ts';

/** `dialect` is the engine that the SQL was written for. Names are checked later, by the binder. */
export async function lift(
  sql: string,
  catalog: Catalog,
  dialect: DialectName = 'sqlite',
  options: LiftOptions = {},
): Promise<Lifted> {
  const parse = await loadParser();
  return orFailure((): Lifted => {
    if (sql.length > limits.sqlLength)
      fail('shape', `The SQL is longer than ${limits.sqlLength} characters.`);
    const statements = parse(sql, dialect);
    const query = statements[0]?.Query;
    if (statements.length > 1) fail('not-a-query', 'Only one statement can run at a time.');
    if (/^(Explain|Show)/.test(variantName(statements[0] ?? ''))) fail('shape', 'Only a SELECT has a plan.');
    if (!query) fail('not-a-query', 'Only a SELECT can run; the data is read-only.');
    const lifting = {
      ...conventions[dialect],
      ...options,
      catalog,
      queries: new Map(),
      names: [],
      windows: [],
    };
    const plan = liftQuery(lifting, query);
    checkSize(plan);
    return { ok: true, plan };
  });
}
