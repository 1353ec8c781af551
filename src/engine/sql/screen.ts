/** Keeps from the parser what it cannot survive, or would misread. */
import { fail } from '../plan/fault.ts';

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

/** `sql` as the parser may see it. It would take the operator ISNULL for an alias. */
export function screened(sql: string): string {
  checkDepth(sql);
  if (!/isnull/i.test(sql)) return sql;
  return sql.replace(tokens, (token, at: number) =>
    token.toLowerCase() === 'isnull' && sql[at + token.length] !== '(' ? 'IS NULL' : token,
  );
}
