/** What every step of one question shares. */
import type { Dataset } from './dataset.ts';
import type { Trace } from './trace.ts';

export interface Context {
  readonly dataset: Dataset;
  /** The reference time, as local ISO text with no zone: `2024-06-15T12:00:00`. */
  readonly now: string;
  /** Whether faults that the data shows are repaired, or only reported. */
  readonly fixes: boolean;
  readonly rowCap: number;
  readonly deadlineMs: number;
  readonly signal?: AbortSignal;
  readonly trace: Trace;
}
