<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import { diffWordsWithSpace } from 'diff';
  import type { Alternative } from '../../engine/answer.ts';
  import Button from '../kit/Button.svelte';
  import type { Choose } from './answer-slot.svelte.ts';

  interface Props {
    alternatives: readonly Alternative[];
    /** The reading on show. Words that it lacks are marked. */
    current: string | null;
    onchoose: Choose;
  }

  let { alternatives, current, onchoose }: Props = $props();

  const fewest = 2;
  let unfolded = $state(false);
  const shown = $derived(
    unfolded || alternatives.length <= fewest + 1 ? alternatives : alternatives.slice(0, fewest),
  );

  function runsOf(reading: string): { value: string; added: boolean }[] {
    const runs = diffWordsWithSpace(current ?? reading, reading, { ignoreCase: true });
    return runs.filter(({ removed }) => !removed);
  }
</script>

<ul class="plain-list stack" aria-label="Other readings">
  {#each shown as { reading, query, plan }, index (index)}
    <li>
      <button type="button" onclick={() => onchoose(query ? { query } : { plan })}>
        <span class="grow">
          {#each runsOf(reading) as { value, added }, at (at)}
            {#if added}<strong>{value}</strong>{:else}{value}{/if}
          {/each}
        </span>
        <ArrowRight size={14} />
      </button>
    </li>
  {/each}
</ul>
{#if shown.length < alternatives.length}
  <Button variant="ghost" size="small" onclick={() => (unfolded = true)}>
    Show {alternatives.length - fewest} more
  </Button>
{/if}

<style>
  ul {
    --gap: var(--space-1);
    margin-top: var(--space-2);
  }
  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    padding: 0.375rem var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    overflow-wrap: anywhere;
  }
  strong {
    color: var(--accent);
    font-weight: 600;
  }
  button:hover {
    border-color: var(--accent);
    color: var(--accent);
  }
</style>
