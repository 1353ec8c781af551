/** Opens files as the one `Database` that the pipeline sees, on any platform. */
import { limits } from '../engine/limits.ts';
import { QueryError, type Database, type Statement } from '../engine/ports.ts';
import { dialectFor, type FileReport, type Platform } from './engine.ts';
import { identify } from './identify.ts';
import type { ReadSettings } from './settings.ts';
import type { Source } from './source.ts';
import { singleSelect } from './sql-text.ts';
import { Supervisor } from './supervise.ts';
import type { Thread, Watch } from './worker-link.ts';

/** `signal` cancels the opening. `onProgress` is also called later, while columns load. */
export interface OpenOptions extends Watch {
  /** By file name. */
  readonly settings?: Readonly<Record<string, ReadSettings>>;
}

export interface OpenDatabase extends Database {
  readonly reports: readonly FileReport[];
}

function guarded(statement: Statement): Statement {
  // Compiled SQL may be longer than what a person may type, so this is only a backstop.
  if (statement.sql.length > 10 * limits.sqlLength) throw new QueryError('failed', 'The query is too long.');
  const { sql, params, reads, now } = statement;
  return { sql: singleSelect(sql), params, reads, now };
}

export async function openSources(
  sources: readonly Source[],
  platform: Pick<Platform, 'toBlob'> & { spawn(dialect: Database['dialect']): Thread },
  { signal, onProgress }: Watch,
): Promise<OpenDatabase> {
  const inputs = await identify(sources, platform.toBlob);
  const dialect = dialectFor(inputs);
  const supervisor = new Supervisor(() => platform.spawn(dialect), inputs, onProgress);
  const { tables, reports } = await supervisor.start(signal);
  return {
    dialect,
    reports,
    describe: async () => ({ tables, findings: reports.flatMap((report) => report.findings) }),
    async query(statement, { rowCap = limits.rowCap, sample = false, deadlineMs, signal } = {}) {
      const request = { statement: guarded(statement), rowCap, sample };
      return supervisor.call((server) => server.run(request), deadlineMs ?? limits.deadlineMs, signal);
    },
    async explain(statement) {
      const select = guarded(statement);
      return supervisor.call((server) => server.explain(select), limits.deadlineMs);
    },
    close: () => supervisor.close(),
  };
}
