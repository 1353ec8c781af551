<script lang="ts">
  import type { Summary } from '../../lab/score/summary.ts';

  let { series }: { series: readonly { name: string; color: string; summary: Summary }[] } = $props();

  const all = $derived(series.flatMap(({ summary }) => summary.mistakes).sort((a, b) => b.count - a.count));
  const kinds = $derived([...new Set(all.map(({ kind }) => kind))]);
</script>

{#if all[0]}
  <dl class="small">
    {#each kinds as kind (kind)}
      <dt>{kind}</dt>
      <dd>
        {#each series as { name, color, summary } (name)}
          {const count = $derived(summary.mistakes.find((each) => each.kind === kind)?.count ?? 0)}
          <div>
            <span class="bar" style:background={color} style:width="{(85 * count) / all[0].count}%"></span>
            <span class="visually-hidden">{name}:</span>{count}
          </div>
        {/each}
      </dd>
    {/each}
  </dl>
{:else}
  <p class="muted small">No answer was wrong.</p>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: var(--space-2) var(--space-3);
  }
  dt::first-letter {
    text-transform: uppercase;
  }
  div {
    position: relative;
    display: flex;
    align-items: center;
    gap: var(--space-1);
    color: var(--text-muted);
    font-size: var(--text-xs);
    line-height: 1;
  }
  .bar {
    height: 0.5rem;
    border-radius: 2px;
  }
</style>
