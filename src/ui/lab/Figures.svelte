<!-- All that one run measured, or two runs side by side. -->
<script lang="ts">
  import { summaryFacts } from '../../lab/run/export.ts';
  import type { RunRecord } from '../../lab/run/run.ts';
  import { summarise } from '../../lab/score/summary.ts';
  import Mistakes from './Mistakes.svelte';
  import RiskPlot from './RiskPlot.svelte';

  let { runs }: { runs: readonly { readonly name: string; readonly record: RunRecord }[] } = $props();

  const colors = ['var(--accent)', 'var(--text-muted)'];
  const series = $derived(
    runs.map(({ name, record }, at) => ({ name, color: colors[at]!, summary: summarise(record.results) })),
  );
  const columns = $derived(series.map(({ summary }) => new Map(summaryFacts(summary))));
  const labels = $derived([...new Set(columns.flatMap((facts) => [...facts.keys()]))]);
</script>

{#snippet heading(title: string, hint: string)}
  <div>
    <div class="row">
      <h2 class="grow">{title}</h2>
      {#each series as { name, color } (name)}
        <span class="key small muted" style:--color={color}>{name}</span>
      {/each}
    </div>
    <p class="muted small">{hint}</p>
  </div>
{/snippet}

<div class="card facts">
  <table class="data-table" aria-label="Figures">
    <thead>
      <tr>
        <th>With 95% Wilson intervals</th>
        {#each series as { name } (name)}<th>{name}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each labels as label (label)}
        <tr>
          <th scope="row">{label}</th>
          {#each columns as facts, at (at)}<td>{facts.get(label) ?? 'none'}</td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<div class="plots">
  <section class="card stack">
    {@render heading('Risk and coverage', 'Answers are taken in order of confidence. Lower is better.')}
    <RiskPlot {series} />
  </section>
  <section class="card stack">
    {@render heading('Errors by kind', 'The first part in which our plan differs from the gold one.')}
    <Mistakes {series} />
  </section>
</div>

<style>
  .facts {
    padding: var(--space-1) var(--space-2);
    font-variant-numeric: tabular-nums;
  }
  .facts tbody th {
    font-weight: 500;
  }
  .facts tbody tr:last-child > * {
    border: 0;
  }
  .plots {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: var(--space-3);
  }
  h2 {
    font-size: var(--text-md);
  }
  .key::before {
    display: inline-block;
    width: 0.6rem;
    height: 0.6rem;
    margin-right: var(--space-1);
    border-radius: 2px;
    background: var(--color);
    content: '';
  }
</style>
