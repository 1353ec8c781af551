/** What the model is told. The part that all questions on one database share comes first, for the prefix cache. */
import MiniSearch from 'minisearch';
import type { Catalog } from '../../catalog/catalog.ts';
import { findTable } from '../../catalog/lookup.ts';
import type { Context } from '../../context.ts';
import { vettedOf } from '../../knowledge/vetted.ts';
import type { Links, PeriodLink } from '../../link/links.ts';
import { stem } from '../../link/name-index.ts';
import { textOf } from '../../link/spans.ts';
import type { Embedder, Finding, Message, Model } from '../../ports.ts';
import { definitionLines } from './definitions.ts';
import { demonstrations, type Example } from './demonstrations.ts';
import { mentionsIn } from './mentions.ts';
import { columnCount, retrieve } from './retrieve.ts';
import { estimateTokens, schemaText, visibleCatalog } from './schema-text.ts';
import type { ModelSettings } from './settings.ts';
import { asData, sqlName, sqlValue } from './sql-names.ts';

export interface Briefing {
  /** The tables and columns that the model is shown. */
  readonly catalog: Catalog;
  readonly schema: string;
  readonly demonstrations: readonly Example[];
  /** The question, with what is known about its words. */
  readonly request: string;
  readonly findings: readonly Finding[];
}

export const DECLINE = 'CANNOT ANSWER:';
/** Room for a reply, an error and a second reply. */
const TOKENS_FOR_LATER_TURNS = 900;
const PLACES_FOR_A_VALUE = 2;

export async function brief(
  links: Links,
  context: Context,
  settings: ModelSettings,
  {
    model,
    embedder,
    examples = vettedOf(context.dataset.catalog)?.examples ?? [],
  }: { model: Pick<Model, 'contextTokens'>; embedder?: Embedder; examples?: readonly Example[] },
): Promise<Briefing> {
  const record = context.trace.begin('retrieve');
  const whole = visibleCatalog(context.dataset.catalog);
  const nearest = nearestExamples(links.question, examples, settings.examples);
  const briefingFor = (catalog: Catalog): Briefing => ({
    catalog,
    schema: schemaText(catalog, settings.sampleValues),
    demonstrations: settings.demonstrations ? demonstrations(catalog) : [],
    request: requestText(links, catalog, context, settings, nearest),
    findings: catalog === whole ? [] : [narrowedFinding(catalog, whole)],
  });
  const budget = Math.min(settings.promptTokens, model.contextTokens - TOKENS_FOR_LATER_TURNS);
  const fits = (catalog: Catalog): boolean =>
    columnCount(catalog) < budget && estimateTokens(promptText(briefingFor(catalog), settings)) <= budget;

  const { catalog, route } = await retrieve(whole, links, fits, embedder);
  if (!fits(catalog))
    throw new Error(`its context of ${model.contextTokens} tokens is too small for this question`);
  record({ input: { budget }, output: { route, tables: catalog.tables.map((table) => table.name) } });
  return briefingFor(catalog);
}

/** `advice` says what an earlier proposal got wrong. */
export function promptMessages(
  briefing: Briefing,
  settings: ModelSettings,
  advice: readonly string[] = [],
): Message[] {
  const task = ['Write one SQLite query that answers the question. Reply with the SQL only.'];
  if (settings.decline) {
    task.push(
      `If the tables do not hold what is asked for, do not substitute: reply "${DECLINE} " and the reason.`,
    );
  }
  const turns: Message[] = [
    ...briefing.demonstrations.flatMap(({ question, sql }): Message[] => [
      { role: 'user', content: `Question: ${asData(question)}` },
      { role: 'assistant', content: asData(sql) },
    ]),
    { role: 'user', content: [briefing.request, ...advice.map((line) => asData(line))].join('\n') },
  ];
  return turns.with(0, {
    role: 'user',
    content: [briefing.schema, '', ...task, turns[0]?.content].join('\n'),
  });
}

