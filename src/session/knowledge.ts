/** Reads and changes the knowledge of the open workspace. */
import { localNow } from '../engine/context.ts';
import type { Checked } from '../engine/knowledge/checked.ts';
import { draftDescriptions } from '../engine/planners/llm/descriptions.ts';
import type { Example, Knowledge, Note, WrittenFormula } from '../engine/knowledge/knowledge.ts';
import { changeLabels, labelOf } from '../engine/knowledge/labels.ts';
import { formulasNamedIn } from '../engine/knowledge/meanings.ts';
import { changeKnowledge, namesake, type KnowledgeChange } from '../engine/knowledge/merge.ts';
import { requireTable } from '../engine/knowledge/names.ts';
import { previewDraft, type Draft, type Preview } from '../engine/knowledge/preview.ts';
import { redefine, renamedIn } from '../engine/knowledge/rename.ts';
import { measureFor, termFor, type Meaning } from '../engine/knowledge/terms.ts';
import type { Query } from '../engine/query/query.ts';
import type { Plan } from '../engine/sql/plan/schema.ts';
import { compile } from '../engine/sql/compile.ts';
import { same } from '../engine/sql/plan/walk.ts';
import { changeBoard, readBoards } from '../store/boards.ts';
import { readThread, threadEntries } from '../store/thread.ts';
import { auditLogOf } from './audit.ts';
import { projectOf, type ProjectView } from './project.ts';
import type { Session } from './session.ts';
import { mustBind } from '../engine/sql/plan/bind.ts';

export interface KnowledgeService {
  enter(workspace: string, files: readonly string[]): Promise<void>;
  /** Calls back now, and after every change. */
  watch(onChange: (view: ProjectView) => void): void;
  change(change: KnowledgeChange): Promise<ProjectView>;
  /** Replaces a measure or filter. Its new name carries to the knowledge, the stored answers and the boards that use it. */
  redefine(from: WrittenFormula, to: WrittenFormula): Promise<ProjectView>;
  /** Keeps what the chosen option of a clarification `teaches`, as a term or a measure. */
  teach(meaning: Meaning): Promise<ProjectView>;
  preview(draft: Draft): Promise<Checked<Preview>>;
  /** The example that says this plan is the right reading of the question. It is not saved. */
  exampleOf(question: string, plan: Plan, query?: Query): Example;
  /** Calls back with each of the model's drafts. None is saved. */
  draftDescriptions(table: string, signal: AbortSignal, onDraft: (note: Note) => void): Promise<void>;
}

export function createService(session: Session): KnowledgeService {
  const project = projectOf(session);

  async function change(
    asked: KnowledgeChange,
    edit = (knowledge: Knowledge): Knowledge => changeKnowledge(knowledge, asked),
  ): Promise<ProjectView> {
    const record = auditLogOf(session).begin();
    const view = await project.change(edit);
    record({ kind: 'knowledge', status: 'changed', input: changeLabels(asked).join(' ') });
    return view;
  }

  return {
    enter: (workspace, files) => project.enter(workspace, files),

    watch(onChange) {
      onChange(project.view);
      project.watch((view) => void onChange(view));
    },

    change: (asked) =>
      change(asked, (knowledge) => {
        const changed = changeKnowledge(knowledge, asked);
        const [rival] = (asked.add?.formulas ?? []).flatMap((formula) => namesake(changed, formula) ?? []);
        if (rival) throw new Error(`${labelOf('formulas', rival)} exists already, on ${rival.table}.`);
        return changed;
      }),
    teach: (meaning) =>
      change({
        add: meaning.sql ? { formulas: [measureFor(meaning, meaning.sql)] } : { terms: [termFor(meaning)] },
      }),

    async redefine(from, to) {
      const { catalog } = project.base;
      const asked = { remove: { formulas: [from] }, add: { formulas: [to] } };
      const view = await change(asked, (knowledge) => redefine(knowledge, { from, to }, catalog));
      for (const entry of view.workspace === null ? [] : await readThread(view.workspace)) {
        if (same(entry, renamedIn(entry, { from, to }, catalog))) continue;
        await threadEntries.update(entry.id, (stored = entry) => renamedIn(stored, { from, to }, catalog));
      }
      const { workspace } = view;
      for (const board of workspace === null ? [] : (await readBoards(workspace)).boards)
        await changeBoard(workspace!, board, (stored) => renamedIn(stored, { from, to }, catalog));
      return view;
    },

    async preview(draft) {
      const { knowledge } = await project.settled();
      return previewDraft(draft, knowledge, session.context());
    },

    exampleOf(question, plan, query) {
      const { catalog, database } = session.dataset;
      const [bound, now] = [mustBind(plan, catalog), localNow()];
      const { displaySql } = compile(bound, database.dialect, { now });
      const meanings = formulasNamedIn(question, catalog).map(({ expr }) => expr);
      const { dialect } = database;
      const made = query ? { query } : { plan: bound.plan };
      return { question: question.trim(), sql: displaySql, dialect, ...made, meanings, now };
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
