<!-- An answer as a pivot, with the choice of its figure and of which grouping runs across. -->
<script lang="ts">
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
  import Percent from '@lucide/svelte/icons/percent';
  import { getAbortSignal } from 'svelte';
  import type { Pivot } from '../../report/pivot.ts';
  import type { ResultView } from '../../session/results/reply.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import Progress from '../kit/Progress.svelte';
  import { engine } from '../state/engine.ts';
  import { messageOf } from '../state/notices.svelte.ts';
  import { settings } from '../state/settings.svelte.ts';
  import PivotTable from './PivotTable.svelte';

  let { result, oncancel }: { result: ResultView; oncancel: () => void } = $props();

  const figures = $derived(result.columns.flatMap(({ aggregated }, at) => (aggregated ? at : [])));
  let measure = $derived(result.chart.measures[0] ?? figures[0] ?? 0);
  let swapped = $state(false);
  let relative = $state(false);
  let pivot = $state.raw<Pivot>();
  let failure = $state<string>();
  let busy = $state(true);

  $effect(() => {
    const signal = getAbortSignal();
    busy = true;
    engine.analysis.pivot(result.id, measure, swapped, settings.values.fixes, signal).then(
      (found) => !signal.aborted && ([pivot, failure, busy] = [found, undefined, false]),
      (error: unknown) => !signal.aborted && ([pivot, failure, busy] = [undefined, messageOf(error), false]),
    );
  });
</script>

<div class="stack panel" aria-busy={busy}>
  {#if failure}<Notice tone="warning">{failure}</Notice>{/if}
  {#if pivot}
    <PivotTable {pivot} columns={result.columns} {relative} />
    <div class="row small">
      {#if figures.length > 1}
        <select aria-label="Figure in the cells" bind:value={measure}>
          {#each figures as at (at)}<option value={at}>{result.columns[at]?.name}</option>{/each}
        </select>
      {/if}
      {#if pivot.cohortUnit}
        <Button
          variant="ghost"
          size="small"
          icon={Percent}
          aria-pressed={relative}
          onclick={() => (relative = !relative)}
        >
          As a share of the first {pivot.cohortUnit}
        </Button>
      {/if}
      <Button
        variant="ghost"
        size="small"
        icon={ArrowLeftRight}
        aria-pressed={swapped}
        onclick={() => (swapped = !swapped)}
      >
        Swap rows and columns
      </Button>
    </div>
  {:else if busy}
    <Progress label="Working out the totals" {oncancel} />
  {/if}
</div>

<style>
  .panel {
    --gap: var(--space-1);
    margin-bottom: var(--space-3);
  }
</style>
