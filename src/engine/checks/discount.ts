/** Revenue that was derived as price times quantity knows nothing of a discount beside them. */
import { discountColumn } from '../catalog/derived-measures.ts';
import { binary, call, column, literal } from '../sql/plan/build.ts';
import { collect } from '../sql/plan/walk.ts';
import { shown, type Fault } from './check.ts';
import type { Subject } from './subject.ts';

export function* discount(subject: Subject): Iterable<Fault> {
  for (const formula of subject.catalog.definitions) {
    if (formula.kind !== 'measure' || formula.origin !== 'derived') continue;
    if (formula.name !== 'revenue' || formula.expr.kind !== 'binary') continue;
    const factors = collect(formula.expr, 'column');
    for (const [product, scope] of subject.nodes('binary')) {
      const sides = [product.left, product.right].map((side) => ({ side, stored: subject.stored(side) }));
      const isFormula = factors.every(({ source, name }) =>
        sides.some(({ stored }) => stored?.id.table === source && stored?.id.column === name),
      );
      const own = sides.find(({ stored }) => stored?.id.table === formula.table);
      const off = product.op === '*' && isFormula && own?.stored && discountColumn(own.stored.table);
      if (!off || !off.profile?.max || own?.side.kind !== 'column') continue;
      if (subject.bound.reads.some((id) => id.table === formula.table && id.column === off.name)) continue;

      const { min, max } = off.profile;
      const share = call('coalesce', column(own.side.source, off.name), literal(0));
      const net = binary(product, '*', binary(literal(1), '-', share));
      const isShare = Number(min) >= 0 && Number(max) < 1;
      yield {
        kind: 'discount',
        message: `This is ${formula.description}. ${formula.table}.${off.name}, which runs from ${shown(min)} to ${shown(max)}, is left out.`,
        fix: isShare
          ? { label: `Multiply by (1 − ${off.name})`, plan: scope.swapped(product, net) }
          : undefined,
      };
    }
  }
}
