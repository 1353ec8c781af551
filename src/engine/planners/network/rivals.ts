/** What else the words behind a target could mean, and whether a sketch passed over a likelier meaning. */
import type { Catalog } from '../../catalog/catalog.ts';
import { isKey } from '../../link/column-roles.ts';
import type { Span, ValueLink } from '../../link/links.ts';
import { nameWords } from '../../link/names.ts';
import { overlaps } from '../../link/spans.ts';
import { namingColumns } from './column-kinds.ts';
import { isDateNode, isNumberNode } from './decide-term.ts';
import { isSure } from './features.ts';
import type { Nodes } from './nodes.ts';
import type { Found } from './search.ts';
import type { Block, Target } from './sketch.ts';
import { isAggregate, isSameTarget, mapBlocks, mapTerms, targetsOf, termsOf } from './sketch-parts.ts';

/** In log-probability. Between names that match alike, the network is surer than it has reason to be. */
const swapCost = { least: 0.3, most: 2.5 };

export function kindOf(nodes: Nodes, target: Target): 'table' | 'key' | 'date' | 'number' | 'text' {
  const node = nodes.schemaAt(nodes.placeOf(target));
  if (node.kind === 'table') return 'table';
  if (node.kind === 'column' && isKey(node.table, node.column, nodes.catalog)) return 'key';
  return isDateNode(node) ? 'date' : isNumberNode(node) ? 'number' : 'text';
}

/** Whether the block only shows the target or groups by it, so that a table's rows could take its place. */
function isOnlyShown(block: Block, target: Target): boolean {
  const tested = [...(block.conditions ?? []), ...(block.order ?? [])].map(({ term }) => term);
  return ![...tested, ...termsOf(block).filter(isAggregate)].some((term) =>
    isSameTarget(term.target, target),
  );
}

/** The columns of the same kind that the same words match about as well, by name or by a stored value. */
export function rivalsOf(nodes: Nodes, block: Block, target: Target): Target[] {
  if (target.column === undefined) return [];
  const { links } = nodes;
  const values = links.values.filter((link) => isSure(link) && link.match !== 'flag');
  const byValue = values.some((link) => isSameTarget(link, target)) && !isOnlyShown(block, target);
  const all: readonly (Span & Target & { score: number })[] = byValue ? values : links.names;
  const own = all.filter((link) => isSameTarget(link, target));
  const kind = kindOf(nodes, target);
  const kinds = kind === 'text' && isOnlyShown(block, target) ? [kind, 'table'] : [kind];
  const places = all
    .filter((link) =>
      own.some(
        (mine) =>
          overlaps(mine, link) &&
          link.to - link.from >= mine.to - mine.from &&
          link.score >= mine.score * (link.column === undefined || byValue ? 0.9 : 0.5),
      ),
    )
    .map((link) => nodes.placeOf(link))
    .filter((place) => place >= 0 && kinds.includes(kindOf(nodes, nodes.targetAt(place))));
  return [...new Set(places)]
    .map((place) => nodes.targetAt(place))
    .filter(
      (rival) => rival.table !== target.table && !targetsOf(block).some((used) => isSameTarget(used, rival)),
    );
}

/** The sketches that differ from one by a rival in a target's place. The beam seldom has room for them. */
export function swapsOf(found: Found, nodes: Nodes): Found[] {
  if (found.sketch.kind !== 'query') return [];
  const { block } = found.sketch;
  const places = new Set(targetsOf(block).map((target) => nodes.placeOf(target)));
  return [...places].flatMap((place) => {
    const target = nodes.targetAt(place);
    const step = found.path.find(({ choice }) => choice === place);
    const chanceOf = (option: number): number =>
      step?.probabilities[step.decision.options.indexOf(option)] ?? 0;
    return rivalsOf(nodes, block, target).map((rival): Found => {
      const cost = Math.log(chanceOf(place) / chanceOf(nodes.placeOf(rival))) || swapCost.most;
      const swapped = mapBlocks(block, (each) =>
        mapTerms(each, (term) => (isSameTarget(term.target, target) ? { ...term, target: rival } : term)),
      );
      return {
        ...found,
        sketch: { kind: 'query', block: swapped },
        score: found.score - Math.min(Math.max(cost, swapCost.least), swapCost.most),
      };
    });
  });
}

