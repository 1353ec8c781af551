/** A question that names no side of a game is not answered by the home games alone. */
import { otherSide, saysSide } from '../query/home-and-away.ts';
import { collect } from '../query/tree.ts';
import { same } from '../sql/plan/walk.ts';
import { spoken } from '../text/wording.ts';
import type { Fault } from './check.ts';
import type { Subject } from './subject.ts';

export function oneSide({ query, links, catalog }: Subject): Fault[] {
  if (!query || !links || saysSide(links.question)) return [];
  const fields = collect(query, 'column', 'rows');
  const alone = fields.find((field) => {
    const other = otherSide(catalog, field);
    return other && !fields.some((each) => same(each, other));
  });
  const name = alone?.via?.column ?? (alone?.kind === 'column' && alone.column);
  return name
    ? [
        {
          kind: 'join-path',
          message: `This goes by ${spoken(name)} alone, and leaves out the other side.`,
          doubt: true,
        },
      ]
    : [];
}
