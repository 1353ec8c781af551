/** Turns a text file's bytes into text. */
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { chardet } from 'jschardet';
import { FileError, type Input } from '../source.ts';

/** The encodings that open with no setting: chardet's name for each, and the web's. */
const labels: Readonly<Record<string, string>> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16le',
  'windows-1252': 'windows-1252',
};

export function decodeText(bytes: Uint8Array, { name, settings }: Input): { text: string; encoding: string } {
  const options = { includeEncodings: Object.keys(labels), maxBytes: bytes.length };
  const label = settings.encoding ?? labels[chardet.detect(bytes, options).encoding?.toLowerCase() ?? ''];
  if (!label) {
    throw new FileError(
      `${name} is not text in UTF-8, UTF-16 with a byte-order mark, or Windows-1252. Save it as UTF-8.`,
    );
  }
  const encoding = normalizeEncoding(label);
  if (!encoding) throw new FileError(`${name} cannot be read as "${label}", which is not a known encoding.`);
  return { text: legacyHookDecode(bytes, encoding), encoding };
}
