/** Queries in their text notation: how scripts and agents follow an answer up, and pick one of its options. */
import type { Answer, Last } from './answer.ts';
import type { Catalog } from './catalog/catalog.ts';
import type { Context } from './context.ts';
import { examineQuery } from './examine.ts';
import { visibleCatalog } from './planners/llm/schema-text.ts';
import { printQuery } from './query/notation/print.ts';
import { readQuery } from './query/notation/read.ts';
import type { Query } from './query/query.ts';
import type { Failure } from './sql/plan/bound.ts';
import { orError, personsAnswer } from './status.ts';

export interface WrittenQueries {
  readonly query: string | null;
  readonly clarification: {
    readonly question: string;
    readonly options: readonly { readonly label: string; readonly query: string }[];
  } | null;
  readonly alternatives: readonly {
    readonly reading: string;
    readonly query: string | null;
    readonly confidence?: number;
  }[];
}

export function writtenQueries(
  { query, clarification, alternatives }: Answer,
  catalog: Catalog,
): WrittenQueries {
  const written = (each: Query | undefined): string | null => (each ? printQuery(each, catalog) : null);
  return {
    query: written(query),
    clarification: clarification
      ? {
          question: clarification.question,
          options: clarification.options.map((option) => ({
            label: option.label,
            query: written(option.query)!,
          })),
        }
      : null,
    alternatives: alternatives.map(({ plan, ...other }) => ({ ...other, query: written(other.query) })),
  };
}

/** It cannot reach what is hidden. */
function read(text: string, { dataset }: Context): Query | Failure {
  return readQuery(text, visibleCatalog(dataset.catalog));
}

export async function answerWritten(text: string, context: Context): Promise<Answer> {
  const query = read(text, context);
  if ('errors' in query) return personsAnswer(query, context);
  return orError(context, async () =>
    personsAnswer(await examineQuery(query, context, { repair: true }), context),
  );
}

/** Asks after an earlier answer, of which only the Query and the status are needed. */
export async function askAfter(
  earlier: { readonly query: string | null; readonly status: Answer['status'] } | undefined,
  context: Context,
  ask: (last?: Last) => Promise<Answer>,
): Promise<Answer> {
  if (!earlier?.query) return ask();
  const query = read(earlier.query, context);
  return 'errors' in query
    ? personsAnswer(query, context)
    : ask({ query, sure: earlier.status === 'answered' });
}
