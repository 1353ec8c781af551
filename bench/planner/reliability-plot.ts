/** Draws how often answers are right against the confidence that they were given. */
import * as Plot from '@observablehq/plot';
import { bin, mean } from 'd3-array';
import { parseHTML } from 'linkedom';
import { wilson } from '../../src/lab/score/statistics.ts';

export interface Verdict {
  readonly confidence: number;
  readonly right: boolean;
}

const tenths = bin<Verdict, number>()
  .value(({ confidence }) => confidence)
  .domain([0, 1])
  .thresholds([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]);

function pointsOf(verdicts: readonly Verdict[]): (ReturnType<typeof wilson> & { confidence: number })[] {
  return tenths(verdicts)
    .filter((group) => group.length > 0)
    .map((group) => ({
      ...wilson(group.filter(({ right }) => right).length, group.length),
      confidence: mean(group, ({ confidence }) => confidence)!,
    }));
}

/** The mean gap between confidence and the share that is right, over ten bins weighed by their sizes. */
export function calibrationError(verdicts: readonly Verdict[]): number {
  const gaps = pointsOf(verdicts).map(({ share, confidence, of }) => Math.abs(share - confidence) * of);
  return gaps.reduce((a, b) => a + b, 0) / verdicts.length;
}

export function reliabilityPlot(verdicts: readonly Verdict[], sure: number): string {
  const points = pointsOf(verdicts);
  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    width: 520,
    height: 400,
    margin: 44,
    style: { background: 'white', color: 'black', fontSize: '12px' },
    x: { label: 'Confidence', domain: [0, 1] },
    y: { label: 'Share right, with its 95% interval and the number of answers', domain: [0, 1], grid: true },
    marks: [
      Plot.line([0, 1], {
        x: (at: number) => at,
        y: (at: number) => at,
        stroke: '#999',
        strokeDasharray: '4',
      }),
      Plot.ruleX([sure], { stroke: '#999' }),
      Plot.text(['sure →'], { x: sure, y: 0.04, textAnchor: 'start', dx: 6 }),
      Plot.ruleX(points, { x: 'confidence', y1: 'low', y2: 'high', stroke: '#2456c7' }),
      Plot.dot(points, { x: 'confidence', y: 'share', fill: '#2456c7', r: 4 }),
      Plot.text(points, { x: 'confidence', y: 'low', text: 'of', dy: 10 }),
    ],
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return svg.outerHTML;
}
