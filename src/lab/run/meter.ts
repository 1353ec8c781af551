/** Counts time and tokens against a budget, and estimates them beforehand. */
import type { Catalog } from '../../engine/catalog/catalog.ts';
import { estimateTokens, schemaText } from '../../engine/planners/llm/schema-text.ts';
import { QueryError, type Model } from '../../engine/ports.ts';
import { summarise } from '../score/summary.ts';
import { plannerName, type Budget, type RunRecord, type Stamp } from './run.ts';

export interface Cost {
  readonly ms: number;
  readonly tokens: number;
}

/** A timer cannot be set for longer. */
const MOST_MS = 2 ** 31 - 1;

export class Meter implements Cost {
  tokens = 0;
  /** Calls to the model, and those of them that got a reply. */
  calls = 0;
  replies = 0;
  readonly #timeUp: AbortSignal;
  readonly #started = performance.now();
  readonly #budget: Budget;

  constructor(budget: Budget = {}) {
    this.#budget = budget;
    this.#timeUp = AbortSignal.timeout(Math.min(Math.ceil((budget.minutes ?? Infinity) * 60_000), MOST_MS));
  }

  get ms(): number {
    return Math.round(performance.now() - this.#started);
  }

  /** Tokens are known only after a call, so the last piece of work may overrun them. */
  get isSpent(): boolean {
    const { minutes = Infinity, tokens = Infinity } = this.#budget;
    return this.#timeUp.aborted || this.ms >= minutes * 60_000 || this.tokens >= tokens;
  }

  /** Aborts with `cancel`, or when the time is up. */
  signal(cancel?: AbortSignal): AbortSignal {
    return cancel ? AbortSignal.any([cancel, this.#timeUp]) : this.#timeUp;
  }

  /** Gives nothing if `work` was cut short by the end of the time. */
  async inTime<Value>(work: Promise<Value>): Promise<Value | undefined> {
    try {
      return await work;
    } catch (error) {
      const isCut =
        error === this.#timeUp.reason || (error instanceof QueryError && error.kind === 'cancelled');
      if (this.#timeUp.aborted && isCut) return undefined;
      throw error;
    }
  }

  /** The same model, with its tokens counted here and its samples drawn by `seed`. */
  watch(model: Model, seed = 0): Model {
    return {
      name: model.name,
      contextTokens: model.contextTokens,
      complete: async (request, signal) => {
        const seeded = { ...request, seed: seed * 100 + (request.seed ?? 0) };
        this.calls++;
        const reply = await model.complete(seeded, signal);
        // One that comes after its deadline was not heard.
        if (!signal?.aborted) this.replies++;
        this.tokens += reply.promptTokens + reply.completionTokens;
        return reply;
      },
    };
  }
}

export interface Estimate extends Cost {
  /** Whether it comes from an earlier run of the same planners. If not, it is a guess. */
  readonly measured: boolean;
}

/** A small model on a laptop's GPU. The first run replaces these with what this machine does. */
const GUESS = { builtinMs: 150, msToRead: 3, msToWrite: 40, written: 60, aroundSchema: 150 };
const CALLS = { fast: 1, balanced: 1.5, thorough: 3 };

/** For one question. `earlier` holds the newest run first. */
export function estimateQuestion(stamp: Stamp, catalog: Catalog, earlier: readonly RunRecord[]): Estimate {
  const alike = earlier.find(
    ({ run, results }) => results.length > 0 && plannerName(run.stamp) === plannerName(stamp),
  );
  if (alike) {
    const { ms, tokens } = summarise(alike.results);
    return { ms: ms / alike.results.length, tokens: tokens / alike.results.length, measured: true };
  }
  if (!stamp.model) return { ms: GUESS.builtinMs, tokens: 0, measured: false };
  const { effort, settings } = stamp.model;
  const prompt = estimateTokens(schemaText(catalog)) + GUESS.aroundSchema;
  const call = guessCall(Math.min(prompt, settings.promptTokens));
  return {
    ms: GUESS.builtinMs + CALLS[effort] * call.ms,
    tokens: CALLS[effort] * call.tokens,
    measured: false,
  };
}

/** For one short reply to a prompt of this many tokens. */
export function guessCall(prompt: number): Estimate {
  const ms = prompt * GUESS.msToRead + GUESS.written * GUESS.msToWrite;
  return { ms, tokens: prompt + GUESS.written, measured: false };
}

/** For `count` such pieces of work. */
export function scaled({ ms, tokens, measured }: Estimate, count: number): Estimate {
  return { ms: ms * count, tokens: tokens * count, measured };
}

export function durationText(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 90_000) return `${Math.round(ms / 1000)} s`;
  return ms < 5_400_000 ? `${Math.round(ms / 60_000)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

export function costText({ ms, tokens }: Cost): string {
  return durationText(ms) + (tokens > 0 ? ` and ${Math.round(tokens).toLocaleString('en-US')} tokens` : '');
}
