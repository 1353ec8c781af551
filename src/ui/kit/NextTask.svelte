<!-- Draws its content in a task of its own, so that a large view does not hold up input. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
  const turn = new Promise((resolve) => setTimeout(resolve));
</script>

{#await turn then}{@render children()}{/await}
