<!-- One question at a time, with follow-ups. Nothing is stored. -->
<script lang="ts">
  import { lastAfter, type Last } from '../../engine/answer.ts';
  import { takeTurns } from '../../engine/turns.ts';
  import type { Reading } from '../../session/answers.ts';
  import { AnswerSlot, type Choose } from '../answer/answer-slot.svelte.ts';
  import AnswerView from '../answer/AnswerView.svelte';
  import StatusBadge from '../answer/StatusBadge.svelte';
  import Working from '../answer/Working.svelte';
  import Badge from '../kit/Badge.svelte';
  import { engine } from '../state/engine.ts';
  import QuestionBox from '../thread/QuestionBox.svelte';
  import Suggestions from '../thread/Suggestions.svelte';

  let { fixes }: { fixes: boolean } = $props();

  const slot = new AnswerSlot();
  let draft = $state('');
  let question = $state<string>();

  let last: Last | undefined;
  const inTurn = takeTurns();

  /** With a `reading`, that runs as it is, and `text` only names it. */
  export function ask(text: string, reading?: Reading): void {
    void inTurn(() => {
      if (slot.reply) last = lastAfter(slot.reply.answer, last);
      question = text;
      slot.clear();
      return slot.run((signal, onProvisional) =>
        reading
          ? engine.answers.run(reading, fixes, signal)
          : engine.answers.ask({ text, fixes, last }, signal, onProvisional),
      );
    });
  }

  const edit: Choose = (reading) =>
    slot.run((signal) => engine.answers.run({ ...reading, chart: slot.reply?.answer.chart }, fixes, signal));
</script>

<QuestionBox bind:text={draft} placeholder="Ask a question in plain words" onask={ask} />

{#if question === undefined}
  <Suggestions title="Try one of these" paused={draft !== ''} onask={ask} />
{:else}
  <article class="card stack" aria-busy={slot.busy}>
    <div class="row" role="status">
      <h2 class="grow">{question}</h2>
      {#if slot.provisional}
        <Badge>Provisional</Badge>
      {:else if slot.reply}
        <StatusBadge answer={slot.reply.answer} />
      {/if}
    </div>
    {#if slot.busy}<Working label="Working it out" oncancel={() => slot.cancel()} />{/if}
    {#if slot.reply}
      <AnswerView reply={slot.reply} title={question} onchoose={edit}>
        {#snippet wayOn()}<Suggestions title="This data can answer" onask={ask} />{/snippet}
      </AnswerView>
    {/if}
  </article>
{/if}

<style>
  h2 {
    overflow-wrap: anywhere;
  }
</style>
