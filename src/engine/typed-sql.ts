/** SQL that a person typed keeps its exact meaning: their own text runs, and its plan only serves the checks. */
import { withoutRows, type Answer } from './answer.ts';
import type { Context } from './context.ts';
import { examine } from './examine.ts';
import { limits } from './limits.ts';
import { bind } from './sql/plan/bind.ts';
import type { Failure, PlanError } from './sql/plan/bound.ts';
import { collect } from './sql/plan/walk.ts';
import { QueryError } from './ports.ts';
import { compile } from './sql/compile.ts';
import { isJson, liftJson } from './sql/lift-json.ts';
import { lift } from './sql/lift.ts';
import { personsAnswer } from './status.ts';
import { doubtsInText } from './checks/guessed-reading.ts';
import { cutShort } from './checks/row-cap.ts';
import { explanation } from './sql/plan/fault.ts';

const answerTo = (ran: Parameters<typeof personsAnswer>[0], context: Context): Answer =>
  personsAnswer(ran, context, true);

/** The engine knew the name, so only a plan lacks it. A column may still be a misspelling that SQLite took as text. */
function whyUnchecked({ kind, name, message }: PlanError): string {
  return name && (kind === 'table' || kind === 'function') ? `A plan cannot use "${name}".` : message;
}

async function runUnchecked(sql: string, failure: Failure, context: Context): Promise<Answer> {
  const { errors } = failure;
  const { dataset, now, rowCap, deadlineMs, signal, trace } = context;
  const done = trace.begin('run');
  try {
    const rows = await dataset.database.query({ sql, params: [], now }, { rowCap, deadlineMs, signal });
    done({ input: sql, output: { rows: rows.rows.length } });
    const message = `This ran read-only, but was not checked against the data. ${errors.map(whyUnchecked).join(' ')}`;
    const findings = [
      { kind: 'unchecked', message },
      ...doubtsInText(sql, context),
      ...(rows.truncated ? [cutShort(rows.rows.length)] : []),
    ];
    const outcome = { ...rows, reading: null, plan: null, sql, params: [], displaySql: sql, findings };
    return answerTo({ ok: true, outcome }, context);
  } catch (error) {
    if (!(error instanceof QueryError) || error.kind !== 'failed') throw error;
    // The binder names the nearest valid name and the parser the place, which the engine does not.
    const saysMore = errors.some(({ kind, name }) =>
      kind === 'syntax'
        ? /^incomplete input|syntax error$/.test(error.message)
        : name && error.message.includes(name),
    );
    if (!saysMore) throw error;
    return answerTo(failure, context);
  }
}

async function run(text: string, context: Context): Promise<Answer> {
  const { dataset, trace } = context;
  const { catalog, database } = dataset;
  const done = trace.begin('lift');
  const json = isJson(text);
  const lifted = await (json
    ? liftJson(text, catalog)
    : lift(text, catalog, database.warehouse ?? database.dialect));
  const checked = lifted.ok ? bind(lifted.plan, catalog) : lifted;
  done({ input: text, output: checked.ok ? checked.bound.plan : checked.errors });

  if (!checked.ok) {
    const refused = json || checked.errors.some(({ kind }) => kind === 'not-a-query');
    if (refused) return withoutRows('refused', explanation(checked), trace.steps);
    return runUnchecked(text, checked, context);
  }
  const { plan } = lifted.ok ? lifted : checked.bound;
  // A plan lets such a column stand, as SQLite does. It must not run in place of SQL that DuckDB refuses.
  const [arbitrary] =
    json || database.dialect === 'sqlite' ? [] : compile(checked.bound, 'duckdb', context).arbitrary;
  if (arbitrary)
    return withoutRows('error', `"${arbitrary}" must be in GROUP BY, or inside an aggregate.`, trace.steps);
  // Only the compiled plan can read "now" as the reference time.
  if (json || collect(plan, 'relativeTime', { nested: true }).length > 0)
    return answerTo(await examine(plan, context, { repair: false }), context);
  const typed = await examine(plan, context, { repair: false, typed: text });
  if (typed.ok || trace.steps.some(({ step }) => step === 'explain')) return answerTo(typed, context);

  if (explanation(typed).includes('GROUP BY')) return answerTo(typed, context);

  // Text that this engine rejects, such as another dialect's function, may still have a plan that runs.
  const compiled = await examine(plan, context, { repair: false });
  if (!compiled.ok) return answerTo(typed, context);
  const [cause] = explanation(typed).split('\n');
  const message = `The database rejects the SQL as typed (${cause}), so the SQL of its plan ran instead.`;
  const findings = [{ kind: 'rewritten', message }, ...compiled.outcome.findings];
  // What ran is our reading of their text, so the checks' doubts count.
  return personsAnswer({ ok: true, outcome: { ...compiled.outcome, findings } }, context);
}

/** Also takes a plan or a StructuredFilter as JSON. Never throws. */
export async function runTypedSql(text: string, context: Context): Promise<Answer> {
  const { steps } = context.trace;
  if (!text.trim()) return withoutRows('refused', 'Type a SELECT.', steps);
  if (text.length > limits.sqlLength) {
    return withoutRows(
      'refused',
      `The SQL has ${text.length} characters, and the limit is ${limits.sqlLength}.`,
      steps,
    );
  }
  try {
    return await run(text.trim(), context);
  } catch (error) {
    const isWrite = error instanceof QueryError && error.kind === 'not-read-only';
    return withoutRows(
      isWrite ? 'refused' : 'error',
      error instanceof Error ? error.message : String(error),
      steps,
    );
  }
}
