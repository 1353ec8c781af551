/** The condition that picks the rows of one group. */
import type { Catalog } from '../catalog/catalog.ts';
import type { Cell } from '../ports.ts';
import { storedColumn } from './fields.ts';
import { negated, oneOf } from './normal.ts';
import { numberLiteral } from './notation/parse.ts';
import type { Expr } from './query.ts';
import { sortOf } from './sorts.ts';
import { is, literal } from './tree.ts';

export function inGroup(group: Expr, cell: Cell, catalog: Catalog): Expr {
  const sort = sortOf(catalog, group);
  if (sort === 'test') return cell ? group : negated(group);
  if (cell === null) return { kind: 'empty', of: group };
  const isLong =
    typeof cell === 'string' &&
    is(group, 'column') &&
    storedColumn(catalog, group).type === 'integer' &&
    /^-?\d+$/.test(cell);
  return oneOf(group, [isLong ? numberLiteral(cell) : literal(cell)]);
}
