/** The questions of the open workspace, newest first. One is open at a time, and a follow-up changes that one. */
import type { Plan } from '../../engine/sql/plan/schema.ts';
import { readThread, threadEntries, type ThreadEntry } from '../../store/thread.ts';
import { AnswerSlot, failed } from '../answer/answer-slot.svelte.ts';
import { workspaces } from '../files/workspaces.svelte.ts';
import { engine } from '../state/engine.ts';
import { notices } from '../state/notices.svelte.ts';
import { openData } from '../state/open-data.svelte.ts';
import { settings } from '../state/settings.svelte.ts';

class Thread {
  entries = $state.raw<readonly ThreadEntry[]>([]);
  openId = $state<string | null>(null);
  loaded = $state(false);
  /** The open entry as it was before each edit. */
  undoable = $state.raw<readonly ThreadEntry[]>([]);
  /** The entry that was deleted last, while it can still be brought back. */
  deleted = $state.raw<ThreadEntry>();
  readonly slot = new AnswerSlot();
  readonly current = $derived(this.entries.find(({ id }) => id === this.openId));
  #shownFor: { workspace: string; catalog: unknown; fixes: boolean; loading: Promise<void> } | undefined;

  /** Catches up with the open data: another workspace has another thread, and changed data or settings give other rows. */
  follow(): Promise<void> {
    const [workspace, { catalog }, { fixes }] = [workspaces.id, openData, settings.values];
    const before = this.#shownFor;
    if (before?.workspace === workspace && before.catalog === catalog && before.fixes === fixes)
      return before.loading;

    const loading = before?.workspace === workspace ? before.loading : this.#load(workspace);
    this.#shownFor = { workspace, catalog, fixes, loading };
    if (before?.workspace === workspace && this.current && !this.slot.busy) void this.open(this.current);
    return loading;
  }

  async ask(question: string): Promise<void> {
    await this.follow();
    const last = this.current?.answer.plan ? this.current : this.entries.find(({ answer }) => answer.plan);
    const plan = last?.answer.proposed ?? last?.answer.plan;
    const entry: ThreadEntry = {
      id: crypto.randomUUID(),
      workspace: workspaces.id,
      askedAt: Date.now(),
      question,
      edited: false,
      follows:
        last && plan ? { question: last.question, plan, sure: last.answer.status === 'answered' } : null,
      answer: failed('It was left before it finished. Run it again.').answer,
    };
    this.entries = [entry, ...this.entries];
    this.#select(entry.id);
    await this.#answer(entry);
  }

  async open(entry: ThreadEntry): Promise<void> {
    this.#select(entry.id);
    await this.#rerun(entry);
  }

  close(): void {
    this.#select(null);
  }

  /** Plans the question afresh, with whatever model and knowledge there is now. An edited reading is kept. */
  async runAgain(entry: ThreadEntry): Promise<void> {
    await (entry.edited ? this.open(entry) : this.#answer(entry));
  }

  /** A file that is read in another way may have other columns, which the old plan does not fit. */
  async runOpenAgain(): Promise<void> {
    if (this.current) await this.runAgain(this.current);
  }

  /** For a question that was taken as a follow-up, and was not meant as one. */
  async askAlone(entry: ThreadEntry): Promise<void> {
    this.undoable = [...this.undoable, entry];
    await this.#answer({ ...entry, follows: null, edited: false });
  }

  async edit(entry: ThreadEntry, plan: Plan): Promise<void> {
    const reply = await this.slot.run((signal) =>
      engine.answers.runPlan(plan, settings.values.fixes, signal),
    );
    if (!reply) return;
    this.undoable = [...this.undoable, entry];
    // A change that failed is shown, and leaves the saved answer as it was.
    if (reply.result) await this.#keep({ ...entry, edited: true, answer: reply.answer });
  }

  async undo(): Promise<void> {
    const entry = this.undoable.at(-1);
    if (!entry) return;
    this.undoable = this.undoable.slice(0, -1);
    await Promise.all([this.#keep(entry), this.#rerun(entry)]);
  }

  async remove(entry: ThreadEntry): Promise<void> {
    if (entry.id === this.openId) this.close();
    this.entries = this.entries.filter(({ id }) => id !== entry.id);
    this.deleted = entry;
    await notices.attempt('Could not delete the question', () => threadEntries.remove(entry.id));
  }

  async restore(entry: ThreadEntry): Promise<void> {
    this.entries = [...this.entries, entry].sort((a, b) => b.askedAt - a.askedAt);
    await Promise.all([this.#keep(entry), this.open(entry)]);
  }

  async #load(workspace: string): Promise<void> {
    this.close();
    this.entries = [];
    this.loaded = false;
    await notices.attempt('Could not read your earlier questions', async () => {
      const entries = await readThread(workspace);
      if (this.#shownFor?.workspace !== workspace) return;
      this.entries = entries;
      if (entries[0]) void this.open(entries[0]);
    });
    this.loaded = true;
  }

  #select(id: string | null): void {
    this.slot.clear();
    this.undoable = [];
    this.deleted = undefined;
    this.openId = id;
  }

  #rerun(entry: ThreadEntry): Promise<unknown> {
    return this.slot.run((signal) => engine.answers.reopen(entry, settings.values.fixes, signal));
  }

  async #answer(entry: ThreadEntry): Promise<void> {
    const question = { text: entry.question, fixes: settings.values.fixes, previous: entry.follows };
    const reply = await this.slot.run((signal, onProvisional) =>
      engine.answers.ask(question, signal, onProvisional),
    );
    if (!reply) return;
    // A run that failed must not cost an answer that had worked.
    if (reply.answer.status === 'error' && entry.answer.plan) return;
    await this.#keep({ ...entry, follows: reply.followsUp ? entry.follows : null, answer: reply.answer });
  }

  async #keep(entry: ThreadEntry): Promise<void> {
    this.entries = this.entries.map((other) => (other.id === entry.id ? entry : other));
    await notices.attempt('The question will not outlast this visit', () =>
      threadEntries.put(entry.id, entry),
    );
  }
}

export const thread = new Thread();
