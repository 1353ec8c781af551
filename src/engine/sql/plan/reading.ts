/** A bound plan in plain words, clause by clause: for SQL that no Query says, and for findings about its parts. */
import {
  capitalised,
  formatWords,
  list,
  nounFor,
  spoken,
  spokenLiteral,
  spokenTime,
} from '../../text/wording.ts';
import type { BoundPlan } from './bound.ts';
import { functionNamed, templateFor } from './functions.ts';
import type { Expr, Ordering, Plan, Select } from './schema.ts';
import { sourcesOf, valuesOf } from './select-parts.ts';
import { isNumeric } from './types.ts';

const operators = {
  '=': 'is',
  '<>': 'is not',
  '<': 'is less than',
  '<=': 'is at most',
  '>': 'is more than',
  '>=': 'is at least',
  is: 'is exactly',
  'is not': 'is missing or is not',
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'divided by',
  '%': 'modulo',
  '||': 'followed by',
};
const combinations = {
  union: 'together with',
  'union all': 'followed by',
  intersect: 'that are also among',
  except: 'except for',
};
const mostValues = 6;

export function readPlan(bound: BoundPlan): string {
  return `${capitalised(readQuery(bound.plan, bound))}.`;
}

const readOrder = (orderBy: readonly Ordering[], say: (expr: Expr) => string): string =>
  list(orderBy.map(({ expr, descending }) => `${say(expr)}${descending ? ' (descending)' : ''}`));

export function readQuery(plan: Plan, bound: BoundPlan): string {
  const [source] = plan.kind === 'select' ? sourcesOf(plan) : [];
  const say = (expr: Expr): string => readExpr(expr, bound, source?.kind === 'table' ? source.table : '');
  return [
    ...(plan.with ?? []).map(({ name, query }) => `with ${spoken(name)} as (${readQuery(query, bound)})`),
    plan.kind === 'select'
      ? readSelect(plan, bound, say)
      : `(${readQuery(plan.left, bound)}) ${combinations[plan.op]} (${readQuery(plan.right, bound)})`,
    plan.orderBy?.length && `sorted by ${readOrder(plan.orderBy, say)}`,
    plan.offset && `after the first ${plan.offset}`,
    plan.limit !== undefined && `keeping the first ${plan.limit}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function readSelect(select: Select, bound: BoundPlan, say: (expr: Expr) => string): string {
  const values = valuesOf(select).map(({ expr }) => say(expr));
  const shown = values.length > mostValues ? `${values.length} columns` : list(values);
  const sources = sourcesOf(select).map((source) =>
    source.kind === 'table' ? nounFor(source.table).many : `(${readQuery(source.query, bound)})`,
  );
  return [
    `${select.distinct ? 'each different ' : ''}${shown}`,
    sources.length > 0 && ` from ${sources.join(' joined with ')}`,
    select.where && ` where ${say(select.where)}`,
    select.groupBy?.length && `, for each ${list(select.groupBy.map(say))}`,
    select.having && `, keeping those where ${say(select.having)}`,
  ]
    .filter(Boolean)
    .join('');
}

/** Words that fit inside a sentence. With a `home` table, the columns of any other say whose they are. */
export function readExpr(expr: Expr, bound: BoundPlan, home?: string): string {
  const say = (part: Expr): string => readExpr(part, bound, home);
  const operand = (part: Expr): string =>
    ['binary', 'case', 'and', 'or'].includes(part.kind) ? `(${say(part)})` : say(part);
  const is = 'negated' in expr && expr.negated ? 'is not' : 'is';
  switch (expr.kind) {
    case 'column': {
      const table = bound.tableOf(expr)?.name;
      const owner = home && table && table !== home ? `${nounFor(table).one} ` : '';
      return spoken(expr.name).startsWith(owner) ? spoken(expr.name) : owner + spoken(expr.name);
    }
    case 'literal':
      return spokenLiteral(expr);
    case 'relativeTime':
      return spokenTime(expr);
    case 'compare':
    case 'binary':
      return `${operand(expr.left)} ${operators[expr.op]} ${operand(expr.right)}`;
    case 'and':
    case 'or':
      return expr.operands.map(operand).join(` ${expr.kind} `);
    case 'not':
      return `not (${say(expr.operand)})`;
    case 'isNull':
      return `${operand(expr.operand)} ${is} missing`;
    case 'in':
      return `${operand(expr.operand)} ${is} ${list(expr.values.map(say), 'or') || 'in an empty list'}`;
    case 'between':
      return `${operand(expr.operand)} ${is} between ${operand(expr.low)} and ${operand(expr.high)}`;
    case 'like':
      return `${operand(expr.operand)} ${is} like ${operand(expr.pattern)}`;
    case 'inQuery':
      return `${operand(expr.operand)} ${is} among (${readQuery(expr.query, bound)})`;
    case 'exists':
      return `there is ${expr.negated ? 'no' : 'some'} row in (${readQuery(expr.query, bound)})`;
    case 'subquery':
      return `(${readQuery(expr.query, bound)})`;
    case 'case': {
      const branches = expr.branches.map(({ when, then }) => `${operand(then)} if ${say(when)}`);
      return [...branches, ...(expr.otherwise ? [operand(expr.otherwise)] : [])].join(', otherwise ');
    }
    case 'cast':
      return (
        operand(expr.operand) +
        (expr.to === 'real' ? '' : ` as ${isNumeric(expr.to) ? 'a whole number' : expr.to}`)
      );
    case 'bucket':
      return `the ${expr.unit} of ${operand(expr.operand)}`;
    default: {
      const entry = functionNamed(expr.fn);
      const word = expr.args[0]?.kind === 'literal' ? String(expr.args[0].value) : '';
      const args = expr.args.map((arg, at) => (entry?.takes[at] === 'unit' ? word : operand(arg)));
      const period = expr.fn === 'strftime' && formatWords.get(word);
      const template = period
        ? `the ${period} of $2`
        : templateFor(entry?.english ?? `${expr.fn} of $*`, args.length);
      const modifiers = args.slice(
        entry?.takes.includes('modifier') ? entry.takes.indexOf('modifier') : Infinity,
      );
      const different = expr.kind === 'aggregate' && expr.distinct ? 'different ' : '';
      return [
        template.replace(
          /\$([\d*])/g,
          (_, slot) => different + (slot === '*' ? list(args) : (args[slot - 1] ?? '')),
        ),
        modifiers.length > 0 && ` moved by ${modifiers.join(' then ')}`,
        expr.kind !== 'call' && expr.filter && ` (where ${say(expr.filter)})`,
        expr.kind === 'window' && expr.partitionBy?.length && ` in each ${list(expr.partitionBy.map(say))}`,
        expr.kind === 'window' &&
          (expr.orderBy?.length ? ` along ${readOrder(expr.orderBy, say)}` : ' of all rows'),
      ]
        .filter(Boolean)
        .join('');
    }
  }
}
