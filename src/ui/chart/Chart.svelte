<script lang="ts">
  import ChartBar from '@lucide/svelte/icons/chart-bar';
  import ChartLine from '@lucide/svelte/icons/chart-line';
  import ChartScatter from '@lucide/svelte/icons/chart-scatter';
  import type { Rows } from '../../engine/ports.ts';
  import type { ChartKind } from '../../session/results/chart-choice.ts';
  import type { ResultView } from '../../session/results/reply.ts';
  import { counted } from '../grid/format.ts';
  import Button from '../kit/Button.svelte';
  import { fileStem, saveFile } from '../kit/save-file.ts';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { draw } from './draw.ts';
  import { picture } from './picture.ts';

  let { result, title }: { result: ResultView; title: string } = $props();

  const kinds = {
    line: { name: 'Line chart', icon: ChartLine, mostRows: 5000 },
    bar: { name: 'Bar chart', icon: ChartBar, mostRows: 12 },
    scatter: { name: 'Scatter plot', icon: ChartScatter, mostRows: 2000 },
  } satisfies Record<ChartKind, unknown>;
  const mostBars = 100;
  const colors = { mark: 'var(--accent-solid)', text: 'var(--text)', background: 'var(--surface)' };

  let kind = $derived(result.chart.preferred ?? result.chart.kinds[0] ?? 'bar');
  let measure = $derived(result.chart.measures[0] ?? 0);
  let allBars = $state(false);
  let width = $state(0);
  let rows = $state.raw<Rows['rows']>([]);

  const count = $derived(
    Math.min(result.rowCount, kind === 'bar' && allBars ? mostBars : kinds[kind].mostRows),
  );
  const description = $derived(`${kinds[kind].name} of ${result.columns[measure]?.name}`);

  $effect(() => {
    let current = true;
    if (count <= result.firstRows.length) rows = result.firstRows.slice(0, count);
    else
      void notices.attempt('Could not draw the chart', async () => {
        const fetched = await engine.rows.slice(result.id, null, 0, count);
        if (current) rows = fetched;
      });
    return () => (current = false);
  });

  function show(holder: HTMLElement): void {
    if (width > 0 && rows.length === count)
      holder.replaceChildren(draw({ kind, result, rows, measure, width, colors }));
  }

  function save(format: 'svg' | 'png'): Promise<void> {
    return notices.attempt('Could not save the chart', async () => {
      saveFile(`${fileStem(title)}.${format}`, await picture({ kind, result, rows, measure }, format));
    });
  }
</script>

<div class="chart">
  <div bind:clientWidth={width} role="img" aria-label={description} {@attach show}></div>
  <div class="row small controls">
    {#if result.chart.kinds.length > 1}
      {#each result.chart.kinds as option (option)}
        <Button
          variant="ghost"
          size="small"
          icon={kinds[option].icon}
          label={kinds[option].name}
          aria-pressed={kind === option}
          onclick={() => (kind = option)}
        />
      {/each}
    {/if}
    {#if result.chart.measures.length > 1}
      <select aria-label="Column to plot" bind:value={measure}>
        {#each result.chart.measures as column (column)}
          <option value={column}>{result.columns[column]?.name}</option>
        {/each}
      </select>
    {/if}
    {#if count < result.rowCount}
      <span class="muted">The first {count.toLocaleString('en')} of {counted(result.rowCount, 'row')}</span>
      {#if kind === 'bar' && !allBars}
        <Button variant="ghost" size="small" onclick={() => (allBars = true)}>Show more</Button>
      {/if}
    {/if}
    <span class="grow"></span>
    <Button variant="ghost" size="small" onclick={() => save('svg')}>Save SVG</Button>
    <Button variant="ghost" size="small" onclick={() => save('png')}>Save PNG</Button>
  </div>
</div>

<style>
  .chart {
    padding: var(--space-3) var(--space-3) var(--space-1);
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  .controls {
    --gap: var(--space-1);
    margin-top: var(--space-1);
  }
  select {
    min-height: 1.75rem;
    padding-block: 0;
  }
</style>
