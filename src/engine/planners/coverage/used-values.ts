/** Which words of the question give a Query its values, and which of its values come from no word. */
import { holdsDates, holdsYears } from '../../catalog/contents.ts';
import { columnAt } from '../../catalog/lookup.ts';
import { storedParts, type StoredPart } from '../../link/calendar-columns.ts';
import type { PeriodLink, Span, ValueLink } from '../../link/links.ts';
import { datesAt, readingAt, testOn, type Asked } from '../../link/readings.ts';
import { covers } from '../../link/spans.ts';
import { asTimeOfDay, hourOfDay } from '../../link/units.ts';
import { storedColumn, tableAt } from '../../query/fields.ts';
import { membership } from '../../query/normal.ts';
import { meaningsAt, writtenOut } from '../../query/outputs.ts';
import type { Expr, Node, Query } from '../../query/query.ts';
import { sortOf } from '../../query/sorts.ts';
import { collect, is, literal, partsOf, type Part } from '../../query/tree.ts';
import { isNumeric } from '../../sql/plan/types.ts';
import { same } from '../../sql/plan/walk.ts';
import { fold } from '../../text/spelling.ts';
import { boundOfLabels } from './bounds.ts';

export interface UsedValues {
  readonly spans: readonly Span[];
  /** The links that gave stored values. */
  readonly stored: readonly ValueLink[];
  /** Texts that are sought in a column which is not known to hold them. */
  readonly guesses: readonly string[];
  /** How many conditions have a value that no word gives, as `F` for "mothers". */
  readonly unsaid: number;
}

interface Test {
  readonly of: Expr;
  readonly values: readonly Expr[];
  readonly isPattern?: boolean;
  /** The value that it parts from the next one up, as `>`, `<=` and a range do. */
  readonly cutsAbove?: Expr;
}

function testOf(part: Part): Test[] {
  if (part.kind === 'compare')
    return [
      {
        of: part.left,
        values: [part.right],
        ...(['>', '<='].includes(part.op) && { cutsAbove: part.right }),
      },
    ];
  if (part.kind === 'between') return [{ of: part.of, values: [part.low, part.high], cutsAbove: part.high }];
  if (part.kind === 'like') return [{ of: part.of, values: [literal(part.text)], isPattern: true }];
  return part.kind === 'in' ? [part] : [];
}

function testsIn(query: Query): Test[] {
  const stages = partsOf(query).flatMap((part) =>
    part.kind === 'pipeline'
      ? part.stages.map((stage, at) => ({ stage, meanings: meaningsAt(part, at) }))
      : [],
  );
  const seen = new Set<Part>();
  // The innermost query comes last, and knows what its own figures mean.
  return stages.toReversed().flatMap(({ stage, meanings }) =>
    partsOf(stage)
      .filter((part) => !seen.has(part) && seen.add(part))
      .flatMap(testOf)
      .map((test) => ({
        ...test,
        of: writtenOut(test.of, meanings),
        values: test.values.filter((value) => is(value, 'literal', 'dates', 'relative')),
      }))
      .filter(({ values }) => values.length > 0),
  );
}

/** The numbers that stand in no condition. */
function numbersIn(part: Part): number[] {
  if (part.kind === 'top') return [part.count, (part.skip ?? 0) + 1];
  if (part.kind === 'bins') return [0, ...part.edges.flatMap((edge) => [edge - 1, edge, edge + 1])];
  if (part.kind === 'rolling') return [part.periods];
  if (part.kind === 'percentile') return [part.percent];
  if (part.kind === 'aggregate' && part.fn === 'median') return [50];
  return part.kind === 'literal' ? [Number(part.value)] : [];
}

function isAlike(a: Expr, b: Expr): boolean {
  if (a.kind === 'dates' && b.kind === 'dates') return a.start === b.start || a.end === b.end;
  return a.kind === 'literal' && b.kind === 'literal'
    ? fold(String(a.value)) === fold(String(b.value))
    : same(a, b);
}

