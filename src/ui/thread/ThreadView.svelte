<script lang="ts">
  import FileDown from '@lucide/svelte/icons/file-down';
  import { untrack } from 'svelte';
  import OverviewOffer from '../boards/OverviewOffer.svelte';
  import { workspaces } from '../files/workspaces.svelte.ts';
  import { counted } from '../grid/format.ts';
  import Button from '../kit/Button.svelte';
  import { openData } from '../state/open-data.svelte.ts';
  import { settings } from '../state/settings.svelte.ts';
  import EntryCard from './EntryCard.svelte';
  import QuestionBox from './QuestionBox.svelte';
  import { saveThread } from './save-thread.ts';
  import Suggestions from './Suggestions.svelte';
  import Tips from './Tips.svelte';
  import { thread } from './thread.svelte.ts';

  const entriesAtOnce = 50;
  /** How far down the window a result may start. */
  const lowestResult = 0.45;
  let draft = $state('');
  let search = $state('');
  let shownCount = $state(entriesAtOnce);
  let view: HTMLElement;
  let box: QuestionBox;

  const found = $derived.by(() => {
    const words = search.toLowerCase().split(/\s+/);
    return thread.entries.filter(({ question, answer }) => {
      const text = `${question} ${answer.reading ?? ''} ${answer.displaySql ?? ''}`.toLowerCase();
      return words.every((word) => text.includes(word));
    });
  });
  const empty = $derived(thread.loaded && thread.entries.length === 0);
  const placeholder = $derived(
    thread.current?.answer.query ? 'Ask, or follow up: “top 5”' : 'Ask a question in plain words',
  );
  const announcement = $derived.by(() => {
    const { reply, busy } = thread.slot;
    if (busy || !reply) return '';
    return `${reply.answer.status}${reply.result ? `, with ${counted(reply.result.rowCount, 'row')}` : ''}`;
  });

  $effect(() => {
    void [workspaces.id, openData.catalog, settings.values.fixes];
    // While files open, the workspace and the catalog change at different moments.
    if (!workspaces.busy) untrack(() => thread.follow());
  });

  // What stands above the open answer gives way, where it would leave the result out of view.
  $effect(() => {
    if (!thread.slot.reply?.result) return;
    const frame = requestAnimationFrame(() => {
      const card = view.querySelector('article.open');
      const top = card?.querySelector('[data-result]')?.getBoundingClientRect().top ?? 0;
      if (top > innerHeight * lowestResult) card?.scrollIntoView();
    });
    return () => cancelAnimationFrame(frame);
  });

  function ask(question: string): void {
    search = '';
    view.scrollIntoView();
    box.focus();
    void thread.ask(question);
  }
</script>

<div class="view" bind:this={view}>
  <h1 class={empty ? 'invitation' : 'visually-hidden'}>What would you like to know?</h1>
  <p class="visually-hidden" role="status">{announcement}</p>
  <div class="box">
    <QuestionBox
      bind:this={box}
      bind:text={draft}
      {placeholder}
      recalled={(thread.current ?? thread.entries[0])?.question}
      onask={ask}
    />
  </div>

  {#if thread.deleted}
    {const entry = $derived(thread.deleted)}
    <p class="row small deleted" role="status">
      <span class="muted truncate">Deleted “{entry.question}”</span>
      <Button size="small" onclick={() => thread.restore(entry)}>Bring it back</Button>
    </p>
  {/if}

  {#if empty}<div class="suggested">
      <Suggestions title="Try one of these" paused={draft !== ''} onask={ask} />
    </div>
    <OverviewOffer />
    <Tips />
  {/if}

  {#if thread.entries.length > 1 || search !== ''}
    <div class="row small tools">
      <span class="grow muted">
        {search === '' ? '' : `${found.length} of `}{counted(thread.entries.length, 'question')}
      </span>
      <input
        type="search"
        aria-label="Search the thread"
        placeholder="Search the thread"
        bind:value={search}
      />
      <Button
        variant="ghost"
        size="small"
        icon={FileDown}
        collapse
        onclick={() => saveThread('AskTab thread', found)}
      >
        Save the thread
      </Button>
    </div>
  {/if}

  <div class="stack entries">
    {#each found.slice(0, shownCount) as entry (entry.id)}<EntryCard {entry} />{/each}
  </div>
  {#if found.length > shownCount}
    <Button onclick={() => (shownCount += entriesAtOnce)}>Show earlier questions</Button>
  {/if}
</div>

<style>
  .view {
    gap: var(--space-3);
    padding-top: var(--space-3);
  }
  .invitation {
    margin-top: clamp(1rem, 12vh, 7rem);
    font-size: 1.625rem;
    letter-spacing: -0.025em;
  }
  .suggested {
    min-height: 6rem;
  }
  .box {
    position: sticky;
    top: 0;
    z-index: 5;
    margin-inline: -4px;
    padding: var(--space-3) 4px var(--space-1);
    background: var(--bg);
  }
  .deleted {
    flex-wrap: nowrap;
    padding-left: var(--space-1);
  }
  .tools {
    margin-block: calc(-1 * var(--space-1));
    padding-left: var(--space-1);
  }
  input {
    width: 11rem;
    min-height: max(1.75rem, var(--touch));
    padding-block: 0;
    border-color: var(--border);
    background: none;
  }
  .entries {
    --gap: var(--space-2);
  }
  @media (max-width: 720px) {
    .view {
      padding-top: 0;
    }
  }
</style>