export function namesRows(nodes: Nodes, { table, column }: Target): boolean {
  return namingColumns(nodes.schemaAt(nodes.placeOf({ table })).table).some(({ name }) => name === column);
}

/** The joins from any of `starts` to each table that keys reach. */
function distancesFrom(catalog: Catalog, starts: readonly string[]): Map<string, number> {
  const distances = new Map(starts.map((table) => [table, 0]));
  for (const [here, distance] of distances) {
    for (const { from, to } of catalog.joins) {
      const next = from.table === here ? to.table : to.table === here ? from.table : here;
      if (!distances.has(next) && distance < 4) distances.set(next, distance + 1);
    }
  }
  return distances;
}

/** The columns taken from a table that no word names, though a table nearer to the rest has their match. */
export function detoursOf(nodes: Nodes, block: Block): Target[] {
  const targets = targetsOf(block);
  const named = nodes.links.names.filter(({ column, match }) => column === undefined && match !== 'partial');
  return [...new Set(targets.map((target) => nodes.placeOf(target)))]
    .map((place) => nodes.targetAt(place))
    .filter((target) => {
      const others = [...new Set(targets.map(({ table }) => table))].filter(
        (table) => table !== target.table,
      );
      const isAlone = targets.every((other) => other.table !== target.table || isSameTarget(other, target));
      if (others.length === 0 || !isAlone || named.some(({ table }) => table === target.table)) return false;
      // A name that two kinds of thing share is no nearer for being in a nearer table.
      const rivals = rivalsOf(nodes, block, target).filter((rival) => !namesRows(nodes, rival));
      if (rivals.length === 0) return false;
      const distances = distancesFrom(nodes.catalog, others);
      const far = ({ table }: Target): number => distances.get(table) ?? Infinity;
      return rivals.some((rival) => far(rival) < far(target));
    });
}

/**
 * Whether a value from a column that the question does not name is more likely the name of some other thing: a
 * mere attribute gives way to a name, and a thing named after its parent to that parent.
 */
export function namesSomethingElse(nodes: Nodes, value: ValueLink): boolean {
  const { names, values } = nodes.links;
  const isName = namesRows(nodes, value);
  const isSaid = (link: Target): boolean =>
    isSameTarget(link, value) || (isName && link.table === value.table && !link.column);
  if (isStoredAsSaid(nodes, value)) return true;
  if (names.some(isSaid)) return false;
  const isParent = (table: string): boolean =>
    table !== value.table &&
    nodes.catalog.joins.some(({ from, to }) => from.table === value.table && to.table === table);
  return values
    .filter((other) => overlaps(other, value) && other.score >= value.score && nodes.placeOf(other) >= 0)
    .some((other) => namesRows(nodes, other) && (!isName || isParent(other.table)));
}

/** "Polish" may stand for Poland, but less readily where a column of another kind stores Polish. */
function isStoredAsSaid(nodes: Nodes, value: ValueLink): boolean {
  const kindOfName = ({ column }: ValueLink): string | undefined => nameWords(column).at(-1);
  const { names, values } = nodes.links;
  const isNamed = names.some((link) => isSameTarget(link, value) && link.match === 'exact');
  return (
    value.match === 'alias' &&
    !isNamed &&
    values.some(
      (other) =>
        other.match === 'exact' &&
        other.score >= value.score &&
        overlaps(other, value) &&
        kindOfName(other) !== kindOfName(value) &&
        nodes.placeOf(other) >= 0,
    )
  );
}
