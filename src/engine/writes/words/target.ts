/**
 * Grounds the words that say which rows. Their conditions are the Query that the built-in planner reads from them.
 * Where a question would get a doubt, a change gets refused.
 */
import pluralize from 'pluralize';
import type { Table } from '../../catalog/catalog.ts';
import { findTable } from '../../catalog/lookup.ts';
import { namingColumns } from '../../catalog/naming.ts';
import { link } from '../../link/link.ts';
import type { Links, NameLink } from '../../link/links.ts';
import { covers, overlaps, textOf } from '../../link/spans.ts';
import { proposeBuiltin } from '../../planners/network/propose.ts';
import { membership } from '../../query/normal.ts';
import { shownValues } from '../../query/outputs.ts';
import type { Pipeline, Query, Stage } from '../../query/query.ts';
import { collect, conjuncts, is, keeping, ownFields, stagesOf } from '../../query/tree.ts';
import { fail } from '../../sql/plan/fault.ts';
import { same } from '../../sql/plan/walk.ts';
import { nounFor } from '../../text/wording.ts';
import type { ChangeContext } from '../plan.ts';
import { isCertain, namedRows } from './named-rows.ts';
import { tableMentions } from './names.ts';
import phrases from './phrases.json';

export interface Target {
  readonly table: Table;
  /** It has no `show`. */
  readonly rows: Pipeline;
  /** Set where the words speak of so many rows, as "the customer" does of one. */
  readonly mostRows?: number;
  readonly notes: readonly string[];
}

/** A runner-up with more than this part of the best reading's confidence is a second way to read the words. */
const closeRival = 0.25;
/** A change is shown with its rows before it is made, so its reading needs less confidence than a sure answer. */
const leastConfidence = 2 / 3;

