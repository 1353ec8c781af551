/** Pieces of SQL that know when they need parentheses. */

/** How tightly a piece holds together. `||` stands apart, as engines disagree on its rank. */
export const rank = {
  any: 0,
  or: 1,
  and: 2,
  not: 3,
  compare: 4,
  concat: 5,
  sum: 6,
  product: 7,
  sign: 8,
  atom: 9,
};

export interface Sql {
  readonly text: string;
  readonly rank: number;
}

export function atom(text: string): Sql {
  return { text, rank: rank.atom };
}

export function atLeast(least: number, sql: Sql): string {
  return sql.rank < least ? `(${sql.text})` : sql.text;
}

const templateRanks = new Map<string, number>();

/** A template is one piece unless it has a space outside its parentheses. */
function rankOf(template: string): number {
  const known = templateRanks.get(template);
  if (known !== undefined) return known;
  let outside = template;
  while (/\([^()]*\)/.test(outside)) outside = outside.replace(/\([^()]*\)/g, '');
  const found = outside.includes(' ') ? rank.any : outside.startsWith('-') ? rank.sign : rank.atom;
  templateRanks.set(template, found);
  return found;
}

/** Fills a template of the function table. The arguments are never searched for slots. */
export function fill(
  template: string,
  args: readonly Sql[],
  clauses: { over?: string; order?: string } = {},
): Sql {
  if (template === '$1' && args[0]) return args[0];
  const text = template.replace(/\$(\d+|\*|over|order)/g, (slot: string, name: string, at: number) => {
    if (name === 'over' || name === 'order') return clauses[name] ?? '';
    if (name === '*') return args.map((arg) => arg.text).join(', ');
    const arg = args[Number(name) - 1] ?? atom('NULL');
    const opens = /(\(|, |FROM |AS |BY |DISTINCT )$/.test(template.slice(Math.max(0, at - 9), at));
    const closes = /^(\)|,| AS )/.test(template.slice(at + slot.length, at + slot.length + 4));
    return opens && closes ? arg.text : atLeast(rank.atom, arg);
  });
  return { text, rank: rankOf(template) };
}
