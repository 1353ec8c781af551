/** The SQL in a model's reply, as text. */
import type { Catalog } from '../../catalog/catalog.ts';
import { isReserved, sqlName } from './sql-names.ts';

const QUOTED = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]/.source;

/** The first statement, out of any code fence or prose around it. It is `whole` if something closes it. */
export function statementIn(reply: string): { readonly sql: string; readonly whole: boolean } {
  const [, fenced, fenceEnd] = /```(?:sql\w*)?([^]*?)(```|$)/i.exec(reply) ?? [];
  const text = fenced?.trim() ? fenced : reply.replace('```', ';');
  const starts = [/^\s*(select\b|with\s+(recursive\s+)?\S+\s*(as\b|\())/im, /\b(SELECT|WITH)\b/];
  const start = starts.map((pattern) => text.search(pattern)).filter((at) => at >= 0);
  const code = text.slice(start.length > 0 ? Math.min(...start) : 0).trim();
  // With no semicolon, a paragraph that opens as a sentence does is no part of it.
  const ends = String.raw`;|\n\s*\n(?=(?:This|The|It|Note|Here|Explanation)\b)`;
  const end = [...code.matchAll(new RegExp(`${QUOTED}|--.*|(${ends})`, 'g'))].find((match) => match[1]);
  return { sql: code.slice(0, end?.index), whole: Boolean(end ?? fenceEnd) };
}

/** Quotes each name that SQL would cut apart, such as `Unit Price` or `Wt (kg)`. */
export function withNamesQuoted(sql: string, { tables }: Catalog): string {
  const said = sql.toLowerCase();
  const names = tables
    .flatMap((table) => [table, ...table.columns].map(({ name }) => name))
    .filter((name) => /\p{L}/u.test(name) && sqlName(name) !== name && said.includes(name.toLowerCase()))
    .filter((name) => !name.split(' ').every(isReserved))
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  if (names.length === 0) return sql;
  const bare = String.raw`(?<![\p{L}\p{N}_])(${names.join('|')})(?![\p{L}\p{N}_(])`;
  return sql.replace(new RegExp(`${QUOTED}|${bare}`, 'giu'), (all, name?: string) =>
    name ? sqlName(name) : all,
  );
}
