/** Opens files as the one `Database` that the pipeline sees, on any platform. */
import type { ColumnId } from '../engine/catalog/catalog.ts';
import { limits } from '../engine/limits.ts';
import { QueryError, type Database, type Statement } from '../engine/ports.ts';
import { digestOfSources } from './digest.ts';
import { dialectFor, type FileReport, type Platform } from './engine.ts';
import { identify } from './identify.ts';
import { givenSettings, type FileSettings } from './settings.ts';
import type { Source } from './source.ts';
import { singleSelect } from './sql-text.ts';
import { Supervisor } from './supervise.ts';
import type { Thread, Watch } from './worker-link.ts';

/** `signal` cancels the opening. `onProgress` is also called later, while columns load. */
export interface OpenOptions extends Watch {
  readonly settings?: FileSettings;
}

export interface OpenDatabase extends Database {
  readonly reports: readonly FileReport[];
  /** How a person said that the files are to be read. */
  readonly settings: FileSettings | undefined;
  /** Changes whenever the rows may have. The first call reads every byte. */
  digest(): Promise<string>;
  /** A query is likely to read these, so those that are still in their files are loaded meanwhile. */
  expect(reads: readonly ColumnId[]): void;
  /** Reads these from now on, in place of the files of the same names, whose copies they must be. */
  useCopies(copies: readonly File[]): void;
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
  let current = sources;
  let digest: Promise<string> | undefined;
  return {
    dialect,
    reports,
    settings: givenSettings(Object.fromEntries(sources.map(({ name, settings }) => [name, settings]))),
    digest: () =>
      (digest ??= digestOfSources(current, platform.toBlob).catch((error: unknown) => {
        digest = undefined;
        throw error;
      })),
    expect: (reads) => supervisor.expect(reads),
    useCopies(copies) {
      const copied = <Of extends Source>(source: Of): Of => ({
        ...source,
        content: copies.find(({ name }) => name === source.name) ?? source.content,
      });
      current = current.map(copied);
      supervisor.replaceInputs((input) => ({ ...copied(input), log: input.log && copied(input.log) }));
    },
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
