/** Runs a board's tiles, one after another. What was worked out for other data, or another period, goes at once. */
import { SvelteMap } from 'svelte/reactivity';
import type { Board } from '../../report/board.ts';
import type { Frame } from '../../report/frame.ts';
import type { Pivot } from '../../report/pivot.ts';
import type { DataTile, TileRun } from '../../session/boards.ts';
import { measuresFor } from '../../session/results/chart-choice.ts';
import { fetchShown, type Shown } from '../chart/shown.ts';
import { engine } from '../state/engine.ts';
import { messageOf } from '../state/notices.svelte.ts';

/** All that a tile draws, so that drawing waits for nothing. */
export interface Drawn extends TileRun {
  readonly chart?: Shown;
  readonly pivot?: Pivot;
}

export interface Conditions {
  /** Another catalog means other data. */
  readonly catalog: unknown;
  readonly fixes: boolean;
}

const failed = (error: unknown): Drawn => ({
  content: { kind: 'failed', reason: messageOf(error) },
  warnings: [],
  notes: [],
});
const dataTiles = ({ tiles }: Board): DataTile[] => tiles.filter((tile) => tile.kind !== 'text');

/** What its figures depend on. */
function keyOf({ title, width, ...tile }: DataTile): string {
  return JSON.stringify({ ...tile, doubt: undefined }, (_field, part) =>
    part?.constructor === Object
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

function release({ content }: TileRun): void {
  if (content.kind === 'rows') void engine.rows.release(content.result.id);
}

async function drawn(tile: DataTile, { scope }: Frame, fixes: boolean, signal: AbortSignal): Promise<Drawn> {
  const run = await engine.boards.run(tile, scope, fixes, signal);
  if (run.content.kind !== 'rows') return run;
  const { result } = run.content;
  const { preferred: kind, isPivot, measures } = result.chart;
  try {
    if (isPivot)
      return { ...run, pivot: await engine.analysis.pivot(result.id, measures[0]!, false, fixes, signal) };
    if (!kind) return run;
    const [measure = 0] = measuresFor(kind, result.chart, result.columns);
    return {
      ...run,
      chart: await fetchShown({ kind, result, measure, sort: null, allBars: tile.tall ?? false }, signal),
    };
  } catch (error) {
    release(run);
    throw error;
  }
}

export class BoardRun {
  frame = $state.raw<Frame>();
  /** Why no tile can run. */
  failure = $state<string>();
  #running = $state.raw<AbortController>();
  readonly #drawn = new SvelteMap<string, Drawn>();
  #last: (Conditions & { readonly board: Board; readonly scope: string }) | undefined;
  /** What the tiles in `#drawn` ran under. */
  #scope = '';

  get busy(): boolean {
    return this.#running !== undefined;
  }

  of(tile: DataTile): Drawn | undefined {
    return this.#drawn.get(keyOf(tile));
  }

  /** Runs what is missing. A change of title, order or width runs nothing, and restarts nothing. */
  follow(board: Board, conditions: Conditions): void {
    const before = this.#last;
    const scope = JSON.stringify([board.id, board.period, board.filters]);
    const keysOf = (each: Board): string => dataTiles(each).map(keyOf).sort().join();
    this.#last = { ...conditions, board, scope };
    const isSame =
      before?.scope === scope && before.catalog === conditions.catalog && before.fixes === conditions.fixes;
    if (!isSame) this.#keepOnly([]);
    if (before?.board.id !== board.id) this.frame = undefined;
    if (!isSame || keysOf(before.board) !== keysOf(board)) void this.resume();
  }

  again(): void {
    this.#keepOnly([]);
    void this.resume();
  }

  async resume(): Promise<void> {
    this.#running?.abort();
    const running = (this.#running = new AbortController());
    const [{ signal }, { board, fixes }] = [running, this.#last!];
    this.failure = undefined;
    try {
      const frame = await engine.boards.frame(board, fixes, signal);
      if (signal.aborted) return;
      // A tile that comes or goes can change which date the latest period is taken from.
      const scope = JSON.stringify([frame.scope.period, frame.scope.period && frame.scope.clock]);
      this.#keepOnly(scope === this.#scope ? dataTiles(board).map(keyOf) : []);
      [this.frame, this.#scope] = [frame, scope];
      for (const tile of dataTiles(board)) {
        if (this.of(tile)) continue;
        const result = await drawn(tile, frame, fixes, signal).catch(failed);
        if (signal.aborted) return release(result);
        this.#drawn.set(keyOf(tile), result);
      }
    } catch (error) {
      if (!signal.aborted) this.failure = messageOf(error);
    } finally {
      if (this.#running === running) this.#running = undefined;
    }
  }

  /** It does not wait for the worker, so it works whatever the worker is doing. */
  cancel(): void {
    this.#running?.abort();
    this.#running = undefined;
  }

  clear(): void {
    this.cancel();
    this.#keepOnly([]);
    this.#last = undefined;
  }

  #keepOnly(keys: readonly string[]): void {
    for (const [key, run] of this.#drawn) {
      if (keys.includes(key)) continue;
      release(run);
      this.#drawn.delete(key);
    }
  }
}
