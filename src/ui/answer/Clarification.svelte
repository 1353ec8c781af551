<!-- One short question back, whose choice settles the reading. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { Clarification } from '../../engine/answer.ts';
  import type { Query } from '../../engine/query/query.ts';
  import { same } from '../../engine/sql/plan/walk.ts';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import type { Choose } from './answer-slot.svelte.ts';

  interface Props {
    clarification: Clarification;
    /** The reading whose answer is on show. */
    shown?: Query;
    onchoose: Choose;
  }

  let { clarification, shown, onchoose }: Props = $props();
</script>

<div role="group" aria-label={clarification.question}>
  <Notice tone="warning" title={clarification.question}>
    <div class="row">
      {#each clarification.options as option, index (index)}
        {const isShown = $derived(same(option.query, shown))}
        <Button
          size="small"
          wraps
          icon={isShown ? Check : undefined}
          aria-current={isShown}
          title={isShown ? 'The answer below is for this reading' : undefined}
          onclick={() => onchoose(option)}
        >
          {option.label}
        </Button>
      {/each}
      {#if clarification.options.some(({ teaches }) => teaches)}
        <span class="muted">Your choice is kept for next time.</span>
      {/if}
    </div>
  </Notice>
</div>

<style>
  .row {
    margin-top: var(--space-2);
  }
</style>
