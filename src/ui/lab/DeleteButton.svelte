<!-- Asks before a deletion that cannot be undone. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import { lab } from './lab.svelte.ts';

  let { title, warning, action }: { title: string; warning: string; action: () => Promise<void> } = $props();
  let open = $state(false);

  function confirm(): void {
    open = false;
    void lab.change('Nothing was deleted', action);
  }
</script>

<Button variant="ghost" icon={Trash} label={title} disabled={!!lab.job} onclick={() => (open = true)} />
<Dialog bind:open {title}>
  <p>{warning}</p>
  {#snippet footer()}
    <Button onclick={() => (open = false)}>Cancel</Button>
    <Button variant="danger" onclick={confirm}>Delete</Button>
  {/snippet}
</Dialog>
