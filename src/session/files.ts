/** Opens a workspace's files as the session's data. */
import { expectFiles, openFiles } from '../databases/browser.ts';
import type { FileReport, Progress } from '../databases/engine.ts';
import type { OpenOptions } from '../databases/open.ts';
import { alone, besideData, readSources } from '../importers/open.ts';
import type { Session } from './session.ts';

interface FilesService {
  /** Files are likely to come next, so an engine is started for them. */
  expect(): void;
  /** If this fails or is cancelled, what was open stays open. `onProgress` is also called later, while columns load. */
  open(
    files: readonly File[],
    settings: OpenOptions['settings'],
    signal: AbortSignal,
    onProgress: (progress: Progress) => void,
  ): Promise<readonly FileReport[]>;
  /** Copies of the open files that, unlike those on the disk, cannot change. */
  useCopies(copies: readonly File[]): void;
  close(): Promise<void>;
}

export function createService(session: Session): FilesService {
  return {
    expect: expectFiles,
    async open(files, settings, signal, onProgress) {
      const { data, sources } = await readSources(files);
      signal.throwIfAborted();
      if (data.length === 0) {
        const { dataset, reports } = await alone(sources);
        await session.setDataset(dataset);
        return reports;
      }
      const database = await openFiles(data, {
        settings,
        signal,
        onProgress: (progress) => void onProgress(progress),
      });
      const cancel = (): void => void database.close();
      signal.addEventListener('abort', cancel);
      const reports = [...database.reports];
      try {
        await session.open(database, async (read) => {
          const described = await besideData(read, sources);
          reports.push(...described.reports);
          return described.dataset;
        });
      } finally {
        signal.removeEventListener('abort', cancel);
      }
      return reports;
    },
    useCopies: (copies) => session.files?.useCopies(copies),
    close: () => session.setDataset(null),
  };
}
