/** Follow-ups that pick stored values: "what about Canada?", "without refunds". */
import { conditionOf, testOf } from '../edit/conditions.ts';
import { byRows, byValue } from '../edit/groupings.ts';
import { storedColumn } from '../edit/sources.ts';
import type { ValueLink } from '../link/links.ts';
import { overlaps } from '../link/spans.ts';
import { and, column, conjuncts, literal } from '../sql/plan/build.ts';
import type { Expr, Scalar } from '../sql/plan/schema.ts';
import { same } from '../sql/plan/walk.ts';
import { isGrouped } from '../sql/plan/select-parts.ts';
import type { Draft } from './draft.ts';
import { likeliest, onePerRow, targetAt, type Target } from './terms.ts';
import { existingTests, isAbout, takeNegation, takeList, addFilter } from './filters.ts';

function valueTargets(draft: Draft, from: number): (Target & { link: ValueLink })[] {
  return draft
    .free(draft.links.values)
    .filter((link) => link.from === from && link.score > 0.5 && !draft.isIdle(link))
    .flatMap((link) => {
      const target = targetAt(draft, link);
      if (!target) return [];
      const isFiltered = existingTests(draft).some(({ test }) => isAbout(test, target.expr));
      const isLabelled = draft.links.names.some(
        (name) =>
          name.table === link.table && (name.column ?? link.column) === link.column && !overlaps(name, link),
      );
      return { ...target, link, rank: target.rank + (isFiltered ? 1 : 0) + (isLabelled ? 0.8 : 0) };
    });
}

export function filterByValues(draft: Draft): void {
  const changed: Expr[] = [];
  for (let at = 0; at < draft.links.words.length; at++) {
    const target = likeliest(draft, valueTargets(draft, at));
    if (!target?.expr) continue;
    const { link, place, expr } = target;
    const alike = draft
      .free(draft.links.values)
      .filter((other) => other.table === link.table && other.column === link.column);
    const list = takeList(draft, link, alike);
    draft.use(target);
    for (const part of list.filter(({ match, values }) => match === 'partial' && values.length > 1)) {
      draft.doubts.push(`"${draft.typed(part)}" is part of ${part.values.length} stored values.`);
    }
    const labels = draft
      .free(draft.links.names)
      .filter((name) => name.table === link.table && (name.column ?? link.column) === link.column);
    const start = Math.min(
      link.from,
      ...labels.filter((name) => draft.adjoins(name.to, link.from)).map((name) => name.from),
    );
    const negated = takeNegation(draft, link.from) || takeNegation(draft, start);
    draft.use(...labels.filter((name) => draft.adjoins(name.to, link.from) || name.from === list.at(-1)?.to));

    const compares = list.length > 1 && draft.find(['vs', 'versus']).length > 0 && isGrouped(draft.select);
    if (compares)
      draft.apply({
        kind: 'grouping',
        from: [],
        ...(link.also ? byRows(place) : byValue(onePerRow(draft, target).expr ?? expr)),
      });
    if (changed.some((other) => same(other, expr)))
      draft.doubts.push(`"${draft.typed(link)}" is a second condition on ${link.column}.`);
    changed.push(expr);
    if (!link.also)
      setValues(draft, target, { subject: expr, values: list.flatMap(({ values }) => values), negated });
    else if (list.length > 1 || negated || draft.says('adds'))
      addFilter(draft, target, fullNames(list, place.source, negated));
    else {
      for (const half of [link, link.also]) {
        setValues(draft, target, {
          subject: column(place.source, half.column),
          values: half.values,
          negated,
        });
      }
    }
  }
}

function among(subject: Expr, values: readonly Scalar[], negated = false): Expr {
  return conditionOf({
    subject,
    op: negated ? '<>' : '=',
    values: [...new Set(values)].map((value) => literal(value)),
  });
}

function fullNames(list: readonly ValueLink[], source: string, negated: boolean): Expr {
  const people = list.map(({ column: first, values, also }) =>
    and(among(column(source, first), values), also && among(column(source, also.column), also.values)),
  );
  const any: Expr = { kind: 'or', operands: people };
  return negated ? { kind: 'not', operand: any } : any;
}

interface Wanted {
  readonly subject: Expr;
  readonly values: readonly Scalar[];
  readonly negated: boolean;
}

function setValues(draft: Draft, target: Target, wanted: Wanted): void {
  const { subject, values, negated } = wanted;
  const tests = existingTests(draft).filter(({ test }) => test.op === '=' || test.op === '<>');
  const olds = tests.filter(({ test }) => isAbout(test, subject));
  const [old] = olds;
  if (!old) return addValues(draft, target, wanted);

  const had = olds.flatMap(({ test }) =>
    test.values.flatMap((value) => (value.kind === 'literal' ? [value.value] : [])),
  );
  const wasNegated = old.test.op === '<>';
  const others = had.filter((value) => !values.includes(value));
  let to: Expr | undefined = among(subject, values, negated);
  if (negated || draft.says('adds')) {
    if (negated === wasNegated) to = among(subject, [...had, ...values], negated);
    else if (others.length > 0) to = among(subject, others, wasNegated);
    else if (wasNegated) to = undefined;
  }
  if (olds.some(({ within }) => !same(within, old.within)))
    draft.doubts.push('The last answer tested that column in more than one place.');
  for (const { condition, within } of olds
    .slice(1)
    .filter((other) => !same(other.condition, old.condition))) {
    draft.applyWithin(within, { kind: 'filter', from: condition });
  }
  for (const { within } of olds.filter((other) => same(other.condition, old.condition))) {
    draft.applyWithin(within, { kind: 'filter', from: old.condition, to });
  }
}

function addValues(draft: Draft, target: Target, { subject, values, negated }: Wanted): void {
  // After a country, "what about Paris?" is another place, and not a second condition.
  const rivals = conjuncts(draft.select.where).filter((condition) => {
    const test = testOf(condition);
    return (
      test?.op === '=' &&
      test.subject.kind === 'column' &&
      storedColumn(test.subject, draft.select, draft.catalog)?.type === 'text'
    );
  });
  const [rival] = draft.says('swaps') && !negated && draft.applied.size === 0 ? rivals : [];
  if (target.toMany && negated) return addFilter(draft, target, among(subject, values), true);
  addFilter(draft, target, among(subject, values, negated));
  if (!rival) return;
  draft.apply({ kind: 'filter', from: rival });
  draft.doubts.push(
    `"${draft.typed(target)}" took the place of a filter on another column; say "only" to keep both.`,
  );
}
