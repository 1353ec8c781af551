/**
 * DuckDB's module exports 75,000 C++ names for extensions to link to. We load none, and an object for each costs a
 * second and 100 MB at every start.
 */

const exportSection = 7;
const headerBytes = 8;

/** WebAssembly's unsigned LEB128. Gives the value, and the place after it. */
function readNumber(bytes: Uint8Array, from: number): [number, number] {
  let [value, at] = [0, from];
  do value += (bytes[at]! & 127) * 128 ** (at - from);
  while (bytes[at++]! > 127);
  return [value, at];
}

/** Over the number that is there, padded to its length. */
function overwriteNumber(bytes: Uint8Array, from: number, value: number): void {
  const [, end] = readNumber(bytes, from);
  for (let at = from; at < end; at++)
    bytes[at] = ((value >>> (7 * (at - from))) & 127) | (at < end - 1 ? 128 : 0);
}

/** Changes `module` in place, and gives the part of it that is left. A name that it also imports is kept. */
export function withoutLinkerExports(module: Buffer<ArrayBuffer>): Buffer<ArrayBuffer> {
  let section = headerBytes;
  while (module[section] !== exportSection) {
    const [size, body] = readNumber(module, section + 1);
    section = body + size;
  }
  const before = module.toString('latin1', 0, section);
  const imported = new Set(before.match(/_Z[\w.$]+/g));
  const [size, body] = readNumber(module, section + 1);
  const [, first] = readNumber(module, body);
  let [kept, to] = [0, first];
  for (let at = first; at < body + size;) {
    const [length, start] = readNumber(module, at);
    const [, next] = readNumber(module, start + length + 1);
    const name = module.toString('latin1', start, start + length).replace(/^orig\$/, '');
    if (!name.startsWith('_Z') || imported.has(name)) {
      to += module.copy(module, to, at, next);
      kept++;
    }
    at = next;
  }
  overwriteNumber(module, section + 1, to - body);
  overwriteNumber(module, body, kept);
  return module.subarray(0, to + module.copy(module, to, body + size));
}