export function usedValues(query: Query, asked: Asked): UsedValues {
  const { links, catalog, last } = asked;
  const before = last ? testsIn(last) : [];
  const mentions = [...links.values, ...links.texts, ...links.numbers, ...links.periods, ...links.cycles];
  const hours = links.numbers.filter(({ unit }) => unit === hourOfDay);
  const numbers = partsOf(query).flatMap(numbersIn);
  // "10-15" has two ends, and holds more than those.
  const isPartOfRange = (span: Span): boolean => {
    const ends = links.numbers.filter(({ from }) => from === span.from).map(({ value }) => value);
    if (ends.length < 2 || !('value' in span || 'text' in span)) return false;
    const isPair = collect(query, 'in').some(({ values }) => same(values, ends.map(literal)));
    return !ends.every((end) => numbers.includes(end)) || (isPair && ends[1]! - ends[0]! > 1);
  };
  const used = { spans: [] as Span[], stored: [] as ValueLink[], guesses: [] as string[], unsaid: 0 };

  function givers({ of, values, isPattern, cutsAbove }: Test): Span[] {
    const tested = of.kind === 'cycle' && of.part !== 'hour' ? of.of : of;
    const sort = sortOf(catalog, tested);
    const isValue = (value: Expr): boolean => values.some((other) => isAlike(other, value));
    const givesValue = (at: number): boolean =>
      testOn(tested, readingAt(asked, at, tested, sort).values)[1].some(isValue);
    const sought = values.flatMap((value) =>
      value.kind === 'literal' ? fold(String(value.value)).split(/\s+/) : [],
    );
    const spelt = links.words.flatMap(({ text }, at) =>
      (isPattern || sort === 'text') && sought.includes(fold(text)) ? [{ from: at, to: at + 1 }] : [],
    );
    const isOwn = (span: Span): boolean => !('table' in span) || isStoredIn(span as ValueLink, of, asked);
    // Half past ten is after 10pm, though its hour is not over 22.
    const fitsClock = ({ from }: Span): boolean => {
      const hour = hours.find((each) => covers(each, from));
      if (!hour || sort === 'text') return true;
      const written = of.kind === 'column' ? asTimeOfDay(hour.value, storedColumn(catalog, of)) : undefined;
      const isHour = (of.kind === 'cycle' && of.part === 'hour') || written === hour.value;
      return isHour ? !same(cutsAbove, literal(hour.value)) : written !== undefined;
    };
    return [
      ...mentions.filter(
        (span) =>
          isOwn(span) &&
          givesValue(span.from) &&
          fitsClock(span) &&
          (sort === 'text' || !isPartOfRange(span)),
      ),
      ...spelt,
      ...(is(of, 'column') && !isPattern ? boundOfLabels(of, values, asked) : []),
    ];
  }

  for (const test of testsIn(query)) {
    const spans = givers(test);
    const stored = links.values.filter((link) => spans.includes(link));
    used.spans.push(...spans);
    used.stored.push(...stored.toSorted((a, b) => b.score - a.score).slice(0, 1));
    const isCarried = before.some(({ values }) => values.some((value) => same(value, test.values[0])));
    used.unsaid += Number(spans.length === 0 && !isCarried);
    if (test.of.kind !== 'column' || test.isPattern || isCarried || !comparesText(test.of, asked)) continue;
    const { profile, values = [] } = storedColumn(catalog, test.of);
    const known = [
      ...links.values.flatMap((link) => [
        ...(stored.includes(link) ? link.values : []),
        ...(link.also?.values ?? []),
      ]),
      ...(profile?.frequent.map(({ value }) => value) ?? values),
    ];
    const texts = test.values.flatMap((value) => (value.kind === 'literal' ? [value.value] : []));
    used.guesses.push(...texts.filter((text) => !known.map(String).includes(String(text))).map(String));
  }

  const looksBack = collect(query, 'change', 'rolling').length > 0;
  const periods = collect(query, 'dates', 'relative');
  used.spans.push(
    // A follow-up may name what it takes away.
    ...before.flatMap(givers),
    ...links.numbers.filter(
      (number) =>
        numbers.includes(number.value) &&
        (!(hours.includes(number) || isPartOfRange(number)) ||
          partsOf(query).some(({ kind }) => kind === 'bins' || kind === 'top')),
    ),
    ...flagWords(query, asked),
    ...links.periods.filter(
      ({ relative, from }) =>
        (relative && looksBack) ||
        datesAt(asked, from).some((said) => periods.some((each) => isAlike(each, said))),
    ),
  );
  const inUse = (span: Span): boolean => used.spans.some((other) => covers(other, span.from));
  const spans = [...used.spans, ...links.periods.filter(inUse)];
  const misread = links.periods.filter(
    (period) => isAmount(period, query, asked) || isHalfRead(period, query, asked),
  );
  const isRead = (span: Span): boolean =>
    !misread.some((period) => covers(period, span.from)) && !passesOverFiscalYears(span, query, asked);
  return { ...used, spans: spans.filter(isRead) };
}

