/** Runs the SQL that a person types, and writes plans as SQL for other engines. */
import { localNow, type Context } from '../engine/context.ts';
import { bind } from '../engine/sql/plan/bind.ts';
import type { Plan } from '../engine/sql/plan/schema.ts';
import { compile, type DialectName } from '../engine/sql/compile.ts';
import { runTypedSql } from '../engine/typed-sql.ts';
import { replyTo, type Reply } from './results/reply.ts';
import type { Session } from './session.ts';

export interface SqlService {
  /** Takes one SELECT, or a StructuredFilter as JSON. */
  run(text: string, signal?: AbortSignal, onWarning?: Context['onWarning']): Promise<Reply>;
  write(plan: Plan, dialect: DialectName): { sql: string; lints: readonly string[] };
}

export function createService(session: Session): SqlService {
  return {
    async run(text, signal, onWarning) {
      const context = session.context({ signal, onWarning });
      return replyTo(await runTypedSql(text, context), context, session.results);
    },
    write(plan, dialect) {
      const checked = bind(plan, session.dataset.catalog);
      if (!checked.ok) throw new Error(checked.errors.map(({ message }) => message).join(' '));
      const { displaySql, lints } = compile(checked.bound, dialect, { now: localNow() });
      return { sql: displaySql, lints };
    },
  };
}
