<!-- The workspace and its files, with whatever about them needs a look. -->
<script lang="ts">
  import ClipboardPaste from '@lucide/svelte/icons/clipboard-paste';
  import HardDrive from '@lucide/svelte/icons/hard-drive';
  import Button from '../kit/Button.svelte';
  import FileItem from './FileItem.svelte';
  import PasteDialog from './PasteDialog.svelte';
  import ReadDialog from './ReadDialog.svelte';
  import { bytesText, storage } from './storage.svelte.ts';
  import StorageDialog from './StorageDialog.svelte';
  import { workspaces } from './workspaces.svelte.ts';
  import WorkspaceMenu from './WorkspaceMenu.svelte';

  let previewed = $state<string>();
  let pasting = $state(false);
  let showingStorage = $state(false);
  const storedBytes = $derived(
    storage.workspaces.flatMap(({ files }) => files).reduce((sum, { size }) => sum + size, 0),
  );
</script>

<section class="stack" aria-label="Workspace">
  <WorkspaceMenu />
  {#if workspaces.files.length > 0}
    <ul class="plain-list" aria-label="Files">
      {#each workspaces.files as file (file.name)}
        <FileItem {file} onpreview={() => (previewed = file.name)} />
      {/each}
    </ul>
  {:else}
    <p class="small muted empty">No files yet. Drop some anywhere on the page.</p>
  {/if}
  <div class="row tools">
    <Button variant="ghost" size="small" icon={ClipboardPaste} onclick={() => (pasting = true)}>
      Paste cells
    </Button>
    <Button
      variant="ghost"
      size="small"
      icon={HardDrive}
      title="Storage"
      onclick={() => (showingStorage = true)}
    >
      {#if storage.saving}Saving…{:else if storedBytes > 0}{bytesText(storedBytes)} stored{:else}Storage{/if}
    </Button>
  </div>
</section>

{#if previewed}<ReadDialog name={previewed} onclose={() => (previewed = undefined)} />{/if}
<PasteDialog bind:open={pasting} />
<StorageDialog bind:open={showingStorage} />

<style>
  section {
    --gap: var(--space-1);
  }

  ul {
    max-height: 40vh;
    overflow-y: auto;
  }

  .empty {
    padding: var(--space-1) var(--space-2);
  }

  .tools {
    justify-content: space-between;
    gap: 0;
  }
</style>
