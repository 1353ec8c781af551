/** Helps a person to word a question, and to change its reading. */
import { applyEdit } from '../engine/edit/apply.ts';
import type { Edit, EditableReading } from '../engine/edit/controls.ts';
import { partsOf } from '../engine/edit/parts.ts';
import type { Lifted } from '../engine/plan/bound.ts';
import type { Plan } from '../engine/plan/schema.ts';
import { complete, type Completion } from '../engine/suggest/complete.ts';
import { suggestQuestions } from '../engine/suggest/questions.ts';
import type { Session } from './session.ts';

export interface HintsService {
  complete(text: string, cursor: number): Promise<Completion[]>;
  /** Questions for the open data, each verified to run. */
  suggest(signal?: AbortSignal): Promise<string[]>;
  parts(plan: Plan): EditableReading;
  edit(plan: Plan, edit: Edit, typed?: string): Lifted;
}

export function createService(session: Session): HintsService {
  return {
    complete: (text, cursor) => complete(text, cursor, session.context()),
    async suggest(signal) {
      const network = await session.network();
      return suggestQuestions(session.context({ signal }), { network, count: 6 });
    },
    parts: (plan) => partsOf(plan, session.dataset.catalog),
    edit: (plan, edit, typed) => applyEdit(plan, edit, session.dataset.catalog, typed),
  };
}
