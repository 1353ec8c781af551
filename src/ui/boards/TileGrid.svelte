<!-- Twelve columns, which a phone folds into two. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<div class="holder"><div class="tiles">{@render children()}</div></div>

<style>
  .holder {
    container: board / inline-size;
  }
  .tiles {
    display: grid;
    grid-template-columns: repeat(12, minmax(0, 1fr));
    gap: var(--space-3);
  }
</style>
