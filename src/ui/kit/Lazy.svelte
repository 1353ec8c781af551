<!-- Draws a component whose code loads on demand. -->
<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';
  import Notice from './Notice.svelte';

  let { load, props }: { load: () => Promise<{ default: Component<Props> }>; props?: Props } = $props();
</script>

{#await load() then { default: Loaded }}
  <Loaded {...props as Props} />
{:catch}
  <Notice tone="danger" title="This part of the page did not load">Check the connection, and reload.</Notice>
{/await}
