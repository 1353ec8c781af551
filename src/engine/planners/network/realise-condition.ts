/** A sketch's conditions as one expression. */
import { yesValues } from '../../link/column-values.ts';
import type { PeriodLink } from '../../link/links.ts';
import { and, call, compare, literal, or } from '../../sql/plan/build.ts';
import { fail } from '../../sql/plan/fault.ts';
import type { Comparison, Expr, Plan, Scalar } from '../../sql/plan/schema.ts';
import { holdsDates } from './column-kinds.ts';
import { nodeOf, termExpr, type Scope } from './realise-term.ts';
import type { Block, Condition, Operand } from './sketch.ts';
import { valueAt, type Value } from './values.ts';

/** How the blocks inside a condition become plans. */
export interface Nested {
  plan(block: Block): Plan;
  related(scope: Scope, condition: Condition, block: Block): Expr;
}

/** `or` binds tighter than `and`, as in speech. */
export function conditionsExpr(
  scope: Scope,
  conditions: readonly Condition[],
  nested: Nested,
): Expr | undefined {
  const eithers: Expr[][] = [];
  for (const condition of conditions) {
    const expr = conditionExpr(scope, condition, nested);
    const last = eithers.at(-1);
    if (last && condition.connective === 'or') last.push(expr);
    else eithers.push([expr]);
  }
  return and(...eithers.map((either) => or(...either)));
}

function conditionExpr(scope: Scope, condition: Condition, nested: Nested): Expr {
  const { term, op, operands } = condition;
  const [first, second] = operands;
  if ((op === 'has' || op === 'lacks') && first?.kind === 'block')
    return nested.related(scope, condition, first.block);
  const tested = termExpr(scope, term);
  const read = (operand: Operand | undefined): Value => {
    if (operand?.kind !== 'word') fail('shape', `"${op}" needs a value from the question.`);
    const value = valueAt(scope.draft.nodes, operand.at, term, op);
    scope.draft.values.push(value);
    return value;
  };
  switch (op) {
    case 'null':
    case 'not-null':
      return { kind: 'isNull', operand: tested, ...(op === 'not-null' && { negated: true }) };
    case 'true':
    case 'false': {
      const node = nodeOf(scope, term.target);
      if (node.kind !== 'column') return op === 'true' ? tested : { kind: 'not', operand: tested };
      return among(tested, yesValues(node.column) ?? [true], op === 'false');
    }
    case 'contains':
    case 'not-contains':
    case 'starts':
    case 'ends':
      return patternExpr(tested, op, String(scalarOf(read(first))));
    case 'between':
      return rangeExpr(scope, condition, read(first), read(second));
    case 'has':
    case 'lacks':
    case 'in':
    case 'not-in':
      if (first?.kind !== 'block') fail('shape', `"${op}" needs a block.`);
      return {
        kind: 'inQuery',
        operand: tested,
        query: nested.plan(first.block),
        ...(op === 'not-in' && { negated: true }),
      };
    default:
      if (first?.kind === 'block')
        return compare(tested, op, { kind: 'subquery', query: nested.plan(first.block) });
      if (first?.kind === 'column') return compare(tested, op, termExpr(scope, { target: first.target }));
      return valueExpr(scope, condition, op, read(first));
  }
}

function among(tested: Expr, values: readonly Scalar[], negated: boolean): Expr {
  if (values.length === 1) return compare(tested, negated ? '<>' : '=', literal(values[0]!));
  return {
    kind: 'in',
    operand: tested,
    values: values.map((value) => literal(value)),
    ...(negated && { negated }),
  };
}

function scalarOf(value: Value): Scalar {
  switch (value.kind) {
    case 'plain':
      return value.value;
    case 'stored':
      return value.link.values[0]!;
    case 'cycle':
      return value.cycle.value;
    case 'period':
      return value.period.start;
  }
}

function patternExpr(tested: Expr, op: 'contains' | 'not-contains' | 'starts' | 'ends', text: string): Expr {
  const escaped = text.replace(/[\\%_]/g, '\\$&');
  const pattern = `${op === 'starts' ? '' : '%'}${escaped}${op === 'ends' ? '' : '%'}`;
  return {
    kind: 'like',
    operand: tested,
    pattern: literal(pattern),
    ...(escaped !== text && { escape: '\\' }),
    ...(op === 'not-contains' && { negated: true }),
  };
}

function rangeExpr(scope: Scope, condition: Condition, low: Value, high: Value): Expr {
  if (low.kind !== 'plain' || high.kind !== 'plain') {
    return and(valueExpr(scope, condition, '>=', low), valueExpr(scope, condition, '<=', high));
  }
  // Both ends of "10-20" are one word.
  const inWord = scope.draft.nodes.links.numbers.filter(
    ({ from }) => from === low.span.from && from === high.span.from,
  );
  const ends = inWord.length === 2 ? inWord.map(({ value }) => value) : [low.value, high.value];
  if (ends.every((end) => typeof end === 'number')) ends.sort((a, b) => Number(a) - Number(b));
  return {
    kind: 'between',
    operand: termExpr(scope, condition.term),
    low: literal(ends[0]!),
    high: literal(ends[1]!),
  };
}

function valueExpr(scope: Scope, { term }: Condition, op: Comparison, value: Value): Expr {
  const isDated = value.kind === 'period' || value.kind === 'cycle';
  const tested = termExpr(scope, isDated ? { ...term, grain: 'none' } : term);
  if (value.kind === 'cycle') return compare(call(value.cycle.part, tested), op, literal(value.cycle.value));
  if (value.kind === 'period') {
    const node = nodeOf(scope, term.target);
    return periodExpr(tested, op, boundsOf(value.period, node.kind === 'column' && holdsDates(node.column)));
  }
  if (value.kind === 'plain' || (op !== '=' && op !== '<>'))
    return compare(tested, op, literal(scalarOf(value)));

  const { column, values, also } = value.link;
  if (!also) return among(tested, values, op === '<>');
  const halves = [{ column, values }, also].map((half) =>
    among(scope.sources.column(term.target, half.column), half.values, op === '<>'),
  );
  return (op === '=' ? and(...halves) : or(...halves))!;
}

/** As dates, or as numbers for a column of years. A relative period stays relative, so that it can be asked again. */
function boundsOf({ start, end, unit, relative }: PeriodLink, asDates: boolean): Expr[] {
  if (!asDates) return [start, end].map((date) => literal(Number(date.slice(0, 4))));
  if (!relative)
    return [start, end].map((moment) => literal(moment, moment.length > 10 ? 'timestamp' : 'date'));
  return [relative.startOffset, relative.endOffset].map((offset) => ({
    kind: 'relativeTime',
    unit,
    offset,
    start: relative.start,
  }));
}

function periodExpr(tested: Expr, op: Comparison, [start, end]: Expr[]): Expr {
  switch (op) {
    case '>':
      return compare(tested, '>=', end!);
    case '<=':
      return compare(tested, '<', end!);
    case '>=':
    case '<':
      return compare(tested, op, start!);
    case '<>':
    case 'is not':
      return or(compare(tested, '<', start!), compare(tested, '>=', end!));
    case '=':
    case 'is':
      return and(compare(tested, '>=', start!), compare(tested, '<', end!));
  }
}
