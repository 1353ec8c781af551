/** What a planner hands to the choosing step. */
import type { Clarification, Outcome } from '../answer.ts';

/** How well a plan fits its question, whoever proposed it. */
export interface Assessment {
  /** How many runs of the question's words it makes no use of. */
  readonly unused: number;
  /** The words that match nothing in the data: those that it leaves out, and those that it took for something. */
  readonly unknown: readonly string[];
  /** All that speaks against it, in units of one unused word. */
  readonly misfit: number;
  readonly doubts: readonly string[];
}

export interface Candidate {
  readonly outcome: Outcome;
  /** The calibrated chance that it is right, on this planner's evidence alone. */
  readonly confidence: number;
  /** Why it cannot be shown as sure, such as words of the question that it leaves out. */
  readonly doubts: readonly string[];
  /** Set once a model is to be heard, whose plans are compared with it. */
  readonly assessment?: Assessment;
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
