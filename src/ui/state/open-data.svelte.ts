/** The page's copy of what the engine worker has open. */
import type { SessionView } from '../../session/session.ts';
import { engine, whenEngineStarts } from './engine.ts';

class OpenData implements SessionView {
  catalog = $state.raw<SessionView['catalog']>(null);
  dialect = $state<SessionView['dialect']>(null);
  findings = $state.raw<SessionView['findings']>([]);
  modelName = $state<string | null>(null);
  planner = $state<'loading' | 'ready' | 'failed'>('loading');

  #following = false;

  constructor() {
    whenEngineStarts(() => {
      this.#following = true;
      // A worker that cannot start is reported by the call that needed it.
      engine.status.watch((view) => void Object.assign(this, view)).catch(() => {});
    });
  }

  /** Asks the worker, whose news of a change can arrive after the call that made it has returned. */
  async isOpen(): Promise<boolean> {
    return this.#following && engine.status.isOpen().catch(() => false);
  }

  async loadPlanner(): Promise<void> {
    if (this.planner === 'ready') return;
    this.planner = 'loading';
    try {
      await engine.status.loadPlanner();
      this.planner = 'ready';
    } catch {
      // The question that needs the planner tries again, and reports the cause.
      this.planner = 'failed';
    }
  }
}

export const openData = new OpenData();
