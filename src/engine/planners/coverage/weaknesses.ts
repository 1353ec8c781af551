/** Signs that a Query misreads a question, even where it uses every word. */
import type { Column } from '../../catalog/catalog.ts';
import { holdsYears } from '../../catalog/contents.ts';
import { columnAt } from '../../catalog/lookup.ts';
import { isQuantity, roleOf } from '../../catalog/roles.ts';
import { isList } from '../../link/as-meant.ts';
import type { NameLink, Span, ValueLink } from '../../link/links.ts';
import type { Asked } from '../../link/readings.ts';
import { covers, overlaps, quote, textOf } from '../../link/spans.ts';
import { scaleOf, unitNamed, unitOfColumn } from '../../link/units.ts';
import { mostCategories, valueWords } from '../../link/value-index.ts';
import { storedColumn, tableAt } from '../../query/fields.ts';
import type { Node, Query } from '../../query/query.ts';
import { collect, is, partsOf, type Part } from '../../query/tree.ts';
import { isNumeric } from '../../sql/plan/types.ts';
import { same } from '../../sql/plan/walk.ts';
import { nameWords } from '../../text/name-words.ts';
import { spoken } from '../../text/wording.ts';
import { alphabeticalBounds, reversedBounds } from './bounds.ts';
import type { UsedNames } from './used-names.ts';
import type { UsedValues } from './used-values.ts';

/** Whole numbers that run past this may be prices. */
const mostInCount = 20;
/** A bound that is this many times under every value is in another unit. */
const farBelow = 100;
/** Columns whose ranges differ by less than this share of their width measure the same kind of thing. */
const nearRange = 0.25;
/** The share of its years for which each thing has a row, in a table of yearly figures. */
const nearlyFull = 0.8;

export function weaknessesOf(query: Query, names: UsedNames, values: UsedValues, asked: Asked): string[] {
  return [
    ...scraps(names, values, asked),
    ...otherUnits(query, asked),
    ...mixedScales(query),
    ...fiscalYears(query, values, asked),
    ...oddBounds(query, names, asked),
    ...alphabeticalBounds(query, asked),
    ...reversedBounds(query, asked).map(
      (number) => `This reading takes the other side of ${quote(asked.links, number)}.`,
    ),
    ...oddProducts(query, asked),
    ...notTheSame(query, asked),
    ...twins(query, names, asked),
    ...wholeLists(query, asked),
    ...addedYears(query, asked),
    ...fragment(asked),
  ];
}

/** Each makes another thing of the word after it. */
const qualifiers =
  /^(no|non|not|un|ex|former|pre|post|semi|partly|partially|new|(north|south|east|west)(ern)?)$/;

/** Values that were found by a part, where the rest may matter. */
function scraps(names: UsedNames, { stored, spans }: UsedValues, asked: Asked): string[] {
  const { catalog, links } = asked;
  const isSpare = (at: number): boolean =>
    links.words[at]?.role === 'content' && ![...names.links, ...spans].some((span) => covers(span, at));
  function isScrap(link: ValueLink): boolean {
    const said = valueWords(textOf(links.question, links.words, link));
    const whole = valueWords(String(link.values[0]));
    if (qualifiers.test(whole[whole.indexOf(said[0]!) - 1] ?? '')) return true;
    if (link.score >= 0.6) return false;
    const isFew = (columnAt(catalog, link)?.profile?.distinct ?? Infinity) <= mostCategories;
    const isRivalled = links.values.some(
      (other) => other !== link && overlaps(other, link) && other.match === 'partial',
    );
    return isRivalled || isSpare(link.from - 1) || !(isFew || said.length * 2 > whole.length);
  }
  return stored
    .filter((link) => link.match === 'partial' && link.values.length === 1 && isScrap(link))
    .map(
      (link) =>
        `${quote(asked.links, link)} is only part of “${String(link.values[0])}”, which it was taken for.`,
    );
}

/** "In tonnes", of a figure that is kept in kilograms. */
function otherUnits(query: Query, { links: { words } }: Asked): string[] {
  if (collect(query, 'arithmetic', 'duration').length > 0) return [];
  const figures = [
    ...collect(query, 'aggregate').map(({ of }) => of),
    ...partsOf(query).flatMap((part) => (part.kind === 'show' ? part.values : [])),
  ].filter((figure) => is(figure, 'column'));
  return words.flatMap(({ reads }, at) => {
    const wanted = /^(in|many)$/.test(words[at - 1]?.reads ?? '') && unitNamed(reads);
    if (!wanted) return [];
    const kept = figures.flatMap(({ column }) => unitOfColumn(column, wanted.name) ?? []);
    return kept[0] && !kept.includes(wanted)
      ? [`The figure is by the ${kept[0].name}, and not the ${wanted.name}.`]
      : [];
  });
}

