/** What each planner said of a question, kept without its rows, so that a run can measure the model's reliability. */
import { z } from 'zod';
import type { Outcome } from '../../engine/answer.ts';
import { fitReliability, type Trial } from '../../engine/planners/choose/fit.ts';
import { isSameAnswer } from '../../engine/planners/choose/tally.ts';
import type { Reliability } from '../../engine/planners/llm/settings.ts';
import type { Testimony } from '../../engine/planners/llm/testimony.ts';
import type { Proposal } from '../../engine/planners/proposal.ts';

/** Outcomes that agree share a `camp`. */
export const hearingSchema = z.object({
  candidates: z.array(z.object({ camp: z.int(), confidence: z.number() })),
  refused: z.boolean(),
  witnesses: z.array(
    z.object({ camp: z.int(), mended: z.boolean(), faulty: z.boolean(), fuller: z.boolean().optional() }),
  ),
  judged: z.array(z.number()).readonly().optional(),
  rightCamps: z.array(z.int()),
});
type Hearing = z.infer<typeof hearingSchema>;

/** With fewer, the fit is little more than the prior. */
export const FEWEST_HEARINGS = 20;

export function hearingOf(
  builtin: Proposal,
  testimony: Testimony,
  isRight: (outcome: Outcome) => boolean,
): Hearing {
  const outcomes = [...builtin.candidates, ...testimony.witnesses].map(({ outcome }) => outcome);
  const campOf = (outcome: Outcome): number => outcomes.findIndex((other) => isSameAnswer(other, outcome));
  return {
    candidates: builtin.candidates.map(({ outcome, confidence }) => ({ camp: campOf(outcome), confidence })),
    refused: builtin.refusal !== undefined,
    witnesses: testimony.witnesses.map(({ outcome, mended, faulty, fuller }) => ({
      camp: campOf(outcome),
      mended,
      faulty,
      fuller,
    })),
    judged: testimony.judged,
    rightCamps: [...new Set(outcomes.filter(isRight).map(campOf))],
  };
}

/** The vote asks only whether two outcomes agree, which those with the same SQL do. */
function standIn(camp: number): Outcome {
  const sql = String(camp);
  const nothing = { params: [], columns: [], rows: [], truncated: false, findings: [] };
  return { reading: '', plan: { kind: 'select', outputs: [] }, sql, displaySql: sql, ...nothing };
}

function trialOf(
  { candidates, refused, witnesses, judged, rightCamps }: Hearing,
  reliability: Reliability,
): Trial {
  const outcomes = [...candidates, ...witnesses].map((_, camp) => standIn(camp));
  return {
    builtin: {
      candidates: candidates.map(({ camp, confidence }) => ({
        outcome: outcomes[camp]!,
        confidence,
        doubts: [],
      })),
      refusal: refused ? { reason: '', final: false } : undefined,
    },
    testimony: {
      witnesses: witnesses.map(({ camp, ...grade }) => ({
        ...grade,
        outcome: outcomes[camp]!,
        doubts: [],
      })),
      reliability,
      judged,
      findings: [],
    },
    right: new Set(rightCamps.map((camp) => outcomes[camp]!)),
  };
}

/** Nothing when the model was heard on too few questions. */
export function measuredReliability(
  results: readonly { readonly hearing?: Hearing }[],
  prior: Reliability,
): Reliability | undefined {
  const trials = results.flatMap(({ hearing }) => (hearing ? trialOf(hearing, prior) : []));
  return trials.length < FEWEST_HEARINGS ? undefined : fitReliability(trials);
}
