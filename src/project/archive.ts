/** A project's files as a zip, and back. */
import { strToU8, unzipSync, zipSync } from 'fflate';

/** Text by path, such as `semantics/orders.yaml`. */
export type ProjectFiles = Readonly<Record<string, string>>;

const MEGABYTE = 1024 * 1024;
const mostBytes = 50 * MEGABYTE;
const layout =
  /(?:^|\/)((?:sqbyl|asktab)\.yaml|instructions\.md|examples\/plans\.json|(?:semantics|examples|benchmarks|boards)\/[^/.][^/]*\.ya?ml|trusted\/[^/.][^/]*\.sql)$/;

function placeOf(path: string): { readonly folder: string; readonly path: string } | undefined {
  const slashed = path.replaceAll('\\', '/');
  const own = layout.exec(slashed)?.[1];
  const folder = slashed.slice(0, slashed.length - (own?.length ?? 0));
  const isHidden = /(^|\/)(\.[^/.]|__MACOSX|node_modules)/.test(folder);
  return own === undefined || isHidden ? undefined : { folder, path: own };
}

export function belongsToProject(path: string): boolean {
  return placeOf(path) !== undefined;
}

/** Finds the project among other files, in whatever folder it was zipped with. */
export function projectAmong(name: string, found: Readonly<Record<string, Uint8Array>>): ProjectFiles {
  const placed = Object.entries(found).flatMap(([path, bytes]) => {
    const place = placeOf(path);
    return place ? { ...place, bytes } : [];
  });
  const marked = placed.filter(({ path }) => /^(sqbyl|asktab)\.yaml$/.test(path));
  const folders = [...new Set((marked.length > 0 ? marked : placed).map(({ folder }) => folder))];
  if (folders.length === 0) {
    throw new Error(
      `${name} holds no project: it has no instructions.md, semantics/, examples/, trusted/ or benchmarks/.`,
    );
  }
  if (folders.length > 1) {
    throw new Error(
      `${name} holds more than one project (${folders.map((folder) => folder || './').join(', ')}). Give just one.`,
    );
  }
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const texts = placed
    .filter(({ folder }) => folder === folders[0])
    .map(({ path, bytes }) => {
      try {
        return [path, decoder.decode(bytes).replaceAll('\r\n', '\n')] as const;
      } catch {
        throw new Error(`${path} is not UTF-8 text. Save it as UTF-8.`);
      }
    });
  return Object.fromEntries(texts.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A zip is read whole, so one that also holds a large database is refused before that. */
export function checkZipSize(name: string, bytes: number): void {
  if (bytes > 10 * mostBytes)
    throw new Error(`${name} is over ${(10 * mostBytes) / MEGABYTE} MB. Zip the project without its data.`);
}

export function unzipProject(name: string, zip: Uint8Array): ProjectFiles {
  let bytes = 0;
  let found: Record<string, Uint8Array>;
  try {
    found = unzipSync(zip, {
      filter: (file) => belongsToProject(file.name) && (bytes += file.originalSize) <= mostBytes,
    });
  } catch (cause) {
    throw new Error(`${name} is not a zip file, or is damaged.`, { cause });
  }
  if (bytes > mostBytes)
    throw new Error(`${name} holds more than ${mostBytes / MEGABYTE} MB of project files.`);
  return projectAmong(name, found);
}

export function zipProject(files: ProjectFiles): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(files).map(([path, text]) => [path, strToU8(text)]);
  // With a fixed date, the same project is the same bytes.
  return new Uint8Array(zipSync(Object.fromEntries(entries), { mtime: new Date(2000, 0, 1) }));
}
