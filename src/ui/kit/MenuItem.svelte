<!-- One choice in a Popover. -->
<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Icon } from './icon.ts';

  let {
    icon: Glyph,
    hint,
    opensMenu,
    children,
    ...rest
  }: HTMLButtonAttributes & { icon?: Icon; hint?: string; opensMenu?: boolean } = $props();
</script>

<button type="button" {...rest}>
  {#if Glyph}<Glyph size={14} />{/if}
  <span class="grow">{@render children?.()}</span>
  {#if hint}<span class="muted">{hint}</span>{/if}
  {#if opensMenu}<ChevronRight size={14} />{/if}
</button>

<style>
  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    padding: 0.375rem var(--space-2);
    border-radius: var(--radius-sm);
    overflow-wrap: anywhere;
    outline-offset: -2px;
  }
  button:hover,
  button:focus-visible {
    background: var(--surface-hover);
  }
  button[aria-current='true'] {
    color: var(--accent);
    font-weight: 600;
  }
  .muted {
    font-size: var(--text-xs);
  }
</style>
