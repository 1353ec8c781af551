/** What a figure is counted in: money, a percentage, a change. */
import type { Catalog, Column } from '../../engine/catalog/catalog.ts';
import { columnAt } from '../../engine/catalog/lookup.ts';
import { singularWords } from '../../engine/catalog/names.ts';
import { formulaAt, storedColumn } from '../../engine/query/fields.ts';
import type { Expr } from '../../engine/query/query.ts';
import { is } from '../../engine/query/tree.ts';
import { percentageOf } from '../../engine/sql/plan/percentage.ts';
import type { Expr as Sql } from '../../engine/sql/plan/schema.ts';
import { nameWords } from '../../engine/text/name-words.ts';
import words from './money-words.json' with { type: 'json' };

export interface Format {
  /** `points` are a difference of percentages. */
  readonly unit?: 'money' | 'percent' | 'points';
  /** Only where the file or the column's name says which. */
  readonly currency?: string;
  /** Whether it is a change, which is written with its direction. */
  readonly signed?: boolean;
}

const currencySign = /\p{Sc}/u;
const currencies = new Map(Object.entries(words.currencies));

function storedFormat({ name, type, sign, profile }: Column): Format {
  const said = singularWords(nameWords(name).join(' '));
  const has = (list: readonly string[]): boolean => said.some((word) => list.includes(word));
  const mark = sign ?? profile?.marks?.find((each) => each === '%' || currencySign.test(each));
  if (mark === '%') return { unit: 'percent' };
  const named = currencySign.exec(name)?.[0] ?? said.flatMap((word) => currencies.get(word) ?? [])[0];
  // In "price (£000)" the sign alone would misstate the amount.
  const isScaled =
    /000|\b(k|m|bn|thousands?|millions?|billions?)\b/.test(said.join(' ')) || has(words.notMoney);
  if (mark ?? (named && !isScaled)) return { unit: 'money', currency: mark ?? named };
  const isMoney = has(words.money) || (has(words.moneyUnlessWhole) && said.length === 1);
  return isMoney && type !== 'integer' && !has(words.notMoney) ? { unit: 'money' } : {};
}

function combined(op: string, left: Format, right: Format): Format {
  if (op === '/') return left.unit === 'money' && right.unit !== 'money' ? left : {};
  if (op === '*')
    return left.unit === right.unit ? {} : ([left, right].find(({ unit }) => unit === 'money') ?? {});
  return left.unit === right.unit && left.currency === right.currency ? left : {};
}

const difference = ({ unit, currency }: Format): Format => ({
  unit: unit === 'percent' ? 'points' : unit,
  currency,
  signed: true,
});

/** For a formula, or SQL that no Query says. `columnOf` finds the stored column behind a name. */
export function sqlFormat(
  expr: Sql,
  columnOf: (expr: Sql & { kind: 'column' }) => Column | undefined,
): Format {
  const of = (part: Sql | undefined): Format => (part ? sqlFormat(part, columnOf) : {});
  if (percentageOf(expr)) return { unit: 'percent' };
  if (expr.kind === 'binary') return combined(expr.op, of(expr.left), of(expr.right));
  if (expr.kind === 'cast') return of(expr.operand);
  if ('fn' in expr)
    return /^(sum|total|avg|min|max|median|round|coalesce|nullif|abs)$/.test(expr.fn) ? of(expr.args[0]) : {};
  const stored = expr.kind === 'column' ? columnOf(expr) : undefined;
  return stored ? storedFormat(stored) : {};
}

/** `expr` has its figures written out. */
export function formatOf(expr: Expr, catalog: Catalog): Format {
  const of = (part: Expr): Format => formatOf(part, catalog);
  if (is(expr, 'rate', 'share')) return { unit: 'percent' };
  if (is(expr, 'percentile', 'where', 'overall', 'running', 'rolling')) return of(expr.of);
  switch (expr.kind) {
    case 'column':
      return storedFormat(storedColumn(catalog, expr));
    case 'named':
      return sqlFormat(formulaAt(catalog, expr).expr, ({ source = expr.table, name }) =>
        columnAt(catalog, { table: source, column: name }),
      );
    case 'aggregate':
      return expr.fn === 'distinct' ? {} : of(expr.of);
    case 'growth':
      return { unit: 'percent', signed: true };
    case 'change':
      if (expr.as === 'percent') return { unit: 'percent', signed: true };
      return expr.as === 'amount' ? difference(of(expr.of)) : of(expr.of);
    case 'arithmetic': {
      const { op, left, right } = expr;
      const isHundred = (part: Expr): boolean => is(part, 'literal') && part.value === 100;
      const isScaled = (part: Expr): boolean =>
        is(part, 'arithmetic') && part.op === '*' && [part.left, part.right].some(isHundred);
      const isRatio = (part: Expr): boolean => is(part, 'arithmetic') && part.op === '/';
      if (op === '/' ? isScaled(left) : isScaled(expr) && [left, right].some(isRatio))
        return { unit: 'percent' };
      const format = combined(op, of(left), of(right));
      return op === '-' && is(left, 'where') && is(right, 'where') ? difference(format) : format;
    }
    default:
      return {};
  }
}
