/** Says which condition left no rows. A text that is not stored at all is reported by spelling.ts. */
import { aggregate, and, conjuncts, select } from '../sql/plan/build.ts';
import type { Expr, Plan } from '../sql/plan/schema.ts';
import { isGrouped } from '../sql/plan/select-parts.ts';
import { collect } from '../sql/plan/walk.ts';
import { figure, nameOf, rowCount, shown, type Fault } from './check.ts';
import { countWhere } from './facts.ts';
import { type Scope } from './scopes.ts';
import { nearestValues } from './stored-spellings.ts';
import type { Subject } from './subject.ts';
import { sourcesIn } from '../sql/plan/columns.ts';
import { list } from '../text/wording.ts';

/** What the column in a condition does hold. */
function holdings(subject: Subject, condition: Expr): string {
  const stored = collect(condition, 'column').flatMap((each) => subject.stored(each) ?? []);
  const [{ id, column } = {}] = stored;
  const profile = column?.profile;
  if (!id || !profile || profile.min === null || stored.some((each) => each.column !== column)) return '';
  if (condition.kind === 'isNull' || collect(condition, 'select').length > 0) return '';
  const where = profile.sampled ? `In a sample, ${nameOf(id)}` : nameOf(id);
  if (column.type !== 'text' || profile.textHolds)
    return ` ${where} runs from ${shown(profile.min)} to ${shown(profile.max)}.`;
  return ` ${where} holds values such as ${list(profile.frequent.slice(0, 3).map(({ value }) => shown(value)))}.`;
}

/** The stored values nearest to the words of a pattern that matches none. */
async function nearPattern(subject: Subject, condition: Expr): Promise<string | undefined> {
  if (condition.kind !== 'like' || condition.negated || condition.pattern.kind !== 'literal')
    return undefined;
  const stored = subject.stored(condition.operand);
  const text = String(condition.pattern.value).replaceAll('%', ' ').trim();
  if (stored?.column.type !== 'text' || stored.column.profile?.textHolds || !text) return undefined;
  const { values } = await nearestValues(subject, stored, text);
  return values.length > 0 ? ` Nearest stored: ${values.map(shown).join(', ')}.` : undefined;
}

/** Why a subquery or a named query has no rows; nothing if it has some. */
async function causeWithin(subject: Subject, query: Plan | undefined): Promise<string | undefined> {
  const scope = subject.scopes.find(({ select: each }) => each === query);
  return scope?.select.from && !scope.isCorrelated && !(await hasRows(subject, scope))
    ? causeIn(subject, scope)
    : undefined;
}

async function hasRows({ probes }: Subject, scope: Scope): Promise<boolean> {
  return (await probes.run(scope.alone({ ...scope.select, limit: 1 }))).rows.length > 0;
}

/** A condition that no joined row meets may still hold for rows that the join drops. */
async function whyHopeless(subject: Subject, scope: Scope, condition: Expr, all: number): Promise<string> {
  const needsRows = condition.kind === 'compare' || (condition.kind === 'inQuery' && !condition.negated);
  const deeper = needsRows && (await causeWithin(subject, collect(condition, 'select')[0]));
  if (deeper) return deeper;
  const words = subject.words(condition);
  const [alias = '', ...more] = sourcesIn(condition);
  const own = scope.members.size > 1 && more.length === 0 ? scope.members.get(alias) : undefined;
  const probe = own && select([aggregate('count')], { from: own.source, where: condition });
  const [unjoined = 0] = probe ? await subject.probes.counts(scope.alone(probe)) : [];
  if (unjoined === 0) {
    const hint = (await nearPattern(subject, condition)) ?? holdings(subject, condition);
    return `None of the ${rowCount(all)} meets "${words}".${hint}`;
  }
  const others = [...scope.members.keys()]
    .filter((other) => other !== alias)
    .map((other) => scope.nameOf(other));
  return `"${words}" holds for ${rowCount(unjoined)} of ${scope.nameOf(alias)}, with no match in ${list(others)}.`;
}

/** One scan counts the rows that pass each condition alone, and each with those before it. */
async function causeIn(subject: Subject, scope: Scope): Promise<string | undefined> {
  const { from, joins, where, having } = scope.select;
  const conditions = conjuncts(where);
  const counts = conditions.flatMap((condition, index) => [
    countWhere(condition),
    countWhere(and(...conditions.slice(0, index + 1))),
  ]);
  const [all = 0, ...passed] = await subject.probes.counts(
    scope.alone(select([aggregate('count'), ...counts], { from, joins })),
  );
  const tables = [...scope.members.keys()].map((alias) => scope.nameOf(alias));
  if (all === 0) {
    for (const { query } of scope.members.values()) {
      const deeper = await causeWithin(subject, query);
      if (deeper) return deeper;
    }
    return tables.length > 1 ? `No rows of ${list(tables)} join.` : `${tables[0]} has no rows.`;
  }

  const alone = (index: number): number => passed[2 * index] ?? 0;
  const together = (index: number): number => passed[2 * index + 1] ?? all;
  const hopeless = conditions.find((_, index) => alone(index) === 0);
  if (hopeless) return whyHopeless(subject, scope, hopeless, all);
  const at = conditions.findIndex((_, index) => together(index) === 0);
  const last = conditions[at];
  if (last) {
    const earlier = list(conditions.slice(0, at).map((condition) => `"${subject.words(condition)}"`));
    return `"${subject.words(last)}" holds for ${rowCount(alone(at))}, but for none of the ${figure(together(at - 1))} where ${earlier}.`;
  }
  return (
    having &&
    `${rowCount(together(conditions.length - 1))} pass the filter, but no group meets "${subject.words(having)}".`
  );
}

export async function* empty(subject: Subject): AsyncIterable<Fault> {
  const { rows } = await subject.result();
  const [top] = subject.scopes;
  const isTotal = top?.path.length === 0 && isGrouped(top.select) && !top.select.groupBy?.length;
  const summedNothing = isTotal && rows[0]?.every((cell) => cell === null || cell === 0);
  if ((rows.length > 0 && !summedNothing) || subject.bound.plan.limit === 0) return;

  // The parts of a set operation, or else the outermost select.
  const parts = subject.scopes.filter(
    ({ path, select: part }) => part.from && path.every((field) => field === 'left' || field === 'right'),
  );
  for (const scope of parts) {
    const isSideWithRows = scope.path.length > 0 && (await hasRows(subject, scope));
    const message = !isSideWithRows && (await causeIn(subject, scope));
    if (message) return yield { kind: 'empty', message };
  }
  const { plan } = subject.bound;
  if (plan.kind === 'set') {
    const why =
      plan.op === 'intersect' ? 'no row is in both' : 'every row of the first is also in the second';
    yield { kind: 'empty', message: `Both parts have rows, but ${why}.` };
  } else if (rows.length === 0 && plan.offset) {
    yield { kind: 'empty', message: `There are no rows past the first ${figure(plan.offset)}.` };
  }
}
