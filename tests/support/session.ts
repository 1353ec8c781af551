/** A session with no planner, which runs Queries written in the notation. */
import type { Dataset } from '../../src/engine/dataset.ts';
import { normalise } from '../../src/engine/query/normal.ts';
import { parseQuery } from '../../src/engine/query/notation/parse.ts';
import { createDispatch } from '../../src/session/dispatch.ts';
import { Session } from '../../src/session/session.ts';

export async function sessionOn(dataset: Dataset) {
  const session = new Session(() => Promise.reject(new Error('no connection')));
  await session.setDataset(dataset);
  const call = createDispatch(session);
  const parse = (text: string) => normalise(parseQuery(text, dataset.catalog), dataset.catalog);
  return {
    call,
    parse,
    run: (text: string) => call('answers', 'run', { query: parse(text) }, true),
    sql: async (sql: string) => (await dataset.database.query({ sql, params: [] })).rows,
    catalog: dataset.catalog,
  };
}
