<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import Folder from '@lucide/svelte/icons/folder';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import MenuItem from '../kit/MenuItem.svelte';
  import Popover from '../kit/Popover.svelte';
  import { notices } from '../state/notices.svelte.ts';
  import { storage } from './storage.svelte.ts';
  import { workspaces } from './workspaces.svelte.ts';

  let renaming = $state(false);
  let newName = $state('');

  function switchTo(close: () => void, id?: string): void {
    close();
    if (id !== workspaces.id)
      void notices.attempt('Could not open the workspace', () => workspaces.switchTo(id));
  }

  function startRenaming(close: () => void): void {
    close();
    newName = workspaces.name;
    renaming = true;
  }

  function rename(event: SubmitEvent): void {
    event.preventDefault();
    renaming = false;
    if (newName.trim()) void workspaces.rename(newName.trim());
  }
</script>

<Popover label="Workspaces">
  {#snippet trigger(attributes)}
    <button type="button" class="current" aria-label="Workspace: {workspaces.name}" {...attributes}>
      <span class="grow truncate">{workspaces.name}</span>
      <ChevronsUpDown size={14} />
    </button>
  {/snippet}
  {#snippet children(close)}
    {#each storage.workspaces as { id, name, files } (id)}
      <MenuItem
        icon={id === workspaces.id ? Check : Folder}
        hint={files.length === 1 ? '1 file' : `${files.length} files`}
        aria-current={id === workspaces.id}
        onclick={() => switchTo(close, id)}
      >
        {name}
      </MenuItem>
    {/each}
    {#if storage.workspaces.length > 0}<hr />{/if}
    <MenuItem icon={Plus} onclick={() => switchTo(close)}>New workspace</MenuItem>
    <MenuItem icon={Pencil} onclick={() => startRenaming(close)}>Rename</MenuItem>
  {/snippet}
</Popover>

<Dialog bind:open={renaming} title="Rename the workspace">
  <form class="row" onsubmit={rename}>
    <input class="grow" aria-label="Name" maxlength="80" required bind:value={newName} />
    <Button type="submit" variant="primary">Save</Button>
  </form>
</Dialog>

<style>
  .current {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    color: inherit;
    font: inherit;
    font-size: var(--text-sm);
    font-weight: 600;
    text-align: start;
    cursor: pointer;
  }

  .current:hover {
    background: var(--surface-hover);
  }

  hr {
    margin: var(--space-1) 0;
    border: 0;
    border-top: 1px solid var(--border);
  }
</style>
