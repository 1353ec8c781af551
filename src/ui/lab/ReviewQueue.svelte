<!-- One mismatch at a time, with a key for each thing that a person does. -->
<script lang="ts">
  import { inFull } from '../../lab/benchmark/question.ts';
  import type { Question } from '../../lab/benchmark/question.ts';
  import { reviewQueue } from '../../lab/judge/queue.ts';
  import type { Result, RunRecord } from '../../lab/run/run.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { lab } from './lab.svelte.ts';
  import Mark from './Mark.svelte';
  import QuestionDialog from './QuestionDialog.svelte';
  import Sides from './Sides.svelte';

  let { record, overview }: { record: RunRecord; overview: Overview } = $props();

  let place = $state(0);
  let editing = $state.raw<Question>();

  const { run, results } = $derived(record);
  const queue = $derived(reviewQueue(results));
  const at = $derived(queue[place]!);
  const question = $derived(run.questions[at]!);
  const result = $derived(results[at]!);

  const actions = $derived([
    { key: 'r', label: 'It is right', act: () => rule('right'), pressed: result.override === 'right' },
    { key: 'w', label: 'It is wrong', act: () => rule('wrong'), pressed: result.override === 'wrong' },
    { key: 'u', label: 'Undo', act: () => lab.override(run, at, undefined), off: !result.override },
    { key: 'e', label: 'Edit the gold', act: edit },
    { key: 'k', label: 'Previous', act: () => place--, off: place === 0 },
    { key: 'j', label: 'Next', act: () => place++, off: place === queue.length - 1 },
  ]);

  function edit(): Promise<void> {
    return notices.attempt('The gold cannot be edited', async () => {
      const held = run.split === 'dev' ? overview.dev : await engine.benchmark.sealed();
      editing = held.find(({ id }) => id === question.id);
      if (!editing) throw new Error(`The question is no longer in the ${run.split} split.`);
    });
  }

  function rule(verdict: Result['override']): void {
    void lab.override(run, at, verdict);
    place = Math.min(place + 1, queue.length - 1);
  }

  function onkeydown(event: KeyboardEvent): void {
    const isTyping =
      event.target instanceof Element && event.target.closest('input, textarea, select, dialog');
    const action = actions.find(({ key, off }) => key === event.key.toLowerCase() && !off);
    if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action.act();
  }
</script>

<svelte:window {onkeydown} />

<section class="card stack" aria-label="Mismatch">
  <div class="stack about" aria-live="polite">
    <div class="row">
      <p class="eyebrow grow">
        {place + 1} of {queue.length}; {results.filter(({ override }) => override).length} ruled on
      </p>
      <Mark {result} />
    </div>
    <h2>{inFull(question)}</h2>
  </div>
  <div class="row">
    {#each actions as { key, label, act, pressed, off } (key)}
      <Button size="small" aria-keyshortcuts={key} aria-pressed={pressed} disabled={off} onclick={act}>
        {label}<kbd aria-hidden="true">{key.toUpperCase()}</kbd>
      </Button>
    {/each}
  </div>
  {#if result.judgement}
    <Notice title="The judge says: {result.judgement.verdict}">
      {result.judgement.why} <span class="muted">({result.judgement.model})</span>
    </Notice>
  {/if}
  <p class="muted small about">{result.mistake?.detail}</p>
  <Sides id={run.id} split={run.split} {at} />
</section>

{#if editing}
  <QuestionDialog
    title="Edit the gold"
    hint="This run keeps its marks, and is then out of date. The next one uses the new gold."
    start={{ ...editing, split: run.split }}
    onclose={() => (editing = undefined)}
  />
{/if}

<style>
  .about {
    --gap: var(--space-1);
    overflow-wrap: anywhere;
  }
  kbd {
    margin-left: var(--space-2);
    color: var(--text-muted);
    font-size: var(--text-xs);
  }
  @media (pointer: coarse) {
    kbd {
      display: none;
    }
  }
</style>
