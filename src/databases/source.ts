/** A file on its way to a database worker. */
export interface Source<Content = Blob | string> {
  readonly name: string;
  /** Under Node, the path: a Blob that is backed by a file cannot cross threads there. */
  readonly content: Content;
}

export type OpenSource = Source<Blob>;

/** A file that cannot be opened. The message names the file, the cause and the way on. */
export class FileError extends Error {
  override readonly name = 'FileError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
