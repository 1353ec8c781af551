/** The `:name` marks in a trusted query's SQL. */
import type { Parameter } from './knowledge.ts';

/** Strings, quoted names, comments and `::` casts come first, so that a colon inside one is left alone. */
export const placeholders =
  /'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|--[^\n]*|\/\*[\s\S]*?\*\/|::|:([\p{L}_][\p{L}\p{N}_]*)/gu;

/** The names that follow a colon in `sql`, each once. */
export function placeholdersIn(sql: string): string[] {
  return [...new Set([...sql.matchAll(placeholders)].flatMap(([, name]) => name ?? []))];
}

export function placeholdersOf({ name, type }: Parameter): string[] {
  return type === 'period' ? [`${name}_start`, `${name}_end`] : [name];
}

function likelyType(name: string): Parameter['type'] {
  if (/(^|_)(date|day|week|month|quarter)($|_)/i.test(name)) return 'date';
  return /(^|_)(n|year|limit|min|max|top|count|amount|threshold)($|_)/i.test(name) ? 'number' : 'text';
}

/** The parameters that `sql` needs. Each has the type that was `chosen` for it, or else the one that its name suggests. */
export function parametersIn(sql: string, chosen: readonly Parameter[]): Parameter[] {
  const used = placeholdersIn(sql);
  const parameters = used.map((name): Parameter => {
    const own = chosen.find((parameter) => parameter.name === name);
    const period = { name: name.replace(/_(start|end)$/, ''), type: 'period' } as const;
    const isHalf = period.name !== name && placeholdersOf(period).every((half) => used.includes(half));
    return own ?? (isHalf ? period : { name, type: likelyType(name) });
  });
  return parameters.filter(({ name }, at) => parameters.findIndex((other) => other.name === name) === at);
}
