/** Where the join diagram's boxes and lines go. */
import { graphlib, layout } from '@dagrejs/dagre';
import type { JoinEdge } from '../../engine/catalog/catalog.ts';

export interface Diagram {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly {
    name: string;
    label: string;
    x: number;
    y: number;
    width: number;
    height: number;
  }[];
  readonly lines: readonly { join: JoinEdge; path: string }[];
}

type Point = { readonly x: number; readonly y: number };

const longestLabel = 24;

export function layOut(joins: readonly JoinEdge[]): Diagram {
  const names = [...new Set(joins.flatMap(({ from, to }) => [from.table, to.table]))];
  // The library keys plain objects by node, which a table named "constructor" would upset.
  const idOf = (name: string): string => `table${names.indexOf(name)}`;
  const labelOf = (name: string): string =>
    name.length > longestLabel ? `${name.slice(0, longestLabel - 1)}…` : name;

  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', nodesep: 22, ranksep: 44, marginx: 8, marginy: 16 });
  for (const name of names) graph.setNode(idOf(name), { width: labelOf(name).length * 7.5 + 28, height: 34 });
  joins.forEach(({ from, to }, index) => graph.setEdge(idOf(from.table), idOf(to.table), {}, `join${index}`));
  layout(graph);

  return {
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    boxes: names.map((name) => {
      const { x, y, width, height } = graph.node(idOf(name));
      return { name, label: labelOf(name), x, y, width, height };
    }),
    lines: joins.map((join, index) => {
      const { points } = graph.edge(idOf(join.from.table), idOf(join.to.table), `join${index}`);
      return {
        join,
        path: join.from.table === join.to.table ? loop(graph.node(idOf(join.to.table))) : smooth(points),
      };
    }),
  };
}

function smooth(points: readonly Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${x},${y}`;
    return next ? `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}` : `L${x},${y}`;
  });
  return steps.join(' ');
}

/** A key that points into its own table. */
function loop({ x, y, height }: Point & { readonly height: number }): string {
  return `M${x - 14},${y + height / 2} c0,24 28,24 28,0`;
}
