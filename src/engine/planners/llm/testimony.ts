/** What a model hands to the choosing step. */
import type { Outcome } from '../../answer.ts';
import type { Finding } from '../../ports.ts';
import type { Reliability } from './settings.ts';

/** One of the model's proposals, lifted, checked, compiled afresh and run. */
export interface Witness {
  readonly outcome: Outcome;
  /** Whether it needed repair, or came from a turn after a failed one. */
  readonly mended: boolean;
  /** What the audit still holds against it. */
  readonly objections: readonly string[];
}

export interface Testimony {
  readonly witnesses: readonly Witness[];
  readonly reliability: Reliability;
  /** If false, a result that only the model has is offered as another reading, and leads only when there is no other. */
  readonly overrule?: boolean;
  /** The model's probability for each of the built-in planner's first candidates, if it was asked to judge. */
  readonly judged?: readonly number[];
  /** Why the data cannot answer: the model's own word, or what its plans kept asking for. */
  readonly declined?: string;
  /** Why the model stopped working. The witnesses before that still count. */
  readonly failure?: string;
  /** What the reader should know of how it was asked, such as that it saw only part of the schema. */
  readonly findings: readonly Finding[];
}
