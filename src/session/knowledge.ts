/** Reads and changes the knowledge of the open workspace. */
import { changeKnowledge, type KnowledgeChange } from '../engine/knowledge/merge.ts';
import { projectOf, type ProjectView } from './project.ts';
import type { Session } from './session.ts';

export interface KnowledgeService {
  enter(workspace: string, files: readonly string[]): Promise<void>;
  /** Calls back now, and after every change. */
  watch(onChange: (view: ProjectView) => void): void;
  change(change: KnowledgeChange): Promise<ProjectView>;
}

export function createService(session: Session): KnowledgeService {
  const project = projectOf(session);
  return {
    enter: (workspace, files) => project.enter(workspace, files),
    watch(onChange) {
      onChange(project.view);
      project.watch((view) => void onChange(view));
    },
    change: (change) => project.change((knowledge) => changeKnowledge(knowledge, change)),
  };
}
