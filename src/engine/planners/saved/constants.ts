/** The constants of a plan, each with the test that it is in, and the plan with some of them replaced. */
import type { ColumnId } from '../../catalog/catalog.ts';
import type { BoundPlan } from '../../sql/plan/bound.ts';
import type { Comparison, Expr, Plan } from '../../sql/plan/schema.ts';
import { isPlan, map, walk, type Path } from '../../sql/plan/walk.ts';
import { MIRRORED } from '../../checks/value-tests.ts';

export interface Constant {
  readonly place: string;
  readonly expr: Extract<Expr, { kind: 'literal' | 'relativeTime' }>;
  /** Absent for a constant that nothing is compared with directly, such as a factor or a label. */
  readonly test?: Test;
}

export interface Test {
  readonly place: string;
  readonly subject: Expr;
  /** With the subject on the left. An item of a list is `=`, and the ends of a range are `>=` and `<=`. */
  readonly op: Comparison | 'like';
  /** Whether the test holds no other constant, and so can be replaced whole. */
  readonly alone: boolean;
  /** The stored column that the subject is, under `wrapper` if there is one. */
  readonly column?: ColumnId;
  readonly wrapper?: string;
}

/** By place: what a constant or a whole test becomes, or a limit's new value. Several values widen `=` to a list. */
export type Replacements = ReadonlyMap<string, readonly Expr[] | number>;

function placeOf(path: Path, ...more: Path): string {
  return [...path, ...more].join('.');
}

/** The fields of a test that are compared with a subject. */
function sidesOf(node: Expr): [field: Path, subject: Expr, op: Test['op']][] {
  switch (node.kind) {
    case 'compare':
      return [
        [['right'], node.left, node.op],
        [['left'], node.right, MIRRORED[node.op] ?? node.op],
      ];
    case 'in':
      return node.values.map((_, at) => [['values', at], node.operand, '=']);
    case 'between':
      return [
        [['low'], node.operand, '>='],
        [['high'], node.operand, '<='],
      ];
    case 'like':
      return [[['pattern'], node.operand, 'like']];
    default:
      return [];
  }
}

export function constantsOf(bound: BoundPlan): Constant[] {
  const tests = new Map<string, Test>();
  const constants: Constant[] = [];
  walk(bound.plan, (node, path) => {
    if (isPlan(node)) return;
    if (node.kind === 'literal' || node.kind === 'relativeTime') {
      constants.push({ place: placeOf(path), expr: node, test: tests.get(placeOf(path)) });
    }
    for (const [field, subject, op] of sidesOf(node)) {
      const isWrapped = subject.kind === 'call' && subject.args.length === 1;
      const inner = isWrapped ? subject.args[0] : subject;
      const column = inner?.kind === 'column' ? bound.originOf(inner) : undefined;
      const [place, alone] = [
        placeOf(path),
        node.kind === 'compare' || (node.kind === 'like' && !node.negated),
      ];
      tests.set(placeOf(path, ...field), {
        place,
        subject,
        op,
        alone,
        column,
        wrapper: isWrapped ? subject.fn : undefined,
      });
    }
  });
  return constants;
}

export function limitsOf(plan: Plan): { readonly place: string; readonly limit: number }[] {
  const limits: { place: string; limit: number }[] = [];
  walk(plan, (node, path) => {
    if (isPlan(node) && node.limit !== undefined)
      limits.push({ place: placeOf(path, 'limit'), limit: node.limit });
  });
  return limits;
}

export function withReplacements(plan: Plan, replacements: Replacements): Plan {
  const exprsAt = (path: Path, ...field: Path): readonly Expr[] => {
    const found = replacements.get(placeOf(path, ...field));
    return typeof found === 'object' ? found : [];
  };
  return map(plan, (node, path) => {
    if (isPlan(node)) {
      const limit = replacements.get(placeOf(path, 'limit'));
      return typeof limit === 'number' ? { ...node, limit } : node;
    }
    const [own] = exprsAt(path);
    if (own) return own;
    if (node.kind === 'in') {
      return {
        ...node,
        values: node.values.flatMap((value, at) => [value, ...exprsAt(path, 'values', at).slice(1)]),
      };
    }
    if (node.kind !== 'compare') return node;
    const [left, right] = [exprsAt(path, 'left'), exprsAt(path, 'right')];
    const [operand, values] = left.length > 1 ? [node.right, left] : [node.left, right];
    const isNegated = node.op === '<>' || node.op === 'is not';
    return values.length > 1 ? { kind: 'in', operand, values, ...(isNegated && { negated: true }) } : node;
  });
}
