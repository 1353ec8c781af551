/** `openData`, apart from how a platform finds files. */
import type { FileSettings } from '../databases/settings.ts';
import { withoutRows, type Answer } from '../engine/answer.ts';
import type { Catalog } from '../engine/catalog/catalog.ts';
import { openDataset } from '../engine/open.ts';
import { createContext, localNow, type Context } from '../engine/context.ts';
import type { Database, Network } from '../engine/ports.ts';
import { answerWritten, askAfter, writtenQueries } from '../engine/written-query.ts';
import { connectEndpoint } from '../models/endpoint.ts';
import { askOrSplit, type SplitAnswer } from '../report/why/ask.ts';
import type * as api from './api.ts';
import { parseRelease } from './release.ts';
import { withRelease } from './released.ts';

/** Plans and traces are left out, so that their forms stay free to change. */
function published(answer: SplitAnswer, catalog: Catalog): api.Answer {
  const { status, confidence, reason, reading, displaySql, columns, rows, truncated } = answer;
  const findings = answer.findings.map(({ kind, message }) => ({ kind, message }));
  return {
    status,
    confidence,
    reason,
    reading,
    displaySql,
    columns,
    rows,
    truncated,
    findings,
    followsUp: answer.followsUp ?? false,
    ...(answer.splits && { splits: answer.splits }),
    ...writtenQueries(answer, catalog),
  };
}

export async function dataOver(
  openDatabase: (settings?: FileSettings) => Promise<Database>,
  loadNetwork: () => Promise<Network>,
  options: api.OpenOptions,
): Promise<api.Data> {
  // It may have been imported as JSON, and never checked.
  const release = options.release && parseRelease(JSON.stringify(options.release));
  const model =
    options.model && (await connectEndpoint(options.model.url, options.model.name, options.signal));
  const database = await openDatabase(release?.readSettings);
  try {
    const [bare, network] = await Promise.all([openDataset(database), loadNetwork()]);
    const { dataset, planners } = release ? await withRelease(bare, release, model) : { dataset: bare };
    options.signal?.throwIfAborted();
    let isClosed = false;
    async function answered(
      { now, rowCap, signal }: api.AskOptions,
      work: (context: Context) => Promise<Answer>,
    ): Promise<api.Answer> {
      const context = createContext(dataset, { now: localNow(now), fixes: release?.fixes, rowCap, signal });
      const answer = isClosed ? withoutRows('error', 'The data was closed.', []) : await work(context);
      return published(answer, dataset.catalog);
    }
    return {
      tables: dataset.catalog.tables.map(({ name, columns }) => ({
        name,
        columns: columns.map((column) => ({ name: column.name, type: column.type })),
      })),
      findings: dataset.findings.map(({ kind, message }) => ({ kind, message })),
      ask: (question, given = {}) =>
        answered(given, (context) =>
          askAfter(given.after, context, (last) =>
            askOrSplit(question, context, { ...planners, network, model, last }),
          ),
        ),
      run: (query, given = {}) => answered(given, (context) => answerWritten(query, context)),
      close() {
        isClosed = true;
        return database.close();
      },
    };
  } catch (error) {
    await database.close();
    throw error;
  }
}
