<script lang="ts">
  import ChartBar from '@lucide/svelte/icons/chart-bar';
  import ChartLine from '@lucide/svelte/icons/chart-line';
  import ChartScatter from '@lucide/svelte/icons/chart-scatter';
  import { getAbortSignal } from 'svelte';
  import type { ChartKind } from '../../session/results/chart-choice.ts';
  import type { ResultView } from '../../session/results/reply.ts';
  import type { Sort } from '../../session/results/sort.ts';
  import Button from '../kit/Button.svelte';
  import { fileStem, saveFile } from '../kit/save-file.ts';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { barsCaption, cutCaption, lineCaption } from './caption.ts';
  import { draw, type Drawing } from './draw.ts';
  import { picture } from './picture.ts';

  interface Props {
    result: ResultView;
    /** The grid's order, which bars follow. */
    sort: Sort | null;
    title: string;
    reading: string | null;
  }

  let { result, sort, title, reading }: Props = $props();

  const kinds = {
    line: { name: 'Line chart', icon: ChartLine },
    bar: { name: 'Bar chart', icon: ChartBar },
    scatter: { name: 'Scatter plot', icon: ChartScatter },
  } satisfies Record<ChartKind, unknown>;
  const most = { barsAtFirst: 12, bars: 100, dots: 2000 };
  const colors = { mark: 'var(--accent-solid)', text: 'var(--text)', background: 'var(--surface)' };

  type Shown = Omit<Drawing, 'colors' | 'width'> & { readonly caption: string };

  let kind = $derived(result.chart.preferred ?? result.chart.kinds[0] ?? 'bar');
  let measure = $derived(result.chart.measures[0] ?? 0);
  let allBars = $state(false);
  let width = $state(0);
  let shown = $state.raw<Shown>();

  const description = $derived(`${kinds[kind].name} of ${result.columns[measure]?.name}`);

  async function fetchShown(signal: AbortSignal): Promise<Shown> {
    const drawing = { kind, result, measure };
    if (kind === 'line') {
      const line = await engine.rows.line(result.id, measure, signal);
      return { ...drawing, line, caption: lineCaption(line, drawing.result) };
    }
    if (kind === 'bar') {
      const bars = await engine.rows.bars(result.id, sort, measure, allBars ? most.bars : most.barsAtFirst);
      return { ...drawing, rows: bars.rows, caption: barsCaption(bars, drawing.result, drawing.measure) };
    }
    const rows = await engine.rows.slice(result.id, null, 0, most.dots);
    return { ...drawing, rows, caption: cutCaption('first', rows.length, drawing.result) };
  }

  $effect(() => {
    const signal = getAbortSignal();
    fetchShown(signal).then(
      (fetched) => !signal.aborted && (shown = fetched),
      (error: unknown) => !signal.aborted && notices.error('Could not draw the chart', error),
    );
  });

  function show(holder: HTMLElement): void {
    if (width > 0 && shown) holder.replaceChildren(draw({ ...shown, width, colors }));
  }

  function save(format: 'svg' | 'png'): Promise<void> {
    return notices.attempt('Could not save the chart', async () => {
      if (!shown) return;
      const wording = { title, captions: [reading ?? '', shown.caption] };
      saveFile(`${fileStem(title)}.${format}`, await picture(shown, wording, format));
    });
  }
</script>

<div class="chart">
  <div bind:clientWidth={width} role="img" aria-label={description} {@attach show}></div>
  {#if shown?.caption}<p class="muted small caption">{shown.caption}</p>{/if}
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
    {#if shown?.kind === 'bar' && !allBars && (shown.rows?.length ?? 0) < result.rowCount}
      <Button variant="ghost" size="small" onclick={() => (allBars = true)}>Show more</Button>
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
  .caption {
    margin-top: var(--space-2);
  }
  .controls {
    --gap: var(--space-1);
    margin-top: var(--space-1);
  }
  select {
    min-height: max(1.75rem, var(--touch));
    padding-block: 0;
  }
</style>
