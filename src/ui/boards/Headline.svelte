<!-- A few big numbers. One that stands alone is set against the period before. -->
<script lang="ts">
  import TrendingDown from '@lucide/svelte/icons/trending-down';
  import TrendingUp from '@lucide/svelte/icons/trending-up';
  import type { Change } from '../../report/why/change.ts';
  import type { Delta } from '../../session/boards.ts';
  import type { ResultView } from '../../session/results/reply.ts';
  import { relativeChange, writerFor } from '../analysis/figures.ts';

  let { result, delta, onwhy }: { result: ResultView; delta?: Delta; onwhy?: (change: Change) => void } =
    $props();

  const figures = $derived(
    result.columns.map((column, at) => {
      const cell = result.firstRows[0]?.[at];
      return { name: column.name, text: writerFor(column, [cell])(cell) };
    }),
  );
</script>

<dl>
  {#each figures as { name, text }, at (at)}
    <div>
      <dt class={figures.length > 1 ? 'muted small' : 'visually-hidden'}>{name}</dt>
      <dd style:--length={text.length}>{text}</dd>
    </div>
  {/each}
</dl>
{#if delta}
  {const { before, after, from, difference, change } = $derived(delta)}
  {const amount = $derived(writerFor(difference, [before, after])(after - before))}
  <p class="small muted">
    {#if after > before}<TrendingUp size={14} />{:else if after < before}<TrendingDown size={14} />{/if}
    <strong title={amount}>
      {after === before ? 'No change' : relativeChange(before, after, difference) || amount}
    </strong>
    on {from}
    {#if onwhy}<button type="button" aria-label="Why did it change?" onclick={() => onwhy(change)}>
        Why?
      </button>{/if}
  </p>
{/if}

<style>
  dl {
    display: flex;
    gap: var(--space-3);
  }
  div {
    flex: 1;
    container-type: inline-size;
  }
  dd {
    font-size: clamp(0.875rem, 160cqw / var(--length), 2rem);
    font-weight: 650;
    letter-spacing: -0.02em;
    line-height: 2.5rem;
    overflow-wrap: anywhere;
  }
  p {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 var(--space-1);
    margin-top: calc(-1 * var(--space-1));
  }
  strong {
    color: var(--text);
    font-weight: 600;
  }
  button {
    min-height: max(1.5rem, var(--touch));
    margin-left: auto;
    color: var(--accent);
    font-weight: 500;
  }
  button:hover {
    text-decoration: underline;
  }
</style>
