/** Fits a question to the examples: the same words, with at most their values, numbers and periods changed. */
import type { Context } from '../../context.ts';
import type { VettedExample } from '../../knowledge/vetted.ts';
import { link } from '../../link/link.ts';
import type { Links, Span } from '../../link/links.ts';
import { overlaps, textOf } from '../../link/spans.ts';
import { readWords } from '../../link/words.ts';
import type { Expr, Query } from '../../query/query.ts';
import { literal } from '../../query/tree.ts';
import { bind } from '../../sql/plan/bind.ts';
import type { Plan } from '../../sql/plan/schema.ts';
import { collect, same } from '../../sql/plan/walk.ts';
import { carriedQuery, type Swap } from './carried-query.ts';
import { withClockEdges } from './clock-edges.ts';
import { constantsOf, limitsOf, withReplacements, type Constant, type Replacements } from './constants.ts';
import { fit, opening, withPeriodGap, wordParts, type Part } from './pattern.ts';
import { periodSlots } from './period-slots.ts';
import { cycleSlots, numberSlots, patternSlots, valueSlots, type Slot } from './slots.ts';
import { periodOf } from '../../link/readings.ts';

export interface ExampleMatch {
  readonly example: VettedExample;
  readonly plan: Plan;
  readonly query?: Query;
  readonly changes: readonly Change[];
}

interface Change {
  readonly was: string;
  readonly is: string;
}

interface Filling {
  readonly replacements: Replacements;
  readonly change?: Change;
  readonly swaps?: readonly Swap[];
}

interface Template {
  readonly plan: Plan;
  readonly parts: readonly Part<Filling>[];
}

/** The longest mention wins its words. Two mentions that claim one constant both stay as they are. */
function separate(slots: readonly Slot[]): Slot[] {
  const size = ({ span }: Slot): number => span.to - span.from;
  const kept: Slot[] = [];
  for (const slot of slots.toSorted((a, b) => size(b) - size(a))) {
    if (!kept.some(({ span }) => overlaps(span, slot.span))) kept.push(slot);
  }
  const isShared = (slot: Slot): boolean =>
    kept.some((other) => other !== slot && other.places.some((place) => slot.places.includes(place)));
  return kept.filter((slot) => !isShared(slot));
}

/** "The UK" as `IN ('UK', 'Ireland')`, or "their 20s" as `>= 20 AND < 30`, says more than its words, and would not follow them. */
function withoutTied(slots: readonly Slot[], constants: readonly Constant[]): Slot[] {
  const claimed = new Set(slots.flatMap(({ places }) => places));
  const loose = constants.filter(({ place, test }) => test && !claimed.has(place));
  const isTied = ({ test }: Constant): boolean =>
    loose.some((other) => same(other.test?.column ?? other.test?.subject, test?.column ?? test?.subject));
  return slots.filter(
    ({ places, isPeriod }) =>
      isPeriod || !constants.some((each) => places.includes(each.place) && isTied(each)),
  );
}

/** The constants of a Query that some words may stand for, kind by kind. */
function constantsAt(links: Links, span: Span): (Expr | undefined)[] {
  const isAt = ({ from, to }: Span): boolean => from === span.from && to === span.to;
  const period = links.periods.find(isAt);
  const value = links.values.find(isAt)?.values[0] ?? [...links.numbers, ...links.cycles].find(isAt)?.value;
  return [period && periodOf(period), value === undefined ? undefined : literal(value)];
}

function partFor({ span, gap, isPeriod }: Slot, links: Links): Part<Filling> {
  const readsOf = ({ words }: Links, { from, to }: Span): string =>
    words
      .slice(from, to)
      .map(({ reads }) => reads)
      .join(' ');
  const was = textOf(links.question, links.words, span);
  return {
    gap(asked, from) {
      const isSame = (to: number): boolean => readsOf(asked, { from, to }) === readsOf(links, span);
      const filled = gap(asked, from).map(({ to, filling: replacements }) => {
        const change = isSame(to)
          ? undefined
          : { was, is: textOf(asked.question, asked.words, { from, to }) };
        const now = constantsAt(asked, { from, to });
        const swaps = constantsAt(links, span).flatMap((old, at): Swap[] =>
          old && now[at] ? [[old, now[at]]] : [],
        );
        return { to, filling: { replacements, change, swaps } };
      });
      // The same words keep the plan as it is, except that "last month" moves with the clock.
      const to = from + span.to - span.from;
      return isSame(to) && !isPeriod ? [{ to, filling: { replacements: new Map() } }, ...filled] : filled;
    },
  };
}

