/** Helps a person to word a question. */
import { createContext } from '../engine/context.ts';
import { createDataset, type Dataset } from '../engine/dataset.ts';
import type { Database } from '../engine/ports.ts';
import { complete, type Completion } from '../engine/suggest/complete.ts';
import { suggestQuestions } from '../engine/suggest/questions.ts';
import { expectColumns } from './expected-columns.ts';
import type { Session } from './session.ts';

export interface HintsService {
  complete(text: string, cursor: number): Promise<Completion[]>;
  /** Questions for the open data, each verified to run. Asking for one more than before verifies only that one. */
  suggest(count: number, signal?: AbortSignal): Promise<string[]>;
}

const mostRowsToTryWhole = 200_000;

/** Trying questions on a large table would load its columns, and keep the first real question waiting. */
function forTrials(dataset: Dataset): Dataset {
  const { database, catalog } = dataset;
  if (catalog.tables.every(({ rowCount = 0 }) => rowCount <= mostRowsToTryWhole)) return dataset;
  const sampled: Database = {
    dialect: database.dialect,
    describe: () => database.describe(),
    explain: (statement) => database.explain(statement),
    query: (statement, options) => database.query(statement, { ...options, sample: true }),
    close: () => database.close(),
  };
  // A copy of the catalog, so that nothing learnt from the sample is cached for real questions.
  return createDataset(sampled, { ...catalog });
}

export function createService(session: Session): HintsService {
  const trials = new WeakMap<Dataset, Dataset>();

  return {
    complete(text, cursor) {
      expectColumns(session, text);
      return complete(text, cursor, session.context());
    },
    async suggest(count, signal) {
      const network = await session.network();
      const { dataset } = session;
      const tried = trials.get(dataset) ?? forTrials(dataset);
      trials.set(dataset, tried);
      return suggestQuestions(createContext(tried, { signal }), { network, count });
    },
  };
}
