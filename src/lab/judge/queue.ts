/** The mismatches of a run that a person may rule on, and how often the judge agreed with them. */
import type { Result } from '../run/run.ts';
import { wilson, type Share } from '../score/statistics.ts';

/** Their places in `results`. First those that the judge doubts, then wrong answers that were shown as sure. */
export function reviewQueue(results: readonly Result[]): number[] {
  const urgency = ({ judgement, status }: Result): number =>
    2 * Number(judgement !== undefined && judgement.verdict !== 'wrong') + Number(status === 'answered');
  return [...results.keys()]
    .filter((at) => results[at]!.right === false)
    .sort((a, b) => urgency(results[b]!) - urgency(results[a]!));
}

/** Selection-biased: it counts only mismatches, and of those only the ones that a person chose to rule on. */
export function judgeAgreement(results: readonly Result[]): Share {
  const both = results.filter(({ judgement, override }) => judgement && override);
  const agreed = both.filter(
    ({ judgement, override }) => (judgement?.verdict === 'wrong') === (override === 'wrong'),
  );
  return wilson(agreed.length, both.length);
}