async function templateOf(example: VettedExample, context: Context): Promise<Template | undefined> {
  const { catalog } = context.dataset;
  const now = example.now ?? context.now;
  const checked = bind(withClockEdges(example.plan), catalog);
  if (!checked.ok) return undefined;
  const { plan } = checked.bound;
  const links = await link(example.question, { ...context, now });
  const constants = constantsOf(checked.bound);
  const periods = periodSlots(links, constants, catalog, now);
  const isDate = ({ span }: Slot): boolean => links.periods.some((period) => overlaps(period, span));
  const found = separate([
    ...periods,
    ...valueSlots(links, constants),
    ...patternSlots(links, constants),
    ...cycleSlots(links, constants),
    // A year that is no period of the plan's is a plain number only if no other constant may follow from it.
    ...numberSlots(links, constants, limitsOf(plan)).filter(
      (slot) => !isDate(slot) || constants.length === slot.places.length,
    ),
  ]);
  const slots = withoutTied(found, constants);

  // "Last month" with its dates written in was right once, and would be wrong ever after.
  const isStuck = (period: Span): boolean => !slots.some(({ span }) => span === period);
  const movesWithClock = collect(plan, 'relativeTime', { nested: true }).length > 0;
  if (!movesWithClock && links.periods.some((period) => isStuck(period) && dependsOnClock(period, links)))
    return undefined;

  let parts: Part<Filling>[] = [];
  for (let at = opening(links); at < links.words.length;) {
    const slot = slots.find(({ span }) => span.from === at);
    if (slot?.isPeriod) parts = withPeriodGap(parts, partFor(slot, links));
    else parts.push(...(slot ? [partFor(slot, links)] : wordParts(links.words.slice(at, at + 1))));
    at = slot?.span.to ?? at + 1;
  }
  return { plan, parts };
}

function dependsOnClock(period: Span, { question, words }: Links): boolean {
  return !/\d{4}/.test(textOf(question, words, period));
}

const templates = new WeakMap<VettedExample, Template | undefined>();

/** Most examples are about something else, and need not be linked to tell. */
function isWorthTrying(example: VettedExample, asked: Links): boolean {
  const known = new Set(readWords(example.question).words.map(({ reads }) => reads));
  const mentions = [...asked.values, ...asked.periods, ...asked.cycles, ...asked.numbers, ...asked.texts];
  const strangers = asked.words.filter(
    ({ reads, role }, at) =>
      role !== 'stop' &&
      !known.has(reads) &&
      !mentions.some((span) => overlaps(span, { from: at, to: at + 1 })),
  );
  // One may be a typo that the linker mends.
  return strangers.length <= 1;
}

/** A column that was named after the old value, as `sales_2023` is, follows the new one. */
function renamed(plan: Plan, changes: readonly Change[]): Plan {
  if (plan.kind !== 'select') return plan;
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const outputs = plan.outputs.map((output) => {
    if (output.kind !== 'value' || output.name === undefined) return output;
    const before = `_${wordsOf(output.name).join('_')}_`;
    const after = changes.reduce(
      (name, { was, is }) => name.replace(`_${wordsOf(was).join('_')}_`, `_${wordsOf(is).join('_')}_`),
      before,
    );
    return after === before ? output : { ...output, name: after.slice(1, -1) };
  });
  return { ...plan, outputs };
}

/** The examples that the question is nearest to, newest first, each with another plan than those before it. */
export async function matchExamples(
  examples: readonly VettedExample[],
  asked: Links,
  context: Context,
): Promise<ExampleMatch[]> {
  const matches: ExampleMatch[] = [];
  for (const example of examples.toReversed().filter((each) => isWorthTrying(each, asked))) {
    const template = templates.get(example) ?? (await templateOf(example, context));
    if (example.now) templates.set(example, template);
    const fillings = template && fit(template.parts, asked);
    if (!fillings) continue;
    const changes = fillings.flatMap(({ change }) => change ?? []);
    const replacements = new Map(fillings.flatMap((filling) => [...filling.replacements]));
    const plan = renamed(withReplacements(template.plan, replacements), changes);
    const swaps = fillings.flatMap((filling) => filling.swaps ?? []);
    const query = example.query && carriedQuery(example.query, swaps, plan, context.dataset.catalog);
    matches.push({ example, changes, plan, query });
  }
  const fewest = Math.min(...matches.map(({ changes }) => changes.length));
  const nearest = matches.filter(({ changes }) => changes.length === fewest);
  return nearest.filter(({ plan }, at) => nearest.findIndex((other) => same(other.plan, plan)) === at);
}
