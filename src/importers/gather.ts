/** Tells schema sources from data among files, and gathers those that must be read together. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { unzipSync, zipSync } from 'fflate';
import { FileError } from '../databases/source.ts';
import { isCandidate, kinds, type Kind } from './kinds.ts';
import type { SourceFile } from './schema.ts';

export interface Gathered {
  readonly kind: Kind;
  /** The files that were opened, where a folder or a zip is one. */
  readonly names: string[];
  readonly files: SourceFile[];
  /** Other kinds that a folder held. */
  readonly passedOver: readonly Kind[];
}

const megabyte = 1024 * 1024;
const headBytes = megabyte;
const mostFolderMegabytes = 250;
const mostFolderFiles = 10_000;

/** A byte-order mark says which encoding, and otherwise it is UTF-8. */
function decoded(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8').replaceAll('\r\n', '\n');
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

function kindOf(path: string, head: Uint8Array): Kind | undefined {
  const text = decoded(head.subarray(0, headBytes));
  return kinds.find(({ extension, matches }) => extension.test(path) && matches(text, path));
}

function checkSize(name: string, bytes: number, { label, mostMegabytes }: Kind): void {
  if (bytes <= mostMegabytes * megabyte) return;
  const wayOn = label === 'SQL DDL' ? 'Dump the schema without its rows.' : 'Split it.';
  throw new FileError(`${name} is over ${mostMegabytes} MB, the limit for a file of ${label}. ${wayOn}`);
}

function checkFolder(name: string, sizes: readonly number[]): void {
  if (
    sizes.length <= mostFolderFiles &&
    sizes.reduce((sum, size) => sum + size, 0) <= mostFolderMegabytes * megabyte
  )
    return;
  const limit = `${mostFolderFiles.toLocaleString('en')} files or ${mostFolderMegabytes} MB`;
  throw new FileError(`${name} holds more than ${limit} of code. Open the folder that holds the models.`);
}

/** The files of a folder's best kind of source, and those of the other kinds. */
function chosenAmong(entries: Readonly<Record<string, Uint8Array>>): {
  found: Kind[];
  own: string[];
  all: string[];
} {
  const paths = Object.keys(entries).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const ofPath = new Map(paths.map((path) => [path, kindOf(path, entries[path]!)]));
  const found = kinds.filter((kind) => [...ofPath.values()].includes(kind));
  const own = paths.filter(
    (path) => found[0] && (ofPath.get(path) === found[0] || found[0].companions?.test(path)),
  );
  return { found, own, all: paths.filter((path) => ofPath.get(path) ?? own.includes(path)) };
}

/**
 * A folder that holds a schema source, as one zip of the files that count, so that it is stored and listed as one.
 * The files' names are their paths, with the folder's name first.
 */
export async function packFolder(folder: string, files: readonly File[]): Promise<File | undefined> {
  const candidates = files.filter(({ name }) => isCandidate(name));
  checkFolder(
    folder,
    candidates.map(({ size }) => size),
  );
  const entries: Record<string, Uint8Array> = {};
  for (const file of candidates) entries[file.name] = await bytesOf(file);
  const { all } = chosenAmong(entries);
  if (all.length === 0) return undefined;
  const zip = zipSync(Object.fromEntries(all.map((path) => [path, entries[path]!])), { level: 0 });
  return new File([new Uint8Array(zip)], `${folder}.zip`);
}

async function gatherZip(zip: File): Promise<Gathered | undefined> {
  const sizes: number[] = [];
  let entries: Record<string, Uint8Array>;
  try {
    entries = unzipSync(await bytesOf(zip), {
      filter({ name, originalSize }) {
        if (/(^|\/)sqbyl\.yaml$/.test(name)) {
          throw new FileError(`${zip.name} is a project. Open its data, and then import it under Knowledge.`);
        }
        if (!isCandidate(name) || name.startsWith('__MACOSX')) return false;
        checkFolder(zip.name, [...sizes, originalSize]);
        return sizes.push(originalSize) > 0;
      },
    });
  } catch (error) {
    throw error instanceof FileError ? error : new FileError(`${zip.name} is damaged, or is not a zip file.`);
  }
  const {
    found: [kind, ...passedOver],
    own,
  } = chosenAmong(entries);
  if (!kind) return undefined;
  for (const path of own) checkSize(`${zip.name}, in ${path},`, entries[path]!.length, kind);
  return {
    kind,
    passedOver,
    names: [zip.name],
    files: own.map((path) => ({ path, text: decoded(entries[path]!) })),
  };
}

/** Loose files of one kind are one source, as LookML's views and its model are. */
export async function gather(files: readonly File[]): Promise<{ data: File[]; sources: Gathered[] }> {
  const data: File[] = [];
  const zipped: Gathered[] = [];
  const loose = new Map<Kind, Gathered>();
  for (const file of files) {
    const { name, size } = file;
    const mayBe = kinds.some(({ extension }) => extension.test(name));
    const kind = mayBe ? kindOf(name, await bytesOf(file.slice(0, headBytes))) : undefined;
    const folder = /\.zip$/i.test(name) && size <= mostFolderMegabytes * megabyte && (await gatherZip(file));
    if (folder) zipped.push(folder);
    else if (kind) {
      checkSize(name, size, kind);
      const source = loose.get(kind) ?? { kind, names: [], files: [], passedOver: [] };
      loose.set(kind, source);
      source.names.push(name);
      source.files.push({ path: name, text: decoded(await bytesOf(file)) });
    } else if (/\.(py|ya?ml)$/i.test(name)) {
      throw new FileError(`${name} holds no dbt, Django or SQLAlchemy models. Open the project's folder.`);
    } else data.push(file);
  }
  return { data, sources: [...zipped, ...loose.values()] };
}
