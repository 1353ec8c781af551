/** Says one condition in English. */
import type { Comparison, Expr } from '../schema.ts';
import { isDated, readOperand, readValue } from './read-expr.ts';
import { readPeriod } from './read-period.ts';
import { readExistence, readQuery } from './read-query.ts';
import { readRelated } from './read-related.ts';
import type { Reader } from './reader.ts';
import { list } from '../../../text/wording.ts';

type Node<Kind> = Expr & { readonly kind: Kind };
type Test = Node<
  'compare' | 'and' | 'or' | 'not' | 'isNull' | 'in' | 'between' | 'like' | 'inQuery' | 'exists'
>;

const comparisons: Record<Comparison, { plain: string; dated?: string }> = {
  '=': { plain: 'is' },
  '<>': { plain: 'is not' },
  '<': { plain: 'is less than', dated: 'is before' },
  '<=': { plain: 'is at most', dated: 'is on or before' },
  '>': { plain: 'is more than', dated: 'is after' },
  '>=': { plain: 'is at least', dated: 'is on or after' },
  is: { plain: 'is exactly' },
  'is not': { plain: 'is missing or is not' },
};

function readLike(reader: Reader, expr: Node<'like'>): string {
  const text = expr.pattern.kind === 'literal' ? String(expr.pattern.value) : '_';
  const [, open, core, close] = /^(%?)([^%_]+)(%?)$/.exec(text) ?? [];
  const isPlain = core !== undefined && !(expr.escape && core.includes(expr.escape));
  const [verb, rest] = !isPlain
    ? ['match', ' the pattern']
    : open && close
      ? ['contain', '']
      : open
        ? ['end', ' with']
        : close
          ? ['start', ' with']
          : ['match', ''];
  const words = expr.negated ? `does not ${verb}${rest}` : `${verb}${verb === 'match' ? 'es' : 's'}${rest}`;
  const pattern = isPlain ? `“${core}”` : readOperand(reader, expr.pattern);
  return `${readOperand(reader, expr.operand)} ${words} ${pattern}${expr.caseSensitive ? ' (matching case)' : ''}`;
}

/** The two bounds of a period are said as one. */
export function readConnected(reader: Reader, kind: 'and' | 'or', operands: readonly Expr[]): string {
  const said: string[] = [];
  for (let at = 0; at < operands.length; at++) {
    const [operand, next] = [operands[at]!, operands[at + 1]];
    const period = kind === 'and' && next && readPeriod(reader, operand, next);
    if (period) at++;
    const words = period || readCondition(reader, operand);
    const isMixed = (operand.kind === 'and' || operand.kind === 'or') && operand.kind !== kind;
    said.push(isMixed && operands.length > 1 ? `(${words})` : words);
  }
  return said.join(` ${kind} `);
}

export function readTest(reader: Reader, expr: Test): string {
  const words = (operand: Expr): string => readOperand(reader, operand);
  const is = 'negated' in expr && expr.negated ? 'is not' : 'is';
  switch (expr.kind) {
    case 'compare': {
      const { plain, dated = plain } = comparisons[expr.op];
      const verb = isDated(reader, expr.left) || isDated(reader, expr.right) ? dated : plain;
      return `${words(expr.left)} ${verb} ${words(expr.right)}`;
    }
    case 'and':
    case 'or':
      return readConnected(reader, expr.kind, expr.operands);
    case 'not':
      return `it is not true that (${readCondition(reader, expr.operand)})`;
    case 'isNull':
      return `${words(expr.operand)} ${is} missing`;
    case 'in':
      return `${words(expr.operand)} ${is} ${list(expr.values.map(words), 'or') || 'in an empty list'}`;
    case 'between':
      return `${words(expr.operand)} ${is} between ${words(expr.low)} and ${words(expr.high)}`;
    case 'like':
      return readLike(reader, expr);
    case 'inQuery':
      return (
        readRelated(reader, expr) ?? `${words(expr.operand)} ${is} among (${readQuery(reader, expr.query)})`
      );
    case 'exists':
      return (
        readRelated(reader, expr) ??
        `there are ${expr.negated ? 'no ' : ''}${readExistence(reader, expr.query)}`
      );
  }
}

export function readCondition(reader: Reader, expr: Expr): string {
  const isStatement =
    reader.bound.typeOf(expr) === 'boolean' && !['column', 'case', 'subquery', 'cast'].includes(expr.kind);
  return (
    readValue(reader, expr) +
    (isStatement || expr.kind === 'compare' || expr.kind === 'and' ? '' : ' is true')
  );
}
