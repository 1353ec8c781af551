/** Writes a session's audit log: every answer that the page gets, and every statement that reaches the database. */
import type { Answer } from '../engine/answer.ts';
import { QueryError, type Database } from '../engine/ports.ts';
import { appendToLog, type AuditEntry } from '../store/audit-log.ts';
import { projectOf } from './project.ts';
import type { Reply } from './results/reply.ts';
import type { Session } from './session.ts';

type Details = Omit<AuditEntry, 'time' | 'ms'>;

/** One question sends dozens of probes, which are stored together. */
const batchMs = 250;
/** A session with no workspace, as on a release's page, has nowhere to keep a log. */
const mostUnplaced = 20_000;

class AuditLog {
  /** Why the last entries were not stored. They are tried again with the next. */
  failure: string | null = null;
  readonly #session: Session;
  /** Entries from while files were opening, before the page said whose they are. */
  #unplaced: AuditEntry[] = [];
  readonly #pending = new Map<string, AuditEntry[]>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #storing: Promise<void> = Promise.resolve();

  constructor(session: Session) {
    this.#session = session;
    const project = projectOf(session);
    project.watch(() => {
      if (project.owner !== null) this.#queue(project.owner, this.#unplaced.splice(0));
    });
  }

  /** Starts an entry's clock; the returned function adds the entry. */
  begin({ isPlaced = true } = {}): (details: Details) => void {
    const [time, began] = [new Date().toISOString(), performance.now()];
    const owner = isPlaced ? projectOf(this.#session).owner : null;
    return (details) => {
      const entry = { time, ms: Math.round((performance.now() - began) * 10) / 10, ...details };
      const workspace = owner ?? (isPlaced ? projectOf(this.#session).owner : null);
      if (workspace !== null) this.#queue(workspace, [entry]);
      else if (this.#unplaced.length < mostUnplaced) this.#unplaced.push(entry);
    };
  }

  /** Resolves once all that was added is stored, or has failed to be. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#storing = this.#storing.then(async () => {
      for (const [workspace, waiting] of this.#pending) {
        const entries = waiting.splice(0);
        try {
          if (entries.length > 0) await appendToLog(workspace, entries);
          this.failure = null;
        } catch (error) {
          this.failure = error instanceof Error ? error.message : String(error);
          this.#pending.set(workspace, [...entries, ...(this.#pending.get(workspace) ?? [])]);
        }
      }
    });
    return this.#storing;
  }

  #queue(workspace: string, entries: readonly AuditEntry[]): void {
    if (entries.length === 0) return;
    this.#pending.set(workspace, [...(this.#pending.get(workspace) ?? []), ...entries]);
    this.#timer ??= setTimeout(() => void this.flush(), batchMs);
  }
}

const logs = new WeakMap<Session, AuditLog>();

export function auditLogOf(session: Session): AuditLog {
  const log = logs.get(session) ?? new AuditLog(session);
  logs.set(session, log);
  return log;
}

/** The same database, with each query logged. */
export function logStatements(session: Session, database: Database): Database {
  const log = auditLogOf(session);
  const logged: Database = {
    dialect: database.dialect,
    describe: () => database.describe(),
    explain: (statement) => database.explain(statement),
    close: () => database.close(),
    async query(statement, options) {
      const record = log.begin({ isPlaced: session.isOpen && session.dataset.database === logged });
      const sent = { kind: 'statement', sql: statement.sql, params: statement.params };
      try {
        const result = await database.query(statement, options);
        record({ ...sent, status: 'ran', rowCount: result.rows.length });
        return result;
      } catch (error) {
        record({
          ...sent,
          status: error instanceof QueryError ? error.kind : 'failed',
          reason: String(error),
        });
        throw error;
      }
    },
  };
  return logged;
}

export function answerDetails(answer: Reply['answer'] | Answer, session: Session): Omit<Details, 'kind'> {
  const usedModel = answer.trace.some(({ step }) => step.startsWith('model '));
  return {
    status: answer.status,
    sql: answer.displaySql ?? undefined,
    reason: answer.reason ?? undefined,
    source: answer.source ?? undefined,
    model: usedModel ? session.planners.model?.name : undefined,
    trace: answer.trace,
  };
}

const kinds: Readonly<Record<string, string>> = {
  'answers.ask': 'question',
  'answers.run': 'edit',
  'answers.reopen': 'reopen',
  'answers.rowsBehind': 'rows-behind',
  'answers.preview': 'preview',
  'sql.run': 'typed-sql',
};

function isReply(result: unknown): result is Reply {
  return typeof result === 'object' && result !== null && 'answer' in result && 'result' in result;
}

/** Makes a call from the page, and logs it if it gives an answer. */
export async function audited(
  session: Session,
  service: string,
  method: string,
  [first]: readonly unknown[],
  call: () => unknown,
): Promise<unknown> {
  const log = auditLogOf(session);
  const record = log.begin();
  const reply = await call();
  if (!isReply(reply)) return reply;
  const input = typeof first === 'object' && first !== null && 'text' in first ? first.text : first;
  record({
    kind: kinds[`${service}.${method}`] ?? `${service}.${method}`,
    input: typeof input === 'string' ? input : undefined,
    ...answerDetails(reply.answer, session),
    rowCount: reply.result?.rowCount,
  });
  void log.flush();
  return reply;
}
