<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { notices } from '../state/notices.svelte.ts';

  /** A popover joins the top layer, so that a notice is seen over an open dialog. */
  function raise(holder: HTMLElement): (() => void) | void {
    if (notices.shown.length === 0) return;
    holder.showPopover();
    return () => holder.hidePopover();
  }
</script>

<div class="notices" popover="manual" aria-live="polite" {@attach raise}>
  {#each notices.shown as { id, tone, title, detail } (id)}
    <div class="raised">
      <Notice tone={tone === 'info' ? 'success' : tone} {title}>
        {detail}
        {#snippet actions()}
          <Button variant="ghost" size="small" icon={X} label="Dismiss" onclick={() => notices.dismiss(id)} />
        {/snippet}
      </Notice>
    </div>
  {/each}
</div>

<style>
  .notices {
    inset: auto 0 var(--space-5);
    width: min(26rem, 100vw - 1.5rem);
    padding: 0;
    overflow: visible;
    border: 0;
    background: none;
    color: inherit;
  }
  .raised {
    margin-top: var(--space-2);
    border-radius: var(--radius);
    box-shadow: var(--shadow-raised);
  }
  /* A button that is tall for a finger stays level with the title. */
  .raised :global(button) {
    margin-block: min(0rem, (1.75rem - var(--touch)) / 2);
  }
  @media (max-width: 900px) {
    .notices {
      bottom: calc(var(--bottom-bar) + var(--space-2));
    }
  }
</style>
