/** The figures of a set of graded answers. */
import type { Answer } from '../../engine/answer.ts';
import type { Grade } from './grade.ts';
import type { Mistake } from './mistake.ts';
import { wilson, type Share } from './statistics.ts';

export interface Scored extends Grade, Pick<Answer, 'status' | 'confidence'> {
  readonly ms?: number;
  readonly tokens?: number;
  /** A person's verdict on a mismatch. */
  readonly override?: 'right' | 'wrong';
}

/** If only answers of at least this confidence were shown: the share of questions covered, and of those wrong. */
export interface RiskPoint {
  readonly confidence: number;
  readonly coverage: number;
  readonly risk: number;
}

export interface Summary {
  readonly right: Share;
  /** Those shown as sure. */
  readonly answered: Share;
  readonly rightAmongAnswered: Share;
  readonly refused: Share;
  /** Among the refusals, those of questions that the data cannot answer. */
  readonly rightAmongRefused: Share;
  /** With a person's overrides; absent when there are none. It never replaces `right`. */
  readonly overridden?: Share;
  /** Questions left out because their gold query does not run. */
  readonly unscored: number;
  /** Commonest first. */
  readonly mistakes: readonly { readonly kind: Mistake['kind']; readonly count: number }[];
  readonly risk: readonly RiskPoint[];
  readonly ms: number;
  readonly medianMs: number;
  readonly tokens: number;
}

export function summarise(all: readonly Scored[]): Summary {
  const scored = all.filter(({ right }) => right !== null);
  const rightIn = (some: readonly Scored[]): Share =>
    wilson(some.filter(({ right }) => right).length, some.length);
  const answered = scored.filter(({ status }) => status === 'answered');
  const refused = scored.filter(({ status }) => status === 'refused');
  const right = rightIn(scored);
  const overrides = scored.filter((each) => !each.right && each.override === 'right').length;
  const times = all.map(({ ms = 0 }) => ms).sort((a, b) => a - b);
  return {
    right,
    answered: wilson(answered.length, scored.length),
    rightAmongAnswered: rightIn(answered),
    refused: wilson(refused.length, scored.length),
    rightAmongRefused: rightIn(refused),
    overridden: overrides > 0 ? wilson(right.count + overrides, scored.length) : undefined,
    unscored: all.length - scored.length,
    mistakes: countMistakes(scored),
    risk: riskCoverage(scored),
    ms: times.reduce((sum, ms) => sum + ms, 0),
    medianMs: times[times.length >> 1] ?? 0,
    tokens: all.reduce((sum, { tokens = 0 }) => sum + tokens, 0),
  };
}

function countMistakes(scored: readonly Scored[]): Summary['mistakes'] {
  const counts = new Map<Mistake['kind'], number>();
  for (const { mistake } of scored)
    if (mistake) counts.set(mistake.kind, (counts.get(mistake.kind) ?? 0) + 1);
  return [...counts].map(([kind, count]) => ({ kind, count })).sort((a, b) => b.count - a.count);
}

/** Answers of equal confidence make one point, as no threshold could part them. */
function riskCoverage(scored: readonly Scored[]): RiskPoint[] {
  const shown = scored
    .filter(({ status }) => status === 'answered' || status === 'uncertain')
    .sort((a, b) => b.confidence - a.confidence);
  let wrong = 0;
  return shown.flatMap(({ confidence, right }, at) => {
    if (!right) wrong++;
    if (shown[at + 1]?.confidence === confidence) return [];
    return { confidence, coverage: (at + 1) / scored.length, risk: wrong / (at + 1) };
  });
}
