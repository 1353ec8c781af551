/** Fits a log-linear model: the weights under which the right options of each case are likeliest. */
import type { Signals } from '../src/engine/planners/network/interpretation.ts';
import { weighed } from '../src/engine/planners/network/weigh.ts';

export interface Option {
  readonly signals: Signals;
  readonly isRight: boolean;
}

const steps = 1500;

/** With few cases, the weights are drawn towards `prior`, by `pull` for each squared unit of distance. */
export function fit(cases: readonly (readonly Option[])[], prior: Signals, pull: number): Signals {
  const useful = cases.filter(
    (options) => options.some(({ isRight }) => isRight) && options.some(({ isRight }) => !isRight),
  );
  const weights = { ...prior };
  const names = Object.keys(prior);
  const squares = new Map(names.map((name) => [name, 1e-6]));
  for (let step = 0; step < steps; step++) {
    const slopes = new Map(names.map((name) => [name, pull * (prior[name]! - weights[name]!)]));
    for (const options of useful) {
      const odds = options.map(({ signals }) => Math.exp(weighed(signals, weights)));
      const all = odds.reduce((a, b) => a + b, 0);
      const right = odds.reduce((sum, each, at) => sum + (options[at]!.isRight ? each : 0), 0);
      options.forEach(({ signals, isRight }, at) => {
        const surprise = (isRight ? odds[at]! / right : 0) - odds[at]! / all;
        for (const name of names) slopes.set(name, slopes.get(name)! + surprise * (signals[name] ?? 0));
      });
    }
    // AdaGrad, as the signals differ widely in scale and in how often they occur.
    for (const [name, slope] of slopes) {
      squares.set(name, squares.get(name)! + slope * slope);
      weights[name] = weights[name]! + (0.3 * slope) / Math.sqrt(squares.get(name)!);
    }
  }
  return Object.fromEntries(names.map((name) => [name, Number(weights[name]!.toFixed(2))]));
}
