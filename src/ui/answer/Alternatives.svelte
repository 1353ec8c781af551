<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import type { Alternative } from '../../engine/answer.ts';
  import type { Plan } from '../../engine/plan/schema.ts';
  import Button from '../kit/Button.svelte';

  let { alternatives, onplan }: { alternatives: readonly Alternative[]; onplan: (plan: Plan) => void } =
    $props();

  const fewest = 2;
  let unfolded = $state(false);
  const shown = $derived(unfolded ? alternatives : alternatives.slice(0, fewest));
</script>

<ul class="plain-list stack" aria-label="Other readings">
  {#each shown as { reading, plan }, index (index)}
    <li>
      <button type="button" onclick={() => onplan(plan)}>
        <span class="grow">{reading}</span>
        <ArrowRight size={14} />
      </button>
    </li>
  {/each}
</ul>
{#if shown.length < alternatives.length}
  <Button variant="ghost" size="small" onclick={() => (unfolded = true)}>
    Show {alternatives.length - fewest} more
  </Button>
{/if}

<style>
  ul {
    --gap: var(--space-1);
    margin-top: var(--space-2);
  }
  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    padding: 0.375rem var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    overflow-wrap: anywhere;
  }
  button:hover {
    border-color: var(--accent);
    color: var(--accent);
  }
</style>
