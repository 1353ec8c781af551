/** Runs the SQL that a person types, and writes plans as SQL for other engines. */
import type { Answer, Outcome } from '../engine/answer.ts';
import { findTable } from '../engine/catalog/lookup.ts';
import { localNow, type Context } from '../engine/context.ts';
import { withQuery } from '../engine/raised.ts';
import { bind } from '../engine/sql/plan/bind.ts';
import type { Plan } from '../engine/sql/plan/schema.ts';
import { sourcesOf } from '../engine/sql/plan/select-parts.ts';
import { collect } from '../engine/sql/plan/walk.ts';
import { compile, type DialectName } from '../engine/sql/compile.ts';
import { runTypedSql } from '../engine/typed-sql.ts';
import { replyTo, type Reply } from './results/reply.ts';
import type { Session } from './session.ts';

export interface SqlService {
  /** Takes one SELECT, or a StructuredFilter as JSON. */
  run(text: string, signal?: AbortSignal, onWarning?: Context['onWarning']): Promise<Reply>;
  write(plan: Plan, dialect: DialectName): { sql: string; lints: readonly string[] };
}

/** Proving that a Query says the same takes a second run, which typed SQL on a larger table should not wait for. */
const mostRowsToRunTwice = 1_000_000;

async function withControls(answer: Answer, context: Context): Promise<Answer> {
  const { catalog } = context.dataset;
  const checked = answer.plan && answer.rows && !answer.truncated && bind(answer.plan, catalog);
  if (!checked || !checked.ok) return answer;
  const tables = collect(checked.bound.plan, 'select', { nested: true }).flatMap(sourcesOf);
  const isLarge = tables.some(
    (source) =>
      source.kind === 'table' && (findTable(catalog, source.table)?.rowCount ?? 0) > mostRowsToRunTwice,
  );
  return isLarge ? answer : { ...answer, ...(await withQuery(answer as Answer & Outcome, context)) };
}

export function createService(session: Session): SqlService {
  return {
    async run(text, signal, onWarning) {
      const context = session.context({ signal, onWarning });
      return replyTo(await withControls(await runTypedSql(text, context), context), context, session.results);
    },
    write(plan, dialect) {
      const checked = bind(plan, session.dataset.catalog);
      if (!checked.ok) throw new Error(checked.errors.map(({ message }) => message).join(' '));
      const { displaySql, lints } = compile(checked.bound, dialect, { now: localNow() });
      return { sql: displaySql, lints };
    },
  };
}
