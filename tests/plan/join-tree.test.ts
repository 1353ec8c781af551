import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinCost, joinTrees, joinTreesFrom } from '../../src/engine/sql/plan/join-tree.ts';
import { key } from './club.ts';

const catalogWith = (...joins) => ({ tables: [], joins, definitions: [] });

test('a user’s join beats a foreign key, which beats an inferred one, and many-to-many comes last', () => {
  const edges = [
    key('a.m', 'b.m', { origin: 'user', cardinality: 'many-to-many' }),
    key('a.i', 'b.id', { origin: 'inferred' }),
    key('a.f', 'b.id'),
    key('a.u', 'b.id', { origin: 'user' }),
  ];
  for (const count of [1, 2, 3, 4]) {
    expect(joinTrees(catalogWith(...edges.slice(0, count)), ['a', 'b'])).toEqual([[edges[count - 1]]]);
  }
});

test('a table that links two others beats one that both point at', () => {
  const link = [key('visit.a', 'a.id'), key('visit.b', 'b.id')];
  expect(
    joinTrees(catalogWith(key('a.city', 'city.id'), key('b.city', 'city.id'), ...link), ['a', 'b']),
  ).toEqual([link]);
});

test('many tables are connected in a long chain', () => {
  const edges = Array.from({ length: 499 }, (_, index) => key(`t${index + 1}.parent`, `t${index}.id`));
  const tables = Array.from({ length: 20 }, (_, index) => `t${(index * 37) % 100}`);
  expect(joinTrees(catalogWith(...edges), tables).map((tree) => tree.length)).toEqual([96]);
});

function connects(edges, joined, tables) {
  const reached = new Set(joined);
  for (let round = 0; round < edges.length; round++) {
    for (const { from, to } of edges) {
      if (reached.has(from.table) || reached.has(to.table)) reached.add(from.table).add(to.table);
    }
  }
  return tables.every((table) => reached.has(table));
}

test('finds exactly the cheapest trees that trying every set of edges finds', () => {
  const name = fc.constantFrom(...'abcdef');
  const origin = fc.constantFrom('user', 'foreign-key', 'inferred');
  const edge = fc
    .tuple(name, name, origin)
    .map(([from, to, origin]) => key(`${from}.k`, `${to}.id`, { origin, cardinality: 'one-to-one' }));
  const names = (maxLength) => fc.uniqueArray(name, { minLength: 1, maxLength });
  const property = fc.property(
    fc.array(edge, { minLength: 4, maxLength: 8 }),
    names(3),
    names(4),
    (edges, joined, tables) => {
      const subsets = Array.from({ length: 1 << edges.length }, (_, bits) =>
        edges.filter((_, index) => bits & (1 << index)),
      );
      const connecting = subsets.filter((subset) => connects(subset, joined, tables));
      const cost = (subset) => subset.reduce((sum, each) => sum + joinCost(each), 0);
      const least = Math.min(...connecting.map(cost));
      const labels = (trees) =>
        trees
          .map((tree) =>
            tree
              .map((each) => edges.indexOf(each))
              .sort()
              .join(),
          )
          .sort();
      const expected = labels(connecting.filter((subset) => cost(subset) === least));
      fc.pre(expected.length <= 12);
      expect(labels(joinTreesFrom(catalogWith(...edges), joined, tables))).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 300 });
});
