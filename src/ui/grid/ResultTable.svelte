<!-- A grid with its row count, the exact value of its active cell, and the ways to take the rows away. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import type { Snippet } from 'svelte';
  import type { Cell } from '../../engine/ports.ts';
  import type { ExportFormat } from '../../session/results/export.ts';
  import type { ResultView } from '../../session/results/reply.ts';
  import type { Sort } from '../../session/results/sort.ts';
  import Button from '../kit/Button.svelte';
  import { copyText } from '../kit/copy-text.ts';
  import MenuItem from '../kit/MenuItem.svelte';
  import Popover from '../kit/Popover.svelte';
  import Progress from '../kit/Progress.svelte';
  import { fileStem, saveFile } from '../kit/save-file.ts';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { counted } from './format.ts';
  import { GridModel, type Position } from './grid-model.svelte.ts';
  import Grid from './Grid.svelte';

  interface Props {
    result: ResultView;
    label: string;
    /** Names an exported file. */
    title: string;
    ondrill?: (row: readonly Cell[], column: number) => void;
    /** Drawn beside the grid where there is room, and otherwise above it. It takes the grid's order. */
    chart?: Snippet<[Sort | null]>;
    actions?: Snippet;
  }

  let { result, label, title, ondrill, chart, actions }: Props = $props();

  const formats: readonly (readonly [ExportFormat, string])[] = [
    ['csv', 'CSV'],
    ['xlsx', 'Excel'],
    ['json', 'JSON'],
    ['parquet', 'Parquet'],
    ['md', 'Markdown'],
  ];

  const model = $derived(new GridModel(result));
  const activeCell = $derived(
    model.active.row < 0 ? undefined : model.row(model.active.row)?.[model.active.column],
  );
  const exactValue = $derived(activeCell === '' ? 'empty text' : String(activeCell ?? 'NULL').slice(0, 2000));
  let exporting = $state<AbortController>();

  function drill({ row, column }: Position): void {
    const cells = model.row(row);
    if (cells) ondrill?.(cells, column);
  }

  async function exportAs(format: ExportFormat): Promise<void> {
    const { signal } = (exporting = new AbortController());
    await notices.attempt('Could not export', async () => {
      const file = await engine.rows
        .export(result.id, model.sort, format, signal)
        .finally(() => signal.throwIfAborted());
      saveFile(`${fileStem(title)}.${format}`, file);
    });
    if (exporting?.signal === signal) exporting = undefined;
  }

  function cancelExport(): void {
    exporting?.abort();
    exporting = undefined;
  }
</script>

<div class="stack table">
  <div class={['panes', { charted: chart }]}>
    {#if chart}<div class="chart">{@render chart(model.sort)}</div>{/if}
    <div class="grid" style:flex-basis="{model.width + 16}px">
      {#key model}<Grid {model} {label} ondrill={ondrill && drill} />{/key}
    </div>
  </div>
  <div class="row small">
    <p class="muted">
      {#if result.truncated}
        The first {counted(result.rowCount, 'row')}; there are more. Sorting orders only these, and Export
        takes all.
      {:else}
        {counted(result.rowCount, 'row')}
      {/if}
    </p>
    <p class="grow exact">
      {#if activeCell !== undefined}
        <span class="muted">{result.columns[model.active.column]?.name}:</span>
        {exactValue}
      {/if}
    </p>
    <div class="row actions">
      {@render actions?.()}
      <Button
        variant="ghost"
        size="small"
        icon={Copy}
        collapse
        onclick={() => copyText(model.text(model.everything), counted(result.rowCount, 'row'))}
      >
        Copy rows
      </Button>
      <Popover label="Export every row as" align="end">
        {#snippet trigger(opens)}
          <Button variant="ghost" size="small" icon={Download} collapse {...opens}>Export</Button>
        {/snippet}
        {#snippet children(close)}
          {#each formats as [format, name] (format)}
            <MenuItem hint=".{format}" onclick={() => (close(), exportAs(format))}>{name}</MenuItem>
          {/each}
        {/snippet}
      </Popover>
    </div>
  </div>
  {#if exporting}<Progress label="Exporting every row" oncancel={cancelExport} />{/if}
</div>

<style>
  .table {
    --gap: var(--space-2);
  }
  .panes {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: var(--space-3);
  }
  .grid {
    flex-grow: 1;
    min-width: 0;
  }
  .charted {
    --stretch: 1;
    --grid-height: 22.2rem;
  }
  .chart {
    flex: 20 1 24rem;
    min-width: 0;
  }
  .exact {
    overflow-wrap: anywhere;
  }
  .actions {
    --gap: 0;
  }
</style>
