<!-- What is stored in this browser, and the way to forget it. -->
<script lang="ts">
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Notice from '../kit/Notice.svelte';
  import { notices } from '../state/notices.svelte.ts';
  import { bytesText, storage } from './storage.svelte.ts';
  import { workspaces } from './workspaces.svelte.ts';

  let { open = $bindable() }: { open: boolean } = $props();
  let confirming = $state<string>();

  const rows = $derived([
    ...storage.workspaces.map(({ id, name, files }) => ({
      id,
      name,
      detail: `${bytesText(files.reduce((sum, { size }) => sum + size, 0))}: ${files.map((file) => file.name).join(', ') || 'no files'}`,
    })),
    ...storage.unreadable.map(({ key, reason }) => ({
      id: key,
      name: 'Unreadable workspace',
      detail: reason,
    })),
  ]);

  $effect(() => {
    if (open) void storage.measure();
  });

  function forget(id: string): void {
    confirming = undefined;
    void notices.attempt('Could not forget the workspace', () => workspaces.forget(id));
  }
</script>

<Dialog bind:open title="Storage" onclose={() => (confirming = undefined)}>
  <p class="small">
    Copies of your files are kept in this browser, so that they are here next time. They are sent nowhere.
    {#if storage.estimate?.usage && storage.estimate.quota}
      With its offline copy and any models, AskTab uses {bytesText(storage.estimate.usage)} of the
      {bytesText(storage.estimate.quota)} that the browser allows it.
    {/if}
  </p>
  {#if storage.persistent === false}
    <Notice tone="warning" title="The browser declined persistent storage">
      It may delete these copies when disk space runs low, so keep your originals. Installing AskTab usually
      changes its answer.
    </Notice>
  {:else if storage.persistent}
    <Notice tone="success">The browser will keep these copies until you forget them.</Notice>
  {/if}
  <ul class="plain-list">
    {#each rows as { id, name, detail } (id)}
      <li class="row">
        <div class="grow">
          <p class="truncate">{name}</p>
          <p class="small muted detail">
            {confirming === id
              ? 'Its copies, changes, questions, knowledge and benchmarks will be deleted. Your own files stay.'
              : detail}
          </p>
        </div>
        {#if confirming === id}
          <Button size="small" variant="danger" onclick={() => forget(id)}>Forget for good</Button>
          <Button size="small" onclick={() => (confirming = undefined)}>Keep</Button>
        {:else}
          <Button size="small" label="Forget {name}" onclick={() => (confirming = id)}>Forget</Button>
        {/if}
      </li>
    {:else}
      <li class="small muted">No workspace is stored.</li>
    {/each}
  </ul>
</Dialog>

<style>
  li {
    padding-block: var(--space-2);
    border-top: 1px solid var(--border);
  }

  .detail {
    overflow-wrap: anywhere;
  }
</style>
