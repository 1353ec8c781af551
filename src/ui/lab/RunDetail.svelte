<!-- One run: its conditions, its figures and its questions. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Play from '@lucide/svelte/icons/play';
  import { caveats, stalenessText, stampFacts } from '../../lab/run/export.ts';
  import { FEWEST_HEARINGS, measuredReliability } from '../../lab/run/reliability.ts';
  import { isFinished, type RunRecord } from '../../lab/run/run.ts';
  import { changedSince } from '../../lab/run/stamp.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import type { RunFormat } from '../../session/lab-runs.ts';
  import Button from '../kit/Button.svelte';
  import MenuItem from '../kit/MenuItem.svelte';
  import Notice from '../kit/Notice.svelte';
  import Popover from '../kit/Popover.svelte';
  import { fileStem, saveFile } from '../kit/save-file.ts';
  import { models } from '../model/models.svelte.ts';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import DeleteButton from './DeleteButton.svelte';
  import Figures from './Figures.svelte';
  import { lab } from './lab.svelte.ts';
  import ResultLine from './ResultLine.svelte';
  import Rows from './Rows.svelte';
  import { proposeResume, runName } from './runs.ts';
  import Sealed from './Sealed.svelte';

  let { record, overview }: { record: RunRecord; overview: Overview } = $props();

  const formats: Record<RunFormat, string> = {
    md: 'Report (Markdown)',
    sql: 'Our SQL, a line for each question',
    'gold.sql': 'Gold SQL, in the same order',
    jsonl: 'Results and traces (JSON lines)',
  };

  let onlyWrong = $state(true);
  const { run, results } = $derived(record);
  const id = $derived({ id: run.id, split: run.split });
  const name = $derived(runName(run, overview));
  const changed = $derived(changedSince(record, overview.stamp));
  const lines = $derived(
    results
      .map((result, at) => ({ result, question: run.questions[at]! }))
      .filter(({ result }) => !onlyWrong || !result.right),
  );
  // Fitting to the test split would tune the vote to it.
  const measurable = $derived(
    run.split === 'dev' && results.filter(({ hearing }) => hearing).length >= FEWEST_HEARINGS
      ? run.stamp.model
      : null,
  );

  function save(format: RunFormat): Promise<void> {
    return notices.attempt('The run was not exported', async () => {
      saveFile(`${fileStem(name)}.${format}`, new Blob([await engine.runs.export(id, format)]));
    });
  }

  async function weigh({ name: model, settings }: NonNullable<typeof measurable>): Promise<void> {
    const reliability = measuredReliability(results, settings.reliability);
    await models.setSettings(model, { ...models.settings[model], reliability });
    notices.info(`The vote now weighs ${model} as this run measured it.`);
  }
</script>

<div class="row head">
  <h2 class="grow">{name}</h2>
  {#if !isFinished(record) && !lab.job}
    <Button icon={Play} onclick={() => proposeResume(record, overview)}>Resume this run</Button>
  {/if}
  <Popover label="Formats" align="end">
    {#snippet trigger(opens)}<Button icon={Download} {...opens}>Export</Button>{/snippet}
    {#snippet children(close)}
      {#each Object.keys(formats) as RunFormat[] as format (format)}
        <MenuItem onclick={() => (close(), save(format))}>{formats[format]}</MenuItem>
      {/each}
    {/snippet}
  </Popover>
  <DeleteButton
    title="Delete this run"
    warning="Its results, traces and your verdicts go with it. A test run still counts as a score of the test split."
    action={() => engine.runs.remove(id)}
  />
</div>

<dl class="small" aria-label="Conditions">
  {#each stampFacts(record) as [label, value] (label)}
    <div>
      <dt class="muted">{label}</dt>
      <dd>{value}</dd>
    </div>
  {/each}
</dl>

{#if changed.length > 0}<Notice tone="warning">{stalenessText(changed)}</Notice>{/if}
{#each caveats(record) as caveat (caveat)}<Notice tone="warning">{caveat}</Notice>{/each}
{#if measurable}
  {const model = $derived(measurable)}
  <Notice>
    This run measured how far {model.name} can be trusted on your data when it and the built-in planner differ.
    {#snippet actions()}<Button size="small" onclick={() => weigh(model)}>Weigh its vote so</Button>{/snippet}
  </Notice>
{/if}

{#if results.length > 0}
  <Figures runs={[{ name, record }]} />
  <Sealed split={run.split}>
    <label class="row small">
      <input type="checkbox" bind:checked={onlyWrong} />Only the questions that it missed
    </label>
    <Rows label="Results" items={lines}>
      {#snippet row(line)}<ResultLine {...line} />{/snippet}
    </Rows>
  </Sealed>
{/if}

<style>
  .head {
    margin-top: var(--space-3);
  }
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2) var(--space-5);
    overflow-wrap: anywhere;
  }
  dt {
    font-size: var(--text-xs);
  }
</style>
