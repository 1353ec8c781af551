<!-- Questions for the open data, each verified to run. -->
<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import { engine } from '../state/engine.ts';
  import { openData } from '../state/open-data.svelte.ts';

  let { title, onask }: { title: string; onask: (question: string) => void } = $props();

  let questions = $state.raw<Promise<string[]>>();

  // Verifying them runs queries, which must not keep a real question waiting: they stop when this goes.
  $effect.pre(() => {
    if (openData.catalog) questions = engine.hints.suggest(getAbortSignal());
  });
</script>

{#await questions}
  <p class="muted small" role="status">
    {openData.planner === 'loading'
      ? 'Loading the planner. You can already type.'
      : 'Looking for questions that this data can answer…'}
  </p>
{:then questions}
  {#if questions?.length}
    <div class="stack suggestions">
      <p class="eyebrow">{title}</p>
      <ul class="plain-list row" aria-label="Suggested questions">
        {#each questions as question, index (index)}
          <li><button type="button" onclick={() => onask(question)}>{question}</button></li>
        {/each}
      </ul>
    </div>
  {/if}
{:catch}
  <p class="muted small">No questions could be suggested. Name a table or a column in yours.</p>
{/await}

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
