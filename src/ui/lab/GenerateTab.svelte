<!-- Drafts from the catalog. None joins the benchmark until a person accepts it. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import X from '@lucide/svelte/icons/x';
  import { GENERATED, type Incoming } from '../../lab/benchmark/question.ts';
  import { guessCall, scaled } from '../../lab/run/meter.ts';
  import type { Draft } from '../../lab/synth/synth.ts';
  import type { Overview } from '../../session/lab-benchmark.ts';
  import SqlText from '../console/SqlText.svelte';
  import { counted } from '../grid/format.ts';
  import Badge from '../kit/Badge.svelte';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { engine } from '../state/engine.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { addedText } from './benchmark.ts';
  import FewRows from './FewRows.svelte';
  import { lab } from './lab.svelte.ts';
  import QuestionDialog from './QuestionDialog.svelte';
  import Rows from './Rows.svelte';

  let { overview }: { overview: Overview } = $props();

  const paraphraseTokens = 70;
  let count = $state(12);
  let paraphrase = $state(true);
  let editing = $state.raw<Draft>();
  const { desk } = $derived(lab);

  function generate(event: SubmitEvent): void {
    event.preventDefault();
    const withModel = paraphrase && overview.stamp.model !== null;
    const [wanted, into] = [count, desk];
    lab.propose({
      title: 'Generate questions',
      estimate: withModel ? scaled(guessCall(paraphraseTokens), wanted) : undefined,
      async work(budget, signal, onProgress) {
        into.drafts = await engine.coach.draft(wanted, { budget, withModel }, signal, onProgress);
        if (into.drafts.length < wanted)
          notices.info(`${counted(into.drafts.length, 'new question')} could be made.`);
      },
    });
  }

  function questionOf({ question, sql }: Draft): Incoming {
    return { question, sql, tags: [GENERATED] };
  }

  function drop(draft: Draft): void {
    desk.drafts = desk.drafts.filter((other) => other !== draft);
  }

  function accept(draft: Draft): Promise<void> {
    return lab.change('The question was not added', async () => {
      notices.info(addedText(await engine.benchmark.add([questionOf(draft)])));
      drop(draft);
    });
  }
</script>

<Notice tone="warning" title="Generated questions flatter the score">
  They use the data’s own names and the shapes that AskTab knows. Reword them as people would ask, and add
  real ones. Every score says how many of its questions were generated.
</Notice>

<form class="row" onsubmit={generate}>
  <label class="row small">
    How many <input type="number" min="1" max="200" required bind:value={count} />
  </label>
  {#if overview.stamp.model}
    <label class="row small">
      <input type="checkbox" bind:checked={paraphrase} />Let the model reword them
    </label>
  {/if}
  <Button type="submit" icon={Sparkles} disabled={!!lab.job}>Generate</Button>
</form>

<Rows label="Drafts" items={desk.drafts}>
  {#snippet row(draft)}
    <div class="stack">
      <div class="row">
        <div class="words">
          <p class="row">
            <strong>{draft.question}</strong>
            {#if draft.paraphrased}<Badge tone="info">Reworded by the model</Badge>{/if}
          </p>
          <p class="muted small">{draft.reading}</p>
        </div>
        <Button size="small" icon={Check} onclick={() => accept(draft)}>Accept</Button>
        <Button size="small" variant="ghost" icon={Pencil} onclick={() => (editing = draft)}>Edit</Button>
        <Button size="small" variant="ghost" icon={X} onclick={() => drop(draft)}>Reject</Button>
      </div>
      <div class="evidence">
        <SqlText sql={draft.sql} />
        <FewRows
          label="Rows of “{draft.question}”"
          columns={draft.columns}
          rows={draft.firstRows}
          rowCount={draft.rowCount}
        />
      </div>
    </div>
  {/snippet}
</Rows>

{#if editing}
  {const draft = $derived(editing)}
  <QuestionDialog
    title="Edit the draft"
    start={questionOf(draft)}
    onsaved={() => drop(draft)}
    onclose={() => (editing = undefined)}
  />
{/if}

<style>
  form {
    --gap: var(--space-3);
  }
  [type='number'] {
    width: 5rem;
  }
  strong {
    font-weight: 550;
  }
  .words {
    flex: 1 1 20rem;
  }
  .evidence {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    align-items: start;
    gap: var(--space-3);
  }
</style>
