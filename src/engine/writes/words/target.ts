/**
 * Grounds the words that say which rows. The conditions come from the filter planner of follow-ups. Where a question
 * would get an uncertain answer, a change gets none: every word must be accounted for, and no doubt left.
 */
import pluralize from 'pluralize';
import type { Table } from '../../catalog/catalog.ts';
import { findTable } from '../../catalog/lookup.ts';
import type { Context } from '../../context.ts';
import { conditionOf, testOf } from '../../edit/conditions.ts';
import { withinReach } from '../../edit/sources.ts';
import { Draft } from '../../follow-up/draft.ts';
import { filterByNames, filterByPattern, takeNegation } from '../../follow-up/filters.ts';
import { filterByNumber } from '../../follow-up/number-filters.ts';
import { filterByCycle, filterByPeriod } from '../../follow-up/period-filters.ts';
import { filterByValues } from '../../follow-up/value-filters.ts';
import { link } from '../../link/link.ts';
import type { Links, NameLink, ValueLink } from '../../link/links.ts';
import { covers, overlaps } from '../../link/spans.ts';
import { column, conjuncts, literal, select, table as tableSource } from '../../sql/plan/build.ts';
import { fail } from '../../sql/plan/fault.ts';
import { joinCondition } from '../../sql/plan/find-joins.ts';
import { nounFor } from '../../text/wording.ts';
import type { Expr } from '../../sql/plan/schema.ts';
import { collect, same } from '../../sql/plan/walk.ts';
import { namingColumns } from '../../catalog/naming.ts';
import { bindOrFail } from '../bind.ts';
import { tableMentions } from './names.ts';
import phrases from './phrases.json';

export interface Target {
  readonly table: Table;
  readonly where: Expr;
  /** Set where the words speak of so many rows, as "the customer" does of one. */
  readonly mostRows?: number;
  readonly notes: readonly string[];
}

const isCertain = ({ match, score }: ValueLink): boolean =>
  match !== 'typo' && match !== 'partial' && score > 0.5;

