/** Puts numbers into bins. */
import { tickStep } from 'd3-array';
import type { Catalog } from '../../catalog/catalog.ts';
import { binary, call, compare, isPresent, literal } from '../../sql/plan/build.ts';
import type { Scalar, Expr as Sql } from '../../sql/plan/schema.ts';
import { storedColumn } from '../fields.ts';
import type { Node } from '../query.ts';

const usualCount = 10;

/** The given width, or a round one that cuts a stored column into about ten bins. */
export function binWidth({ of, edges: [width] }: Node<'bins'>, catalog: Catalog): number {
  const column = of.kind === 'column' ? storedColumn(catalog, of) : undefined;
  const [min, max] = [Number(column?.profile?.min), Number(column?.profile?.max)];
  const step = max > min ? tickStep(min, max, usualCount) : of.kind === 'figure' ? 1 : usualCount;
  return width ?? (column?.type === 'integer' ? Math.max(step, 1) : step);
}

function byEdges(value: Sql, edges: readonly number[], label: (at: number) => Scalar): Sql {
  const tests = [...edges.map((edge) => compare(value, '<', literal(edge))), isPresent(value)];
  return { kind: 'case', branches: tests.map((test, at) => ({ when: test, then: literal(label(at)) })) };
}

/** Steps are known by where they start, and bins between edges by a text. */
export function lowerBins(bins: Node<'bins'>, value: Sql, catalog: Catalog): Sql {
  const { edges } = bins;
  if (edges.length > 1) {
    return byEdges(value, edges, (at) => {
      if (at === edges.length) return `${edges[at - 1]} or more`;
      return at === 0 ? `under ${edges[0]}` : `${edges[at - 1]} to under ${edges[at]}`;
    });
  }
  const width = binWidth(bins, catalog);
  const steps = binary(value, '/', literal(width, 'real'));
  if (Number.isInteger(width)) return binary(call('floor', steps), '*', literal(width));
  // In binary, 0.3 / 0.1 falls just short of 3.
  return call(
    'round',
    binary(call('floor', call('round', steps, literal(9))), '*', literal(width)),
    literal(9),
  );
}

/** What puts the bins between edges in order. */
export function binPosition({ edges }: Node<'bins'>, value: Sql): Sql {
  return byEdges(value, edges, (at) => at);
}
