/** Takes a Query or a plan to its rows: lower, check, compile, run, verify, repair. */
import type { Outcome, PlanFinding } from './answer.ts';
import type { Context } from './context.ts';
import type { Links } from './link/links.ts';
import { notRun } from './not-run.ts';
import { bind } from './sql/plan/bind.ts';
import type { Failure } from './sql/plan/bound.ts';
import { readPlan } from './sql/plan/reading.ts';
import { capitalised } from './text/wording.ts';
import type { Plan } from './sql/plan/schema.ts';
import { completed } from './checks/complete-query.ts';
import { readingOf } from './query/describe/describe.ts';
import { lower } from './query/lower/lower.ts';
import type { Query } from './query/query.ts';
import { orFailure } from './sql/plan/fault.ts';
import { QueryError } from './ports.ts';
import { otherJoinsOf } from './checks/join-paths.ts';
import { withoutAddedPadding } from './checks/padded.ts';
import { Probes } from './checks/probes.ts';
import { cutShort } from './checks/row-cap.ts';
import { Subject } from './checks/subject.ts';
import { verify, type Verdict } from './checks/verify.ts';

export type Examined = { readonly ok: true; readonly outcome: Outcome } | Failure;

export interface ExamineOptions {
  /** Whether the plan stands for a question, and so may be changed to mean it better. `Context.fixes` must agree. */
  readonly repair: boolean;
  /** False for the many queries of a report: nobody sees their trace, and EXPLAIN plans each a second time. */
  readonly explains?: boolean;
  /** The question's links, which tell what "how many" counts. */
  readonly links?: Links;
  /** The SQL that a person typed for this plan. It runs as it is. */
  readonly typed?: string;
  /** The Query that the plan was lowered from. */
  readonly query?: Query;
}

async function outcomeOf(
  proposed: Subject,
  { subject, findings: found, repairs }: Verdict,
  query?: Query,
): Promise<Outcome> {
  const { warehouse } = subject.context.dataset.database;
  const { rows, truncated } = warehouse ? { rows: [], truncated: false } : await subject.result();
  const { sql, params, displaySql } = subject.statement;
  // With no rows, most checks cannot finish, and one finding says so for all.
  const findings = warehouse
    ? [notRun(warehouse), ...found.filter(({ kind }) => kind !== 'unchecked')]
    : found;
  const unreported = truncated && !findings.some(({ kind }) => kind === 'row-cap');
  const meant = query ? readingOf(query, proposed.catalog) : readPlan(proposed.bound);
  return {
    // A repaired plan can be hard to read, so the reading is of what was meant, and then of each repair.
    reading: [meant, ...repairs.map(capitalised)].join(' '),
    ...(query && { query }),
    plan: subject.bound.plan,
    ...(subject !== proposed && { proposed: proposed.bound.plan }),
    sql,
    params,
    displaySql,
    columns: subject.bound.outputs.map(({ name }) => name),
    rows,
    truncated,
    findings: unreported ? [...findings, cutShort(rows.length)] : findings,
  };
}

/** `findings` may hold the cause, as when a cross product runs out of time. */
function failure(error: unknown, findings: readonly PlanFinding[] = []): Failure {
  if (!(error instanceof QueryError) || error.kind === 'cancelled' || error.kind === 'not-read-only')
    throw error;
  const causes = findings.filter(({ kind, repaired }) => kind === 'cross-product' && !repaired);
  return { ok: false, errors: [error, ...causes].map(({ message }) => ({ kind: 'run', message })) };
}

/** Runs a plan as it is, with no checks against the data. A query that fails is a failure; a cancel throws. */
export async function execute(plan: Plan, context: Context, query?: Query): Promise<Examined> {
  const checked = bind(plan, context.dataset.catalog);
  if (!checked.ok) return checked;
  const subject = new Subject(checked.bound, { context, probes: new Probes(context) });
  try {
    return { ok: true, outcome: await outcomeOf(subject, { subject, findings: [], repairs: [] }, query) };
  } catch (error) {
    return failure(error);
  }
}

/** The engine sees the statement before any row is read, so one that it cannot run fails at once. */
async function explain({ context, statement }: Subject): Promise<void> {
  const { sql, params, reads } = statement;
  const done = context.trace.begin('explain');
  done({ input: sql, output: await context.dataset.database.explain({ sql, params, reads }) });
}

export async function examine(plan: Plan, context: Context, options: ExamineOptions): Promise<Examined> {
  const { trace } = context;
  const compiled = trace.begin('compile');
  const asked =
    options.links && options.repair && !context.fixes
      ? withoutAddedPadding(plan, options.links.question)
      : plan;
  const checked = bind(asked, context.dataset.catalog);
  if (!checked.ok) {
    compiled({ output: checked.errors });
    return checked;
  }
  const probes = new Probes(context);
  const { links, query, typed } = options;
  const bound = query
    ? { ...checked.bound, otherJoins: otherJoinsOf(query, context.dataset.catalog) }
    : checked.bound;
  const proposed = new Subject(bound, { context, probes, links, query }, typed);
  compiled({ output: proposed.statement.displaySql });

  let verdict: Verdict | undefined;
  try {
    if (options.explains ?? true) await explain(proposed);
    const verified = trace.begin('verify');
    verdict = await verify(proposed, options.repair);
    const outcome = await outcomeOf(proposed, verdict, options.query);
    const findings = outcome.findings.map(({ kind, message }) => ({ kind, message }));
    verified({
      input: outcome.displaySql,
      output: { rows: outcome.rows.length, probes: probes.sent, findings, repairs: verdict.repairs },
    });
    return { ok: true, outcome };
  } catch (error) {
    return failure(error, verdict?.findings);
  }
}

/** With `complete`, a planner's Query first gains what its question takes for granted. A person's runs as it is. */
export async function examineQuery(
  given: Query,
  context: Context,
  { complete, ...options }: Omit<ExamineOptions, 'query' | 'typed'> & { readonly complete?: boolean },
): Promise<Examined> {
  const { catalog } = context.dataset;
  const lowered = orFailure(() => {
    const query = complete && context.fixes ? completed(given, catalog, options.links?.question) : given;
    return { query, ...lower(query, catalog) };
  });
  return 'errors' in lowered ? lowered : examine(lowered.plan, context, { ...options, query: lowered.query });
}
