/** Bounds that do not say what the question says. */
import { holdsDates } from '../../catalog/contents.ts';
import type { Links, NumberLink, Span } from '../../link/links.ts';
import { numberFor, readingAt, type Asked } from '../../link/readings.ts';
import { overlaps } from '../../link/spans.ts';
import { storedColumn } from '../../query/fields.ts';
import { oneOf } from '../../query/normal.ts';
import { comparisons, type Expr, type Query } from '../../query/query.ts';
import { collect, is, literal } from '../../query/tree.ts';
import { same } from '../../sql/plan/walk.ts';
import { spoken } from '../../text/wording.ts';
import { onLabels } from '../network/decide/labels.ts';

/** "Older than" is not here, as its side depends on what is compared. */
const sides = {
  '>': /(^| )(over|above|exceeding|(more|greater) than|at least)$/,
  '<': /(^| )(under|below|(less|fewer) than|at most)$/,
};

function sideOf(number: NumberLink, { words }: Links): string | undefined {
  const before = words
    .slice(0, number.from)
    .map(({ reads }) => reads)
    .join(' ');
  return Object.entries(sides).find(([, form]) => form.test(before))?.[0];
}

/** The words of a bound, where the labels that are sought are just those that pass it. */
export function boundOfLabels(of: Expr, labels: readonly Expr[], asked: Asked): Span[] {
  const { links, catalog } = asked;
  return links.numbers.flatMap((number) => {
    const cues = links.cues.filter(
      ({ cue, from, to }) =>
        (cue === 'above' || cue === 'below') && to >= number.from - 1 && from <= number.to + 2,
    );
    const side = sideOf(number, links) ?? '';
    const passes = comparisons.some(
      (op) =>
        op !== '=' &&
        op.startsWith(side) &&
        [literal(number.value), ...readingAt(asked, number.from, of, 'number').values].some((right) =>
          same(onLabels({ kind: 'compare', op, left: of, right }, catalog), oneOf(of, labels)),
        ),
    );
    return passes
      ? [number, ...cues, ...links.values.filter((link) => overlaps(link, number) && cues.length > 0)]
      : [];
  });
}

/** The numbers that the question bounds from one side, and the Query only from the other. */
export function reversedBounds(query: Query, { links, catalog }: Asked): NumberLink[] {
  const isDenied = links.words.some(({ reads }) =>
    /^(no|not|n't|never|none|without|exclud\w+|except|remove|drop|ignor\w+|hide|out)$/.test(reads),
  );
  if (isDenied || collect(query, 'not').length > 0) return [];
  return links.numbers.filter((number) => {
    const side = sideOf(number, links);
    const bounds = collect(query, 'compare').filter(
      ({ left, op, right }) => op !== '=' && op !== '<>' && same(right, numberFor(number, left, catalog)),
    );
    return side !== undefined && bounds.length > 0 && !bounds.some(({ op }) => op.startsWith(side));
  });
}

/** "High" comes before "Low", and "10 years" before "2 years". Grades of one letter, and labels that start with a year, sort rightly. */
export function alphabeticalBounds(query: Query, { catalog }: Asked): string[] {
  return collect(query, 'compare', 'between').flatMap((test) => {
    if (test.kind === 'compare' && (test.op === '=' || test.op === '<>')) return [];
    const [of, bound] = test.kind === 'compare' ? [test.left, test.right] : [test.of, test.low];
    if (!is(of, 'column') || !is(bound, 'literal')) return [];
    const column = storedColumn(catalog, of);
    const isWords = /^(?!\d{4}).*\p{L}{3}/u.test(String(bound.value));
    return column.type === 'text' && !holdsDates(column) && isWords
      ? [`The ${spoken(column.name)} is text, and was compared in alphabetical order.`]
      : [];
  });
}
