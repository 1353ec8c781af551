<!-- The mismatches of a run, for a model to triage and a person to rule on. -->
<script lang="ts">
  import Gavel from '@lucide/svelte/icons/gavel';
  import { judgeAgreement, reviewQueue } from '../../lab/judge/queue.ts';
  import { guessCall, scaled } from '../../lab/run/meter.ts';
  import type { RunRecord } from '../../lab/run/run.ts';
  import { shareText } from '../../lab/score/statistics.ts';
  import { summarise } from '../../lab/score/summary.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import Button from '../kit/Button.svelte';
  import { engine } from '../state/engine.ts';
  import Empty from './Empty.svelte';
  import { lab } from './lab.svelte.ts';
  import ReviewQueue from './ReviewQueue.svelte';
  import RunPicker from './RunPicker.svelte';
  import Sealed from './Sealed.svelte';

  let { overview }: { overview: Overview } = $props();

  const judgeTokens = 400;
  let chosenId = $state<string>();

  const reviewable = $derived(overview.runs.filter(({ results }) => reviewQueue(results).length > 0));
  const record = $derived(
    reviewable.find(({ run }) => run.id === chosenId) ??
      reviewable.find(({ run }) => run.split === 'dev') ??
      reviewable[0],
  );
  const unjudged = $derived(
    record?.results.filter(({ right, judgement }) => right === false && !judgement).length ?? 0,
  );

  function judge({ run: { id, split } }: RunRecord): void {
    lab.propose({
      title: 'Judge the mismatches',
      note: 'The model sorts the queue and says why. It never moves a figure.',
      estimate: scaled(guessCall(judgeTokens), unjudged),
      pauses: true,
      work: (...job) => engine.runs.judge({ id, split }, ...job),
    });
  }
</script>

{#if record}
  {const { right, overridden } = $derived(summarise(record.results))}
  {const agreement = $derived(judgeAgreement(record.results))}
  <div class="row">
    <RunPicker label="Run" {overview} among={reviewable} chosen={record} onchoose={(id) => (chosenId = id)} />
    <span class="grow"></span>
    {#if overview.stamp.model}
      <Button icon={Gavel} disabled={!!lab.job || unjudged === 0} onclick={() => judge(record)}>
        Let the model triage
      </Button>
    {:else}
      <span class="muted small">With a model loaded, it can triage these first.</span>
    {/if}
  </div>
  <p class="small" role="status">
    The score is <strong>{shareText(right)}</strong>, whatever is ruled here.
    {#if overridden}With your overrides, it would be <strong>{shareText(overridden)}</strong>.{/if}
    {#if agreement.of > 0}
      The judge agreed with you on {agreement.count} of {agreement.of}. That is selection-biased: it counts
      only the mismatches that you chose to rule on.
    {/if}
  </p>
  <Sealed split={record.run.split}>
    {#key record.run.id}<ReviewQueue {record} {overview} />{/key}
  </Sealed>
{:else}
  <Empty title="Nothing to review">
    Answers that differ from the gold wait here. Some are right all the same, and some golds are wrong. Your
    verdicts give a second figure, which is always shown apart from the score.
  </Empty>
{/if}
