/** The one place that decides whether an answer is sure. */
import { withoutRows, type Answer, type Outcome } from './answer.ts';
import type { Context } from './context.ts';
import { isNotRun } from './not-run.ts';
import { QueryError } from './ports.ts';
import type { Failure } from './sql/plan/bound.ts';
import { explanation } from './sql/plan/fault.ts';

/** The confidence from which an answer with no doubts is shown as sure. */
export const SURE = 0.9;

/** SQL that no plan can say has neither a plan nor a reading. */
export type Ran = Omit<Outcome, 'plan' | 'reading'> & Pick<Answer, 'plan' | 'reading'>;

export interface Grounds {
  readonly source: Answer['source'];
  /** Typed SQL means what it says, whatever the checks would have asked in its place. Its file may be in doubt. */
  readonly isTyped?: boolean;
  /** The chance that the reading is what was meant. A person's own is. */
  readonly confidence?: number;
  /** What speaks against the reading, such as words of the question that it leaves unused. */
  readonly doubts?: readonly string[];
  /** What to say when only the confidence is too low. */
  readonly whyUnsure?: string;
  readonly alternatives?: readonly { readonly outcome: Outcome; readonly confidence?: number }[];
  readonly trace?: Answer['trace'];
}

export function answerOf(outcome: Ran, grounds: Grounds): Answer {
  const { source, confidence = 1, doubts = [], alternatives = [], trace = [] } = grounds;
  const findings = outcome.findings.filter(
    (finding) => finding.doubt && (!grounds.isTyped || isNotRun(finding) || finding.choices),
  );
  const reasons = new Set([...doubts, ...findings.map(({ message }) => message)]);
  if (reasons.size === 0 && confidence < SURE) reasons.add(grounds.whyUnsure ?? 'Check the reading.');
  return {
    ...outcome,
    // Empty rows would read as "there are none".
    rows: findings.some(isNotRun) ? null : outcome.rows,
    status: reasons.size === 0 ? 'answered' : 'uncertain',
    reason: [...reasons].join(' ') || null,
    confidence,
    source,
    alternatives: alternatives.map(({ outcome: { reading, query, proposed, plan }, confidence }) => ({
      reading,
      ...(query && { query }),
      plan: proposed ?? plan,
      ...(confidence !== undefined && { confidence }),
    })),
    trace,
  };
}

/** For a Query, a plan or SQL that a person or their agent gave. */
export function personsAnswer(
  ran: { readonly ok: true; readonly outcome: Ran } | Failure,
  { trace }: Context,
  isTyped = false,
): Answer {
  if (!ran.ok) return withoutRows('error', explanation(ran), trace.steps);
  return answerOf(ran.outcome, { source: 'person', isTyped, trace: trace.steps });
}

/** The part of the reason that is not about the data. */
export function doubtOfReading({ findings, reason }: Pick<Answer, 'findings' | 'reason'>): string {
  return findings.reduce((rest, { message }) => rest.replace(message, ''), reason ?? '').trim();
}

/** A saved answer that ran again. The doubts about its reading stand, and those about the data are found anew. */
export function statusAgain(
  saved: Pick<Answer, 'status' | 'reason' | 'findings' | 'confidence' | 'source'>,
  outcome: Outcome,
): Pick<Answer, 'status' | 'reason' | 'rows'> {
  const ofReading = doubtOfReading(saved);
  const { status, reason, rows } = answerOf(outcome, {
    source: saved.source,
    confidence: saved.status === 'answered' ? 1 : saved.confidence,
    doubts: ofReading ? [ofReading] : [],
  });
  return { status, reason, rows };
}

/** A cancel or a failure is an answer that says so. */
export async function orError(context: Context, work: () => Promise<Answer>): Promise<Answer> {
  try {
    return await work();
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const reason = error instanceof QueryError ? cause : `The question could not be answered: ${cause}`;
    return withoutRows(
      'error',
      context.signal?.aborted ? 'The question was cancelled.' : reason,
      context.trace.steps,
    );
  }
}
