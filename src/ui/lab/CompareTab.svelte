<!-- Two runs of one split, question by question. -->
<script lang="ts">
  import { compareRuns, comparisonText, olderFirst, type Change } from '../../lab/run/compare.ts';
  import type { RunRecord } from '../../lab/run/run.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import Notice from '../kit/Notice.svelte';
  import Empty from './Empty.svelte';
  import Figures from './Figures.svelte';
  import ResultLine from './ResultLine.svelte';
  import Rows from './Rows.svelte';
  import RunPicker from './RunPicker.svelte';
  import { runName } from './runs.ts';
  import Sealed from './Sealed.svelte';

  let { overview }: { overview: Overview } = $props();

  const tones = { better: 'success', worse: 'warning', noise: 'info' } as const;
  let afterId = $state<string>();
  let beforeId = $state<string>();

  function peersOf({ run }: RunRecord): RunRecord[] {
    return overview.runs.filter((other) => other.run.split === run.split && other.run.id !== run.id);
  }

  const comparable = $derived(overview.runs.filter((record) => peersOf(record).length > 0));
  const chosen = $derived(comparable.find(({ run }) => run.id === afterId) ?? comparable[0]);
  const other = $derived(
    chosen && (peersOf(chosen).find(({ run }) => run.id === beforeId) ?? peersOf(chosen)[0]),
  );
  // Whichever box a run was picked in, a gain counts from the older to the newer.
  const [before, after] = $derived(chosen && other ? olderFirst(other, chosen) : []);

  function choose(first: string, second: string): void {
    [beforeId, afterId] = [first, second];
  }
</script>

{#snippet changes(title: string, items: readonly Change[])}
  {#if items.length > 0}
    <h2>{title}</h2>
    <Rows label={title} {items}>
      {#snippet row(change)}
        <ResultLine question={change.question} result={change.after} before={change.before} />
      {/snippet}
    </Rows>
  {/if}
{/snippet}

{#if before && after}
  {const comparison = $derived(compareRuns(before, after))}
  <div class="row pickers">
    <RunPicker
      label="Before"
      {overview}
      among={peersOf(after)}
      chosen={before}
      onchoose={(id) => choose(id, after.run.id)}
    />
    <RunPicker
      label="After"
      {overview}
      among={comparable}
      chosen={after}
      onchoose={(id) => choose(before.run.id, id)}
    />
  </div>
  <Notice tone={tones[comparison.verdict]} title={comparisonText(comparison)}>
    {comparison.changed.length > 0
      ? `Between the runs, ${comparison.changed.join(' and ')} changed.`
      : 'The runs had the same conditions.'}
    {#if after.run.split === 'dev' && comparison.changed.includes('the knowledge')}
      A gain on dev is unvalidated until the test split shows it too.
    {/if}
  </Notice>
  <Sealed split={after.run.split}>
    {@render changes('Broken', comparison.broken)}
    {@render changes('Fixed', comparison.fixed)}
  </Sealed>
  <Figures
    runs={[
      { name: `Before: ${runName(before.run, overview)}`, record: before },
      { name: `After: ${runName(after.run, overview)}`, record: after },
    ]}
  />
{:else}
  <Empty title="Nothing to compare yet">
    Run a split twice, with other knowledge or another model. You then see which questions were fixed and
    which broke, and whether the difference is more than noise.
  </Empty>
{/if}

<style>
  .pickers {
    --gap: var(--space-2) var(--space-4);
  }
</style>
