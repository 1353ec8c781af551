<!-- How the benchmark is split and scored. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { BenchmarkSettings } from '../../lab/benchmark/question.ts';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import { engine } from '../state/engine.ts';
  import { lab } from './lab.svelte.ts';

  let { settings, onclose }: { settings: BenchmarkSettings; onclose: () => void } = $props();
  const uid = $props.id();

  const fields = $state(untrack(() => ({ ...structuredClone(settings) })));
  let open = $state(true);

  function save(event: SubmitEvent): void {
    event.preventDefault();
    // The field leaves out seconds that are zero.
    const now = fields.now.padEnd('YYYY-MM-DDTHH:MM:SS'.length, ':00');
    void lab.change('The settings were not saved', () =>
      engine.benchmark.configure({ ...$state.snapshot(fields), now }),
    );
    open = false;
  }
</script>

<Dialog bind:open title="Benchmark settings" {onclose}>
  <form id={uid} class="stack small" onsubmit={save}>
    <label class="row">
      <input type="checkbox" bind:checked={fields.scoring.extraColumns} />
      <span class="grow">Allow columns that the gold lacks</span>
    </label>
    <label class="row">
      <input type="checkbox" bind:checked={fields.scoring.order} />
      <span class="grow">Require the gold’s order, where it sorts</span>
    </label>
    <label class="row">
      <input type="checkbox" bind:checked={fields.scoring.looseValues} />
      <span class="grow">Take NULL as 0, and digits in text as numbers</span>
    </label>
    <label class="row">
      <input type="checkbox" bind:checked={fields.fixes} />
      <span class="grow">Repair faults that the data shows (turn it off for public benchmarks)</span>
    </label>
    <div class="fields">
      <label class="field">
        Frozen clock
        <input type="datetime-local" step="1" max="9999-12-31T23:59:59" required bind:value={fields.now} />
      </label>
      <label class="field">
        Relative tolerance for numbers
        <input type="number" min="0" max="0.1" step="any" required bind:value={fields.scoring.tolerance} />
      </label>
      <label class="field">
        Share of new questions for test
        <input type="number" min="0" max="0.9" step="any" required bind:value={fields.testShare} />
      </label>
      <label class="field">
        Seed
        <input type="number" min="0" max="1000000" required bind:value={fields.seed} />
      </label>
    </div>
    <p class="muted">
      Questions that have a split keep it. Any change but the share puts earlier scores out of date.
    </p>
  </form>
  {#snippet footer()}
    <Button onclick={() => (open = false)}>Cancel</Button>
    <Button variant="primary" type="submit" form={uid}>Save</Button>
  {/snippet}
</Dialog>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr));
    gap: var(--space-3);
  }
</style>
