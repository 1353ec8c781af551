<!-- One short question back, whose choice settles the reading. -->
<script lang="ts">
  import type { Clarification } from '../../engine/answer.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import type { Choose } from './answer-slot.svelte.ts';

  let { clarification, onchoose }: { clarification: Clarification; onchoose: Choose } = $props();
</script>

<div role="group" aria-label={clarification.question}>
  <Notice tone="warning" title={clarification.question}>
    <div class="row">
      {#each clarification.options as option, index (index)}
        <Button size="small" wraps onclick={() => onchoose(option)}>{option.label}</Button>
      {/each}
    </div>
  </Notice>
</div>

<style>
  .row {
    margin-top: var(--space-2);
  }
</style>
