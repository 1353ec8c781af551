/** The queries that one examination sends. None is sent twice, and facts about whole tables outlive it. */
import type { Catalog } from '../catalog/catalog.ts';
import type { Context } from '../context.ts';
import type { Plan } from '../sql/plan/schema.ts';
import { QueryError, type Rows } from '../ports.ts';
import { remembered } from '../remembered.ts';

const MOST_FACTS = 200;
const factsOf = remembered<Catalog, Map<string, Rows>>(() => new Map());
/** A planner runs a few plans to weigh them, and then examines one. On large data a second run would double the wait. */
const RESULTS_HANDED_ON = 4;
const lastResultsOf = new WeakMap<Context, Map<string, Promise<Rows>>>();

export class Probes {
  sent = 0;
  readonly #context: Context;
  readonly #results: Map<string, Promise<Rows>>;
  #expired: QueryError | undefined;

  constructor(context: Context) {
    this.#context = context;
    this.#results = new Map([...(lastResultsOf.get(context) ?? [])].slice(-RESULTS_HANDED_ON));
    lastResultsOf.set(context, this.#results);
  }

  /** Runs `send` unless a query with this key already ran. */
  once(key: string, send: () => Promise<Rows>): Promise<Rows> {
    const result = this.#results.get(key) ?? send();
    this.#results.set(key, result);
    return result;
  }

  /** After one probe runs out of time, the rest fail at once: the user has waited enough. */
  run(plan: Plan, rowCap = this.#context.rowCap): Promise<Rows> {
    const { dataset, now, deadlineMs, signal } = this.#context;
    return this.once(`${rowCap} ${JSON.stringify(plan)}`, async () => {
      if (this.#expired) throw this.#expired;
      this.sent += 1;
      try {
        return await dataset.run(plan, { now, rowCap, deadlineMs, signal });
      } catch (error) {
        if (error instanceof QueryError && error.kind === 'deadline') this.#expired = error;
        throw error;
      }
    });
  }

  /** The first row of a plan whose outputs are counts. */
  async counts(plan: Plan): Promise<number[]> {
    return countsIn(await this.run(plan));
  }

  /** For a plan whose rows depend on the data alone, and not on the question or the time. */
  async fact(plan: Plan, rowCap = 1): Promise<Rows> {
    const facts = factsOf(this.#context.dataset.catalog);
    const key = JSON.stringify(plan);
    const rows = facts.get(key) ?? (await this.run(plan, rowCap));
    facts.delete(key);
    facts.set(key, rows);
    const [leastRecent = key] = facts.keys();
    if (facts.size > MOST_FACTS) facts.delete(leastRecent);
    return rows;
  }
}

export function countsIn({ rows }: Rows): number[] {
  return (rows[0] ?? []).map(Number);
}