/** Sums and ratios of a figure in thousands and one in ones. A figure for each head or item keeps its scale, and is fair. */
function mixedScales(query: Query): string[] {
  return collect(query, 'arithmetic').flatMap(({ op, left, right }) => {
    const [first, second] = [left, right].map((side) => collect(side, 'column')[0]?.column);
    if (op === '*' || !first || !second || scaleOf(first) === scaleOf(second)) return [];
    const isPerItem = op === '/' && scaleOf(second) === 1;
    return isPerItem ? [] : [`The ${spoken(first)} and the ${spoken(second)} are on different scales.`];
  });
}

const money = /^(price|cost|value|fee|fare|revenue|sales|profit)$/;

/** Takings are a price times a quantity: two sums of money make none, and nor do two counts. */
function oddProducts(query: Query, { catalog, links }: Asked): string[] {
  if (!links.words.some(({ reads }) => /^(revenue|sales|turnover|takings)$/.test(reads))) return [];
  return collect(query, 'arithmetic').flatMap(({ op, left, right }) => {
    if (op !== '*' || !is(left, 'column') || !is(right, 'column')) return [];
    const sides = [left, right].map((side) => storedColumn(catalog, side));
    const areMoney = sides.every(({ name }) => money.test(nameWords(name).at(-1) ?? ''));
    const areCounts = sides.every(
      ({ type, profile }) => type === 'integer' && Number(profile?.max) <= mostInCount,
    );
    const isPriced = sides.some(({ name }) =>
      nameWords(name).some((word) => money.test(word) || word === 'rate'),
    );
    return areMoney || (areCounts && !isPriced)
      ? [`The ${spoken(left.column)} times the ${spoken(right.column)} is no price times a quantity.`]
      : [];
  });
}

/** "The same month in 2021" keeps the month. */
function notTheSame(query: Query, asked: Asked): string[] {
  const { links, last } = asked;
  const reads = (some: Query, name: NameLink): boolean =>
    collect(some, 'column').some((field) => isFor(name, field));
  return links.names
    .filter((name) => links.words[name.from - 1]?.reads === 'same' && name.match === 'exact')
    .filter((name) => last && reads(last, name) && !reads(query, name))
    .map((name) => `This reading does not keep the same ${quote(asked.links, name)}.`);
}

/** A column of fiscal years takes one as it is. */
function fiscalYears(query: Query, { spans }: UsedValues, asked: Asked): string[] {
  const { periods, words, names } = asked.links;
  const isStored = (period: Span): boolean =>
    collect(query, 'dates').length === 0 &&
    collect(query, 'column').some((field) =>
      names.some((name) => isFor(name, field) && overlaps(name, period)),
    );
  return periods
    .filter(
      (period) => spans.includes(period) && words[period.from]!.reads.startsWith('fy') && !isStored(period),
    )
    .map((period) => `${quote(asked.links, period)} was read as a calendar year.`);
}

function isFor(name: NameLink, { table, column }: Node<'column'>): boolean {
  return name.table === table && name.column === column;
}

function oddBounds(query: Query, { unmentioned }: UsedNames, { catalog }: Asked): string[] {
  return collect(query, 'compare').flatMap(({ left, op, right }) => {
    if (!is(left, 'column') || !is(right, 'literal')) return [];
    const column = storedColumn(catalog, left);
    if (!isNumeric(column.type)) return [];
    const [bound, least] = [Number(right.value), Number(column.profile?.min ?? NaN)];
    const name = spoken(column.name);
    if (Number.isNaN(bound))
      return column.profile?.strays?.includes(String(right.value))
        ? []
        : [`The ${name} holds numbers, and “${String(right.value)}” is none.`];
    if (op === '=' || op === '<>') return [];
    const isGuessed = unmentioned.some((field) => same(field, left));
    if (isGuessed && roleOf(tableAt(catalog, left), column, catalog) === 'identifier')
      return [`The ${name} is an identifier, and the question does not name it.`];
    const isUnderAll = bound > 0 && bound * (isGuessed ? 1 : farBelow) < least;
    return isUnderAll ? [`Every ${name} is over ${bound}, so another column or unit may be meant.`] : [];
  });
}

/** As `inbound_delay` and `outbound_delay` are. */
function areTwins(a: Column, b: Column): boolean {
  const [first, second] = [nameWords(a.name), nameWords(b.name)];
  const [least, most] = [Number(a.profile?.min), Number(a.profile?.max)];
  const gaps = [Number(b.profile?.min) - least, Number(b.profile?.max) - most];
  return (
    first.length === second.length &&
    first.filter((word, at) => word !== second[at]).length === 1 &&
    gaps.every((gap) => Math.abs(gap) <= nearRange * (most - least))
  );
}

