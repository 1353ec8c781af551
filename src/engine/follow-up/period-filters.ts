/** Follow-ups that pick a time: "only 2024", "since March", "on Mondays". */
import { conditionOf } from '../edit/conditions.ts';
import { holdsDates } from '../catalog/contents.ts';
import type { PeriodLink, Span } from '../link/links.ts';
import { instantOf, periodFrom } from '../link/calendar.ts';
import { overlaps } from '../link/spans.ts';
import { and, call, compare, conjuncts, literal, or } from '../sql/plan/build.ts';
import { fail } from '../sql/plan/fault.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { collect, same } from '../sql/plan/walk.ts';
import type { Draft } from './draft.ts';
import { dateColumn, onePerRow, targetBefore } from './terms.ts';
import { existingTests, cueBefore, takeNegation, takeList } from './filters.ts';

function bounds(period: PeriodLink, isDate: boolean): [Expr, Expr] {
  const { start, end, unit, relative } = period;
  if (!isDate) {
    if (unit !== 'year' || !end.endsWith('-01-01')) fail('type', 'The last answer goes by whole years only.');
    return [literal(Number(start.slice(0, 4))), literal(Number(end.slice(0, 4)))];
  }
  const moment = (text: string, offset: number | undefined): Expr =>
    offset === undefined
      ? literal(text, text.length > 10 ? 'timestamp' : 'date')
      : { kind: 'relativeTime', unit, offset, start: relative?.start };
  return [moment(start, relative?.startOffset), moment(end, relative?.endOffset)];
}

export function filterByPeriod(draft: Draft): void {
  const periods = draft.free(draft.links.periods);
  const [first, second] = periods;
  if (!first) return;
  const edge = cueBefore(draft, first.from, 'above', 'below', 'between');
  const word = edge?.cue === 'between' ? '' : edge && draft.reads(edge);
  if (word && !/^(after|since|before|until|till|prior to|up to|over)$/.test(word)) return;
  if (word === 'over' && /^\d+$/.test(draft.reads(first))) return;
  if (second && overlaps(first, second))
    draft.doubts.push(`"${draft.typed(first)}" was read as ${first.start}.`);

  const named = targetBefore(
    draft,
    (edge ?? first).from,
    ({ stored }) => stored !== undefined && holdsDates(stored),
  );
  const { expr, stored } =
    named?.expr && named.stored
      ? { expr: onePerRow(draft, named).expr ?? named.expr, stored: named.stored }
      : dateColumn(draft, { orYears: true });
  const startOf = (period: PeriodLink): Expr => bounds(period, holdsDates(stored))[0];
  const endOf = (period: PeriodLink): Expr => bounds(period, holdsDates(stored))[1];
  const span = (from: PeriodLink, to: PeriodLink): Expr =>
    and(compare(expr, '>=', startOf(from)), compare(expr, '<', endOf(to)));
  draft.use(edge, named);
  const negated = takeNegation(draft, (named ?? edge ?? first).from);

  const gap = second && { from: first.to, to: second.from };
  const isRange = gap && (edge?.cue === 'between' || /^(to|through|until|-)$/.test(draft.reads(gap)));
  let condition: Expr;
  if (second && isRange) condition = span(first, second);
  else if (word === 'after' || word === 'since')
    condition = compare(expr, '>=', word === 'after' ? endOf(first) : startOf(first));
  else if (word && word !== 'over')
    condition = compare(expr, '<', /before|prior/.test(word) ? startOf(first) : endOf(first));
  else
    condition = or(
      span(first, first),
      ...takeList(draft, first, periods)
        .slice(1)
        .map((period) => span(period, period)),
    );
  draft.use(first, isRange ? { from: first.to, to: second.to } : undefined);

  const old = conjuncts(draft.select.where).filter(
    (other) => collect(other, 'column').every((own) => same(own, expr)) && other.kind !== 'exists',
  );
  if (negated) return draft.apply({ kind: 'filter', to: { kind: 'not', operand: condition } });
  const to = draft.says('adds') && old.length > 0 ? or(and(...old), condition) : condition;
  // Added before the old ones go, so that the date's table stays joined as it was.
  draft.apply({ kind: 'filter', to });
  for (const from of old.filter((other) => !conjuncts(to).some((own) => same(own, other))))
    draft.apply({ kind: 'filter', from });
}

/** "Only in March", "on Mondays". After "March 2024", "what about April?" keeps the year. */
export function filterByCycle(draft: Draft): void {
  const isStoredSo = (cycle: Span): boolean =>
    draft.links.values.some((value) => overlaps(value, cycle) && /month|day/i.test(value.column));
  const cycles = draft.free(draft.links.cycles).filter((cycle) => !isStoredSo(cycle));
  const [first] = cycles;
  if (!first) return;
  const { expr } = dateColumn(draft, { orYears: false });
  const list = takeList(
    draft,
    first,
    cycles.filter(({ part }) => part === first.part),
  );
  const negated = takeNegation(draft, first.from);
  const subject = call(first.part, expr);
  const olds = existingTests(draft).filter(({ within }) => within.length === 0);

  const [start, end] = ['>=', '<'].map((op) =>
    olds.find(({ test }) => test.op === op && same(test.subject, expr)),
  );
  const [from, to] = [start, end].map((old) =>
    old?.test.values[0]?.kind === 'literal' ? String(old.test.values[0].value) : undefined,
  );
  const wasOneMonth = from !== undefined && periodFrom(instantOf(from), 'month').end === to;
  if (start && end && wasOneMonth && first.part === 'month') {
    const year = periodFrom(instantOf(`${from.slice(0, 4)}-01-01`), 'year');
    draft.apply({
      kind: 'filter',
      from: start.condition,
      to: compare(expr, '>=', literal(year.start, 'date')),
    });
    draft.apply({ kind: 'filter', from: end.condition, to: compare(expr, '<', literal(year.end, 'date')) });
  }
  const old = olds.find(({ test }) => same(test.subject, subject) && test.op === '=' && !negated);
  const kept = draft.says('adds') ? (old?.test.values ?? []) : [];
  const values = [...kept, ...list.map(({ value }) => literal(value))];
  draft.apply({
    kind: 'filter',
    from: old?.condition,
    to: conditionOf({ subject, op: negated ? '<>' : '=', values }),
  });
}
