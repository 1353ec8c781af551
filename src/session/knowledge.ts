/** Reads and changes the knowledge of the open workspace. */
import { localNow } from '../engine/context.ts';
import type { Checked } from '../engine/knowledge/checked.ts';
import { mustBind } from '../engine/knowledge/checked.ts';
import { draftDescriptions } from '../engine/knowledge/describe.ts';
import type { Example, Note } from '../engine/knowledge/knowledge.ts';
import { changeLabels } from '../engine/knowledge/labels.ts';
import { formulasNamedIn } from '../engine/knowledge/meanings.ts';
import { changeKnowledge, type KnowledgeChange } from '../engine/knowledge/merge.ts';
import { requireTable } from '../engine/knowledge/names.ts';
import { previewDraft, type Draft, type Preview } from '../engine/knowledge/preview.ts';
import type { Plan } from '../engine/sql/plan/schema.ts';
import { compile } from '../engine/sql/compile.ts';
import { auditLogOf } from './audit.ts';
import { projectOf, type ProjectView } from './project.ts';
import type { Session } from './session.ts';

export interface KnowledgeService {
  enter(workspace: string, files: readonly string[]): Promise<void>;
  /** Calls back now, and after every change. */
  watch(onChange: (view: ProjectView) => void): void;
  change(change: KnowledgeChange): Promise<ProjectView>;
  preview(draft: Draft): Promise<Checked<Preview>>;
  /** The example that says this plan is the right reading of the question. It is not saved. */
  exampleOf(question: string, plan: Plan): Example;
  /** Calls back with each of the model's drafts. None is saved. */
  draftDescriptions(table: string, signal: AbortSignal, onDraft: (note: Note) => void): Promise<void>;
}

export function createService(session: Session): KnowledgeService {
  const project = projectOf(session);
  return {
    enter: (workspace, files) => project.enter(workspace, files),

    watch(onChange) {
      onChange(project.view);
      project.watch((view) => void onChange(view));
    },

    async change(change) {
      const record = auditLogOf(session).begin();
      const view = await project.change((knowledge) => changeKnowledge(knowledge, change));
      record({ kind: 'knowledge', status: 'changed', input: changeLabels(change).join(' ') });
      return view;
    },

    async preview(draft) {
      const { knowledge } = await project.settled();
      return previewDraft(draft, knowledge, session.context());
    },

    exampleOf(question, plan) {
      const { catalog, database } = session.dataset;
      const [bound, now] = [mustBind(plan, catalog), localNow()];
      const { displaySql } = compile(bound, database.dialect, { now });
      const meanings = formulasNamedIn(question, catalog).map(({ expr }) => expr);
      const { dialect } = database;
      return { question: question.trim(), sql: displaySql, dialect, plan: bound.plan, meanings, now };
    },

    async draftDescriptions(name, signal, onDraft) {
      const { model } = session.planners;
      if (!model) throw new Error('Add a model first.');
      const context = session.context({ signal });
      const record = auditLogOf(session).begin();
      let status = 'stopped';
      try {
        const table = requireTable(context.dataset.catalog, name);
        for await (const note of draftDescriptions(table, model, context)) await onDraft(note);
        status = 'ran';
      } finally {
        record({ kind: 'describe', status, input: name, model: model.name, trace: context.trace.steps });
      }
    },
  };
}
