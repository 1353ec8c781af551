<!-- The held-out score, with dev beside it. -->
<script lang="ts">
  import { currentRun } from '../../lab/release.ts';
  import { caveats, stalenessText } from '../../lab/run/export.ts';
  import { answeredBy, isFinished, plannerName } from '../../lab/run/run.ts';
  import { changedSince } from '../../lab/run/stamp.ts';
  import { summarise } from '../../lab/score/summary.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import { counted } from '../grid/format.ts';
  import Notice from '../kit/Notice.svelte';
  import ScoreTile from '../release/ScoreTile.svelte';
  import Figures from './Figures.svelte';
  import FirstSteps from './FirstSteps.svelte';
  import { splitNames, timeText } from './runs.ts';

  let { overview }: { overview: Overview } = $props();

  const sides = $derived(
    (['test', 'dev'] as const).map((split) => {
      const runs = overview.runs.filter(({ run }) => run.split === split);
      return {
        split,
        name: splitNames[split],
        size: split === 'test' ? overview.testCount : overview.dev.length,
        record: currentRun(runs, overview.stamp) ?? runs.find(isFinished),
      };
    }),
  );
  const scored = $derived(sides.flatMap(({ name, record }) => (record ? { name, record } : [])));
</script>

{#if overview.dev.length + overview.testCount + overview.runs.length === 0}
  <FirstSteps {overview} />
{:else}
  <div class="tiles">
    {#each sides as { split, size, record } (split)}
      {const changed = $derived(record ? changedSince(record, overview.stamp) : [])}
      <ScoreTile {split} right={record && summarise(record.results).right}>
        {#if record}
          <p>{plannerName(answeredBy(record))}, {timeText(record.run.startedAt)}.</p>
        {:else if split === 'test'}
          <p>{counted(size, 'sealed question')}. Score them when you want a figure to quote.</p>
        {:else}
          <p>{counted(size, 'question')}. Run them as often as you like.</p>
        {/if}
        {#if split === 'test' && overview.timesScored > 0}
          <p>The test split has been scored {counted(overview.timesScored, 'time')}.</p>
        {:else if split === 'dev' && overview.lessons.length > 0}
          <p>The coach learnt from these questions, so this flatters.</p>
        {/if}
        {#if changed.length > 0}<p class="stale">{stalenessText(changed)}</p>{/if}
      </ScoreTile>
    {/each}
  </div>
  {#each scored as { name, record } (name)}
    {#each caveats(record) as caveat (caveat)}<Notice tone="warning">{name}: {caveat}</Notice>{/each}
  {/each}
  {#if scored.length > 0}<Figures runs={scored} />{/if}
{/if}

<style>
  .tiles {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(17rem, 1fr));
    gap: var(--space-3);
  }
  .stale {
    color: var(--warning);
  }
</style>
