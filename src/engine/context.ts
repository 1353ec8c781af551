/** What every step of one question shares. */
import type { Dataset } from './dataset.ts';
import { limits } from './limits.ts';
import type { Finding } from './ports.ts';
import { Trace } from './trace.ts';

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
  /** Hears of a query that may take long, before it starts. */
  readonly onWarning?: (finding: Finding) => void;
}

/** The clock on the wall, in the form of `Context.now`. */
export function localNow(date = new Date()): string {
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 'YYYY-MM-DDTHH:MM:SS'.length);
}

export function createContext(dataset: Dataset, options: Partial<Context> = {}): Context {
  return {
    dataset,
    now: options.now ?? localNow(),
    fixes: options.fixes ?? true,
    rowCap: options.rowCap ?? limits.rowCap,
    deadlineMs: options.deadlineMs ?? limits.deadlineMs,
    signal: options.signal,
    onWarning: options.onWarning,
    trace: options.trace ?? new Trace(),
  };
}
