<script lang="ts">
  import type { PlanFinding } from '../../engine/answer.ts';
  import ReadChoices from '../files/ReadChoices.svelte';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import type { Choose } from './answer-slot.svelte.ts';

  interface Props {
    findings: readonly PlanFinding[];
    onchoose?: Choose;
    onreread?: () => void;
  }

  let { findings, onchoose, onreread }: Props = $props();
</script>

{#if findings.length > 0}
  <ul class="plain-list stack" aria-label="Findings">
    {#each findings as { message, repaired, doubt, fix, choices }, index (index)}
      {#snippet actions()}
        {#if fix && onchoose}<Button size="small" onclick={() => onchoose({ plan: fix.plan })}>
            {fix.label}
          </Button>{/if}
        {#if onreread}<ReadChoices {choices} onchosen={onreread} />{/if}
      {/snippet}
      <li>
        <Notice tone={repaired ? 'success' : doubt || fix ? 'warning' : 'info'} {actions}>
          {#if repaired}<strong>Fixed.</strong>{/if}
          {message}
        </Notice>
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    --gap: var(--space-2);
  }
  strong {
    font-weight: 600;
  }
</style>
