/** Exports the open workspace's project as a zip, and imports one. */
import type { FileSettings } from '../databases/settings.ts';
import { applyKnowledge } from '../engine/knowledge/apply.ts';
import { sections, type Knowledge, type Section } from '../engine/knowledge/knowledge.ts';
import { changeKnowledge, mergeKnowledge, nameKey } from '../engine/knowledge/merge.ts';
import { storedValuesIn, valuesMentioned, type Quoting } from '../project/quoted-values.ts';
import { benchmarkFiles, readBenchmarkFiles } from '../lab/project-files.ts';
import { checkZipSize, unzipProject, zipProject, type ProjectFiles } from '../project/archive.ts';
import { boardFiles, readBoardFiles, valuesInBoard } from '../project/board-files.ts';
import { readProject, type ReadProject } from '../project/read.ts';
import { writeProject } from '../project/write.ts';
import type { Board } from '../report/board.ts';
import { addBoards, readBoards } from '../store/boards.ts';
import { auditLogOf } from './audit.ts';
import { projectOf } from './project.ts';
import type { Session } from './session.ts';

export interface ExportReview {
  readonly quotings: readonly Quoting[];
  /** Null when there are no benchmarks. */
  readonly benchmarkValues: readonly string[] | null;
  readonly boards: readonly (Pick<Board, 'id' | 'title'> & { readonly values: readonly string[] })[];
}

export interface ImportReview {
  readonly counts: Readonly<
    Record<Section | 'instructions' | 'benchmarks' | 'boards' | 'readSettings', number>
  >;
  /** What would be kept but not used, as it does not fit the open data. Each names its file and line. */
  readonly unfit: readonly string[];
  readonly skipped: readonly string[];
}

export interface ProjectFilesService {
  reviewExport(): Promise<ExportReview>;
  export(
    name: string,
    leftOut: readonly Partial<Knowledge>[],
    withBenchmarks: boolean,
    boardIds?: readonly string[],
  ): Promise<Blob>;
  /** Changes nothing. A bad file throws, naming its line. */
  reviewImport(zip: File): Promise<ImportReview>;
  /** Gives the read settings, which are for the page to apply, as it holds the files. */
  import(zip: File, mode: 'merge' | 'replace'): Promise<FileSettings>;
}

async function readZip(
  zip: File,
): Promise<ReadProject & { benchmarks: ReturnType<typeof readBenchmarkFiles>; boards: Board[] }> {
  checkZipSize(zip.name, zip.size);
  const files = unzipProject(zip.name, new Uint8Array(await zip.arrayBuffer()));
  const read = readProject(files);
  const trustedSql = (name: string): string | undefined =>
    read.knowledge.trusted.find((query) => nameKey(query.name) === nameKey(name))?.sql;
  return { ...read, benchmarks: readBenchmarkFiles(files, trustedSql), boards: readBoardFiles(files) };
}

export function createService(session: Session): ProjectFilesService {
  const project = projectOf(session);
  const log = auditLogOf(session);

  async function benchmarks(): Promise<ProjectFiles> {
    const { workspace } = await project.settled();
    return workspace === null ? {} : benchmarkFiles(workspace, project.base.database.dialect);
  }

  async function boards(): Promise<readonly Board[]> {
    const { workspace } = await project.settled();
    return workspace === null ? [] : (await readBoards(workspace)).boards;
  }

  return {
    async reviewExport() {
      const texts = Object.values(await benchmarks());
      return {
        quotings: await storedValuesIn(project.view.knowledge, project.base),
        benchmarkValues: texts.length > 0 ? await valuesMentioned(texts.join('\n'), project.base) : null,
        boards: await Promise.all(
          (await boards()).map(async (board) => ({
            id: board.id,
            title: board.title,
            values: await valuesInBoard(board, project.base),
          })),
        ),
      };
    },

    async export(name, leftOut, withBenchmarks, boardIds = []) {
      const record = log.begin();
      const whole = (await project.settled()).knowledge;
      const knowledge = leftOut.reduce<Knowledge>((rest, remove) => changeKnowledge(rest, { remove }), whole);
      const { catalog, database } = project.base;
      const own = writeProject(knowledge, {
        name,
        catalog,
        dialect: database.dialect,
        readSettings: session.files?.settings,
      });
      const chosen = (await boards()).filter(({ id }) => boardIds.includes(id));
      const zip = zipProject({ ...own, ...boardFiles(chosen), ...(withBenchmarks && (await benchmarks())) });
      record({ kind: 'export', status: 'ran', input: name });
      return new Blob([zip], { type: 'application/zip' });
    },

    async reviewImport(zip) {
      const { knowledge, skipped, originOf, benchmarks, boards, readSettings = {} } = await readZip(zip);
      const { broken } = await applyKnowledge(project.base.catalog, knowledge);
      const counts = Object.fromEntries(sections.map((section) => [section, knowledge[section].length]));
      return {
        counts: {
          ...(counts as Record<Section, number>),
          instructions: knowledge.instructions ? 1 : 0,
          benchmarks: benchmarks.count,
          boards: boards.length,
          readSettings: Object.keys(readSettings).length,
        },
        unfit: broken.map(
          ({ section, key, label, reason }) => `${originOf(section, key)}: ${label}. ${reason}`,
        ),
        skipped,
      };
    },

    async import(zip, mode) {
      const record = log.begin();
      const { knowledge, benchmarks, boards, readSettings = {} } = await readZip(zip);
      const { workspace } = await project.change((held) =>
        mode === 'merge' ? mergeKnowledge(held, knowledge) : knowledge,
      );
      record({ kind: 'import', status: 'changed', input: `${zip.name} (${mode})` });
      if (workspace !== null) await benchmarks.save(workspace, project.base.database.dialect);
      if (workspace !== null) await addBoards(workspace, boards);
      return readSettings;
    },
  };
}
