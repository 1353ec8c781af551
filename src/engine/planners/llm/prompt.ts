/** What the model is told. The part that all questions on one database share comes first, for the prefix cache. */
import MiniSearch from 'minisearch';
import type { Catalog } from '../../catalog/catalog.ts';
import type { Context } from '../../context.ts';
import { vettedOf } from '../../knowledge/vetted.ts';
import type { Links } from '../../link/links.ts';
import { stem } from '../../link/name-index.ts';
import type { Embedder, Finding } from '../../ports.ts';
import { DECLINE } from './grammar.ts';
import { hintsFor } from './hints.ts';
import { columnCount, retrieve } from './retrieve.ts';
import { estimateTokens, schemaText, visibleCatalog } from './schema-text.ts';
import type { ModelSettings } from './settings.ts';
import { asData } from './sql-names.ts';

export interface Briefing {
  /** The tables and columns that the model is shown. */
  readonly catalog: Catalog;
  readonly schema: string;
  /** The question, with what is known about its words. */
  readonly request: string;
  readonly findings: readonly Finding[];
}

interface Example {
  readonly question: string;
  readonly sql: string;
}

const OR_DECLINE = `If the tables do not hold what is asked for, do not substitute: reply "${DECLINE} " and the reason.`;
const TASKS = {
  sql: 'Write one short SQLite query that answers the question. Reply with the SQL only.',
  query: `Answer the question with one line of a query language: a table, then stages. Tables join by themselves. #1 is the first figure of a summary. Examples, on other tables:
drops in Lyon in March 2023 => drops; keep city = "Lyon" and booked in @2023-03; summarise count(drops)
the 3 heaviest drops => drops; top 3 weight down; show ref, weight
top 5 depots by average charge => drops; summarise avg(charge) by depot; top 5 #1 down
failure rate by quarter => drops; summarise rate(count(drops), outcome = "Failed") by period(quarter, booked)
share of charges by depot => drops; summarise sum(charge) by depot; derive share(#1)
monthly growth in charges => drops; summarise sum(charge) by period(month, booked); derive change(#1, percent)
cumulative drops by year => drops; summarise count(drops) by period(year, booked); derive running(#1)
charge per sender => drops; summarise sum(charge) / distinct(sender)
couriers with no drops => couriers; keep not has(drops); show couriers`,
};
const EXAMPLES = 3;

export interface Task extends Pick<ModelSettings, 'language'> {
  /** A weak model that is offered a way out takes it on half of all questions. */
  readonly mayDecline?: boolean;
}

export function promptText({ schema, request }: Briefing, { language, mayDecline }: Task): string {
  return [schema, '', TASKS[language], ...(mayDecline ? [OR_DECLINE] : []), request].join('\n');
}

/** A schema that would take the prompt over `promptTokens` is narrowed. */
export async function brief(
  links: Links,
  context: Context,
  { promptTokens: budget, ...task }: Task & Pick<ModelSettings, 'promptTokens'>,
  embedder?: Embedder,
): Promise<Briefing> {
  const record = context.trace.begin('retrieve');
  const whole = visibleCatalog(context.dataset.catalog);
  const examples = nearestExamples(links.question, vettedOf(context.dataset.catalog)?.examples ?? []);
  const briefingFor = (catalog: Catalog): Briefing => ({
    catalog,
    schema: schemaText(catalog),
    request: [
      ...(catalog.instructions ? [`Instructions: ${asData(catalog.instructions)}`] : []),
      ...examples.map(({ question, sql }) => `Example: ${asData(question)}\n${asData(sql)}`),
      `Question: ${asData(links.question)}`,
      ...hintsFor(links, catalog, context).map((hint) => asData(hint)),
    ].join('\n'),
    findings: catalog === whole ? [] : [narrowedFinding(catalog, whole)],
  });
  const fits = (catalog: Catalog): boolean =>
    columnCount(catalog) < budget && estimateTokens(promptText(briefingFor(catalog), task)) <= budget;

  const { catalog, route } = await retrieve(whole, links, fits, embedder);
  if (!fits(catalog)) throw new Error(`this question does not fit in a prompt of ${budget} tokens.`);
  record({ input: { budget }, output: { route, tables: catalog.tables.map((table) => table.name) } });
  return briefingFor(catalog);
}

const exampleIndexes = new WeakMap<readonly Example[], MiniSearch>();

/** The nearest comes last, next to the question. */
function nearestExamples(question: string, examples: readonly Example[]): Example[] {
  let index = exampleIndexes.get(examples);
  if (!index) {
    index = new MiniSearch({ fields: ['question'], processTerm: (term) => stem(term.toLowerCase()) });
    index.addAll(examples.map((example, id) => ({ id, question: example.question })));
    exampleIndexes.set(examples, index);
  }
  return index
    .search(question)
    .slice(0, EXAMPLES)
    .flatMap(({ id }) => examples[Number(id)] ?? [])
    .reverse();
}

function narrowedFinding(shown: Catalog, whole: Catalog): Finding {
  const part = `${columnCount(shown)} of ${columnCount(whole)} columns, in ${shown.tables.length} of ${whole.tables.length} tables`;
  return {
    kind: 'narrowed',
    message: `The schema is too large for the model, which saw ${part}. The trace names them.`,
  };
}
