<!-- Questions for the open data, each shown once it is verified to run. -->
<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import { engine } from '../state/engine.ts';
  import { openData } from '../state/open-data.svelte.ts';

  interface Props {
    title: string;
    /** Verifying runs queries, which must not keep completion or a real question waiting. */
    paused?: boolean;
    onask: (question: string) => void;
  }

  let { title, paused = false, onask }: Props = $props();

  const most = 6;
  let found = $state.raw<{ catalog: unknown; questions: readonly string[]; done: boolean }>();
  const current = $derived(found?.catalog === openData.catalog ? found : undefined);
  const questions = $derived(current?.questions ?? []);

  $effect(() => {
    if (openData.catalog && !paused) void find(openData.catalog, getAbortSignal());
  });

  async function find(catalog: unknown, signal: AbortSignal): Promise<void> {
    for (let count = 1; count <= most; count++) {
      // With no planner there are none, and the first real question reports why.
      const verified = await engine.hints.suggest(count, signal).catch(() => []);
      if (signal.aborted) return;
      const longer = verified.length > questions.length ? verified : questions;
      found = { catalog, questions: longer, done: count === most };
    }
  }
</script>

{#if questions.length > 0}
  <div class="stack suggestions">
    <p class="eyebrow">{title}</p>
    <ul class="plain-list row" aria-label="Suggested questions">
      {#each questions as question (question)}
        <li><button type="button" onclick={() => onask(question)}>{question}</button></li>
      {/each}
    </ul>
  </div>
{:else if openData.planner === 'loading'}
  <p class="muted small">Loading the planner. You can already ask.</p>
{:else if current?.done}
  <p class="muted small">No questions could be suggested. Name a table or a column in yours.</p>
{:else if !paused}
  <p class="muted small">Looking for questions that this data can answer…</p>
{/if}

<style>
  .suggestions {
    --gap: var(--space-2);
  }
  button {
    padding: 0.375rem var(--space-3);
    border: 1px solid var(--border);
    border-radius: 1.1rem;
    background: var(--surface);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  button:hover {
    border-color: var(--accent);
    color: var(--accent);
  }
</style>
