/** Parses a JSON file: one value, JSON Lines, or values that follow one another. */
import { isLosslessNumber, isSafeNumber, LosslessNumber, parse } from 'lossless-json';
import { limits } from '../../engine/limits.ts';
import { FileError, messageOf } from '../source.ts';

const textOrNonNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;

/** Python writes NaN for a missing number, and Infinity, though JSON has neither. */
function asJson(token: string): string {
  if (token.startsWith('"')) return token;
  return token === 'NaN' ? 'null' : `"${token}"`;
}

/** The built-in parser is several times faster, and exact unless a number has 16 digits or more. */
function parseExactly(written: string): unknown {
  const text = /NaN|Infinity/.test(written) ? written.replace(textOrNonNumber, asJson) : written;
  if (!/[\d.]{16}/.test(text)) return JSON.parse(text);
  return parse(text, null, {
    parseNumber: (digits) =>
      isSafeNumber(digits) && !/^-?\d{16,}$/.test(digits) ? Number(digits) : new LosslessNumber(digits),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}

const [quote, backslash] = [34, 92];

function endOfText(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let escapes = 0;
    while (text.charCodeAt(at - 1 - escapes) === backslash) escapes++;
    if (escapes % 2 === 0) return at;
  }
  return text.length;
}

/** Where each outermost object or list ends. It refuses deep nesting, which a parser would follow until its stack is full. */
function endsOfValues(text: string, file: string): number[] {
  const ends: number[] = [];
  for (let at = 0, depth = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    // With this bit, [ and ] read as { and }.
    const bracket = code | 32;
    if (code === quote) at = endOfText(text, at);
    else if (bracket === 125 && --depth === 0) ends.push(at + 1);
    else if (bracket === 123 && ++depth > limits.jsonDepth)
      throw new FileError(
        `${file} nests more than ${limits.jsonDepth} levels deep in line ${lineAt(text, at)}, which is the limit. Flatten it, or check that its brackets close.`,
      );
  }
  return ends;
}

function lineAt(text: string, at: number): number {
  return text.slice(0, at).split(/\r\n?|\n/).length;
}

/** Several values are given as a list of them. */
export function parseJson(text: string, file: string): unknown {
  if (text.trim() === '') throw new FileError(`${file} is empty. Check that it was saved in full.`);
  const ends = endsOfValues(text, file);
  if (text.slice(ends.at(-1)).trim().replace(/^,$/, '') !== '') ends.push(text.length);
  const values = ends.map((end, at) => {
    const start = ends[at - 1] ?? 0;
    // Some programs write a comma after each record, and no brackets round them.
    const part = text.slice(start, end).replace(/^\s*,?\s*/, '');
    try {
      return parseExactly(part);
    } catch (error) {
      const place = ends.length > 1 ? ` in line ${lineAt(text, end - part.length)}` : '';
      const cause = messageOf(error).replace(/\s+/g, ' ');
      throw new FileError(`${file} is not valid JSON${place} (${cause}). Correct it, or export it again.`);
    }
  });
  const isLines = values.length > 1 || (/\.(jsonl|ndjson)$/i.test(file) && text.trimStart().startsWith('{'));
  if (!isLines) return values[0];
  // Pages of records, one after another.
  const isPage = (value: unknown): boolean => Array.isArray(value) && value.every(isObject);
  return values.every(isPage) ? values.flat() : values;
}

export type JsonObject = Readonly<Record<string, unknown>>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isLosslessNumber(value);
}