/** The table that the words are about: in "customer 3's orders" and "customer orders", the orders. */
function headOf(links: Links, context: ChangeContext): NameLink | undefined {
  const isInValue = (name: NameLink): boolean =>
    links.values.some(
      (value) => isCertain(value) && overlaps(value, name) && value.to - value.from > name.to - name.from,
    );
  const mentions = tableMentions(links, context).filter((name) => !isInValue(name));
  const condition = links.words.findIndex(({ reads }) => /^(where|when|whose|with)$/.test(reads));
  const nouns = mentions.filter(({ from }) => condition < 0 || from < condition);
  const [first] = nouns;
  const possessed = nouns.find(({ from }) => /^(['’]s?)$/.test(links.words[from - 1]?.text ?? ''));
  return possessed ?? nouns.find(({ from }) => from === first?.to) ?? first;
}

/** In "Chai in order 5", the order only says where to look. Taken as the target, all of it would change. */
function failIfOnlyAPlace({ words }: Links, head: NameLink, table: Table): void {
  const before = words.slice(0, head.from);
  const last = before.findLast(({ reads }) => !/^(the|an?)$/.test(reads))?.reads ?? '';
  const hasSubject = before.some(({ role, reads }) => role === 'content' && !phrases.glue.includes(reads));
  if (hasSubject && /^(from|in|of|on|for)$/.test(last)) {
    const { one } = nounFor(table.name);
    fail('shape', `The ${one} only says where to look. Start with the table whose rows are to change.`);
  }
}

/** The stages that pick the rows of `table`, where the query lists those. */
function picking(query: Query | undefined, table: Table): Pipeline | undefined {
  if (query?.kind !== 'pipeline') return undefined;
  const [first] = shownValues(query).flatMap(ownFields);
  const stages = query.stages.filter(({ kind }: Stage) => kind !== 'show' && kind !== 'sort');
  const isOfRows = stagesOf(query, 'summarise').every(({ by }) =>
    same(by, [{ kind: 'rows', table: table.name }]),
  );
  return first?.table === table.name && !first.via && isOfRows ? { ...query, stages } : undefined;
}

/** A question takes a misspelt or partial value for the nearest stored one, and a change must not. */
function failIfGuessed(rows: Pipeline, { question, words, values }: Links): void {
  const isUsed = (value: unknown): boolean => collect(rows, 'literal').some((each) => each.value === value);
  const certain = values.filter(isCertain).flatMap((each) => each.values);
  const guess = values.find((each) => each.values.some((value) => isUsed(value) && !certain.includes(value)));
  if (guess && guess.match !== 'flag')
    fail(
      'column',
      `"${textOf(question, words, guess)}" is not stored. The nearest stored value is "${guess.values[0]}".`,
    );
}

/** Small words that a question may pass over, though they say which rows: "the other", "those", "from March on". */
function failIfVague({ words, values, names, numbers, periods, cues }: Links): void {
  const isData = (at: number): boolean => [...values, ...names].some((span) => covers(span, at));
  const word = words.find(({ reads }, at) => {
    const next = words[at + 1]?.reads;
    // "Stool to 5" is a new value, where "3 to 5" and "up to 5" are conditions.
    if (reads === 'to')
      return values.some(({ to }) => to === at) && numbers.some(({ from }) => from === at + 1);
    // "Over 5 and 100" does not say what 100 is.
    if (reads === 'and') {
      const bound = numbers.find(({ to }) => to === at);
      const isBound = cues.some(({ cue, to }) => to === bound?.from && (cue === 'above' || cue === 'below'));
      return isBound && numbers.some(({ from, to }) => from === at + 1 && to === words.length);
    }
    if (reads === 'on') return next === undefined && periods.some(({ to }) => to === at);
    return phrases.pointing.includes(reads) && next !== 'than' && !isData(at);
  });
  if (word) fail('shape', `"${word.text}" was not understood. Say which rows, by their IDs or a condition.`);
}

async function plannedRows(words: string, table: Table, context: ChangeContext): Promise<Pipeline> {
  const links = await link(`list ${words}`, context);
  failIfVague(links);
  const { candidates, refusal } = await proposeBuiltin(links, context, await context.network());
  const [best, ...others] = candidates;
  const { many } = nounFor(table.name);
  if (!best) fail('column', refusal?.reason ?? `"${words}" was not understood as some ${many}.`);
  const rows = picking(best.outcome.query, table);
  if (rows) failIfGuessed(rows, links);
  const findings = best.outcome.findings.filter(({ doubt, kind }) => doubt && kind !== 'empty');
  const [doubt] = [...best.doubts, ...findings.map(({ message }) => message)];
  if (doubt) fail('column', `"${words}" was not understood. ${doubt}`);
  if (!rows || stagesOf(rows, 'top').length > 0)
    fail('shape', `"${words}" was not understood as a condition on ${many}. Give their IDs, or a threshold.`);
  const rival = others.find(({ outcome, confidence, doubts }) => {
    const other = picking(outcome.query, table);
    return other && !same(other, rows) && doubts.length === 0 && confidence > closeRival * best.confidence;
  });
  if (rival)
    fail(
      'shape',
      `This can be read in more than one way. One: ${best.outcome.reading} Another: ${rival.outcome.reading} Name the column.`,
    );
  if (best.confidence < leastConfidence)
    fail(
      'shape',
      `"${words}" was not understood surely enough. The likeliest reading: ${best.outcome.reading}`,
    );
  return rows;
}

/** Where a value was taken from one column, and another holds it too. */
function otherHolders(
  rows: Pipeline,
  { question, words, values, names }: Links,
  { dataset }: ChangeContext,
): string[] {
  const tested = collect(rows, 'column');
  const isTested = (value: Links['values'][number]): boolean =>
    tested.some(({ table, column }) => table === value.table && column === value.column);
  const certain = values.filter(
    (value) => isCertain(value) && findTable(dataset.catalog, value.table)?.kind === 'table',
  );
  return certain.filter(isTested).flatMap((taken) => {
    const isLabelled = names.some(({ table, column }) => table === taken.table && column === taken.column);
    const isTable = names.some(
      ({ table, column, to }) => table === taken.table && !column && to === taken.from,
    );
    const other = certain.find(
      (value) => value.from === taken.from && value.to === taken.to && !isTested(value),
    );
    if (!other || isLabelled || isTable) return [];
    return `"${textOf(question, words, taken)}" was taken as ${taken.table}.${taken.column}. It is also stored in ${other.table}.${other.column}.`;
  });
}

/** How many rows the conditions name, by key or by name. */
function rowsNamed(rows: Pipeline, table: Table): number | undefined {
  const names = [
    ...namingColumns(table).map(({ name }) => name),
    ...(table.primaryKey.length === 1 ? table.primaryKey : []),
  ];
  return stagesOf(rows, 'keep')
    .flatMap(({ test }) => conjuncts(test))
    .flatMap((test) => membership(test) ?? [])
    .find(({ of }) => is(of, 'column') && of.table === table.name && names.includes(of.column))?.values
    .length;
}

async function ground(
  links: Links,
  table: Table,
  head: NameLink | undefined,
  context: ChangeContext,
): Promise<Target> {
  const { question, words } = links;
  const { one, many } = nounFor(table.name);
  if (head) failIfOnlyAPlace(links, head, table);
  const opensCondition = /^(where|when)$/.test(words[0]?.reads ?? '');
  const tests = namedRows(links, table, head);
  const rows: Pipeline = tests
    ? { kind: 'pipeline', table: table.name, stages: keeping(tests) }
    : await plannedRows(head ? question : `${many} ${question}`, table, context);

  const saysEvery = phrases.every.includes(words[0]?.reads ?? '');
  // Only words that say nothing else take every row: a planner may have dropped a condition.
  if (rows.stages.length === 0 && !(saysEvery && tests))
    fail('shape', `This does not say which ${one}. For every one, say "all ${many}".`);
  const named = rowsNamed(rows, table);
  const isKind = opensCondition || (named === undefined && (saysEvery || !pluralize.isSingular(question)));
  if (!head && !isKind && named === undefined)
    fail('table', `"${question}" does not name one of the ${many}.`);
  const isSingular = head ? !pluralize.isPlural(textOf(question, words, head)) : !isKind;
  const mostRows = isSingular && !saysEvery ? (named ?? 1) : undefined;
  return { table, rows, mostRows, notes: otherHolders(rows, links, context) };
}

/** What the words could pick, a function for each table: it gives the target, or throws a `PlanFault`. */
export async function targetsOf(
  words: string,
  context: ChangeContext,
  fits: (table: Table) => boolean | Promise<boolean>,
): Promise<(() => Promise<Target>)[]> {
  const { catalog } = context.dataset;
  const links = await link(words, context);
  const head = headOf(links, context);
  if (head) return [() => ground(links, findTable(catalog, head.table)!, head, context)];

  const mentioned = new Set([...links.values, ...links.names].map(({ table }) => table));
  const candidates = catalog.tables.filter(({ kind, name }) => kind === 'table' && mentioned.has(name));
  const fit = await Promise.all(candidates.map(fits));
  // With none that fits, the others can still say what they lack.
  const tables = candidates.filter((_, at) => fit[at] || !fit.includes(true));
  if (tables.length === 0) fail('table', `"${words}" names no table, and no stored value.`);
  return tables.map((table) => () => ground(links, table, undefined, context));
}

/** The row of `table` that a name stands for. */
export async function rowCalled(words: string, table: Table, context: ChangeContext): Promise<Target> {
  const links = await link(words, context);
  const head = headOf(links, context);
  return ground(links, table, head?.table === table.name ? head : undefined, context);
}
