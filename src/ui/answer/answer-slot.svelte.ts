/** One place on the page that shows one answer at a time. A stale reply is dropped, and its rows are released. */
import type { Reply } from '../../session/results/reply.ts';
import type { Reading } from '../../session/answers.ts';
import { withoutRows, type Clarification } from '../../engine/answer.ts';
import { engine } from '../state/engine.ts';
import { messageOf } from '../state/notices.svelte.ts';

export type Work = (signal: AbortSignal, onProvisional: (reply: Reply) => void) => Promise<Reply>;

/** What a person chose in an answer's place: an edited reading, an alternative, a fix or the option of a question. */
export type Chosen = Reading & Pick<Clarification['options'][number], 'teaches'>;
export type Choose = (chosen: Chosen) => unknown;

export function failed(reason: string): Reply {
  const { rows, columns, truncated, ...answer } = withoutRows('error', reason, []);
  return { answer, result: null };
}

function release(reply: Reply | null): void {
  if (reply?.result) void engine.rows.release(reply.result.id);
}

export class AnswerSlot {
  reply = $state.raw<Reply | null>(null);
  /** Whether `reply` is the built-in planner's, shown while the model works. */
  provisional = $state(false);
  #running = $state.raw<AbortController>();

  get busy(): boolean {
    return this.#running !== undefined;
  }

  /**
   * `reply` for an each block, whose item keeps its last value once the slot is cleared. Under an if block, work that
   * a removed component had begun would come back to a null.
   */
  get shown(): Reply[] {
    return this.reply ? [this.reply] : [];
  }

  /** What is shown stays until the reply comes. Gives nothing when later work took this one's place. */
  async run(work: Work): Promise<Reply | undefined> {
    this.#running?.abort();
    const running = (this.#running = new AbortController());
    const { signal } = running;
    this.provisional = false;

    const onProvisional = (reply: Reply): void => {
      if (this.#running !== running) return release(reply);
      this.#show(reply);
      this.provisional = true;
    };
    // Cancel does not wait for the worker, so it works whatever the worker is doing.
    const reply = await new Promise<Reply | null>((resolve) => {
      signal.addEventListener('abort', () => resolve(null));
      work(signal, onProvisional).then(
        (arrived) => (signal.aborted ? release(arrived) : resolve(arrived)),
        (error: unknown) => resolve(failed(messageOf(error))),
      );
    });
    if (this.#running !== running) return void release(reply);

    const final =
      reply ?? (this.provisional && this.reply ? this.reply : failed('Cancelled. The data is still open.'));
    this.#show(final);
    this.provisional = false;
    this.#running = undefined;
    return final;
  }

  cancel(): void {
    this.#running?.abort();
  }

  clear(): void {
    this.cancel();
    this.#running = undefined;
    this.provisional = false;
    this.#show(null);
  }

  #show(reply: Reply | null): void {
    if (reply !== this.reply) release(this.reply);
    this.reply = reply;
  }
}