/** A figure that no word tells from its twin. */
function twins(query: Query, { links: used }: UsedNames, asked: Asked): string[] {
  const { catalog, links, last } = asked;
  const fields = collect(query, 'column');
  const read = [...fields, ...(last ? collect(last, 'column') : [])];
  return fields.flatMap((field) => {
    const [table, column] = [tableAt(catalog, field), storedColumn(catalog, field)];
    const own = used.filter((name) => isFor(name, field));
    if (own.length === 0 || !isQuantity(table, column, catalog)) return [];
    if (read.slice(fields.length).some((other) => same(other, field))) return [];
    const twin = table.columns.find((other) => {
      const rival = { ...field, column: other.name };
      const isAsGood = (name: NameLink): boolean =>
        links.names.some((each) => isFor(each, rival) && overlaps(each, name) && each.score >= name.score);
      return !read.some((each) => same(each, rival)) && own.every(isAsGood) && areTwins(column, other);
    });
    return twin ? [`${quote(asked.links, own[0]!)} could as well be the ${spoken(twin.name)}.`] : [];
  });
}

/** Where a cell lists several values, a group is a whole list, and "red and blue" may ask for either or for both. */
function wholeLists(query: Query, { catalog, links: { words }, last }: Asked): string[] {
  const lists = (values: readonly Part[]): string[] =>
    values.flatMap((value) => (is(value, 'column') && isList(value, catalog) ? spoken(value.column) : []));
  const says = (word: string): boolean => words.some(({ reads }) => reads === word);
  const grouped = partsOf(query).flatMap((part) => {
    if (part.kind === 'summarise') return part.by;
    return part.kind === 'aggregate' && part.fn === 'distinct' ? part.of : [];
  });
  const sought = says('and') && !says('both') ? collect(query, 'in').map(({ of }) => of) : [];
  // "Without blue" after "red" leaves the red ones, which the same words would not need to where a cell has one value.
  const kept = [
    ...collect(query, 'like').map(({ text }) => text),
    ...collect(query, 'literal').map(({ value }) => value),
  ];
  const denies = collect(query, 'not').length > 0 || collect(query, 'compare').some(({ op }) => op === '<>');
  const dropped = (last && denies ? collect(last, 'like') : []).filter(({ text }) => !kept.includes(text));
  return [
    ...lists(dropped.map(({ of }) => of)).map((name) => `This drops the earlier condition on the ${name}.`),
    ...lists(grouped).map(
      (name) => `A cell of ${name} may list several values, and each combination counts as one.`,
    ),
    ...lists(sought).map(
      (name) => `This takes the rows whose ${name} lists any of these. Say “both” for those with all.`,
    ),
  ];
}

/** A table with a row for each thing in each year restates its figures yearly, so their sum is meant only where it is asked for. */
function addedYears(query: Query, { catalog, links, last }: Asked): string[] {
  if (
    last ||
    links.words.some(({ reads }) =>
      /^(total|sum|cumulative|overall|ever|altogether|all|combined)$/.test(reads),
    )
  )
    return [];
  const fields = collect(query, 'column');
  return collect(query, 'aggregate').flatMap(({ fn, of }) => {
    if (fn !== 'sum' || !is(of, 'column')) return [];
    const table = tableAt(catalog, of);
    const year = table.columns.find((column) => holdsYears(column) && column.profile!.distinct > 2);
    if (!year || fields.some((field) => holdsYears(storedColumn(catalog, field)))) return [];
    const isYearly = table.columns.some((column) => {
      const filled = Number(table.rowCount) / (year.profile!.distinct * Number(column.profile?.distinct));
      return column !== year && !isQuantity(table, column, catalog) && filled > nearlyFull && filled <= 1;
    });
    return isYearly ? [`This adds up the ${spoken(of.column)} of all years. Name a year to have one.`] : [];
  });
}

/** "Only the red ones" and "by town" say how to change a question, and are none. */
function fragment({ links: { words, cues }, last }: Asked): string[] {
  const said = words.map(({ reads }) => reads).filter((reads) => /[\p{L}\p{N}]/u.test(reads));
  const asksFigure = cues.some(({ cue }) => ['count', 'sum', 'average', 'maximum', 'minimum'].includes(cue));
  const opens = /^(and |now )?(only|just|by|excluding|exclude|without|since|after|before|until) /.test(
    said.join(' '),
  );
  return !last && opens && said.length <= 4 && !asksFigure
    ? ['This is worded as a follow-up, and was read on its own.']
    : [];
}
