<script lang="ts">
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import { notices } from '../state/notices.svelte.ts';
  import { freeName } from './file-list.ts';
  import { workspaces } from './workspaces.svelte.ts';

  let { open = $bindable() }: { open: boolean } = $props();
  let name = $state('pasted');
  let cells = $state('');

  async function add(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    open = false;
    const fileName = freeName(`${name.trim().replaceAll('/', ' ') || 'pasted'}.tsv`, workspaces.fileNames);
    await notices.attempt('Could not read the cells', async () => {
      await workspaces.add([new File([cells], fileName)]);
      if (workspaces.fileNames.includes(fileName)) cells = '';
    });
  }
</script>

<Dialog bind:open title="Paste cells">
  <form class="stack" onsubmit={add}>
    <label class="field">
      Cells, with their header row
      <textarea rows="10" wrap="off" spellcheck="false" required bind:value={cells}></textarea>
    </label>
    <div class="row end">
      <label class="field grow">Table name <input maxlength="80" bind:value={name} /></label>
      <Button type="submit" variant="primary">Add table</Button>
    </div>
  </form>
</Dialog>

<style>
  textarea {
    font-family: var(--font-mono);
    font-size: var(--text-sm);
    tab-size: 12;
  }

  .end {
    align-items: end;
  }
</style>
