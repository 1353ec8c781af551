/** Mends a value that is spelt otherwise than stored, sought in the wrong column, made up, or left out. */
import type { ColumnId } from '../../../catalog/catalog.ts';
import { columnAt } from '../../../catalog/lookup.ts';
import type { ValueLink } from '../../../link/links.ts';
import { overlaps } from '../../../link/spans.ts';
import { valueWords, type ValueIndex } from '../../../link/value-index.ts';
import type { BoundPlan } from '../../../sql/plan/bound.ts';
import { and, column, compare, literal, or, select as selectOf, table } from '../../../sql/plan/build.ts';
import { sourceName } from '../../../sql/plan/names.ts';
import type { ColumnExpr, Expr, Plan, Scalar, Select } from '../../../sql/plan/schema.ts';
import { sourcesOf } from '../../../sql/plan/select-parts.ts';
import { same } from '../../../sql/plan/walk.ts';
import { literalsOf } from '../audit.ts';
import { hasCue, isInQuestion, mentionsIn, standsFor, type Mention } from '../mentions.ts';
import { MOST_CATEGORIES } from '../schema-text.ts';
import { isKeyColumn, mapSelects, type Workshop } from './workshop.ts';

/** `operand = value`, or `operand <> value`. */
interface Test {
  readonly operand: ColumnExpr;
  readonly origin: ColumnId;
  readonly value: Scalar;
  readonly negated: boolean;
}

export function mendValues(bound: BoundPlan, index: ValueIndex, workshop: Workshop): Plan {
  const { catalog, links, note } = workshop;
  const mentions = mentionsIn(links);
  const unused = unusedMentions(bound.plan, mentions);

  /** The same condition when it is sound, and nothing when it is to be dropped. */
  function mendTest(condition: Expr, test: Test, select: Select): Expr | undefined {
    const { origin, value, operand } = test;
    const { type, profile } = columnAt(catalog, origin) ?? {};
    const isText = type === 'text' && !profile?.textHolds;
    const isKey = isKeyColumn(origin, workshop);
    const isAsked = isInQuestion(value, links);
    const isWord = typeof value === 'string' && /\p{L}/u.test(value);
    if (!isText && !isWord && (isAsked || !isKey)) return condition;

    const spellings = index
      .exactly(valueWords(String(value)))
      .flatMap((stored) => (isSameColumn(stored.column, origin) ? stored.spellings : []));
    // A category's code, such as 'F', may stand for a word of the question that no link found.
    const mayBeCode =
      (profile?.distinct ?? Infinity) <= MOST_CATEGORIES && !isKey && String(value).length <= 3;
    if (spellings.length > 0 && (isAsked || mayBeCode)) {
      if (spellings.some((spelling) => spelling.trim() === value)) return condition;
      note(`Spelt ${value} as it is stored.`);
      return isAmong(operand, spellings, test.negated);
    }

    const mention = isAsked
      ? mentions.find((each) => standsFor(value, each))
      : takeNearest(unused, origin, workshop);
    const place = mention && bestPlace(mention, origin, select, workshop);
    if (place) {
      note(`Looked for "${mention.text}" in ${place.table}.${place.column}.`);
      return conditionFor(place, test, select, workshop);
    }
    if (isAsked || (!isText && !isKey) || value === '' || isIncomplete(origin, index)) return condition;
    note(`Dropped the condition on ${origin.column}: the question does not say ${value}.`);
    return undefined;
  }

  /** A search for a whole stored value, in a column that holds no trace of it. */
  function mendSearch(condition: Expr & { kind: 'like' }, select: Select): Expr {
    const { operand, pattern, negated = false } = condition;
    const origin = operand.kind === 'column' && bound.originOf(operand);
    if (!origin || pattern.kind !== 'literal' || hasCue(links, 'pattern') || isIncomplete(origin, index))
      return condition;
    const mention = mentions.find((each) => each.required && standsFor(pattern.value, each));
    const [word = ''] = valueWords(String(pattern.value));
    const place = mention && bestPlace(mention, origin, select, workshop);
    if (!place || index.holding(word).some((stored) => isSameColumn(stored.column, origin))) return condition;
    note(`Looked for "${mention.text}" in ${place.table}.${place.column}.`);
    return conditionFor(place, { operand, origin, value: pattern.value, negated }, select, workshop);
  }

  function mend(condition: Expr, select: Select): Expr | undefined {
    if (condition.kind === 'and' || condition.kind === 'or') {
      const parts = condition.operands.flatMap((part) => mend(part, select) ?? []);
      const distinct = parts.filter((part, at) => parts.findIndex((other) => same(other, part)) === at);
      return condition.kind === 'and' ? and(...distinct) : or(...distinct);
    }
    if (condition.kind === 'like') return mendSearch(condition, select);
    if (
      condition.kind === 'compare' &&
      condition.left.kind === 'literal' &&
      condition.right.kind === 'literal'
    ) {
      note('Dropped a comparison of two constants.');
      return undefined;
    }
    const tests = testsIn(condition, bound);
    if (tests.length === 0) return condition;
    const mended = tests.map((test) => mendTest(condition, test, select));
    if (mended.every((part) => part === condition)) return condition;
    const parts = tests.map((test, at) =>
      mended[at] === condition ? isAmong(test.operand, [test.value], test.negated) : mended[at],
    );
    return tests[0]?.negated ? and(...parts) : or(...parts);
  }

  return mapSelects(bound.plan, (select) =>
    select.where ? { ...select, where: mend(select.where, select) } : select,
  );
}