/** The first prompt, to measure. A turn's role stands for the tokens that a chat template puts around it. */
export function promptText(briefing: Briefing, settings: ModelSettings): string {
  return promptMessages(briefing, settings)
    .map(({ role, content }) => `<${role}>\n${content}`)
    .join('\n');
}

function requestText(
  links: Links,
  catalog: Catalog,
  context: Context,
  settings: ModelSettings,
  examples: readonly Example[],
): string {
  return [
    ...(catalog.instructions ? [`Instructions: ${asData(catalog.instructions)}`] : []),
    ...examples.map(({ question, sql }) => `Example: ${asData(question)}\n${asData(sql)}`),
    ...definitionLines(links, context),
    `Question: ${asData(links.question)}`,
    ...(settings.linkedValues ? [...valueLines(links, catalog), ...timeLines(links, context.now)] : []),
  ].join('\n');
}

function valueLines(links: Links, catalog: Catalog): string[] {
  const conditions = mentionsIn(links).flatMap(({ places }) => {
    const shown = places.filter(({ table, values }) => findTable(catalog, table) && values.length === 1);
    const options = shown
      .filter(({ score }) => score === shown[0]?.score)
      .slice(0, PLACES_FOR_A_VALUE)
      .map(({ table, column, values, also }) =>
        [{ column, values }, ...(also ? [also] : [])]
          .map((part) => `${sqlName(table)}.${sqlName(part.column)} = ${sqlValue(part.values[0] ?? null)}`)
          .join(' AND '),
      );
    return options.length > 0 ? options.join(' or ') : [];
  });
  return conditions.length > 0 ? [asData(`Stored values: ${conditions.join('; ')}`)] : [];
}

/** A small model copies the condition that it is shown, so "before March" must not be shown as March. */
function boundsOf({ start, end }: PeriodLink, preposition = ''): string {
  if (preposition === 'after') return `>= '${end}'`;
  if (preposition === 'since') return `>= '${start}'`;
  if (preposition === 'before') return `< '${start}'`;
  return /^(until|till)$/.test(preposition) ? `< '${end}'` : `>= '${start}' and < '${end}'`;
}

/** "From March 1 to March 9" is one range, or the model copies two conditions that no date meets. */
function spanned({ periods, words }: Links): PeriodLink[] {
  const ranges: PeriodLink[] = [];
  for (const period of periods) {
    const first = ranges.at(-1);
    const between = first && first.to + 1 === period.from ? words[first.to]!.reads : '';
    const opening = words[(first?.from ?? 0) - 1]?.reads;
    const isRange =
      /^(to|through|until|till|-|–)$/.test(between) || (between === 'and' && opening === 'between');
    if (first && isRange) ranges[ranges.length - 1] = { ...first, to: period.to, end: period.end };
    else ranges.push(period);
  }
  return ranges;
}

/** A bare year needs no help. The reference time is given only when words point at it. */
function timeLines(links: Links, now: string): string[] {
  const lines = spanned(links).flatMap((period) => {
    const text = textOf(links.question, links.words, period);
    const before = links.words[period.from - 1]?.reads;
    return /^\d{4}$/.test(text) ? [] : `For "${asData(text)}", a date is ${boundsOf(period, before)}.`;
  });
  const isRelative =
    links.periods.some((period) => period.relative) || /\b(now|ago|current|since)/i.test(links.question);
  return isRelative ? [`Now is '${now.replace('T', ' ')}'.`, ...lines] : lines;
}

const exampleIndexes = new WeakMap<readonly Example[], MiniSearch>();

/** The nearest comes last, next to the question. */
function nearestExamples(question: string, examples: readonly Example[], most: number): Example[] {
  if (examples.length === 0) return [];
  let index = exampleIndexes.get(examples);
  if (!index) {
    index = new MiniSearch({ fields: ['question'], processTerm: (term) => stem(term.toLowerCase()) });
    index.addAll(examples.map((example, id) => ({ id, question: example.question })));
    exampleIndexes.set(examples, index);
  }
  return index
    .search(question)
    .slice(0, most)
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
