/** Turns a text file's bytes into text. */
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { chardet } from 'jschardet';
import type { Finding } from '../../engine/ports.ts';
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

/** Decodes a whole file, and adds to `findings` what may be wrong with its letters. */
export function readText(
  bytes: Uint8Array,
  input: Input,
  findings: Finding[],
): ReturnType<typeof decodeText> {
  const decoded = decodeText(bytes, input);
  const { text, encoding } = decoded;
  const lost = text.indexOf('\ufffd');
  if (lost >= 0) {
    const line = text.slice(0, lost).split('\n').length;
    const message = `${input.name}: some characters, first in line ${line}, are not readable as ${encoding}, and are shown as \ufffd.`;
    findings.push({ kind: 'encoding', message });
  } else if (encoding === 'windows-1252' && !input.settings.encoding) {
    const message = `${input.name}: the text is read as Windows-1252. If its letters look wrong, set the encoding.`;
    findings.push({ kind: 'read-as', message });
  }
  return decoded;
}