/** Adds the condition for a name that the question spells out and the plan forgot. */
export function addLeftOutValues({ plan }: BoundPlan, workshop: Workshop): Plan {
  const { links, note } = workshop;
  if (plan.kind !== 'select' || hasCue(links, 'negation', 'either', 'both', 'pattern', 'share', 'derivation'))
    return plan;
  let { where } = plan;
  for (const mention of unusedMentions(plan, mentionsIn(links))) {
    const place = bestPlace(mention, undefined, plan, workshop);
    if (!place || !links.texts.some((text) => overlaps(text, mention))) continue;
    note(`Added the condition for "${mention.text}".`);
    where = and(where, conditionFor(place, undefined, plan, workshop));
  }
  return { ...plan, where };
}

function unusedMentions(plan: Plan, mentions: readonly Mention[]): Mention[] {
  const literals = literalsOf(plan);
  return mentions.filter(
    (mention) => mention.required && !literals.some((value) => standsFor(value, mention)),
  );
}

function testsIn(condition: Expr, bound: BoundPlan): Test[] {
  const isEquality = condition.kind === 'compare' && (condition.op === '=' || condition.op === '<>');
  const [operand, values, negated] = isEquality
    ? [condition.left, [condition.right], condition.op === '<>']
    : condition.kind === 'in'
      ? [condition.operand, condition.values, Boolean(condition.negated)]
      : [condition, [], false];
  const origin = operand.kind === 'column' && bound.originOf(operand);
  if (!origin || !values.every((value) => value.kind === 'literal')) return [];
  return values.map(({ value }) => ({ operand, origin, value, negated }));
}

function isSameColumn(a: ColumnId, b: ColumnId): boolean {
  return a.table === b.table && a.column === b.column;
}

/** A value that the index lacks may still be stored, when the index holds only part of a column. */
function isIncomplete(origin: ColumnId, index: ValueIndex): boolean {
  return index.columns.some((each) => isSameColumn(each, origin) && !each.complete);
}

/** How near a value's column is to the column in which the model sought it: 3 is the same, 0 unrelated. */
function nearness(place: ValueLink, origin: ColumnId | undefined, workshop: Workshop): number {
  if (!origin) return 0;
  if (place.table === origin.table) return place.column === origin.column ? 3 : 1;
  return keyTo(place.table, origin, workshop) ? 2 : 0;
}

function keyTo(target: string, origin: ColumnId, { catalog }: Workshop): string | undefined {
  const edge = catalog.joins.find(
    ({ from, to }) =>
      from.table === origin.table && from.columns.join() === origin.column && to.table === target,
  );
  return edge?.to.columns[0];
}

/** A made-up code, such as 'LHR' for "London", stands for the unused value that lies nearest to its column. */
function takeNearest(unused: Mention[], origin: ColumnId, workshop: Workshop): Mention | undefined {
  const near = unused.map(({ places }) =>
    Math.max(...places.map((place) => nearness(place, origin, workshop))),
  );
  return unused.splice(Math.max(0, near.indexOf(Math.max(...near))), 1)[0];
}

function bestPlace(
  mention: Mention,
  origin: ColumnId | undefined,
  select: Select,
  workshop: Workshop,
): ValueLink | undefined {
  const merit = (place: ValueLink): number =>
    place.score + 0.025 * nearness(place, origin, workshop) + (labelOf(place.table, select) ? 0.01 : 0);
  return mention.places.toSorted((a, b) => merit(b) - merit(a))[0];
}

function labelOf(name: string, select: Select): string | undefined {
  const source = sourcesOf(select).find((each) => each.kind === 'table' && each.table === name);
  return source && sourceName(source);
}

function conditionFor(place: ValueLink, test: Test | undefined, select: Select, workshop: Workshop): Expr {
  const matches = (source: string | undefined, negated: boolean): Expr => {
    const first = isAmong(column(source, place.column), place.values, negated);
    const second = place.also && isAmong(column(source, place.also.column), place.also.values, negated);
    return negated ? or(first, second) : and(first, second);
  };
  const negated = test?.negated ?? false;
  if (test?.origin.table === place.table) return matches(test.operand.source, negated);

  // The column that the model chose tells which of several keys to that table is meant.
  const key = test && keyTo(place.table, test.origin, workshop);
  if (!test || !key) return matches(labelOf(place.table, select) ?? place.table, negated);
  const query = selectOf([column(place.table, key)], {
    from: table(place.table),
    where: matches(place.table, false),
  });
  return { kind: 'inQuery', operand: test.operand, query, negated };
}

/** Padding is left to the checks, which report it. */
function isAmong(operand: Expr, values: readonly Scalar[], negated: boolean): Expr {
  const distinct = new Set(values.map((value) => (typeof value === 'string' ? value.trim() : value)));
  const [only, ...more] = [...distinct].map((value) => literal(value));
  if (only && more.length === 0) return compare(operand, negated ? '<>' : '=', only);
  return { kind: 'in', operand, values: [...(only ? [only] : []), ...more], negated };
}
