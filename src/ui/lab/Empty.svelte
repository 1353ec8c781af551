<!-- What a tab says while it has nothing to show. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<div class="stack">
  <h2>{title}</h2>
  <p class="muted">{@render children()}</p>
</div>

<style>
  div {
    --gap: var(--space-2);
    align-items: center;
    padding: var(--space-6) var(--space-4);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius-lg);
    text-align: center;
  }
  p {
    max-width: 34rem;
  }
</style>
