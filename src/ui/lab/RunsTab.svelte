<script lang="ts">
  import { answeredBy, isFinished, plannerName } from '../../lab/run/run.ts';
  import { changedSince } from '../../lab/run/stamp.ts';
  import { shareText } from '../../lab/score/statistics.ts';
  import { summarise } from '../../lab/score/summary.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import Empty from './Empty.svelte';
  import RunDetail from './RunDetail.svelte';
  import { runName, timeText } from './runs.ts';

  let { overview }: { overview: Overview } = $props();

  let chosenId = $state<string>();
  const chosen = $derived(overview.runs.find(({ run }) => run.id === chosenId) ?? overview.runs[0]);
</script>

{#if chosen}
  <ul class="card plain-list" aria-label="Runs">
    {#each overview.runs as record (record.run.id)}
      {const { run, results } = $derived(record)}
      <li>
        <button
          type="button"
          class="row"
          aria-current={run.id === chosen.run.id}
          onclick={() => (chosenId = run.id)}
        >
          <strong>{runName(run, overview)}</strong>
          <span class="about muted small">
            {timeText(run.startedAt)} · {plannerName(answeredBy(record))}{changedSince(record, overview.stamp)
              .length > 0
              ? ' · out of date'
              : ''}
          </span>
          <span class="small">{isFinished(record) ? shareText(summarise(results).right) : 'Unfinished'}</span>
        </button>
      </li>
    {/each}
  </ul>
  {#key chosen.run.id}<RunDetail record={chosen} {overview} />{/key}
{:else}
  <Empty title="No runs yet">
    A run asks every question of a split, and compares the rows with the gold’s. You can pause it, or close
    the tab and resume later.
  </Empty>
{/if}

<style>
  ul {
    max-height: 15rem;
    padding: var(--space-1);
    overflow-y: auto;
  }
  button {
    --gap: 0 var(--space-3);
    width: 100%;
    padding: var(--space-2) var(--space-3);
    border-radius: 10px;
    outline-offset: -2px;
    font-variant-numeric: tabular-nums;
  }
  button:hover {
    background: var(--surface-hover);
  }
  button[aria-current='true'] {
    background: var(--accent-soft);
  }
  strong {
    min-width: 5.5rem;
    font-weight: 550;
  }
  .about {
    flex: 1 1 14rem;
  }
</style>
