/** The questions of the open workspace, newest first. One is open at a time, and a follow-up changes that one. */
import type { ChartRequest } from '../../engine/answer.ts';
import { same } from '../../engine/sql/plan/walk.ts';
import { takeTurns } from '../../engine/turns.ts';
import type { Reading } from '../../session/answers.ts';
import { readThread, threadEntries, type ThreadEntry, type Version } from '../../store/thread.ts';
import { AnswerSlot, failed, type Chosen } from '../answer/answer-slot.svelte.ts';
import { workspaces } from '../files/workspaces.svelte.ts';
import { engine } from '../state/engine.ts';
import { notices } from '../state/notices.svelte.ts';
import { openData } from '../state/open-data.svelte.ts';
import { settings } from '../state/settings.svelte.ts';

const mostVersions = 20;

/** The entry with its present version put by for Undo. The first, which was the planner's, always stays. */
function remembered(entry: ThreadEntry): ThreadEntry {
  const { edited, follows, answer } = entry;
  const earlier = [...entry.earlier, { edited, follows, answer }];
  return { ...entry, earlier: earlier.length > mostVersions ? earlier.toSpliced(1, 1) : earlier };
}

class Thread {
  entries = $state.raw<readonly ThreadEntry[]>([]);
  openId = $state<string | null>(null);
  loaded = $state(false);
  /** The ids of the questions that wait for their turn, first asked first. */
  waiting = $state.raw<readonly string[]>([]);
  /** The entry that was deleted last, while it can still be brought back. */
  deleted = $state.raw<ThreadEntry>();
  readonly slot = new AnswerSlot();
  readonly current = $derived(this.entries.find(({ id }) => id === this.openId));
  /** How many edits are shown, but would not yet outlast a reload. */
  storing = $state(0);
  /** Whether a change that failed is on show, in place of the saved answer. */
  #showsFailure = $state(false);
  readonly canUndo = $derived(this.#showsFailure || Boolean(this.current?.earlier.length));
  #shownFor: { workspace: string; catalog: unknown; fixes: boolean; loading: Promise<void> } | undefined;
  readonly #inTurn = takeTurns();
  /** The work whose outcome a follow-up must see. */
  #changing: Promise<unknown> | undefined;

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

  /** With a `reading`, that runs as it is, and `question` only names it. */
  async ask(question: string, reading?: Reading): Promise<void> {
    await this.follow();
    notices.dismissErrors();
    const afterId = this.waiting.at(-1) ?? this.openId ?? this.entries[0]?.id;
    const entry: ThreadEntry = {
      id: crypto.randomUUID(),
      workspace: workspaces.id,
      askedAt: Date.now(),
      question,
      edited: reading !== undefined,
      follows: null,
      answer: failed('It was left before it finished. Run it again.').answer,
      earlier: [],
    };
    this.entries = [entry, ...this.entries];
    this.waiting = [...this.waiting, entry.id];
    void this.#keep(entry);
    await this.#inTurn(async () => {
      while (this.#changing) await this.#changing;
      this.waiting = this.waiting.filter((id) => id !== entry.id);
      if (!this.entries.some(({ id }) => id === entry.id)) return;
      this.#select(entry.id);
      await this.#answer({ ...entry, follows: this.#toFollow(afterId) }, reading);
    });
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
    const isKept = entry.edited || (entry.follows && !entry.follows.query);
    await (isKept ? this.open(entry) : this.#answer(entry));
  }

  /** A file that is read in another way may have other columns, which the old plan does not fit. */
  async runOpenAgain(): Promise<void> {
    if (this.current) await this.runAgain(this.current);
  }

  /** For a question that was taken as a follow-up, and was not meant as one. */
  async askAlone(entry: ThreadEntry): Promise<void> {
    await this.#answer({ ...remembered(entry), follows: null, edited: false });
  }

  edit(entry: ThreadEntry, { teaches, ...reading }: Chosen): Promise<void> {
    notices.dismissErrors();
    return this.#change(async () => {
      const reply = await this.slot.run(async (signal) => {
        if (teaches) await (await import('../knowledge/project.svelte.ts')).project.teach(teaches);
        const { chart, asksWhy } = entry.answer;
        return engine.answers.run({ ...reading, chart, asksWhy }, settings.values.fixes, signal);
      });
      if (!reply) return;
      this.#showsFailure = reply.answer.status === 'error';
      if (this.#showsFailure) return;
      this.storing++;
      await this.#keep({ ...remembered(entry), edited: true, answer: reply.answer });
      this.storing--;
    });
  }