/** The table that the words are about: in "customer 3's orders" and "customer orders", the orders. */
function headOf(links: Links, context: Context): NameLink | undefined {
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

/** "track 5", "invoices 3, 4 and 9", "the order with id 7". */
function filterByKeys(draft: Draft, mentions: readonly NameLink[]): void {
  const { words, values } = draft.links;
  const reach = withinReach(draft.select, draft.catalog);
  for (const mention of mentions) {
    const place = reach.find(({ table }) => table.name === mention.table);
    const [key, ...more] = place?.table.primaryKey ?? [];
    const rest = words
      .slice(mention.to)
      .map((word, at) =>
        draft.isFree({ from: mention.to + at, to: mention.to + at + 1 }) ? word.reads : '…',
      );
    const [found, label, list = ''] =
      /^((?:(?:with|where|whose) (?:the )?)?ids? (?:is |= )?|number |no (?:\. )?|# )?(\d{1,15}(?: (?:, and|, or|,|and|or) \d{1,15})*)(?= |$)/.exec(
        rest.join(' '),
      ) ?? [];
    if (!place || !key || more.length > 0 || !found) continue;
    const span = { from: mention.from, to: mention.to + found.split(' ').length };
    const keys = list.match(/\d+/g)!.map((digits) => literal(Number(digits)));
    // "Orders 2023" is a year.
    if (!label && keys.length === 1 && !pluralize.isSingular(draft.typed(mention))) continue;
    const names = namingColumns(place.table).map(({ name }) => name);
    const isName = values.some(
      (value) => value.table === mention.table && names.includes(value.column) && covers(value, mention.to),
    );
    if (!label && isName) continue;
    const op = takeNegation(draft, mention.from) ? '<>' : '=';
    draft.use(span);
    draft.apply({
      kind: 'filter',
      to: conditionOf({ subject: column(place.source, key), op, values: keys }),
    });
  }
}

/** "customers with no orders", at the end of the words. */
function filterByAbsence(draft: Draft, table: Table, mentions: readonly NameLink[]): void {
  const last = draft.free(mentions).find(({ to }) => to === draft.links.words.length);
  const [edge, other] = draft.catalog.joins.filter(
    ({ from, to }) => from.table === last?.table && to.table === table.name && from.table !== to.table,
  );
  if (!last || !edge || other || !takeNegation(draft, last.from)) return;
  draft.use(last);
  const query = select([literal(1)], {
    from: tableSource(last.table),
    where: joinCondition(edge, last.table, table.name),
  });
  draft.apply({ kind: 'filter', to: { kind: 'exists', query, negated: true } });
}

/** A follow-up may replace the condition before it. Here each one must only add to them. */
function addConditions(draft: Draft, step: (draft: Draft) => void): void {
  for (;;) {
    const before = conjuncts(draft.select.where);
    step(draft);
    const after = conjuncts(draft.select.where);
    if (before.some((condition) => !after.some((kept) => same(kept, condition)))) {
      fail('shape', 'Two of the conditions are on the same column, and may not both be meant.');
    }
    if (after.length === before.length) return;
  }
}

function failUnread(draft: Draft, typed: Links): void {
  const unread = draft.links.words.flatMap(({ reads }, at) => {
    const isGlue = phrases.glue.includes(reads) || phrases.every.includes(reads) || reads === '';
    // "From March on" is more than March.
    const dangles = at === draft.links.words.length - 1 && /^(on|to|from|by|and)$/.test(reads);
    return (isGlue && !dangles) || !draft.isFree({ from: at, to: at + 1 }) ? [] : at;
  });
  const [from] = unread;
  if (from === undefined) return;
  const span = { from, to: from + unread.filter((at, index) => at === from + index).length };
  const near = typed.values.find((value) => overlaps(value, span) && !isCertain(value));
  const hint = near ? ` The nearest stored value is "${near.values[0]}".` : '';
  fail('column', `"${draft.typed(span)}" was not understood as a stored value or a condition.${hint}`);
}

/** Where a value was taken from one column, and another within reach holds it too. */
function otherHolders(draft: Draft): string[] {
  const reach = withinReach(draft.select, draft.catalog).map(({ table }) => table.name);
  const tested = collect(draft.select.where ?? literal(true), 'column', { nested: true });
  const isTested = ({ table, column: name }: ValueLink): boolean =>
    tested.some((expr) => same(expr, column(table, name)));
  const { values, names } = draft.links;
  return values.filter(isTested).flatMap((taken) => {
    const isLabelled = names.some(
      ({ table, column: name = taken.column }) => table === taken.table && name === taken.column,
    );
    const other = values.find(
      (value) =>
        value.from === taken.from && value.to === taken.to && !isTested(value) && reach.includes(value.table),
    );
    if (!other || (isLabelled && other.table === taken.table)) return [];
    const place = ({ table, column: name }: ValueLink): string => `${table}.${name}`;
    return `"${draft.typed(taken)}" was taken as ${place(taken)}. It is also stored in ${place(other)}.`;
  });
}

/** How many rows a condition names, by key or by name. */
function rowsNamed(where: Expr, table: Table): number | undefined {
  const names = [
    ...namingColumns(table).map(({ name }) => name),
    ...(table.primaryKey.length === 1 ? table.primaryKey : []),
  ];
  const tests = conjuncts(where).flatMap((condition) => testOf(condition) ?? []);
  return tests.find(
    ({ subject, op }) => op === '=' && names.some((name) => same(subject, column(table.name, name))),
  )?.values.length;
}

/** In "Chai in order 5", the order only says where to look. Taken as the target, all of it would change. */
function failIfOnlyAPlace({ words }: Links, head: NameLink, table: Table): void {
  const before = words.slice(0, head.from).map(({ reads }) => reads);
  const last = before.findLast((word) => !/^(the|an?)$/.test(word)) ?? '';
  const hasSubject = before.some((word) => ![...phrases.glue, ...phrases.every].includes(word));
  if (hasSubject && /^(from|in|of|on|for)$/.test(last)) {
    const { one } = nounFor(table.name);
    fail('shape', `The ${one} only says where to look. Start with the table whose rows are to change.`);
  }
}

function ground(typed: Links, table: Table, head: NameLink | undefined, context: Context): Target {
  const { catalog } = context.dataset;
  if (head) failIfOnlyAPlace(typed, head, table);
  const links = {
    ...typed,
    values: typed.values.filter(isCertain),
    // The "tracks" of "tracks on the album X" does not say that X is a track.
    names: typed.names.filter((name) => !head || !overlaps(name, head)),
  };
  const all = bindOrFail(select([literal(1)], { from: tableSource(table.name) }), catalog).plan;
  const draft = new Draft(all, links, catalog);
  const mentions = tableMentions(typed, context);
  filterByKeys(draft, mentions);
  draft.use(head);
  filterByAbsence(draft, table, mentions);
  for (const step of [
    filterByPeriod,
    filterByCycle,
    filterByPattern,
    filterByValues,
    filterByNames,
    filterByNumber,
  ]) {
    addConditions(draft, step);
  }
  failUnread(draft, typed);
  const [doubt] = draft.doubts;
  if (doubt) fail('column', `${doubt} Name the column.`);

  const saysEvery = links.words.some(
    ({ reads }, at) => phrases.every.includes(reads) && draft.isFree({ from: at, to: at + 1 }),
  );
  const { where } = draft.select;
  const { one, many } = nounFor(table.name);
  if (!where && !saysEvery)
    fail('shape', `This does not say which ${one}. For every one, say "all ${many}".`);
  if (!where) return { table, where: literal(true), notes: [] };

  const named = rowsNamed(where, table);
  const isKind = named === undefined && (saysEvery || !pluralize.isSingular(links.question));
  const byCondition = isKind || /^(where|when)$/.test(links.words[0]?.reads ?? '');
  if (!head && !byCondition && named === undefined)
    fail('table', `"${links.question}" does not name one of the ${many}.`);
  const isSingular = head ? !pluralize.isPlural(draft.typed(head)) : !byCondition;
  return {
    table,
    where,
    mostRows: isSingular && !saysEvery ? (named ?? 1) : undefined,
    notes: otherHolders(draft),
  };
}

/** What the words could pick, a function for each table: it gives the target, or throws a `PlanFault`. */
export async function targetsOf(
  words: string,
  context: Context,
  fits: (table: Table) => boolean | Promise<boolean>,
): Promise<(() => Target)[]> {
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
export async function rowCalled(words: string, table: Table, context: Context): Promise<Target> {
  const links = await link(words, context);
  const head = headOf(links, context);
  return ground(links, table, head?.table === table.name ? head : undefined, context);
}
