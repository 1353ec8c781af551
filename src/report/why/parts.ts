/** Takes a measure apart into what adds up: itself, or the top and the bottom of a rate or an average. */
import type { Catalog, Formula } from '../../engine/catalog/catalog.ts';
import { formulaAt } from '../../engine/query/fields.ts';
import { negated } from '../../engine/query/normal.ts';
import type { Expr, Node } from '../../engine/query/query.ts';
import { is, rowsOf } from '../../engine/query/tree.ts';
import type { Expr as Sql } from '../../engine/sql/plan/schema.ts';
import { entityOf, homesOf } from '../reach.ts';

export interface Parts {
  readonly top: Expr;
  readonly bottom?: Expr;
  readonly scale: number;
  /** The definitions that `top` and `bottom` name, where the measure is one itself. */
  readonly formulas?: readonly Formula[];
}

/** Whether it adds up over any split of its rows. For other measures, only the data can tell. */
export function alwaysAddsUp(measure: Expr, catalog: Catalog): boolean {
  if (is(measure, 'where')) return alwaysAddsUp(measure.of, catalog);
  if (is(measure, 'aggregate')) return measure.fn === 'sum' && !entityOf(measure.of, catalog);
  return is(measure, 'count') && is(measure.of, 'rows');
}

function bare(sql: Sql): Sql {
  if (sql.kind === 'cast' && sql.to === 'real') return bare(sql.operand);
  return sql.kind === 'call' && ['nullif', 'coalesce'].includes(sql.fn) ? bare(sql.args[0]!) : sql;
}

function namedParts(named: Node<'named'>, catalog: Catalog): Parts {
  const formula = formulaAt(catalog, named);
  const split = (top: Sql, bottom: Sql, scale: number): Parts => {
    const formulas = [top, bottom].map((expr, at) => ({
      ...formula,
      name: `${formula.name} ${at + 1}`,
      expr,
    }));
    const [upper, lower] = formulas.map(({ name }): Expr => ({ ...named, name }));
    return { top: upper!, bottom: lower, scale, formulas };
  };
  function apart(given: Sql, scale: number): Parts | undefined {
    const sql = bare(given);
    if (sql.kind === 'aggregate' && sql.fn === 'avg')
      return split({ ...sql, fn: 'sum' }, { ...sql, fn: 'count' }, scale);
    if (sql.kind !== 'binary') return undefined;
    const [factor, rest] = sql.left.kind === 'literal' ? [sql.left, sql.right] : [sql.right, sql.left];
    if (factor.kind === 'literal')
      return sql.op === '*' ? apart(rest, scale * Number(factor.value)) : undefined;
    return sql.op === '/' ? split(sql.left, bare(sql.right), scale) : undefined;
  }
  return apart(formula.expr, 1) ?? { top: named, scale: 1 };
}

/** Nothing for a median, an extreme and the like, to which no group contributes a part. */
export function partsOf(measure: Expr, catalog: Catalog): Parts | undefined {
  const whole: Parts = { top: measure, scale: 1 };
  switch (measure.kind) {
    case 'count':
      return whole;
    case 'named':
      return namedParts(measure, catalog);
    case 'aggregate': {
      const { fn, of } = measure;
      if (fn !== 'avg') return fn === 'sum' || fn === 'distinct' ? whole : undefined;
      const entity = entityOf(of, catalog);
      const [home = ''] = homesOf(measure, catalog);
      const count: Expr = entity
        ? { kind: 'aggregate', fn: 'distinct', of: entity }
        : { kind: 'count', of: rowsOf(home) };
      const bottom: Expr = { kind: 'where', of: count, test: negated({ kind: 'empty', of }) };
      return { top: { ...measure, fn: 'sum' }, bottom, scale: 1 };
    }
    case 'where': {
      const parts = partsOf(measure.of, catalog);
      const narrowed = (of: Expr): Expr => ({ ...measure, of });
      return parts && { ...parts, top: narrowed(parts.top), bottom: parts.bottom && narrowed(parts.bottom) };
    }
    case 'rate': {
      const parts = partsOf(measure.of, catalog);
      return parts && !parts.bottom
        ? { top: { ...measure, kind: 'where' }, bottom: measure.of, scale: 100 }
        : undefined;
    }
    case 'arithmetic': {
      const { op, left, right } = measure;
      const [factor, rest] = is(left, 'literal') && op === '*' ? [left, right] : [right, left];
      if (is(factor, 'literal')) {
        const parts = op === '*' || op === '/' ? partsOf(rest, catalog) : undefined;
        const by = op === '*' ? Number(factor.value) : 1 / Number(factor.value);
        return parts && { ...parts, scale: parts.scale * by };
      }
      const sides = [left, right].map((side) => !is(side, 'literal') && partsOf(side, catalog));
      if (op === '*' || sides.some((side) => !side || side.bottom)) return undefined;
      return op === '/' ? { top: left, bottom: right, scale: 1 } : whole;
    }
    default:
      return undefined;
  }
}
