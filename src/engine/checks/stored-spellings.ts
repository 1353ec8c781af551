/** Holds a text from a plan against the values that a column stores. */
import { distance } from 'fastest-levenshtein';
import { fold } from '../text/spelling.ts';
import { call, column, compare, literal, select, table } from '../sql/plan/build.ts';
import { valuesIn } from './facts.ts';
import type { Stored, Subject } from './subject.ts';
import { remembered } from '../remembered.ts';
import { fileUnder } from '../link/spans.ts';
import { type Scalar } from '../sql/plan/schema.ts';

const MOST_SPELLINGS = 20;
const FEW_VALUES = 5_000;
const NEAREST_SHOWN = 3;
/** The share of its letters that may differ in a value that was likely meant. */
const CLOSE = 0.34;

const byFolded = remembered((values: readonly (readonly Scalar[])[]) => {
  const index = new Map<string, string[]>();
  for (const [value] of values) fileUnder(index, fold(String(value)), String(value));
  return index;
});

/** The stored values that equal `text` but for letter case, accents and padding. */
export async function spellingsOf(subject: Subject, stored: Stored, text: string): Promise<string[]> {
  // Listing a few categories is quicker than folding the case of every row, and serves later questions too.
  if (!subject.isLarge || (stored.column.profile?.distinct ?? Infinity) <= FEW_VALUES) {
    const { values, complete } = await valuesIn(subject, stored);
    if (complete) return byFolded(values).get(fold(text)) ?? [];
  }
  const value = column(stored.id.table, stored.id.column);
  const where = compare(call('lower', call('trim', value)), '=', call('lower', literal(text.trim())));
  const plan = select([value], {
    from: table(stored.id.table),
    where,
    distinct: true,
    limit: MOST_SPELLINGS,
  });
  return (await subject.probes.fact(plan, MOST_SPELLINGS)).rows.map(([spelling]) => String(spelling));
}

/** The stored values most like `text`, and whether the first is so like it that it was probably meant. */
export async function nearestValues(
  subject: Subject,
  stored: Stored,
  text: string,
): Promise<{ values: string[]; close: boolean }> {
  const wanted = fold(text);
  const gapTo = (folded: string): number => {
    const gap = distance(wanted, folded) / Math.max(wanted.length, folded.length, 1);
    const isPart =
      Math.min(wanted.length, folded.length) > 2 && (folded.includes(wanted) || wanted.includes(folded));
    return isPart ? gap * CLOSE : gap;
  };
  const ranked = [...byFolded((await valuesIn(subject, stored)).values)]
    .map(([folded, [value = '']]) => ({ value, gap: gapTo(folded) }))
    .sort((a, b) => a.gap - b.gap);
  const close = ranked.filter(({ gap }) => gap <= CLOSE);
  const nearest = (close.length > 0 ? close : ranked).slice(0, NEAREST_SHOWN);
  // Codes that differ in a digit are other codes, not slips.
  return { values: nearest.map(({ value }) => value), close: close.length > 0 && !/\d/.test(text) };
}
