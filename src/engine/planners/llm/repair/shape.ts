/** Mends the shape of a plan where the question's cues leave one way to do it. */
import type { BoundPlan } from '../../../sql/plan/bound.ts';
import { and, conjuncts, or } from '../../../sql/plan/build.ts';
import type { Expr, Plan, Select } from '../../../sql/plan/schema.ts';
import { collect, same } from '../../../sql/plan/walk.ts';
import { asksFor, hasCue } from '../mentions.ts';
import { hasAggregate } from './aggregates.ts';
import { outputsOf, type Workshop } from './workshop.ts';

export function mendShape({ plan }: BoundPlan, workshop: Workshop): Plan {
  if (plan.kind !== 'select') return plan;
  const steps = [withLimit, withoutUnaskedFigure, withDistinct];
  return withoutContradiction(
    steps.reduce((select, step) => step(select, workshop), plan),
    workshop,
  );
}

/** "The oldest" is one row, where the model sorted them all. */
function withLimit(select: Select, { links, note }: Workshop): Select {
  const picksExtreme = collect(select, 'aggregate', { nested: true }).some(
    ({ fn }) => fn === 'max' || fn === 'min',
  );
  if (!select.orderBy || select.limit !== undefined || picksExtreme) return select;
  if (
    !asksFor(links, 'maximum', 'minimum') ||
    hasCue(links, 'order') ||
    /\b(each|per|every|all)\b/i.test(links.question)
  )
    return select;
  const rank = links.cues.find(({ cue }) => cue === 'rank' || cue === 'maximum' || cue === 'minimum');
  const count = links.numbers.find((number) => number.from === rank?.to || number.to === rank?.from);
  if (!count && links.numbers.length > 0) return select;
  note('Kept only the first rows.');
  return { ...select, limit: count?.value ?? 1 };
}

/** "Which has the most?" asks for a name, and not for the count that it was ranked or filtered by. */
function withoutUnaskedFigure(select: Select, { links, note }: Workshop): Select {
  const deciding = [
    ...(select.limit === 1 ? (select.orderBy ?? []).map(({ expr }) => expr) : []),
    ...(select.having ? [select.having] : []),
  ];
  const figures = deciding.flatMap((expr) => collect(expr, 'aggregate')).filter(({ fn }) => fn === 'count');
  const isQualifier = (at: number): boolean =>
    links.cues.some(({ cue, to }) => to === at && ['maximum', 'minimum', 'above', 'below'].includes(cue));
  if (links.cues.some(({ cue, from }) => (cue === 'count' || cue === 'sum') && !isQualifier(from)))
    return select;
  const outputs = select.outputs.filter(
    (item) => item.kind !== 'value' || !figures.some((figure) => same(figure, item.expr)),
  );
  if (!select.groupBy || outputs.length === 0 || outputs.length === select.outputs.length) return select;
  note('Left out a count that was not asked for.');
  return { ...select, outputs };
}

function withDistinct(select: Select, { links, note }: Workshop): Select {
  const [only, ...others] = outputsOf(select);
  if (!asksFor(links, 'distinct') || select.distinct || select.groupBy || !only) return select;
  if (![only, ...others].some(hasAggregate)) {
    note('Removed repeated rows.');
    return { ...select, distinct: true };
  }
  if (
    others.length > 0 ||
    only.kind !== 'aggregate' ||
    only.fn !== 'count' ||
    only.distinct ||
    only.args.length === 0
  )
    return select;
  note('Counted different values.');
  return { ...select, outputs: [{ kind: 'value', expr: { ...only, distinct: true } }] };
}

/** No row has `x = 1 AND x = 2`. With "or" in the question it means either, and otherwise that both occur. */
function withoutContradiction(select: Select, { links, note }: Workshop): Plan {
  const parts = conjuncts(select.where);
  const subject = (part: Expr): Expr | undefined =>
    part.kind === 'compare' && part.op === '=' && part.right.kind === 'literal' ? part.left : undefined;
  const rivalsOf = (part: Expr): Expr[] =>
    parts.filter((other) => subject(part) && same(subject(other), subject(part)));
  const [first, second, ...more] = parts.map(rivalsOf).find((rivals) => rivals.length > 1) ?? [];
  if (!first || !second || more.length > 0) return select;
  const rest = parts.filter((part) => part !== first && part !== second);
  note('Took apart two conditions that no row can meet at once.');

  const isPlainList = !outputsOf(select).some(hasAggregate) && !select.orderBy && select.limit === undefined;
  // Rows of another table can each meet one of the conditions for the same answer.
  const sourcesIn = (expr: Expr): unknown[] => collect(expr, 'column').map(({ source }) => source);
  const isElsewhere = !outputsOf(select).flatMap(sourcesIn).includes(sourcesIn(first)[0]);
  if (hasCue(links, 'either') || !(hasCue(links, 'both') || isElsewhere) || !isPlainList)
    return { ...select, where: and(...rest, or(first, second)) };
  const side = (part: Expr): Select => ({ ...select, where: and(...rest, part) });
  return { kind: 'set', op: 'intersect', left: side(first), right: side(second) };
}
