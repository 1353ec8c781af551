/** Where the join diagram's boxes and lines go. */
import { graphlib, layout } from '@dagrejs/dagre';
import type { JoinEdge } from '../../engine/catalog/catalog.ts';

export interface Diagram {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly Box[];
  readonly lines: readonly { join: JoinEdge; path: string }[];
}

type Point = { readonly x: number; readonly y: number };
type Box = Point & {
  readonly name: string;
  readonly label: string;
  readonly width: number;
  readonly height: number;
};

const longestLabel = 24;
const arrowLength = 8;

export function layOut(joins: readonly JoinEdge[]): Diagram {
  const names = [...new Set(joins.flatMap(({ from, to }) => [from.table, to.table]))];
  // The library keys plain objects by node, which a table named "constructor" would upset.
  const idOf = (name: string): string => `table${names.indexOf(name)}`;
  const labelOf = (name: string): string =>
    name.length > longestLabel ? `${name.slice(0, longestLabel - 1)}…` : name;

  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', nodesep: 22, ranksep: 64, marginx: 8, marginy: 16 });
  for (const name of names) graph.setNode(idOf(name), { width: labelOf(name).length * 7.5 + 28, height: 34 });
  joins.forEach(({ from, to }, index) => graph.setEdge(idOf(from.table), idOf(to.table), {}, `join${index}`));
  layout(graph);

  // Boxes in one column are made as wide as each other, so that the gaps between columns are clear for lines.
  const placed = names.map((name) => ({ ...graph.node(idOf(name)), name, label: labelOf(name) }));
  const columnWidth = (x: number): number =>
    Math.max(0, ...placed.filter((box) => Math.abs(box.x - x) < 1).map(({ width }) => width));
  const boxes = placed.map(({ name, label, x, y, height }) => ({
    name,
    label,
    x,
    y,
    height,
    width: columnWidth(x),
  }));
  const boxOf = (name: string): Box => boxes[names.indexOf(name)]!;

  return {
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    boxes,
    lines: joins.map((join, index) => {
      const [from, to] = [boxOf(join.from.table), boxOf(join.to.table)];
      if (from === to) return { join, path: loop(from) };
      const points: readonly Point[] = graph.edge(idOf(from.name), idOf(to.name), `join${index}`).points;
      const crossed = points
        .slice(1, -1)
        .map((point) => ({ ...point, width: columnWidth(point.x) }))
        .filter(({ width }) => width > 0);
      // Several keys between the same two tables each get a line of their own.
      const twins = joins.filter((other) => other.from.table === from.name && other.to.table === to.name);
      const shift = (twins.indexOf(join) - (twins.length - 1) / 2) * Math.min(10, 24 / twins.length);
      return { join, path: curve([{ ...from, y: from.y + shift }, ...crossed, { ...to, y: to.y + shift }]) };
    }),
  };
}

/** Straight across each column that it passes, and bent in the gaps between them. */
function curve(stops: readonly (Point & { readonly width: number })[]): string {
  const steps = stops.slice(1).map((next, index) => {
    const last = stops[index]!;
    const way = Math.sign(next.x - last.x);
    const [start, end] = [last.x + (way * last.width) / 2, next.x - (way * next.width) / 2];
    const bend = end - way * arrowLength;
    const middle = (start + bend) / 2;
    return `${index === 0 ? 'M' : 'L'}${start},${last.y} C${middle},${last.y} ${middle},${next.y} ${bend},${next.y} H${end}`;
  });
  return steps.join(' ');
}

/** A key that points into its own table. */
function loop({ x, y, height }: Box): string {
  return `M${x - 14},${y + height / 2} c0,24 28,24 28,0`;
}
