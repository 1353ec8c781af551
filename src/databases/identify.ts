/** Tells a file's format from its first bytes, then from its name, and refuses at once what cannot be opened. */
import { limits } from '../engine/limits.ts';
import { FileError, type Format, type Input, type Source } from './source.ts';

const signatures: readonly (readonly [start: string, Format])[] = [
  ['SQLite format 3\0', 'sqlite'],
  ['PAR1', 'parquet'],
  ['ARROW1', 'arrow'],
  ['\xff\xff\xff\xff', 'arrow'],
  ['PK\x03\x04', 'xlsx'],
  ['\xd0\xcf\x11\xe0', 'xlsx'],
];

const textFormats: readonly (readonly [RegExp, Format])[] = [
  [/\.(csv|tsv|tab|psv|txt|dat)$/i, 'csv'],
  [/\.(json|jsonl|ndjson)$/i, 'json'],
  [/\.(sql|dump)$/i, 'dump'],
];

const unpack = 'is a compressed archive. Unpack it, and open the files in it.';

/** What to say about a file that does not start as its name promises. */
const refusals: readonly (readonly [RegExp, string])[] = [
  [
    /\.(sqlite3?|db3?|duckdb)$/i,
    'is encrypted, damaged or not a database: it has no SQLite or DuckDB header. If it is encrypted, export a plain copy.',
  ],
  [/\.(parquet|pq)$/i, 'is damaged or not Parquet: it has no Parquet header. Copy or export it again.'],
  [
    /\.(xls[xmb]?|ods)$/i,
    'is damaged or not a workbook. Open it in a spreadsheet, and save it as .xlsx or CSV.',
  ],
  [/\.(arrows?|feather|ipc)$/i, 'is damaged or not in the Arrow IPC format. Export it again, or as Parquet.'],
];

const unknown =
  'is not in a format that can be opened. Use SQLite, Parquet, CSV, TSV, JSON, Excel, Arrow, DuckDB or an SQL dump.';

function formatOf(name: string, head: string): Format {
  if (head === '') throw new FileError(`${name} is empty. Check that it was saved or copied in full.`);
  if (head.startsWith('PARE') && !/\.(csv|tsv|txt)$/i.test(name)) {
    throw new FileError(`${name} is encrypted Parquet. Export a copy that is not encrypted.`);
  }
  if (head.startsWith('\x1f\x8b') || /\.(zip|gz|bz2|xz|zst|7z|tar|rar)$/i.test(name)) {
    throw new FileError(`${name} ${unpack}`);
  }
  const format =
    signatures.find(([start]) => head.startsWith(start))?.[1] ??
    textFormats.find(([pattern]) => pattern.test(name))?.[1];
  if (format) return format;
  if (head.startsWith('DUCK', 8)) return 'duckdb';
  throw new FileError(`${name} ${refusals.find(([pattern]) => pattern.test(name))?.[1] ?? unknown}`);
}

function checkSize(name: string, format: Format, bytes: number): void {
  const limit = limits.fileBytes[format];
  if (bytes <= limit) return;
  const megabytes = (size: number): string => `${Math.ceil(size / 2 ** 20).toLocaleString('en')} MB`;
  const wayOn =
    format === 'parquet' ? 'Split it.' : 'Split it, or save it as Parquet, which is read by column.';
  throw new FileError(
    `${name} is ${megabytes(bytes)}, and the limit for this format is ${megabytes(limit)}. ${wayOn}`,
  );
}

const logSuffix = /[-.]wal$/i;

export async function identify(
  sources: readonly Source[],
  toBlob: (content: Source['content']) => Promise<Blob>,
): Promise<Input[]> {
  const logs = sources.filter(({ name }) => logSuffix.test(name));
  const inputs: Input[] = [];
  // SQLite rebuilds its shared-memory file, which holds no data.
  for (const source of sources.filter(({ name }) => !logSuffix.test(name) && !name.endsWith('-shm'))) {
    const blob = await toBlob(source.content);
    const head = String.fromCharCode(...new Uint8Array(await blob.slice(0, 16).arrayBuffer()));
    const format = formatOf(source.name, head);
    checkSize(source.name, format, blob.size);
    inputs.push({
      ...source,
      format,
      log: logs.find(({ name }) => name.replace(logSuffix, '') === source.name),
    });
  }
  const stray =
    inputs.length === 0 ? sources[0] : logs.find((log) => !inputs.some((input) => input.log === log));
  if (stray)
    throw new FileError(`${stray.name} is only part of a database. Open it together with the database.`);
  if (inputs.length === 0) throw new FileError('No file was given.');
  return inputs;
}