/** Labels such as "10+ years" start as numbers do, and compare as text. Those that start with a year sort rightly all the same. */
function comparesText(field: Node<'column'>, { catalog }: Asked): boolean {
  if (sortOf(catalog, field) === 'text') return true;
  const column = storedColumn(catalog, field);
  const { textHolds, frequent = [] } = column.profile ?? {};
  if (column.type !== 'text' || textHolds || holdsDates(column)) return false;
  return frequent.some(({ value }) => !/^(\d{4}|[\d.]*$)/.test(String(value)));
}

/** The number of "in 2022" is a year, and no total or serial number. */
function isAmount({ from, to }: PeriodLink, query: Query, { links: { words }, catalog }: Asked): boolean {
  if (to > from + 1 || !/^(in|for|during)$/.test(words[from - 1]?.reads ?? '')) return false;
  const year = literal(Number(words[from]!.reads));
  return testsIn(query).some(({ of, values }) => {
    if (!values.some((value) => same(value, year))) return false;
    if (of.kind !== 'column') return is(of, 'count') || (is(of, 'aggregate') && of.fn === 'sum');
    const column = storedColumn(catalog, of);
    return isNumeric(column.type) && Number(column.profile?.max) > 2200 && !/year|yr/i.test(column.name);
  });
}

/** Where years and months have a column each, "May 2023" needs both, and "since May 2023" is no bound on either. */
function isHalfRead(period: PeriodLink, query: Query, { links, catalog }: Asked): boolean {
  if (collect(query, 'dates', 'relative').length > 0) return false;
  const tests = testsIn(query);
  const tested = tests.flatMap(({ of }) => (of.kind === 'column' ? [of] : []));
  const fixed = collect(query, 'compare', 'in').flatMap((test) => membership(test)?.of ?? []);
  const isAmong = (fields: readonly Expr[], { column }: StoredPart): boolean =>
    fields.some((field) => is(field, 'column') && field.column === column);
  const pairs = tested
    .flatMap((field) => storedParts(period, links, tableAt(catalog, field)))
    .filter((pair) => pair.some((part) => isAmong(tested, part)));
  const isSought = (part: StoredPart): boolean =>
    tests.some(
      ({ of, values }) =>
        isAmong([of], part) &&
        values.some((value) => part.values.some((each) => isAlike(value, literal(each)))),
    );
  return pairs.length > 0 && !pairs.some(([year, part]) => isAmong(fixed, year) && isSought(part));
}

/** "FY 2023" is no calendar year where a column holds the fiscal ones. */
function passesOverFiscalYears({ from }: Span, query: Query, { links, catalog }: Asked): boolean {
  if (!links.words[from]!.reads.startsWith('fy') || collect(query, 'dates').length === 0) return false;
  return links.names.some(({ table, column, ...span }) => {
    const stored = column && covers(span, from) && columnAt(catalog, { table, column });
    return stored && holdsYears(stored) && !collect(query, 'column').some((field) => field.column === column);
  });
}

/** The "false" of "paid is false", where the Query tests the flag that way. */
function flagWords(query: Query, { links: { words, names } }: Asked): Span[] {
  const denied = collect(query, 'not').flatMap(partsOf);
  return collect(query, 'yes').flatMap((flag) => {
    const said = denied.includes(flag) ? /^(false|no|n)$/ : /^(true|yes|y)$/;
    const { of } = flag;
    return names
      .filter(({ table, column }) => of.kind === 'column' && of.table === table && of.column === column)
      .flatMap(({ to }) => [to, to + 1])
      .filter((at) => said.test(words[at]?.reads ?? ''))
      .map((at) => ({ from: at, to: at + 1 }));
  });
}

/** In the tested column, or in one that a key pairs with it. */
function isStoredIn(link: ValueLink, of: Expr, { catalog }: Asked): boolean {
  if (of.kind !== 'column') return false;
  if (link.table === of.table && [link.column, link.also?.column].includes(of.column)) return true;
  return catalog.joins.some(({ from, to }) =>
    [link, of].every((end) =>
      [from, to].some((key) => key.table === end.table && key.columns[0] === end.column),
    ),
  );
}
