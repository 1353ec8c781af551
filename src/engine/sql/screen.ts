/** Keeps from the parser what it cannot survive, or would misread. */
import { fail } from './plan/fault.ts';
import sqliteWords from './sqlite-words.json' with { type: 'json' };

const tokens =
  /--.*|\/\*[^]*?(?:\*\/|$)|'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?|[\p{L}\p{N}_.]+|[<>=!|:]+|\S/gu;
const chaining = /^(and|or|union|intersect|except)$/;
const operator =
  /^([-+*/%&|<>=!:~^#@[]|(is|in|not|notnull|isnull|i?like|glob|regexp|match|between|collate|at|similar|xor|div)$)/;

/** The parser's stack overflows at about 700 operators in a row, and it then stays broken. */
const mostDepth = 400;
const parenthesisCost = 6;

function checkDepth(sql: string): void {
  const outer: { chain: number; run: number; peak: number }[] = [];
  let group = { chain: 0, run: 0, peak: 0 };
  for (const [token] of sql.toLowerCase().matchAll(tokens)) {
    if (token === '(' || token === 'case') {
      outer.push(group);
      group = { chain: 0, run: 0, peak: 0 };
    } else if ((token === ')' || token === 'end') && outer.length > 0) {
      const inside = group.chain + group.peak + parenthesisCost;
      group = outer.pop() ?? group;
      group.run = Math.max(group.run, inside) + 1;
    } else if (token === ',' || token === 'when' || chaining.test(token)) {
      group.chain += chaining.test(token) ? 1 : 0;
      group.run = 0;
    } else if (operator.test(token) && !/^(--|\/\*)/.test(token)) {
      group.run += 1;
    }
    group.peak = Math.max(group.peak, group.run);
    if (group.chain + group.peak + outer.length * parenthesisCost > mostDepth) {
      fail('shape', `The SQL nests or chains more than ${mostDepth} operators; a long list fits in IN (…).`);
    }
  }
}

/** Matches `pattern` where a token starts, and else passes over the token. */
function atTokens(pattern: RegExp): RegExp {
  return new RegExp(`(?<found>${pattern.source})|${tokens.source}`, 'giu');
}

function respell(sql: string, pattern: RegExp, change: (found: string) => string): string {
  return sql.replace(pattern, (token, found?: string) => (found === undefined ? token : change(found)));
}

/** What the parser lacks or misreads, said in a way that it knows. */
const respellings: readonly (readonly [RegExp, (found: string) => string])[] = [
  [atTokens(/isnull\b(?!\()/), () => 'IS NULL'],
  [atTokens(/as\s+(?:not\s+)?materialized(?=\s*\()/), () => 'AS'],
  // SQLite lets a CROSS JOIN have a condition.
  [atTokens(/cross\s+join\b/), () => 'JOIN'],
  [atTokens(/not\s+glob\s*(?:'[^']*')+(?!'|\s*[-+*/%&|<>])/), (found) => `${found.slice('not'.length)} = 0`],
];

/** `sql` as the parser may see it. */
export function screened(sql: string): string {
  checkDepth(sql);
  if (!/isnull|materialized|cross|glob/i.test(sql)) return sql;
  return respellings.reduce((text, [pattern, change]) => respell(text, pattern, change), sql);
}

const bareWord = atTokens(/[\p{L}_][\p{L}\p{N}_]*(?![\p{L}\p{N}_']|\s*\()/u);

/** The parser reserves words of other dialects, such as `top` and `interval`, that are plain names in SQLite. */
export function withNamesQuoted(sql: string): string {
  return respell(sql, bareWord, (word) => (sqliteWords.includes(word.toLowerCase()) ? word : `\`${word}\``));
}
