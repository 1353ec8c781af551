<script lang="ts">
  import ChartBar from '@lucide/svelte/icons/chart-bar';
  import ChartBarStacked from '@lucide/svelte/icons/chart-bar-stacked';
  import ChartColumnBig from '@lucide/svelte/icons/chart-column-big';
  import ChartLine from '@lucide/svelte/icons/chart-line';
  import ChartPie from '@lucide/svelte/icons/chart-pie';
  import ChartScatter from '@lucide/svelte/icons/chart-scatter';
  import { getAbortSignal } from 'svelte';
  import type { ChartRequest } from '../../engine/answer.ts';
  import type { Query } from '../../engine/query/query.ts';
  import { measuresFor, type ChartKind } from '../../session/results/chart-choice.ts';
  import type { ResultView } from '../../session/results/reply.ts';
  import type { Sort } from '../../session/results/sort.ts';
  import Button from '../kit/Button.svelte';
  import { fileStem, saveFile } from '../kit/save-file.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { draw } from './draw.ts';
  import type { Row } from './drawing.ts';
  import GroupMenu from './GroupMenu.svelte';
  import { picture } from './picture.ts';
  import { fetchShown, rowsIn, type Shown } from './shown.ts';

  interface Props {
    result: ResultView;
    /** The grid's order, which bars follow. */
    sort: Sort | null;
    title: string;
    reading: string | null;
    /** With it, a mark can be narrowed to or broken down. */
    onedit?: (query: Query) => void;
    ondrill?: (row: Row, column: number) => void;
    onwhy?: (row: Row, column: number) => void;
    onchart?: (chart: ChartRequest) => void;
  }

  let { result, sort, title, reading, onedit, ondrill, onwhy, onchart }: Props = $props();

  const kinds = {
    line: { name: 'Line chart', icon: ChartLine },
    bar: { name: 'Bar chart', icon: ChartBar },
    stacked: { name: 'Stacked bar chart', icon: ChartBarStacked },
    pie: { name: 'Pie chart', icon: ChartPie },
    histogram: { name: 'Histogram', icon: ChartColumnBig },
    scatter: { name: 'Scatter plot', icon: ChartScatter },
  } satisfies Record<ChartKind, unknown>;
  const colors = { mark: 'var(--accent-solid)', text: 'var(--text)', background: 'var(--surface)' };

  let kind = $derived(result.chart.preferred ?? result.chart.kinds[0] ?? 'bar');
  const measures = $derived(measuresFor(kind, result.chart, result.columns));
  let chosenMeasure = $state(-1);
  const measure = $derived(measures.includes(chosenMeasure) ? chosenMeasure : (measures[0] ?? 0));
  let allBars = $state(false);
  let width = $state(0);
  let shown = $state.raw<Shown>();
  let menu = $state<GroupMenu>();

  const description = $derived(`${kinds[kind].name} of ${result.columns[measure]?.name}`);

  $effect(() => {
    const signal = getAbortSignal();
    fetchShown({ kind, result, measure, sort, allBars }, signal).then(
      (fetched) => !signal.aborted && (shown = fetched),
      (error: unknown) => !signal.aborted && notices.error('Could not draw the chart', error),
    );
  });

  function show(holder: HTMLElement): void {
    if (width > 0 && shown) holder.replaceChildren(draw({ ...shown, width, colors, onpick: menu?.pick }));
  }

  function save(format: 'svg' | 'png'): Promise<void> {
    return notices.attempt('Could not save the chart', async () => {
      if (!shown) return;
      const wording = { title, captions: [reading === title ? '' : (reading ?? ''), shown.caption] };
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
          onclick={() => ((kind = option), onchart?.({ kind: option }))}
        />
      {/each}
    {/if}
    {#if measures.length > 1}
      <select aria-label="Column to plot" bind:value={() => measure, (column) => (chosenMeasure = column)}>
        {#each measures as column (column)}
          <option value={column}>{result.columns[column]?.name}</option>
        {/each}
      </select>
    {/if}
    {#if shown?.hasMore && !allBars}
      <Button variant="ghost" size="small" onclick={() => (allBars = true)}>Show more</Button>
    {/if}
    {#if onedit && result.chart.hasGroups}
      <GroupMenu
        bind:this={menu}
        {result}
        {measure}
        rows={shown ? rowsIn(shown) : []}
        {onedit}
        {ondrill}
        {onwhy}
      />
    {/if}
    <span class="saving">
      <Button variant="ghost" size="small" onclick={() => save('svg')}>Save SVG</Button>
      <Button variant="ghost" size="small" onclick={() => save('png')}>Save PNG</Button>
    </span>
  </div>
</div>

<style>
  .chart {
    padding: var(--space-3) var(--space-3) var(--space-1);
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  .chart :global(.pickable:hover) {
    cursor: pointer;
    opacity: 0.8;
  }
  .caption {
    margin-top: var(--space-2);
  }
  .controls {
    --gap: var(--space-1);
    margin-top: var(--space-1);
  }
  .saving {
    display: flex;
    margin-left: auto;
  }
  select {
    min-height: max(1.75rem, var(--touch));
    padding-block: 0;
  }
</style>
