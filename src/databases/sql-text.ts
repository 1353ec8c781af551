/** The little that the databases need to know about SQL as text. */
import { closest } from 'fastest-levenshtein';
import { QueryError } from '../engine/ports.ts';
import statements from './statements.json' with { type: 'json' };

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function quoteText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

const commentOrQuoted = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*'|"[^"]*"|`[^`]*`/g;

/** The same length as `sql`, with comments blanked and quoted text masked. */
export function maskText(sql: string): string {
  return sql.replace(commentOrQuoted, (match) => (/^[-/]/.test(match) ? ' ' : '_').repeat(match.length));
}

export function notReadOnly(): QueryError {
  return new QueryError('not-read-only', 'Only a SELECT can run here: the data is read-only.');
}

/** EXPLAIN may carry out what follows it, so that is what counts. */
const firstWord = /^(?:explain\s+(?:(?:analy[sz]e|query\s+plan)\b)?)?[\s(]*(\w*)/i;

/**
 * The first of the two read-only guards: the text of one query, without the comments and semicolons around it.
 * A write that hides behind WITH is stopped by the second guard, the engine's own.
 */
export function singleSelect(sql: string): string {
  const masked = maskText(sql);
  const start = masked.search(/\S/);
  if (start < 0) throw new QueryError('failed', 'The query is empty.');
  let end = masked.length;
  while (end > start && /[\s;]/.test(masked.charAt(end - 1))) end--;
  const body = masked.slice(start, end);
  if (body.includes(';')) {
    throw new QueryError('not-read-only', 'Only one statement can run at a time, and it must be a SELECT.');
  }
  const word = firstWord.exec(body)?.[1]?.toLowerCase() ?? '';
  if (statements.other.includes(word)) throw notReadOnly();
  if (!statements.reading.includes(word)) {
    const hint = /^[a-z]/.test(word)
      ? `"${word}" starts no statement; the nearest is ${closest(word, [...statements.reading, 'explain', ...statements.other]).toUpperCase()}.`
      : 'Start it with SELECT.';
    throw new QueryError('failed', `The SQL could not be read. ${hint}`);
  }
  return sql.slice(start, end);
}

/** Makes each named table mean another SELECT, by way of common table expressions. */
export function shadowTables(sql: string, selects: ReadonlyMap<string, string>): string {
  if (selects.size === 0) return sql;
  const shadows = [...selects].map(([table, select]) => `${quoteName(table)} AS (${select})`).join(', ');
  const opening = /^with(\s+recursive)?\b/i.exec(sql)?.[0];
  return opening ? `${opening} ${shadows},${sql.slice(opening.length)}` : `WITH ${shadows} ${sql}`;
}

/** Whether the text may refer to this table or column. It errs towards yes. */
export function mentions(sql: string, name: string): boolean {
  const text = sql.toLowerCase();
  const lower = name.toLowerCase();
  if (!text.includes(lower)) return text.includes(quoteName(lower));
  return !/^\w+$/.test(lower) || new RegExp(`\\b${lower}\\b`).test(text);
}
