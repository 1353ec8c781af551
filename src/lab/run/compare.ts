/** Two runs, question by question. */
import { inFull, type Question } from '../benchmark/question.ts';
import { pairedTest } from '../score/statistics.ts';
import type { Result, RunRecord } from './run.ts';
import { differences, editsBetween } from './stamp.ts';

export interface Change {
  readonly question: Question;
  readonly before: Result;
  readonly after: Result;
}

export interface Comparison {
  /** How many questions both runs scored against the same gold. */
  readonly shared: number;
  readonly fixed: readonly Change[];
  readonly broken: readonly Change[];
  readonly p: number;
  readonly verdict: 'better' | 'worse' | 'noise';
  /** What differed between the runs, in words. */
  readonly changed: readonly string[];
}

const SIGNIFICANCE = 0.05;

function scoredIn({ run, results }: RunRecord): Map<string, { question: Question; result: Result }> {
  return new Map(
    results.flatMap((result, at) => {
      const question = run.questions[at]!;
      const key = JSON.stringify([question.database, inFull(question), question.sql]);
      return result.right === null ? [] : [[key, { question, result }] as const];
    }),
  );
}

export function olderFirst(a: RunRecord, b: RunRecord): [RunRecord, RunRecord] {
  return a.run.startedAt <= b.run.startedAt ? [a, b] : [b, a];
}

export function compareRuns(earlier: RunRecord, later: RunRecord): Comparison {
  const old = scoredIn(earlier);
  const pairs = [...scoredIn(later)].flatMap(([key, { question, result: after }]) => {
    const before = old.get(key)?.result;
    return before ? { question, before, after } : [];
  });
  const fixed = pairs.filter(({ before, after }) => !before.right && after.right);
  const broken = pairs.filter(({ before, after }) => before.right && !after.right);
  const p = pairedTest(fixed.length, broken.length);
  const verdict = p >= SIGNIFICANCE ? 'noise' : fixed.length > broken.length ? 'better' : 'worse';
  return {
    shared: pairs.length,
    fixed,
    broken,
    p,
    verdict,
    changed: [
      ...differences(earlier.run.stamp, later.run.stamp),
      ...editsBetween(earlier.run.questions, later.run.questions),
    ],
  };
}

export function comparisonText({ shared, fixed, broken, p, verdict }: Comparison): string {
  const test = `McNemar's exact test, p ${p < 0.001 ? '< 0.001' : `= ${p.toFixed(3)}`}`;
  const meaning = verdict === 'noise' ? 'This could be noise' : `This is ${verdict}, beyond noise`;
  return `${fixed.length} fixed and ${broken.length} broken, of ${shared}. ${meaning} (${test}).`;
}
