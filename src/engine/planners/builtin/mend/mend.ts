/** Corrects what grammar or the schema settles, whatever the network chose. */
import type { Nodes } from '../nodes.ts';
import type { Block } from '../sketch.ts';
import { mapBlocks } from '../sketch-parts.ts';
import { withAgeOrder, withEventDates } from './dates.ts';
import { withEachRole, withHierarchy } from './roles.ts';
import { withGroupsShown, withKeysNamed } from './shown.ts';

/** `fixes` adds the mends that make rows readable, which a benchmark's gold query may do without. */
export function mend(block: Block, nodes: Nodes, fixes: boolean): Block {
  const dated = mapBlocks(block, (each) => withAgeOrder(withEventDates(each, nodes), nodes));
  if (dated.then) return dated;
  const meant = withEachRole(withHierarchy(dated, nodes), nodes);
  return fixes ? withKeysNamed(withGroupsShown(meant), nodes) : meant;
}
