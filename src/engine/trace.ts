/** The record of every step taken for one question. */

export interface TraceStep {
  readonly step: string;
  /** Milliseconds from the start of the question. */
  readonly at: number;
  readonly ms: number;
  /** Inputs and outputs are plain JSON values. */
  readonly input?: unknown;
  readonly output?: unknown;
  readonly tokens?: { readonly prompt: number; readonly completion: number };
}

type Details = Pick<TraceStep, 'input' | 'output' | 'tokens'>;

export class Trace {
  readonly steps: TraceStep[] = [];
  readonly #started = performance.now();

  /** Starts a step's clock; the returned function records the step. */
  begin(step: string): (details?: Details) => void {
    const began = performance.now();
    return (details) => {
      const at = tenths(began - this.#started);
      this.steps.push({ step, at, ms: tenths(performance.now() - began), ...details });
    };
  }
}

function tenths(ms: number): number {
  return Math.round(ms * 10) / 10;
}
