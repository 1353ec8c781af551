/** A condition seen as a subject, an operator and values, and built again from them. */
import type { BoundPlan } from '../sql/plan/bound.ts';
import { compare, literal } from '../sql/plan/build.ts';
import type { Expr } from '../sql/plan/schema.ts';
import { isNumeric } from '../sql/plan/types.ts';
import { collect, type Path } from '../sql/plan/walk.ts';

export type Operator =
  | '='
  | '<>'
  | '<'
  | '<='
  | '>'
  | '>='
  | 'between'
  | 'not-between'
  | 'contains'
  | 'not-contains'
  | 'starts'
  | 'ends'
  | 'null'
  | 'not-null';

export interface Test {
  readonly subject: Expr;
  readonly op: Operator;
  /** With `=` and `<>`, several values mean any of them. For a pattern, the text with no wildcards. */
  readonly values: readonly Expr[];
}

type Like = Extract<Expr, { kind: 'like' }>;

export function testOf(condition: Expr): Test | undefined {
  switch (condition.kind) {
    case 'compare': {
      const { left: subject, op, right } = condition;
      if (collect(right, 'column').length > 0 || subject.kind === 'literal') return undefined;
      const isNull = right.kind === 'literal' && right.value === null;
      if (op === 'is' || op === 'is not') {
        if (isNull) return { subject, op: op === 'is' ? 'null' : 'not-null', values: [] };
        return { subject, op: op === 'is' ? '=' : '<>', values: [right] };
      }
      return { subject, op, values: [right] };
    }
    case 'in':
      return { subject: condition.operand, op: condition.negated ? '<>' : '=', values: condition.values };
    case 'between': {
      const op = condition.negated ? 'not-between' : 'between';
      return { subject: condition.operand, op, values: [condition.low, condition.high] };
    }
    case 'isNull':
      return { subject: condition.operand, op: condition.negated ? 'not-null' : 'null', values: [] };
    case 'like':
      return patternTest(condition);
    default:
      return undefined;
  }
}

function patternTest({ operand: subject, pattern, escape, negated }: Like): Test | undefined {
  if (pattern.kind !== 'literal' || typeof pattern.value !== 'string') return undefined;
  if (escape !== undefined && escape !== '\\') return undefined;
  const shape = escape ? /^(%?)((?:[^%_\\]|\\.)*)(%?)$/s : /^(%?)([^%_]*)(%?)$/;
  const [, before, text = '', after] = shape.exec(pattern.value) ?? [];
  const values = [literal(escape ? text.replace(/\\(.)/gs, '$1') : text)];
  if (before && after) return { subject, op: negated ? 'not-contains' : 'contains', values };
  return negated || (!before && !after) ? undefined : { subject, op: before ? 'ends' : 'starts', values };
}

export function conditionOf({ subject: operand, op, values }: Test): Expr {
  const [first = literal(null), second = first] = values;
  switch (op) {
    case 'null':
    case 'not-null':
      return { kind: 'isNull', operand, negated: op === 'not-null' };
    case 'between':
    case 'not-between':
      return { kind: 'between', operand, low: first, high: second, negated: op === 'not-between' };
    case 'contains':
    case 'not-contains':
    case 'starts':
    case 'ends': {
      const text = first.kind === 'literal' ? String(first.value ?? '') : '';
      const escaped = text.replace(/[%_\\]/g, '\\$&');
      const pattern = literal(`${op === 'starts' ? '' : '%'}${escaped}${op === 'ends' ? '' : '%'}`);
      return {
        kind: 'like',
        operand,
        pattern,
        negated: op === 'not-contains',
        ...(escaped !== text && { escape: '\\' }),
      };
    }
    case '=':
    case '<>':
      return values.length > 1
        ? { kind: 'in', operand, values, negated: op === '<>' }
        : compare(operand, op, first);
    default:
      return compare(operand, op, first);
  }
}

/** Where a condition keeps its value number `index`. */
export function pathOfValue(condition: Expr, index: number): Path {
  if (condition.kind === 'in') return ['values', index];
  if (condition.kind === 'between') return [index === 0 ? 'low' : 'high'];
  return [condition.kind === 'like' ? 'pattern' : 'right'];
}

export function patternWith(condition: Like, text: string): Expr {
  const test = patternTest(condition);
  return test ? conditionOf({ ...test, values: [literal(text)] }) : { ...condition, pattern: literal(text) };
}

export function inputFor(value: Expr, bound: BoundPlan): 'text' | 'number' | 'date' {
  const isDay = value.kind === 'literal' && /^\d{4}-\d\d-\d\d$/.test(String(value.value));
  if (isDay || value.kind === 'relativeTime') return 'date';
  return isNumeric(bound.typeOf(value)) ? 'number' : 'text';
}
