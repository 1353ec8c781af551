/** What a planner hands to the choosing step. */
import type { Clarification, Outcome } from '../answer.ts';

export interface Candidate {
  readonly outcome: Outcome;
  /** The calibrated chance that it is right, on this planner's evidence alone. */
  readonly confidence: number;
  /** Why it cannot be shown as sure, such as words of the question that it leaves out. */
  readonly doubts: readonly string[];
}

export interface Proposal {
  /** Best first, each with other rows than the ones before it. */
  readonly candidates: readonly Candidate[];
  /** Why the question should not be answered. `final` when no other planner could do better, as for a forecast. */
  readonly refusal?: { readonly reason: string; readonly final: boolean };
  /** What to ask back, if the first candidate is shown as uncertain. */
  readonly clarification?: Clarification;
  /** Whether the candidates change the last Query. */
  readonly followsUp?: boolean;
}
