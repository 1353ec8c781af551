<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import Button from '../kit/Button.svelte';
  import MenuItem from '../kit/MenuItem.svelte';
  import Popover from '../kit/Popover.svelte';

  let { queries, onpick }: { queries: readonly string[]; onpick: (text: string) => void } = $props();
</script>

<Popover label="Recent queries" align="end">
  {#snippet trigger(opens)}
    <Button variant="ghost" icon={History} collapse {...opens}>Recent</Button>
  {/snippet}
  {#snippet children(close)}
    {#each queries as text (text)}
      <MenuItem onclick={() => (close(), onpick(text))}><code>{text}</code></MenuItem>
    {/each}
  {/snippet}
</Popover>

<style>
  code {
    display: -webkit-box;
    overflow: hidden;
    font-size: var(--text-xs);
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>
