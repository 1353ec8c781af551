import { limits } from '../engine/limits.ts';
import type { ReadSettings } from './settings.ts';

export type Format = keyof typeof limits.fileBytes;

/** A file on its way to a database worker. */
export interface Source {
  readonly name: string;
  /** Under Node, the path: a Blob that is backed by a file cannot cross threads there. */
  readonly content: Blob | string;
  readonly settings: ReadSettings;
}

/** A source whose format is known, with its write-ahead log if that came too. */
export interface Input extends Source {
  readonly format: Format;
  readonly log?: Source;
}

/** A file that cannot be opened. The message starts with the file's name, and gives the cause and the way on. */
export class FileError extends Error {
  override readonly name = 'FileError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Keeps a `FileError` as it is, and turns a library's error into one. */
export function asFileError(file: string, error: unknown): FileError {
  if (error instanceof FileError) return error;
  if (error instanceof Error && /^Not(Readable|Found)Error$/.test(error.name)) {
    return new FileError(`${file} has changed or moved since it was chosen. Open it again.`);
  }
  const cause = messageOf(error).split('\n', 1).join('').replace(/\.$/, '');
  if (/out of memory|allocation failed|invalid string length/i.test(cause)) {
    return new FileError(`${file} does not fit in memory. Split it, or save it as Parquet.`, {
      cause: error,
    });
  }
  return new FileError(`${file} is damaged or cannot be read (${cause}). Copy or export it again.`, {
    cause: error,
  });
}

export function stemOf(file: string): string {
  return file.replace(/^.*\//, '').replace(/(?<=.)\.[^.]*$/, '');
}

export function checkTableCount(file: string, count: number): void {
  if (count <= limits.tablesInWorkspace) return;
  const limit = `a workspace holds at most ${limits.tablesInWorkspace}`;
  throw new FileError(`${file} brings the tables to ${count}, and ${limit}. Export the ones that you need.`);
}

export function checkColumnCount(file: string, count: number): void {
  if (count <= limits.columnsInTable) return;
  const limit = `a table holds at most ${limits.columnsInTable}`;
  throw new FileError(`${file} has ${count} columns, and ${limit}. Export the ones that you need.`);
}
