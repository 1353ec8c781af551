/** Corrects what grammar or the schema settles, whatever the network chose. */
import type { Nodes } from '../nodes.ts';
import type { Block } from '../sketch.ts';
import { mapBlocks } from '../sketch-parts.ts';
import { withComparisonOrder, withEmptyColumn, withSidesApart } from './conditions.ts';
import { withAgeOrder, withEventDates } from './dates.ts';
import { withDirections, withEachRole, withHierarchy } from './roles.ts';
import { withGroupsShown, withKeysNamed } from './shown.ts';

type Mend = (block: Block, nodes: Nodes) => Block;

const anywhere: readonly Mend[] = [withEventDates, withAgeOrder, withDirections];
const outermost: readonly Mend[] = [
  withHierarchy,
  withEachRole,
  withEmptyColumn,
  withComparisonOrder,
  withSidesApart,
];
/** These make rows readable, which a benchmark's gold query may do without, so they count as fixes. */
const forReaders: readonly Mend[] = [withGroupsShown, withKeysNamed];

export function mend(block: Block, nodes: Nodes, fixes: boolean): Block {
  const apply = (mends: readonly Mend[], start: Block): Block =>
    mends.reduce((mended, each) => each(mended, nodes), start);
  const inner = mapBlocks(block, (each) => apply(anywhere, each));
  return inner.then ? inner : apply([...outermost, ...(fixes ? forReaders : [])], inner);
}
