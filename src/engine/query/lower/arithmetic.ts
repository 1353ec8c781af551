/** Small builders of Plan expressions, shared by the lowerings. */
import { binary, call, literal } from '../../sql/plan/build.ts';
import type { Expr as Sql } from '../../sql/plan/schema.ts';

export const orZero = (value: Sql): Sql => call('coalesce', value, literal(0));

export function when(test: Sql, then: Sql, otherwise?: Sql): Sql {
  return { kind: 'case', branches: [{ when: test, then }], ...(otherwise && { otherwise }) };
}

/** Real, and empty on zero. */
export function divided(left: Sql, right: Sql, scale = 1): Sql {
  const isSafe = right.kind === 'literal' && right.value !== 0;
  return binary(
    binary(literal(scale, 'real'), '*', left),
    '/',
    isSafe ? right : call('nullif', right, literal(0)),
  );
}

export const percentage = (part: Sql, whole: Sql): Sql => divided(part, whole, 100);

/** A loss that shrinks has grown, so the base counts without its sign. */
export const growth = (now: Sql, base: Sql): Sql => percentage(binary(now, '-', base), call('abs', base));
