<!-- A long list in one card, drawn a page at a time. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';
  import Button from '../kit/Button.svelte';

  let { label, items, row }: { label: string; items: readonly Item[]; row: Snippet<[Item]> } = $props();

  const pageSize = 50;
  let shown = $state(pageSize);
</script>

{#if items.length > 0}
  <ul class="card plain-list" aria-label={label}>
    {#each items.slice(0, shown) as item, at (at)}<li>{@render row(item)}</li>{/each}
  </ul>
{/if}
{#if items.length > shown}
  <Button onclick={() => (shown += pageSize)}>Show more ({items.length - shown} left)</Button>
{/if}

<style>
  li {
    padding: var(--space-3) var(--space-4);
    overflow-wrap: anywhere;
  }
  li + li {
    border-top: 1px solid var(--border);
  }
</style>
