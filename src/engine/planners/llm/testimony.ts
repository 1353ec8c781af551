/** What a model hands to the choosing step. */
import type { Clarification, Outcome } from '../../answer.ts';
import type { Finding } from '../../ports.ts';
import type { Reliability } from './settings.ts';

/** One of the model's proposals, checked, compiled afresh, run and held against the question. */
export interface Witness {
  readonly outcome: Outcome;
  /** Whether it needed repair, or came from a later turn. */
  readonly mended: boolean;
  /** Whether it fits the question worse than the built-in planner's best. */
  readonly faulty: boolean;
  /** Whether it uses every word, where the built-in planner's best leaves some out. */
  readonly fuller?: boolean;
  readonly doubts: readonly string[];
  /** Offers to keep the meaning of a word, from which this plan came. */
  readonly offer?: Clarification;
}

export interface Testimony {
  readonly witnesses: readonly Witness[];
  readonly reliability: Reliability;
  /** The model's probability for each of the built-in planner's first candidates, if it was asked to judge. */
  readonly judged?: readonly number[];
  /** Why the model holds that the data cannot answer. */
  readonly declined?: string;
  /** Why the model stopped working. The witnesses before that still count. */
  readonly failure?: string;
  /** What the reader should know of how it was asked, such as that it saw only part of the schema. */
  readonly findings: readonly Finding[];
}
