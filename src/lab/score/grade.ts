/** Marks one answer right or wrong. No model has a say in it. */
import type { Answer } from '../../engine/answer.ts';
import type { Context } from '../../engine/context.ts';
import { bind } from '../../engine/sql/plan/bind.ts';
import type { Database, Rows } from '../../engine/ports.ts';
import { runGold, type BrokenGold, type Gold } from './gold.ts';
import { mistakeBetween, type Mistake } from './mistake.ts';
import { sameResult, type Scoring } from './same-result.ts';

export interface Expected {
  /** Null when the data cannot answer the question. */
  readonly sql: string | null;
  /** Other queries that are right too. */
  readonly alternatives?: readonly string[];
  readonly dialect?: Database['dialect'];
}

export interface Grade {
  /** Null when the gold does not run: the question then counts neither way. */
  readonly right: boolean | null;
  readonly mistake?: Mistake;
}

type Graded = Pick<Answer, 'status' | 'rows' | 'truncated' | 'plan' | 'reason'>;

/** The results that count as right: none for an unanswerable question. */
export async function goldsOf(
  { sql, alternatives = [], dialect }: Expected,
  context: Context,
): Promise<Gold[] | BrokenGold> {
  const golds: Gold[] = [];
  for (const each of sql === null ? [] : [sql, ...alternatives]) {
    const gold = await runGold(each, context, dialect);
    if (!gold.ok) return gold;
    golds.push(gold);
  }
  return golds;
}

export function matchesGold(rows: Rows['rows'], golds: readonly Gold[], scoring: Scoring): boolean {
  return golds.some((gold) => sameResult(gold.rows, rows, gold.sorted, scoring));
}

/** An uncertain answer is graded like a sure one; the summary tells them apart. */
export function grade(answer: Graded, golds: Gold[] | BrokenGold, context: Context, scoring: Scoring): Grade {
  const wrong = (kind: Mistake['kind'], detail: string): Grade => ({
    right: false,
    mistake: { kind, detail },
  });
  if (!Array.isArray(golds)) {
    return {
      right: null,
      mistake: { kind: 'other', detail: `The gold query does not run. ${golds.reason}` },
    };
  }
  const [gold] = golds;
  if (answer.status === 'refused')
    return gold ? wrong('false refusal', answer.reason ?? '') : { right: true };
  if (answer.status === 'error' || !answer.rows) return wrong('failed', answer.reason ?? '');
  if (!gold) return wrong('missed refusal', 'The data cannot answer this, so only a refusal is right.');
  if (answer.truncated) return wrong('other', 'It returns more rows than the row cap.');
  if (matchesGold(answer.rows, golds, scoring)) return { right: true };
  if (matchesGold(answer.rows, golds, { ...scoring, order: false })) {
    return wrong('order', 'The rows are right, in another order.');
  }
  const found = answer.plan && bind(answer.plan, context.dataset.catalog);
  return { right: false, mistake: mistakeBetween(gold.bound, found?.ok ? found.bound : undefined) };
}

/** Grades a line that `predict` wrote, by running its SQL. */
export async function gradePrediction(
  { status, sql }: { readonly status: Answer['status']; readonly sql?: string | null },
  expected: Expected,
  context: Context,
  scoring: Scoring,
): Promise<Grade> {
  const ran = sql && status !== 'refused' ? await runGold(sql, context) : undefined;
  const answer = ran?.ok
    ? { status, rows: ran.rows, plan: ran.bound?.plan ?? null, reason: null }
    : { status, rows: null, plan: null, reason: ran?.reason ?? null };
  return grade({ ...answer, truncated: false }, await goldsOf(expected, context), context, scoring);
}
