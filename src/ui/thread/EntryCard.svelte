<!-- One question of the thread: a line when closed, and its whole answer when open. -->
<script lang="ts">
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import FileDown from '@lucide/svelte/icons/file-down';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import Trash from '@lucide/svelte/icons/trash';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import type { ThreadEntry } from '../../store/thread.ts';
  import AnswerView from '../answer/AnswerView.svelte';
  import StatusBadge from '../answer/StatusBadge.svelte';
  import Working from '../answer/Working.svelte';
  import OfferChange from '../changes/OfferChange.svelte';
  import Badge from '../kit/Badge.svelte';
  import Button from '../kit/Button.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import { openData } from '../state/open-data.svelte.ts';
  import { saveThread } from './save-thread.ts';
  import Suggestions from './Suggestions.svelte';
  import { thread } from './thread.svelte.ts';

  let { entry }: { entry: ThreadEntry } = $props();

  const { slot } = thread;
  const loadTeach = () => import('../knowledge/TeachAnswer.svelte');
  const loadSaveQuestion = () => import('../lab/SaveQuestion.svelte');
  const loadOffer = () => import('../model/ModelOffer.svelte');
  const open = $derived(entry.id === thread.openId);
  const isWaiting = $derived(thread.waiting.includes(entry.id));
  const before = $derived(open ? thread.askedBefore(entry) : undefined);
  const status = $derived(slot.reply?.answer.status);
  /** A follow-up, or a question whose reading was edited, does not say what a saved chart shows. */
  const title = $derived(((entry.edited || entry.follows) && entry.answer.reading) || entry.question);
  const work = $derived.by(() => {
    if (slot.provisional) return 'Checking this first answer with the model';
    if (openData.planner === 'loading')
      return 'Loading the planner. Your question runs as soon as it is here.';
    return 'Working it out';
  });

  let heading: HTMLElement;

  /** After the last step back, the button that had the focus is gone. */
  async function undo(): Promise<void> {
    await thread.undo(entry);
    if (document.activeElement === document.body) heading.focus({ preventScroll: true });
  }

  function when(time: number): string {
    const date = new Date(time);
    const today = date.toDateString() === new Date().toDateString();
    return date.toLocaleString(undefined, today ? { timeStyle: 'short' } : { dateStyle: 'medium' });
  }
</script>

<article
  class={['card stack', { open }]}
  aria-busy={isWaiting || (open && (slot.busy || thread.storing > 0))}
>
  <div class="head">
    <h2>
      <button
        bind:this={heading}
        type="button"
        disabled={isWaiting}
        aria-expanded={open}
        onclick={() => (open ? thread.close() : thread.open(entry))}
      >
        <span class="question">{entry.question}</span>
        {#if !open}<span class="muted small truncate">
            {isWaiting
              ? 'It runs after the question before it.'
              : (entry.answer.reading ?? entry.answer.reason)}
          </span>{/if}
      </button>
    </h2>
    {#if isWaiting}
      <Badge>Waiting</Badge>
      <Button
        variant="ghost"
        size="small"
        icon={Trash}
        label="Delete this waiting question"
        onclick={() => thread.remove(entry)}
      />
    {:else if !open}
      <StatusBadge answer={entry.answer} />
      <time class="muted small">{when(entry.askedAt)}</time>
    {:else}
      {#if slot.provisional}
        <Badge>Provisional</Badge>
      {:else if slot.reply}
        <StatusBadge answer={slot.reply.answer} />
      {/if}
      {#if thread.canUndo}
        <Button variant="ghost" size="small" icon={Undo2} label="Undo the last change" onclick={undo} />
      {/if}
      <div class="actions">
        <Button
          variant="ghost"
          size="small"
          icon={RotateCw}
          label="Run again"
          onclick={() => thread.runAgain(entry)}
        />
        {#if before && entry.answer.status !== 'error'}
          <Lazy
            load={loadSaveQuestion}
            props={{ question: entry.question, before, plan: entry.answer.plan }}
          />
        {/if}
        <Button
          variant="ghost"
          size="small"
          icon={FileDown}
          label="Save this answer as a page"
          disabled={slot.busy}
          onclick={() => saveThread(entry.question, [entry])}
        />
        <Button
          variant="ghost"
          size="small"
          icon={Trash}
          label="Delete this question"
          onclick={() => thread.remove(entry)}
        />
      </div>
    {/if}
  </div>

  {#if open}
    {#if entry.follows && entry.answer.plan}
      <p class="follows muted small">
        <CornerDownRight size={14} /><span class="truncate">Follows “{entry.follows.question}”</span>
        <button type="button" disabled={slot.busy} onclick={() => thread.askAlone(entry)}>
          Ask on its own
        </button>
      </p>
    {/if}
    {#if slot.busy}<Working label={work} oncancel={() => slot.cancel()} />{/if}
    {#each slot.shown as reply, index (index)}
      <AnswerView
        {reply}
        {title}
        onchoose={(chosen) => thread.edit(entry, chosen)}
        onchart={(chart) => thread.keepChart(entry, chart)}
        onreread={() => thread.runOpenAgain()}
      >
        {#snippet wayOn()}
          <OfferChange text={entry.question} reason={reply.answer.reason} />
          {#if status === 'refused' && !slot.busy}
            <Suggestions title="This data can answer" onask={(question) => thread.ask(question)} />
          {/if}
        {/snippet}
      </AnswerView>
      {#if reply.answer.plan && !entry.follows && !slot.busy}
        {const { plan, proposed, query, source } = $derived(reply.answer)}
        <Lazy load={loadTeach} props={{ question: entry.question, plan: proposed ?? plan!, query, source }} />
      {/if}
      {#if !openData.modelName && (status === 'refused' || status === 'uncertain')}<Lazy
          load={loadOffer}
        />{/if}
    {/each}
  {/if}
</article>

<style>
  article {
    padding: 0 var(--space-4);
    scroll-margin-top: 4.75rem;
  }
  article:not(.open) {
    box-shadow: none;
  }
  article:not(.open):hover {
    border-color: var(--border-strong);
  }
  .open {
    padding: var(--space-4) var(--space-5);
  }
  .head,
  .actions,
  .follows {
    display: flex;
    align-items: center;
  }
  .head {
    gap: var(--space-1) var(--space-3);
  }
  h2 {
    flex: 1;
    min-width: 0;
    font-size: var(--text-md);
    font-weight: 400;
    line-height: 1.4;
  }
  h2 button {
    display: grid;
    align-content: center;
    width: 100%;
    padding-block: var(--space-3);
  }
  .question {
    display: -webkit-box;
    overflow: hidden;
    font-weight: 550;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    line-clamp: 4;
  }
  .open h2 button {
    padding: 0;
    font-size: 1.125rem;
    letter-spacing: -0.01em;
  }
  .follows {
    gap: var(--space-1);
    margin-top: calc(-1 * var(--space-2));
  }
  .follows button {
    flex: none;
    min-height: max(1.5rem, var(--touch));
    margin-left: var(--space-2);
    color: var(--accent);
  }
  .follows button:hover {
    text-decoration: underline;
  }
  @media (max-width: 720px) {
    /* The answer comes first, so the buttons go to the foot of the card. */
    .open {
      position: relative;
      gap: var(--space-2);
      padding: var(--space-2) var(--space-3) calc(var(--space-2) + max(2rem, var(--touch)));
    }
    .open h2 button {
      font-size: var(--text-lg);
    }
    .actions {
      position: absolute;
      inset: auto var(--space-2) var(--space-1) auto;
    }
    time {
      display: none;
    }
  }
</style>
