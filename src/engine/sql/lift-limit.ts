/** A plan's limit is a number. One that SQL computes, as for a median or a top tenth, becomes a filter on numbered rows. */
import { and, binary, call, column, compare, literal, or, output } from './plan/build.ts';
import { defaultName, sameName } from './plan/names.ts';
import type { Expr, Select } from './plan/schema.ts';
import { valuesOf } from './plan/select-parts.ts';
import { compact } from './plan/walk.ts';

/** The outputs of `select` must all be values. As in SQLite, a negative count means none. */
export function withComputedLimit(select: Select, limit: Expr | undefined, offset: Expr | undefined): Select {
  const values = valuesOf(select);
  // A window cannot call an output by its name or number.
  const orderBy = select.orderBy?.map((ordering) => {
    const { expr: key } = ordering;
    const called =
      key.kind === 'literal'
        ? values[Number(key.value) - 1]
        : values.find(({ name }) => key.kind === 'column' && !key.source && sameName(name, key.name));
    return { ...ordering, expr: called?.expr ?? key };
  });
  const number = compact<Expr>({ kind: 'window', fn: 'row_number', args: [], orderBy });
  const query = compact({ ...select, outputs: [...select.outputs, output(number)], orderBy: undefined });
  const columns = values.map((_, index) => `value_${index + 1}`);
  const place = column('numbered', 'place');
  const skipped = offset && call('max_of', offset, literal(0));
  const last = limit && skipped ? binary(skipped, '+', limit) : limit;
  return {
    kind: 'select',
    outputs: values.map(({ name, expr }, index) =>
      output(column('numbered', columns[index]!), name || defaultName(expr)),
    ),
    from: { kind: 'query', query, alias: 'numbered', columns: [...columns, place.name] },
    where: and(
      offset && compare(place, '>', offset),
      limit && last && or(compare(place, '<=', last), compare(limit, '<', literal(0))),
    ),
    orderBy: [{ expr: place }],
  };
}
