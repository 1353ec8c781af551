/** What a question gives back. Plain values, so that it crosses workers, prints as JSON and can be stored. */
import { z } from 'zod';
import type { Plan, Scalar } from './sql/plan/schema.ts';
import type { Field, Query } from './query/query.ts';
import type { Cell, Finding } from './ports.ts';
import type { TraceStep } from './trace.ts';

export interface PlanFinding extends Finding {
  /** Whether the plan that ran already holds the fix. */
  readonly repaired?: boolean;
  /** Whether it leaves the answer in doubt, so that it cannot be shown as sure. */
  readonly doubt?: boolean;
  /** The offered fix, when it was not applied. */
  readonly fix?: { readonly label: string; readonly plan: Plan };
}

/** A plan that was checked, run and verified. */
export interface Outcome {
  readonly reading: string;
  /** What it means: the thing to edit or follow up. Absent for SQL that no Query can say. */
  readonly query?: Query;
  readonly plan: Plan;
  /** The plan before its repairs, when it had any. */
  readonly proposed?: Plan;
  readonly sql: string;
  readonly params: readonly Scalar[];
  /** `sql` with the values written in; it runs as it is. */
  readonly displaySql: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
  readonly truncated: boolean;
  readonly findings: readonly PlanFinding[];
}

export interface Alternative {
  readonly reading: string;
  readonly query?: Query;
  readonly plan: Plan;
  readonly confidence?: number;
}

/** One short question back to the person, whose choice settles the reading. */
export interface Clarification {
  readonly question: string;
  readonly options: readonly {
    readonly label: string;
    readonly query: Query;
    /** What the choice teaches: that `words` mean `field`, so that it is asked once. With `sql`, that is a new measure. */
    readonly teaches?: { readonly words: string; readonly field: Field; readonly sql?: string };
  }[];
}

export const chartKinds = ['line', 'bar', 'stacked', 'pie', 'histogram', 'scatter'] as const;

/** How a person wants the rows shown. */
export const chartRequestSchema = z.object({
  kind: z.enum([...chartKinds, 'any', 'table', 'pivot']),
  /** The table or column whose values are the parts of a stacked bar. */
  by: z.object({ table: z.string(), column: z.string().optional() }).optional(),
  /** Whether it was asked of an earlier answer, so that it gives way unremarked where it no longer fits. */
  isCarried: z.boolean().optional(),
});
export type ChartRequest = Readonly<z.infer<typeof chartRequestSchema>>;

type Nullable<T> = { readonly [Key in keyof T]: T[Key] | null };

/** The parts of an outcome are null when nothing ran. */
export interface Answer
  extends
    Nullable<Omit<Outcome, 'findings' | 'truncated' | 'proposed' | 'query'>>,
    Pick<Outcome, 'proposed' | 'query'> {
  readonly status: 'answered' | 'uncertain' | 'refused' | 'error';
  readonly confidence: number;
  /** Who proposed the plan. */
  readonly source: 'trusted' | 'builtin' | 'model' | 'both' | 'person' | null;
  readonly truncated: boolean;
  readonly findings: readonly PlanFinding[];
  readonly alternatives: readonly Alternative[];
  readonly clarification?: Clarification;
  /** Whether the question was read as a change to the one before. */
  readonly followsUp?: boolean;
  readonly chart?: ChartRequest;
  /** Whether the question asked why the figure changed, so that the change is shown split. */
  readonly asksWhy?: boolean;
  /** Why it refused, failed or is unsure. */
  readonly reason: string | null;
  readonly trace: readonly TraceStep[];
}

/** What a follow-up changes. */
export interface Last {
  readonly query: Query;
  readonly sure: boolean;
  readonly chart?: ChartRequest;
}

/** For a follow-up or an edit, which keeps the chart of the answer before. */
export function withChartOf(before: Pick<Answer, 'chart'> | undefined, answer: Answer): Answer {
  return before?.chart ? { ...answer, chart: { ...before.chart, isCarried: true } } : answer;
}

/** An answer for which nothing ran leaves the conversation where it was. */
export function lastAfter(
  { query, plan, status, chart }: Pick<Answer, 'query' | 'plan' | 'status' | 'chart'>,
  before?: Last,
): Last | undefined {
  return query ? { query, sure: status === 'answered', ...(chart && { chart }) } : plan ? undefined : before;
}

/** An answer for which nothing ran. */
export function withoutRows(
  status: 'refused' | 'error',
  reason: string,
  trace: readonly TraceStep[],
): Answer {
  return {
    status,
    confidence: 0,
    source: null,
    reading: null,
    plan: null,
    sql: null,
    params: null,
    displaySql: null,
    columns: null,
    rows: null,
    truncated: false,
    findings: [],
    alternatives: [],
    reason,
    trace,
  };
}
