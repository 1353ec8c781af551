<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import type { Alternative } from '../../engine/answer.ts';
  import type { Plan } from '../../engine/plan/schema.ts';

  let { alternatives, onplan }: { alternatives: readonly Alternative[]; onplan: (plan: Plan) => void } =
    $props();
</script>

<ul class="plain-list stack" aria-label="Other readings">
  {#each alternatives as { reading, plan }, index (index)}
    <li>
      <button type="button" onclick={() => onplan(plan)}>
        <span class="grow">{reading}</span>
        <ArrowRight size={14} />
      </button>
    </li>
  {/each}
</ul>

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
