/** Counts time and tokens against a budget, and estimates them beforehand. */
import type { Catalog } from '../../engine/catalog/catalog.ts';
import { estimateTokens, schemaText } from '../../engine/planners/llm/schema-text.ts';
import type { Model } from '../../engine/ports.ts';
import { summarise } from '../score/summary.ts';
import { plannerName, type Budget, type RunRecord, type Stamp } from './run.ts';

export interface Cost {
  readonly ms: number;
  readonly tokens: number;
}

export class Meter implements Cost {
  tokens = 0;
  readonly #started = performance.now();
  readonly #budget: Budget;

  constructor(budget: Budget = {}) {
    this.#budget = budget;
  }

  get ms(): number {
    return Math.round(performance.now() - this.#started);
  }

  /** Asked between two pieces of work, so the last one may overrun. */
  get isSpent(): boolean {
    const { minutes = Infinity, tokens = Infinity } = this.#budget;
    return this.ms >= minutes * 60_000 || this.tokens >= tokens;
  }

  /** The same model, with its tokens counted here and its samples drawn by `seed`. */
  watch(model: Model, seed = 0): Model {
    return {
      name: model.name,
      contextTokens: model.contextTokens,
      complete: async (request, signal) => {
        const seeded = { ...request, seed: seed * 100 + (request.seed ?? 0) };
        const reply = await model.complete(seeded, signal);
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
