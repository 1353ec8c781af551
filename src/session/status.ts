/** Tells the page what the session holds. */
import type { Session, SessionView } from './session.ts';

export interface StatusService {
  /** Calls back now, and after every change. */
  watch(onChange: (view: Partial<SessionView>) => void): void;
  isOpen(): boolean;
  /** Resolves once the built-in planner can answer. */
  loadPlanner(): Promise<void>;
}

export function createService(session: Session): StatusService {
  let warming: Promise<void> | undefined;
  return {
    watch(onChange) {
      onChange(session.view);
      session.watch((change) => {
        // A catalog that crosses the worker is a new object, which would make the page redraw all that reads it.
        onChange(change === 'planners' ? { modelName: session.view.modelName } : session.view);
      });
    },
    isOpen: () => session.isOpen,
    async loadPlanner() {
      const [network, { warmUp }] = await Promise.all([
        session.network(),
        import('./warm-up.ts'),
        import('./answers.ts'),
        import('./files.ts'),
      ]);
      // A real question will meet the same failure, and show it.
      warming ??= warmUp(network).catch(() => {});
    },
  };
}
