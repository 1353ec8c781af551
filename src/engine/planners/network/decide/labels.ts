/** Labels such as "< 1 year", "25-34" and "10+" are in the order of their numbers, and not of their text. */
import type { Catalog } from '../../../catalog/catalog.ts';
import { storedColumn } from '../../../query/fields.ts';
import { oneOf } from '../../../query/normal.ts';
import type { Expr } from '../../../query/query.ts';
import { is, literal } from '../../../query/tree.ts';
import type { Scalar } from '../../../sql/plan/schema.ts';

const label =
  /^(<|under|less than|>|over|more than)? ?(\d+)(?: ?(?:-|–|to) ?(\d+)|(\+| or more| and over))?( [a-z]+)?$/i;
const holds: Readonly<Record<string, (value: number, bound: number) => boolean>> = {
  '<': (value, bound) => value < bound,
  '<=': (value, bound) => value <= bound,
  '>': (value, bound) => value > bound,
  '>=': (value, bound) => value >= bound,
};

/** The least and the most that a label stands for. */
function spanOf(value: Scalar): { ends: [number, number]; unit: string } | undefined {
  const [, before, first, last, orMore, unit = ''] = label.exec(String(value).trim()) ?? [];
  if (!first) return undefined;
  const at = Number(first);
  const ends: [number, number] = !before
    ? [at, orMore ? Infinity : Number(last ?? at)]
    : /^[<ul]/i.test(before)
      ? [0, at - 0.5]
      : [at + 0.5, Infinity];
  return { ends, unit: unit.replace(/s$/, '') };
}

/** The labels that pass an ordering, where each does so wholly or not at all. Any other test stays as it is. */
export function onLabels(test: Expr, catalog: Catalog): Expr {
  if (!is(test, 'compare') || !is(test.left, 'column') || !is(test.right, 'literal')) return test;
  const [passes, said] = [holds[test.op], spanOf(test.right.value)];
  const { type, profile } = storedColumn(catalog, test.left);
  if (!passes || !said || type !== 'text' || !profile || profile.frequent.length < profile.distinct)
    return test;
  const values = profile.frequent.map(({ value }) => value).filter((value) => /\d/.test(String(value)));
  const spans = values.map(spanOf);
  const arePlain = spans.every((span) => span && span.ends[0] === span.ends[1] && !span.unit);
  if (arePlain || new Set(spans.map((span) => span?.unit || undefined).filter(Boolean)).size > 1) return test;
  const bound = said.ends[test.op === '>' || test.op === '<=' ? 1 : 0];
  const verdicts = spans.map((span) => span?.ends.map((end) => passes(end, bound)));
  const kept = values.filter((_, at) => verdicts[at]?.[0]);
  const isClear = kept.length > 0 && verdicts.every((each) => each && each[0] === each[1]);
  return isClear ? oneOf(test.left, kept.map(literal)) : test;
}
