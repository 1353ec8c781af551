<script lang="ts">
  import type { Cell } from '../../engine/ports.ts';
  import { digitGroups } from './format.ts';

  let { cell, text, grouped }: { cell: Cell; text: string; grouped: boolean } = $props();
</script>

{#if cell === null}
  <span class="null">NULL</span>
{:else if grouped}
  {#each digitGroups(text) as group, index (index)}<span class="group">{group}</span>{/each}
{:else}
  {text}
{/if}

<style>
  .null {
    color: var(--text-muted);
    font-size: 0.85em;
    font-style: italic;
  }
  .group:not(:last-child)::after {
    content: ',' / '';
  }
</style>