  keepChart(entry: ThreadEntry, chart: ChartRequest): Promise<void> {
    return this.#keep({ ...entry, answer: { ...entry.answer, chart } });
  }

  async undo(entry: ThreadEntry): Promise<void> {
    const back = this.#showsFailure
      ? entry
      : { ...entry, ...entry.earlier.at(-1), earlier: entry.earlier.slice(0, -1) };
    await Promise.all([this.#keep(back), this.#rerun(back)]);
  }

  async remove(entry: ThreadEntry): Promise<void> {
    if (entry.id === this.openId) this.close();
    this.entries = this.entries.filter(({ id }) => id !== entry.id);
    this.waiting = this.waiting.filter((id) => id !== entry.id);
    this.deleted = entry;
    await notices.attempt('Could not delete the question', () => threadEntries.remove(entry.id));
  }

  async restore(entry: ThreadEntry): Promise<void> {
    this.entries = [...this.entries, entry].sort((a, b) => b.askedAt - a.askedAt);
    await Promise.all([this.#keep(entry), this.open(entry)]);
  }

  /** The questions that led to this one. Nothing where one is gone or was edited, as asking them would lead elsewhere. */
  askedBefore({ follows, askedAt }: ThreadEntry): string[] | undefined {
    if (!follows) return [];
    const last = this.entries.find(
      ({ question, askedAt: then, answer }) =>
        then < askedAt &&
        question === follows.question &&
        (!follows.query || same(answer.query, follows.query)),
    );
    const before = last && !last.edited ? this.askedBefore(last) : undefined;
    return before && [...before, follows.question];
  }

  /** A refusal leaves the conversation where it was. After a question that did not finish, nothing older is meant. */
  #toFollow(id: string | undefined): Version['follows'] {
    const from = this.entries.findIndex((entry) => entry.id === id);
    const last =
      from < 0 ? undefined : this.entries.slice(from).find(({ answer }) => answer.status !== 'refused');
    const { query, status, chart } = last?.answer ?? {};
    return last && query ? { question: last.question, query, sure: status === 'answered', chart } : null;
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
    this.#showsFailure = false;
    this.deleted = undefined;
    this.openId = id;
  }

  #change(work: () => Promise<void>): Promise<void> {
    const changing = work().finally(() => {
      if (this.#changing === changing) this.#changing = undefined;
    });
    return (this.#changing = changing);
  }

  /** `entry` is read again, as a definition that it names may have been renamed in the store. */
  #rerun(entry: ThreadEntry): Promise<void> {
    this.#showsFailure = false;
    return this.#change(async () => {
      let saved = entry;
      const reply = await this.slot.run(async (signal) => {
        const stored = await threadEntries.get(entry.id).catch(() => undefined);
        if (stored?.answer.sql === entry.answer.sql && stored.earlier.length === entry.earlier.length)
          saved = stored;
        return engine.answers.reopen(saved, settings.values.fixes, signal);
      });
      // An answer that was saved with no Query gains one here, and can then be followed up.
      const { query, reading, plan } = reply?.answer ?? {};
      if (plan) this.#show({ ...saved, answer: { ...saved.answer, query, reading: reading ?? null } });
    });
  }

  #answer(entry: ThreadEntry, reading?: Reading): Promise<void> {
    const { query, sure = false, chart } = entry.follows ?? {};
    const question = {
      text: entry.question,
      fixes: settings.values.fixes,
      last: query && { query, sure, chart },
    };
    return this.#change(async () => {
      const reply = await this.slot.run((signal, onProvisional) =>
        reading
          ? engine.answers.run(reading, question.fixes, signal)
          : engine.answers.ask(question, signal, onProvisional),
      );
      if (!reply) return;
      const { answer } = reply;
      // A run that failed must not cost an answer that had worked.
      this.#showsFailure = answer.status === 'error' && entry.answer.plan !== null;
      if (this.#showsFailure) return;
      await this.#keep({
        ...entry,
        follows: answer.followsUp || answer.status === 'error' ? entry.follows : null,
        answer,
      });
    });
  }

  #show(entry: ThreadEntry): void {
    this.entries = this.entries.map((other) => (other.id === entry.id ? entry : other));
  }

  async #keep(entry: ThreadEntry): Promise<void> {
    this.#show(entry);
    await notices.attempt('The question will not outlast this visit', () =>
      threadEntries.put(entry.id, entry),
    );
  }
}

export const thread = new Thread();
