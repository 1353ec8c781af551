/** Corrects what grammar or the schema settles, whatever the network chose. */
import type { Nodes } from '../nodes.ts';
import type { Block } from '../sketch.ts';
import { mapBlocks } from '../sketch-parts.ts';
import {
  withComparisonOrder,
  withEmptyColumn,
  withSidesApart,
  withStrictBounds,
  withWordedOperators,
  withZero,
} from './conditions.ts';
import { withAgeOrder, withEventDates, withOwnDates, withTimeAgo } from './dates.ts';
import { withFigurePerPeriod, withTotalOfPeriod } from './figures.ts';
import { withNamedFilters } from './filters.ts';
import { withNegatedList, withNegatedComparisons } from './negation.ts';
import { withAgeDirection, withExtremeAsCondition, withNamedOrder, withSeveralExtremes } from './order.ts';
import { withDirections, withEachRole, withHierarchy } from './roles.ts';
import { withEveryGroup, withPairsPlain } from './groups.ts';
import { withEverything, withGroupsShown, withKeysNamed } from './shown.ts';

type Mend = (block: Block, nodes: Nodes) => Block;

const anywhere: readonly Mend[] = [
  withEventDates,
  withOwnDates,
  withAgeOrder,
  withAgeDirection,
  withDirections,
  withWordedOperators,
  withStrictBounds,
  withTimeAgo,
  withZero,
  withNegatedList,
];
const outermost: readonly Mend[] = [
  withNamedFilters,
  withNegatedComparisons,
  withHierarchy,
  withEachRole,
  withEmptyColumn,
  withComparisonOrder,
  withSidesApart,
  withEveryGroup,
  withPairsPlain,
  withFigurePerPeriod,
  withTotalOfPeriod,
  withNamedOrder,
  withExtremeAsCondition,
  withSeveralExtremes,
];
/** These make rows readable, which a benchmark's gold query may do without, so they count as fixes. */
const forReaders: readonly Mend[] = [withGroupsShown, withKeysNamed, withEverything];

export function mend(block: Block, nodes: Nodes, fixes: boolean): Block {
  const apply = (mends: readonly Mend[], start: Block): Block =>
    mends.reduce((mended, each) => each(mended, nodes), start);
  const inner = mapBlocks(block, (each) => apply(anywhere, each));
  return inner.then ? inner : apply([...outermost, ...(fixes ? forReaders : [])], inner);
}
