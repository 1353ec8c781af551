<!-- A modal dialog. Its content exists only while it is open. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  interface Props {
    open: boolean;
    title: string;
    wide?: boolean;
    onclose?: () => void;
    children: Snippet;
    footer?: Snippet;
  }

  let { open = $bindable(), title, wide = false, onclose, children, footer }: Props = $props();
  let dialog = $state<HTMLDialogElement>();

  $effect(() => {
    if (open) dialog?.showModal();
    else dialog?.close();
  });

  function closed(): void {
    open = false;
    onclose?.();
  }
</script>

<dialog
  bind:this={dialog}
  class={{ wide }}
  aria-label={open ? title : undefined}
  onclose={closed}
  onmousedown={(event) => event.target === dialog && dialog.close()}
>
  {#if open}
    <div class="head">
      <h2 class="grow truncate">{title}</h2>
      <Button variant="ghost" icon={X} label="Close" onclick={() => dialog?.close()} />
    </div>
    <div class="body stack">{@render children()}</div>
    {#if footer}<div class="foot row">{@render footer()}</div>{/if}
  {/if}
</dialog>

<style>
  dialog {
    width: 34rem;
    max-width: calc(100vw - 1.5rem);
    max-height: calc(100dvh - 3rem);
    padding: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
    color: var(--text);
    box-shadow: var(--shadow-raised);
  }
  dialog[open] {
    display: flex;
    flex-direction: column;
  }
  .wide {
    width: 60rem;
  }
  dialog::backdrop {
    background: #0b0c1473;
  }
  .head {
    display: flex;
    align-items: center;
    padding: var(--space-3) var(--space-3) var(--space-2) var(--space-5);
  }
  .body {
    --gap: var(--space-4);
    padding: var(--space-2) var(--space-5) var(--space-5);
    overflow: auto;
  }
  .body > :global(*) {
    flex-shrink: 0;
  }
  .foot {
    justify-content: end;
    padding: var(--space-3) var(--space-5);
    border-top: 1px solid var(--border);
  }
</style>
