<!-- The model's sentence about the rows, asked for when this appears. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import Notice from '../kit/Notice.svelte';
  import Progress from '../kit/Progress.svelte';
  import { engine } from '../state/engine.ts';
  import { messageOf } from '../state/notices.svelte.ts';

  let { resultId, oncancel }: { resultId: number; oncancel: () => void } = $props();
  const stop = new AbortController();
  const sentence = $derived(engine.rows.sumUp(resultId, stop.signal));
  onDestroy(() => stop.abort());
</script>

{#await sentence}
  <Progress label="The model is summing up" {oncancel} />
{:then sentence}
  {#if 'text' in sentence}
    <Notice>
      <p>{sentence.text}</p>
      <p class="muted">Written by the model. Its numbers are in the rows; its wording is not checked.</p>
    </Notice>
  {:else}
    <Notice tone="warning">The model's sentence was dropped, because {sentence.dropped}.</Notice>
  {/if}
{:catch error}
  <Notice tone="danger" title="The model could not sum up">{messageOf(error)}</Notice>
{/await}
